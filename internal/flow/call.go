package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/codec"
	"github.com/urlenclint/urlenclint/internal/model"
	"github.com/urlenclint/urlenclint/internal/names"
	"github.com/urlenclint/urlenclint/internal/term"
)

// A call is a function with its operands evaluated.
type call struct {
	fn   *types.Func // nil for a function value
	recv *term.Term
	args []*term.Term // with the variadic ones in one list
	node ast.Node     // where the call is reported
	// expr and recvExpr are set if the call names its function in this package's source.
	expr     *ast.CallExpr
	recvExpr ast.Expr
	// reference is where the function was named, if it is called as a value.
	reference *term.Site
}

func (c *call) arg(i int) *term.Term {
	if 0 <= i && i < len(c.args) {
		return c.args[i]
	}
	return term.Unknown
}

// argExpr returns the expression of an argument, or nil.
func (c *call) argExpr(i int) ast.Expr {
	if c.expr != nil && 0 <= i && i < len(c.expr.Args) && len(c.expr.Args) >= len(c.args)-1 {
		return c.expr.Args[i]
	}
	return nil
}

// site returns the site of a step that the call applies to input.
func (c *call) site(input ast.Expr) *term.Site {
	if c.expr == nil {
		return c.reference
	}
	return &term.Site{Node: c.expr, Input: input}
}

func (c *call) operands() []*term.Term {
	if c.recv == nil {
		return c.args
	}
	return append([]*term.Term{c.recv}, c.args...)
}

// A callee is what is known of a function before it is called.
type callee struct {
	key       string // "path Type.Method"
	name      string // "Type.Method"
	intrinsic intrinsic
	rows      []model.Row
	abstract  bool
}

func (p *Package) calleeOf(fn *types.Func) *callee {
	c := p.callees[fn]
	if c == nil {
		c = &callee{name: memberName(fn)}
		c.key = " " + c.name
		if fn.Pkg() != nil {
			c.key = fn.Pkg().Path() + c.key
			if p.isModelled(fn.Pkg()) {
				c.rows = model.Lookup(fn.Pkg().Path(), c.name)
			}
		}
		c.intrinsic = intrinsics()[c.key]
		c.abstract = fn.Signature().Recv() != nil && isInterface(fn.Signature().Recv().Type())
		p.callees[fn] = c
	}
	return c
}

func (w *walker) funcValue(fn *types.Func, e ast.Expr) *term.Term {
	return term.Func(w.calleeOf(fn).key, &term.Site{Node: e, Object: fn})
}

// call interprets a call or conversion, and returns its results as a list.
func (w *walker) call(e *ast.CallExpr) *term.Term {
	fun := w.Info.Types[e.Fun]
	switch {
	case fun.IsType() && len(e.Args) == 1:
		return term.List(w.convert(e.Args[0], fun.Type))
	case fun.IsBuiltin():
		return term.List(w.builtin(e))
	}
	signature, ok := core(w.typeOf(e.Fun)).(*types.Signature)
	if !ok {
		for _, arg := range e.Args {
			w.needed(w.snapshot(w.eval(arg)))
		}
		return w.opaque()
	}
	c := &call{node: e, expr: e}
	var value *term.Term
	var fn *types.Func
	if name := calledName(e.Fun); name != nil {
		fn, _ = w.Info.Uses[name].(*types.Func)
	}
	lit, isLiteral := ast.Unparen(e.Fun).(*ast.FuncLit)
	sel, _ := ast.Unparen(e.Fun).(*ast.SelectorExpr)
	switch selection := w.Info.Selections[sel]; {
	case isLiteral:
	case fn == nil || selection != nil && selection.Kind() == types.MethodExpr:
		value = w.deref(w.eval(e.Fun))
	case selection != nil:
		path := selection.Index()
		c.fn, c.recv = fn.Origin(), w.fieldPath(w.eval(sel.X), selection.Recv(), path[:len(path)-1], sel)
		if len(path) == 1 {
			c.recvExpr = sel.X
		}
		c.recv = w.snapshot(w.at(c.recv, sel.X, term.Mention))
	default:
		c.fn = fn.Origin()
	}
	c.args = w.arguments(e, signature)
	if value != nil && value.Op == term.OpLambda && w.literals[value.Owner] != nil {
		w.literals[value.Owner].called = true
		lit, isLiteral = w.literals[value.Owner].syntax.(*ast.FuncLit)
	}
	if isLiteral {
		if results := w.inline(lit, c.args); results != nil {
			return results
		}
		if value == nil {
			value = w.closure(lit)
		}
	}
	for i, arg := range c.args {
		c.args[i] = w.snapshot(arg)
	}
	var results *term.Term
	if value != nil {
		results = w.apply(value, c)
	} else {
		results = w.invoke(c)
	}
	w.runCallbacks(c)
	w.exposeToReflection(e, signature)
	if signature.Variadic() && c.fn != nil && w.calleeOf(c.fn).intrinsic == nil {
		// A summary cannot say what it writes through the elements of a list.
		for _, arg := range e.Args[min(signature.Params().Len()-1, len(e.Args)):] {
			if address, ok := arg.(*ast.UnaryExpr); ok && isText(w.typeOf(address.X)) && rootIdent(address.X) != nil && w.summaryOf(c.fn) != nil {
				w.store(w.referent(address.X), w.treated())
			}
		}
	}
	return results
}

func (w *walker) arguments(e *ast.CallExpr, signature *types.Signature) []*term.Term {
	params := signature.Params()
	args := make([]*term.Term, len(e.Args))
	for i, arg := range e.Args {
		if results, several := w.typeOf(arg).(*types.Tuple); several && len(e.Args) == 1 {
			args = w.tuple(e.Args, results.Len(), func(int) types.Type { return results })
			break
		}
		args[i] = w.eval(arg)
		if params.Len() > 0 {
			t := params.At(min(i, params.Len()-1)).Type()
			if slice, ok := t.(*types.Slice); ok && signature.Variadic() && i >= params.Len()-1 && !e.Ellipsis.IsValid() {
				t = slice.Elem()
			}
			if isInterface(t) {
				args[i] = w.boxed(arg, args[i])
				if signature.Variadic() && i >= params.Len()-1 && core(t).(*types.Interface).Empty() {
					args[i] = w.stringer(arg, args[i])
				}
			}
		}
		args[i] = w.at(args[i], arg, term.Argument)
	}
	if fixed := params.Len() - 1; signature.Variadic() && !e.Ellipsis.IsValid() && len(args) >= fixed {
		args = append(args[:fixed:fixed], term.List(args[fixed:]...))
	}
	return args
}

// exposeToReflection forgets that the unset fields of a struct are zero, once its address is passed as any.
func (w *walker) exposeToReflection(e *ast.CallExpr, signature *types.Signature) {
	for i, arg := range e.Args {
		if i >= signature.Params().Len() || !isInterface(signature.Params().At(i).Type()) || !holdsText(signature.Params().At(i).Type()) {
			continue
		}
		if address, ok := arg.(*ast.UnaryExpr); ok {
			arg = address.X
		} else if !isShared(w.typeOf(arg)) {
			continue
		}
		if _, isVariable := arg.(*ast.Ident); isVariable && typeName(w.typeOf(arg)) != nil && isStruct(typeName(w.typeOf(arg)).Type()) {
			at := w.referent(arg)
			w.store(at, term.Unseal(w.load(at), w.opaque()))
		}
	}
}

// runCallbacks lets the closures that were passed to a call write the variables that they capture.
func (w *walker) runCallbacks(c *call) {
	for _, arg := range c.args {
		if fn := w.literals[arg.Owner]; arg.Op == term.OpLambda && fn != nil && fn.captures && !fn.called {
			w.runCallback(fn, nil)
		}
	}
}

func (w *walker) runCallback(fn *function, args []*term.Term) {
	if muted := w.muted; !w.dead {
		w.muted = true
		w.perhaps(func() { w.inline(fn.syntax.(*ast.FuncLit), args) })
		w.muted = muted
	}
}

// invoke calls a declared function.
func (w *walker) invoke(c *call) *term.Term {
	if c.fn == nil {
		return w.opaque()
	}
	target := w.calleeOf(c.fn)
	w.consume(c, target)
	if target.intrinsic != nil {
		if results := target.intrinsic(w, c); results != nil {
			return results
		}
	}
	if results := w.modelledResults(c, target); results != nil {
		return results
	}
	if results := w.write(c); results != nil {
		return results
	}
	var results *term.Term
	switch summary := w.summaryOf(c.fn); {
	case summary != nil:
		results = w.applySummary(summary, c)
	case w.passesItsText(c):
		w.fn.impure = true
		return term.List(sameAgain, w.opaque())
	case target.abstract && w.mayDispatch(c):
		results = w.dispatch(term.Call(c.recv, c.fn.Name(), c.args, &term.Site{Node: c.node}))
	default:
		results = w.unseen(c)
	}
	if declared := w.declaredText(c.fn); declared != nil {
		return term.List(declared, w.opaque())
	}
	return results
}

// sameAgain is the result of a function that calls itself on the same text: one of its other results.
var sameAgain = term.Apply(codec.Step{Kind: codec.Vet}, term.Opaque(term.HashText("again")), nil)

func (w *walker) passesItsText(c *call) bool {
	if d := w.functions[c.fn]; d == nil || d.syntax != w.fn.syntax {
		return false
	}
	operands := c.operands()
	for i, param := range parametersOf(w.fn.signature) {
		if i < len(operands) && holdsText(param.Type()) && operands[i].Identity() != term.Param(w.fn.owner, i, param.Name()).Hash() {
			return false
		}
	}
	return true
}

// maxMethods bounds the interfaces whose implementations are waited for. Larger ones are services, not helpers.
const maxMethods = 4

// mayDispatch reports whether a call through an interface is, or may become, a call of a method that handles text.
func (w *walker) mayDispatch(c *call) bool {
	signature := c.fn.Signature()
	if c.recv == nil || c.fn.Pkg() == nil || names.IsLogging(c.fn.Name()) {
		return false
	}
	if !slices.ContainsFunc(slices.Concat(slices.Collect(signature.Params().Variables()), slices.Collect(signature.Results().Variables())), func(v *types.Var) bool { return holdsText(v.Type()) }) {
		return false
	}
	if c.recv.Bare().Op == term.OpStruct || c.recv.Bare().Branches() {
		return true
	}
	methods, ok := core(signature.Recv().Type()).(*types.Interface)
	return ok && methods.NumMethods() <= maxMethods && c.fn.Pkg().Path() != "io" && c.fn.Pkg().Path() != "context"
}

// unseen calls a function of which only the name and the type are known.
func (w *walker) unseen(c *call) *term.Term {
	w.fn.impure = true
	name, signature := c.fn.Name(), c.fn.Signature()
	params := signature.Params()
	if isPointerHelper(signature) {
		return term.List(c.arg(0))
	}
	if last := params.Len() - 1; signature.Variadic() && last > 0 && strings.HasSuffix(name, "f") && isText(params.At(last-1).Type()) && isInterface(params.At(last).Type().(*types.Slice).Elem()) {
		w.format(c, last-1)
	}
	if names.IsLogging(name) || c.fn.Pkg() != nil && isLogPackage(c.fn.Pkg().Name()) {
		w.dead = w.dead || c.fn.Pkg() != nil && c.fn.Pkg().Path() == "log" && (strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic"))
		return w.opaque()
	}
	for i, arg := range c.args {
		if i >= params.Len() {
			break
		}
		w.leak(arg, params.At(i).Name(), c.node)
		if isText(params.At(i).Type()) && names.IsValidator(name) && name != "ParseAddress" {
			w.emit(term.ToValidator, "", 0, arg, c.node)
		}
		w.overwrite(c.argExpr(i), name)
	}
	if c.recv != nil && isText(signature.Recv().Type()) {
		w.needed(c.recv)
	}
	if signature.Results().Len() == 1 && c.recv != nil && len(c.args) == 0 {
		return term.List(w.getter(c))
	}
	if signature.Results().Len() > 0 && isText(signature.Results().At(0).Type()) {
		// Whatever the function does to its arguments, it may well escape them.
		if slices.ContainsFunc(slices.Collect(params.Variables()), func(v *types.Var) bool { return holdsText(v.Type()) }) && !isAccessor(name) {
			return term.List(w.treated(), w.opaque())
		}
	}
	return w.opaque()
}

// treated returns unknown text that code out of view has had the chance to escape.
func (p *Package) treated() *term.Term {
	return term.Apply(codec.Step{Kind: codec.Vet}, p.opaque(), nil)
}

// getter returns the result of a method with no arguments, which is the same each time.
func (w *walker) getter(c *call) *term.Term {
	if t := c.fn.Signature().Recv().Type(); c.fn.Name() == "String" && typeName(t) != nil && (typeName(t).Name() == "UUID" || isBasic(t, types.IsNumeric)) {
		return term.Digits
	}
	return term.Opaque(term.Mix(c.recv.Identity(), term.HashText(c.fn.Name())))
}

// isPointerHelper recognises functions such as aws.String and ptr.To, and their inverses.
func isPointerHelper(signature *types.Signature) bool {
	if signature.Recv() != nil || signature.Params().Len() != 1 || signature.Results().Len() != 1 {
		return false
	}
	in, out := signature.Params().At(0).Type(), signature.Results().At(0).Type()
	if _, ok := in.(*types.Pointer); ok {
		in, out = out, in
	}
	pointer, ok := out.(*types.Pointer)
	return ok && pointer.Elem() == in && (isText(in) || signature.TypeParams().Len() == 1)
}

func isLogPackage(name string) bool {
	return strings.HasSuffix(name, "log") || slices.Contains([]string{"zap", "logrus", "logr", "logger", "logging", "errors", "testing", "attribute"}, name)
}

// overwrite forgets what an argument points to, if the function called name may fill it.
func (w *walker) overwrite(arg ast.Expr, name string) {
	if arg == nil {
		return
	}
	address, isAddress := ast.Unparen(arg).(*ast.UnaryExpr)
	if isAddress {
		arg = address.X
	}
	if t := w.typeOf(arg); rootIdent(arg) != nil && (isAddress || isWriter(t) || isShared(t) && names.IsFiller(name)) && !isNamed(t, "net/url", "URL") {
		w.store(w.referent(arg), w.opaque())
	}
}

func (w *walker) convert(e ast.Expr, to types.Type) *term.Term {
	value, from := w.eval(e), w.typeOf(e)
	switch {
	case isInterface(to):
		return w.boxed(e, value)
	case isText(to) && isBasic(from, types.IsInteger):
		return character(value)
	case isNamed(to, "net/url", "Values"):
		w.emit(term.ToValue, "url.Values", 0, w.snapshot(value), e)
	case isText(from) && !isText(to):
		w.emit(term.ToValidator, "", 0, value, e)
		return w.opaque()
	case isText(from) && typeName(from) != nil:
		return w.at(value, e, term.Mention)
	}
	return value
}

// character returns the string of one byte or rune.
func character(code *term.Term) *term.Term {
	return term.Lift(code, func(code *term.Term) *term.Term {
		if n, ok := code.Int(); ok && n > 0 {
			return term.Const(string(rune(n)), nil)
		}
		if code.Op == term.OpLeaf {
			// A byte of some other text, as an escaper copies them.
			return term.Apply(codec.Step{Kind: codec.Vet}, code, nil)
		}
		return term.Structure
	})
}

func (w *walker) builtin(e *ast.CallExpr) *term.Term {
	name := calledName(e.Fun)
	if name == nil || len(e.Args) == 0 {
		return w.opaque()
	}
	switch name.Name {
	case "append":
		return w.append(e)
	case "len":
		value := w.deref(w.eval(e.Args[0]))
		w.noteRawPathTest(value)
		if isText(w.typeOf(e.Args[0])) || value.Op == term.OpZero {
			return term.Opaque(term.Mix(value.Identity(), term.HashText("len")))
		}
		return term.Len(value)
	case "make":
		switch t := w.typeOf(e); {
		case isMap(t):
			return term.Map()
		case isChannel(t):
			return w.box(term.Some())
		case isText(t) && len(e.Args) < 3:
			return w.opaque()
		}
		return term.Zero
	case "new":
		if w.Info.Types[e.Args[0]].IsType() {
			return w.box(term.Zero)
		}
		return w.eval(e.Args[0])
	case "copy":
		if len(e.Args) == 2 {
			w.store(w.referent(e.Args[0]), term.Loosen(w.deref(w.eval(e.Args[1]))))
		}
		return w.opaque()
	}
	for _, arg := range e.Args {
		w.eval(arg)
	}
	w.dead = w.dead || name.Name == "panic"
	return w.opaque()
}

func (w *walker) append(e *ast.CallExpr) *term.Term {
	t, first := w.typeOf(e), w.deref(w.eval(e.Args[0]))
	slice, ok := core(t).(*types.Slice)
	if !ok {
		return w.opaque()
	}
	parts := []*term.Term{term.Spread(first)}
	if isText(t) {
		parts[0] = first
	}
	for _, arg := range e.Args[1:] {
		switch {
		case isText(t) && e.Ellipsis.IsValid():
			parts = append(parts, w.operand(arg, term.Operand))
		case isText(t):
			parts = append(parts, character(w.eval(arg)))
		case e.Ellipsis.IsValid():
			parts = append(parts, term.Spread(w.deref(w.eval(arg))))
		default:
			parts = append(parts, w.element(arg, slice.Elem()))
		}
	}
	if isText(t) {
		return term.Concat(parts...)
	}
	return term.List(parts...)
}
