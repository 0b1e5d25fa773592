package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/urlenclint/urlenclint/internal/codec"
	"github.com/urlenclint/urlenclint/internal/fault"
)

// spell returns the text that goes before and after a string to apply a step to it.
func (d *draft) spell(kind codec.Kind) (before, after string) {
	const plusToEscape = `, "+", "%20")`
	switch kind {
	case codec.None:
		return "", ""
	case codec.Replace:
		return d.qualifier("strings") + "ReplaceAll(", plusToEscape
	case codec.StrictEscape:
		return d.qualifier("strings") + "ReplaceAll(" + d.qualifier("net/url") + "QueryEscape(", ")" + plusToEscape
	case codec.EscapedPath:
		return "(&" + d.qualifier("net/url") + "URL{Path: ", "}).EscapedPath()"
	case codec.UserEscape:
		return d.qualifier("net/url") + "User(", ").String()"
	}
	return d.qualifier("net/url") + functionName(kind) + "(", ")"
}

// functionName returns the function of net/url that is the step, or "".
func functionName(kind codec.Kind) string {
	if name, ok := strings.CutPrefix(kind.String(), "url."); ok && kind != codec.StrictEscape {
		return name
	}
	return ""
}

func isString(t types.Type) bool {
	basic, ok := types.Unalias(t).(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// transform returns the text around input that applies a step and yields the type of whole.
func (d *draft) transform(input, whole ast.Expr, kind codec.Kind) (before, after string, ok bool) {
	info := d.pass.TypesInfo
	from, to := info.TypeOf(input), info.TypeOf(whole)
	if from == nil || to == nil {
		return "", "", false
	}
	if kind == codec.None && types.Identical(from, to) {
		return "", "", true
	}
	before, after = d.spell(kind)
	printed := d.isPrinted(whole)
	switch method, _, _ := types.LookupFieldOrMethod(from, false, d.pass.Pkg, "String"); {
	case isString(from):
	case types.ConvertibleTo(from, types.Typ[types.String]) && (method == nil || !printed || input != whole) && !isNumeric(from):
		before, after = before+"string(", ")"+after
	case printed && method != nil && isOperand(input):
		after = ".String()" + after
	case printed || isEmptyInterface(from):
		before, after = before+d.qualifier("fmt")+"Sprint(", ")"+after
	default:
		return "", "", false
	}
	if isString(to) || printed || isEmptyInterface(to) {
		return before, after, true
	}
	name, ok := d.typeName(to)
	return name + "(" + before, after + ")", ok && types.ConvertibleTo(types.Typ[types.String], to)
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

// isOperand reports whether a selector or an index can follow e without parentheses.
func isOperand(e ast.Expr) bool {
	switch e.(type) {
	case *ast.BinaryExpr, *ast.UnaryExpr, *ast.StarExpr:
		return false
	}
	return true
}

// isPrinted reports whether e is an operand of one of fmt's functions.
func (d *draft) isPrinted(e ast.Expr) bool {
	call, ok := d.parent(e).(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() {
		return false
	}
	fn := typeutil.StaticCallee(d.pass.TypesInfo, call)
	return fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == "fmt" && slices.Index(call.Args, e) >= fn.Signature().Params().Len()-1
}

func (d *draft) wrap(c fault.Change) bool {
	e, ok := c.Node.(ast.Expr)
	if !ok {
		return false
	}
	before, after, ok := d.transform(e, e, c.Step)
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

func (d *draft) recode(c fault.Change) bool {
	call, isCall := c.Node.(*ast.CallExpr)
	name := d.urlFunction(c.Node)
	if isCall {
		name = d.urlFunction(call.Fun)
	}
	if replacement := functionName(c.Step); name != nil && replacement != "" {
		d.pieces = append(d.pieces, textEdit{Pos: name.Pos(), End: name.End(), NewText: []byte(replacement)})
		return true
	}
	if !isCall || c.Input == nil || d.hasComment(call.Pos(), c.Input.Pos()) || d.hasComment(c.Input.End(), call.End()) || !onlyServes(call, c.Input) {
		return false
	}
	before, after, ok := d.transform(c.Input, call, c.Step)
	switch d.parent(call).(type) {
	case *ast.IndexExpr, *ast.SliceExpr, *ast.SelectorExpr:
		if before == "" && !isOperand(c.Input) {
			before, after = "(", ")"
		}
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return false
	}
	d.replace(call.Pos(), c.Input.Pos(), before)
	d.replace(c.Input.End(), call.End(), after)
	d.extents = append(d.extents, span{call.Pos(), call.End()})
	return ok
}

// onlyServes reports whether the code of call around its input has no effects of its own.
func onlyServes(call *ast.CallExpr, input ast.Expr) bool {
	serves := true
	ast.Inspect(call, func(n ast.Node) bool {
		inner, ok := n.(*ast.CallExpr)
		if ok && inner != input && (inner.End() <= input.Pos() || input.End() <= inner.Pos()) {
			sel, _ := inner.Fun.(*ast.SelectorExpr)
			serves = serves && sel != nil && sel.Sel.Name == "NewReplacer"
		}
		return n != input
	})
	return serves
}

// respell makes changes to the string literal of one constant.
func (d *draft) respell(changes []fault.Change) bool {
	literals := d.literalsOf(changes[0].Node)
	texts := make([]string, len(literals))
	for i, literal := range literals {
		texts[i] = literal.Value
	}
	done := map[string]bool{}
	for _, c := range changes {
		if c.Action != fault.Respell || c.Node != changes[0].Node || done[c.Old] {
			continue
		}
		done[c.Old] = true
		// Every occurrence is rewritten, so each must be one of the faults.
		occurrences, faults := 0, 0
		for _, other := range changes {
			if other.Node == c.Node && other.Old == c.Old {
				faults++
			}
		}
		for i := range texts {
			occurrences += strings.Count(texts[i], c.Old)
			texts[i] = strings.ReplaceAll(texts[i], c.Old, c.New)
		}
		if occurrences != faults || strconv.Quote(c.New) != `"`+c.New+`"` {
			return false
		}
	}
	for i, literal := range literals {
		if texts[i] != literal.Value {
			d.replace(literal.Pos(), literal.End(), texts[i])
		}
	}
	return true
}

// literalsOf returns the string literals in a constant expression, and in the declaration of a constant that only it uses.
func (d *draft) literalsOf(e ast.Node) []*ast.BasicLit {
	var literals []*ast.BasicLit
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.BasicLit:
			if n.Kind == token.STRING {
				literals = append(literals, n)
			}
		case *ast.Ident:
			if value := d.soleUseOfConstant(n); value != nil {
				literals = append(literals, d.literalsOf(value)...)
			}
		}
	}
	return literals
}

// soleUseOfConstant returns the value of an unexported constant of this file which name alone uses, or nil.
func (d *draft) soleUseOfConstant(name *ast.Ident) ast.Expr {
	info := d.pass.TypesInfo
	constant, ok := info.Uses[name].(*types.Const)
	if !ok || constant.Exported() && constant.Parent() == d.pass.Pkg.Scope() {
		return nil
	}
	for other, object := range info.Uses {
		if object == constant && other != name {
			return nil
		}
	}
	for n := range ast.Preorder(d.file.syntax) {
		if spec, ok := n.(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
			if i := slices.IndexFunc(spec.Names, func(declared *ast.Ident) bool { return info.Defs[declared] == constant }); i >= 0 {
				return spec.Values[i]
			}
		}
	}
	return nil
}

func (d *draft) printVerbatim(c fault.Change) bool {
	call, ok := c.Node.(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() {
		return false
	}
	signature, ok := d.pass.TypesInfo.TypeOf(call.Fun).(*types.Signature)
	last := len(call.Args) - 1
	if !ok || !signature.Variadic() || last < 0 || signature.Params().Len() != last+2 || !isString(signature.Params().At(last).Type()) {
		return false
	}
	d.around(call.Args[last], `"%s", `, "")
	return true
}
