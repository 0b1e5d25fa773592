package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// spell returns the text that goes before and after a string to apply a step to it.
func (d *draft) spell(kind urltext.Kind) (before, after string) {
	var name string
	switch kind {
	case urltext.None:
		return "", ""
	case urltext.Replace:
		return d.qualified("strings", "ReplaceAll") + "(", `, "+", "%20")`
	case urltext.StrictEscape:
		before, after = d.spell(urltext.Replace)
		return before + d.qualified("net/url", "QueryEscape") + "(", ")" + after
	case urltext.EscapedPath:
		return "(&" + d.qualified("net/url", "URL") + "{Path: ", "}).EscapedPath()"
	case urltext.UserEscape:
		name, after = "User", ".String()"
	default:
		name = functionName(kind)
	}
	return d.qualified("net/url", name) + "(", ")" + after
}

// functionName returns the function of net/url that is the step, or "".
func functionName(kind urltext.Kind) string {
	if name, ok := strings.CutPrefix(kind.String(), "url."); ok && kind != urltext.StrictEscape {
		return name
	}
	return ""
}

func isString(t types.Type) bool {
	basic, ok := types.Unalias(t).(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// transform returns the text around input that applies a step and yields the type of whole.
func (d *draft) transform(input, whole ast.Expr, kind urltext.Kind) (before, after string, ok bool) {
	from, to := d.typeOf(input), d.typeOf(whole)
	if _, isTuple := to.(*types.Tuple); isTuple || from == types.Typ[types.Invalid] {
		return "", "", false
	}
	if kind == urltext.None && types.Identical(from, to) {
		return "", "", true
	}
	before, after = d.spell(kind)
	printsItself := input == whole && d.hasAnyMethod(from, "Format", "Error", "String")
	printed := d.isPrinted(whole, printsItself)
	switch {
	case isString(from):
	case types.ConvertibleTo(from, types.Typ[types.String]) && !isNumeric(from) && (!printsItself || !printed):
		if !d.isPredeclared("string") {
			return "", "", false
		}
		before, after = before+"string(", ")"+after
	case printed && isOperand(input) && from.String() == "time.Time":
		// Any other String method is left to fmt, which survives a nil receiver.
		after = ".String()" + after
	case printed || isEmptyInterface(from):
		before, after = before+d.qualified("fmt", "Sprint")+"(", ")"+after
	default:
		return "", "", false
	}
	if isString(to) || printed || isEmptyInterface(to) {
		return before, after, true
	}
	name, ok := d.typeName(to)
	return name + "(" + before, after + ")", ok && types.ConvertibleTo(types.Typ[types.String], to)
}

func (d *draft) hasAnyMethod(t types.Type, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return d.method(t, name) != nil })
}

func (d *draft) method(t types.Type, name string) *types.Func {
	member, _, _ := types.LookupFieldOrMethod(t, false, d.pass.Pkg, name)
	method, _ := member.(*types.Func)
	return method
}

func isNumeric(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsNumeric != 0
}

func isEmptyInterface(t types.Type) bool {
	_, isParam := types.Unalias(t).(*types.TypeParam)
	i, ok := t.Underlying().(*types.Interface)
	return ok && !isParam && i.Empty()
}

// isPrinted reports whether e is an operand of one of fmt's functions or, with wrappers set, of any that takes ...any.
func (d *draft) isPrinted(e ast.Expr, wrappers bool) bool {
	call, ok := d.parent(e).(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() {
		return false
	}
	signature, ok := d.typeOf(call.Fun).(*types.Signature)
	if !ok || !signature.Variadic() {
		return false
	}
	last := signature.Params().Len() - 1
	operands, ok := signature.Params().At(last).Type().(*types.Slice)
	fn := typeutil.StaticCallee(d.pass.TypesInfo, call)
	isOfFmt := fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == "fmt"
	return ok && isEmptyInterface(operands.Elem()) && slices.Index(call.Args, e) >= last && (wrappers || isOfFmt)
}

func (d *draft) wrap(c Change) bool {
	e, ok := c.Node.(ast.Expr)
	if !ok {
		return false
	}
	before, after, ok := d.transform(e, e, c.Step)
	if c.Step == urltext.Replace {
		after = strings.Replace(after, `"%20"`, strconv.Quote(c.New), 1)
	}
	d.around(e, before, after)
	return ok
}

// urlFunction returns the name in e if e names a function of net/url that is a step.
func (d *draft) urlFunction(e ast.Node) *ast.Ident {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		e = sel.Sel
	}
	name, _ := e.(*ast.Ident)
	if fn, ok := d.pass.TypesInfo.Uses[name].(*types.Func); ok && fn.Pkg() != nil && fn.Pkg().Path() == "net/url" && strings.HasSuffix(fn.Name(), "scape") {
		return name
	}
	return nil
}

func (d *draft) recode(c Change) bool {
	if d.removes(c.Node.Pos()) && d.removes(c.Node.End()-1) {
		return c.Step == urltext.None // it has gone with its statement
	}
	call, isCall := c.Node.(*ast.CallExpr)
	name := d.urlFunction(c.Node)
	if isCall {
		name = d.urlFunction(call.Fun)
	}
	if replacement := functionName(c.Step); name != nil && replacement != "" && d.canRename(name, replacement) {
		d.pieces = append(d.pieces, textEdit{Pos: name.Pos(), End: name.End(), NewText: []byte(replacement)})
		return true
	}
	if !isCall || c.Input == nil || d.file.hasCommentAround(c.Input, call) || !onlyServes(call, c.Input) {
		return false
	}
	before, after, ok := d.transform(c.Input, call, c.Step)
	switch parent := d.parent(call).(type) {
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, ast.Expr(call))
		if before == "" && parent.Tok == token.ASSIGN && i >= 0 && i < len(parent.Lhs) && d.holds(parent, parent.Lhs[i], d.bared(c.Input)) {
			d.removeIdle(parent)
			return ok && len(parent.Lhs) == 1 && d.siblings(parent) != nil && isInert(parent.Lhs[0])
		}
	case *ast.IndexExpr, *ast.SliceExpr, *ast.SelectorExpr:
		if before == "" && !isOperand(c.Input) {
			before, after = "(", ")"
		}
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return false
	}
	d.replace(call.Pos(), c.Input.Pos(), before)
	d.replace(c.Input.End(), call.End(), after)
	return ok
}

// bared returns what is left of e once the draft has dropped its steps.
func (d *draft) bared(e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	for _, c := range d.changes {
		if c.Node == e && c.Action == Recode && c.Step == urltext.None && c.Input != nil {
			return d.bared(c.Input)
		}
	}
	return e
}

// holds reports whether the target of a statement has a value already, so that assigning it would do nothing.
func (d *draft) holds(s ast.Stmt, target, value ast.Expr) bool {
	if types.ExprString(ast.Unparen(target)) == types.ExprString(value) {
		return true
	}
	// for i, value := range list { list[i] = value }
	element, isElement := target.(*ast.IndexExpr)
	loop, inLoop := d.parent(d.parent(s)).(*ast.RangeStmt)
	return isElement && inLoop && loop.Value != nil && loop.Body.List[0] == s &&
		d.isSame(element.X, loop.X) && d.isSame(element.Index, loop.Key) && d.isSame(value, loop.Value)
}

// canRename reports whether another function of net/url can be named as this one is, which a dot import may prevent.
func (d *draft) canRename(name *ast.Ident, replacement string) bool {
	function := d.pass.TypesInfo.Uses[name]
	return d.lookUp(name.Name) != function || d.lookUp(replacement) == function.Pkg().Scope().Lookup(replacement)
}

// isSame reports whether two expressions are one variable.
func (d *draft) isSame(a, b ast.Expr) bool {
	return d.file.source(a.Pos(), a.End()) == d.file.source(b.Pos(), b.End()) && isInert(a)
}

// onlyServes reports whether the code of call around its input has no effects of its own.
func onlyServes(call *ast.CallExpr, input ast.Expr) bool {
	serves := true
	ast.Inspect(call, func(n ast.Node) bool {
		if receive, ok := n.(*ast.UnaryExpr); ok && receive != input && receive.Op == token.ARROW {
			serves = false
		}
		inner, ok := n.(*ast.CallExpr)
		if ok && inner != input && (inner.End() <= input.Pos() || input.End() <= inner.Pos()) {
			sel, _ := inner.Fun.(*ast.SelectorExpr)
			serves = serves && sel != nil && sel.Sel.Name == "NewReplacer"
		}
		return n != input
	})
	return serves
}

func (d *draft) printVerbatim(c Change) bool {
	call, ok := c.Node.(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() {
		return false
	}
	signature, ok := d.typeOf(call.Fun).(*types.Signature)
	last := len(call.Args) - 1
	if !ok || !signature.Variadic() || last < 0 || signature.Params().Len() != last+2 || !isString(signature.Params().At(last).Type()) {
		return false
	}
	d.around(call.Args[last], `"%s", `, "")
	return true
}
