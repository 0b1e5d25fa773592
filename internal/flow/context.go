package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// This file reads the code around a value for what becomes of it.

// Enclosing returns the function declaration around n, or nil.
func (p *Package) Enclosing(n ast.Node) *ast.FuncDecl {
	if p.byPosition == nil {
		p.byPosition = slices.SortedFunc(slices.Values(p.order), func(a, b *declaration) int { return int(a.syntax.Pos() - b.syntax.Pos()) })
	}
	i, _ := slices.BinarySearchFunc(p.byPosition, n.Pos(), func(d *declaration, pos token.Pos) int { return int(d.syntax.End() - pos) })
	if i < len(p.byPosition) && p.byPosition[i].syntax.Pos() <= n.Pos() {
		return p.byPosition[i].syntax
	}
	return nil
}

// A valuesRole says what becomes of the url.Values in a local variable.
type valuesRole uint8

const (
	valuesSent     valuesRole = iota // it is encoded, or handed on
	valuesReadBack                   // the function itself is its only reader
	valuesLost                       // it is a copy of a URL's query that is only written
)

func (w *walker) roleOfValues(e ast.Expr) valuesRole {
	name, _ := e.(*ast.Ident)
	v, ok := w.Info.Uses[name].(*types.Var)
	function := w.fn.outermost().syntax
	if !ok || v.Kind() != types.LocalVar || function == nil {
		return valuesSent
	}
	role, ok := w.valuesRoles[v]
	if !ok {
		role = w.classifyValues(v, function)
		w.valuesRoles[v] = role
	}
	return role
}

func (w *walker) classifyValues(v *types.Var, function ast.Node) valuesRole {
	is := func(e ast.Expr) bool { name, _ := e.(*ast.Ident); return name != nil && w.Info.ObjectOf(name) == v }
	var mentions, writes, reads int
	var initial ast.Expr
	for n := range ast.Preorder(function) {
		switch n := n.(type) {
		case *ast.Ident:
			if w.Info.Uses[n] == v {
				mentions++
			}
		case *ast.AssignStmt:
			if len(n.Lhs) == 1 && is(n.Lhs[0]) && n.Tok == token.DEFINE {
				initial = n.Rhs[0]
			}
		case *ast.SelectorExpr:
			if is(n.X) && (n.Sel.Name == "Set" || n.Sel.Name == "Add" || n.Sel.Name == "Del") {
				writes++
			} else if is(n.X) && n.Sel.Name != "Encode" {
				reads++
			}
		case *ast.BinaryExpr:
			if is(n.X) {
				reads++
			}
		case *ast.RangeStmt:
			if is(n.X) {
				reads++
			}
		case *ast.IndexExpr:
			if is(n.X) {
				reads++
			}
		case *ast.CallExpr:
			if callee := calledName(n.Fun); callee != nil && (callee.Name == "len" || callee.Name == "Keys") && len(n.Args) == 1 && is(n.Args[0]) {
				reads++
			} else if i := slices.IndexFunc(n.Args, is); i >= 0 && v.Kind() == types.LocalVar && w.onlyReadsValues(callee, i) {
				reads++
			}
		}
	}
	_, isLiteral := initial.(*ast.CompositeLit)
	switch made, _ := initial.(*ast.CallExpr); {
	case mentions != writes+reads:
	case reads == 0 && w.isQueryCopy(made):
		return valuesLost
	case reads > 0 && (v.Kind() == types.ParamVar || isLiteral || made != nil && LastName(made.Fun) == "make"):
		return valuesReadBack
	}
	return valuesSent
}

// onlyReadsValues reports whether a function of this package reads its argument i, and never encodes it.
func (w *walker) onlyReadsValues(callee *ast.Ident, i int) bool {
	fn, _ := w.Info.Uses[callee].(*types.Func)
	d := w.functions[fn]
	return d != nil && i < fn.Signature().Params().Len() && w.classifyValues(fn.Signature().Params().At(i), d.syntax) == valuesReadBack
}

// isQueryCopy reports whether e is a call of URL.Query.
func (w *walker) isQueryCopy(e ast.Expr) bool {
	call, _ := e.(*ast.CallExpr)
	if call == nil || calledName(call.Fun) == nil {
		return false
	}
	fn, ok := w.Info.Uses[calledName(call.Fun)].(*types.Func)
	return ok && w.calleeOf(fn).key == "net/url URL.Query"
}
