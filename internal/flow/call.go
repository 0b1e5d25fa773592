package flow

import (
	"go/ast"
	"go/types"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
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
	// through is the interface that a method is called on, if it is known.
	through interfaceValue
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
			w.eval(arg)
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
	sel, _ := withoutTypeArguments(e.Fun).(*ast.SelectorExpr)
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
		if w.calleeOf(c.fn).abstract {
			c.through = embeddedInterface(interfaceValue{selection.Recv(), w.holderOfInterface(sel.X, 0)}, path)
		}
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
	w.exposeToReflection(c, signature)
	if signature.Variadic() && c.fn != nil && w.calleeOf(c.fn).intrinsic == nil {
		// A summary cannot say what it writes through the elements of a list.
		for _, arg := range e.Args[min(signature.Params().Len()-1, len(e.Args)):] {
			if address, ok := arg.(*ast.UnaryExpr); ok && isText(w.typeOf(address.X)) && rootIdent(address.X) != nil && w.summaryOf(c.fn) != nil {
				w.store(w.referent(address.X), w.lost("a write through a variadic argument"))
			}
		}
	}
	return results
}

// withoutTypeArguments returns x.f of x.f[T].
func withoutTypeArguments(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return ast.Unparen(e.X)
	case *ast.IndexListExpr:
		return ast.Unparen(e.X)
	default:
		return e
	}
}

func (w *walker) arguments(e *ast.CallExpr, signature *types.Signature) []*term.Term {
	params := signature.Params()
	args := make([]*term.Term, len(e.Args))
	for i, arg := range e.Args {
		if len(e.Args) == 1 {
			if results, several := w.typeOf(arg).(*types.Tuple); several {
				args = w.tuple(e.Args, results.Len(), func(int) types.Type { return results })
				break
			}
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
	case target.abstract:
		results = w.callInterface(c)
	case summary != nil:
		w.typeArguments(c, summary)
		w.passFlags(c)
		results = w.applySummary(summary, c)
		w.leaveIfLost(c, nth(results, 0))
	case w.passesItsText(c):
		w.fn.impure = true
		return term.List(sameAgain, w.opaque())
	default:
		w.noteRecursion(c)
		results = w.unseen(c)
	}
	if declared := w.declaredText(c.fn); declared != nil {
		return term.List(declared, w.opaque())
	}
	return results
}

// sameAgain is the result of a function that calls itself on the same text: one of its other results.
var sameAgain = term.Lose(term.Opaque(term.HashText("again")), "a recursive call")

// noteRecursion records which parameters of a function that is still being summarised a call hands coded text.
func (w *walker) noteRecursion(c *call) {
	d := w.functions[c.fn]
	if d == nil {
		return
	}
	for i, operand := range c.operands() {
		if operand.Attr&term.IsText != 0 && operand.HasCoding() && !operand.HasTemplate() {
			if d.fn.reentered == nil {
				d.fn.reentered = map[int]bool{}
			}
			d.fn.reentered[i] = true
		}
	}
}

// loseReentered marks as lost, in the function's uses and results, the parameters that it recodes for itself.
func (fn *function) loseReentered(results []*term.Term) {
	if fn.reentered == nil {
		return
	}
	r := &term.Rewriter{Enter: (*term.Term).HasParam, Replace: func(t *term.Term) *term.Term {
		if t.Op == term.OpParam && t.Owner == fn.owner && fn.reentered[int(t.Index)] {
			return term.Lose(t, "a recursive call")
		}
		return nil
	}}
	for _, terms := range [...][]*term.Term{fn.uses, results} {
		for i, t := range terms {
			terms[i] = r.Rewrite(t)
		}
	}
}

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
