package trace

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// OnlyComputes reports whether a call does nothing but yield its result, apart from evaluating its operands.
// Only such a call can be left out.
func (g *Graph) OnlyComputes(e *ast.CallExpr) bool { return g.onlyComputes(e, 0) }

func (g *Graph) onlyComputes(e *ast.CallExpr, depth int) bool {
	if g.info.Types[e.Fun].IsType() || g.builtinName(e) == "len" {
		return true
	}
	var bodies []*function
	object, _ := g.functionNamed(e.Fun)
	switch {
	case object == nil:
		i := slices.IndexFunc(g.pending, func(c *call) bool { return c.expr == e })
		if i < 0 || g.pending[i].unseen {
			return false
		}
		for _, value := range g.pending[i].linked {
			if value.names.step == urltext.None {
				bodies = append(bodies, value.names.function)
			}
		}
	case g.functions[object] != nil && !g.elsewhere.mentions(object):
		bodies = append(bodies, g.functions[object])
	case g.promiseOf(object) != nil:
		return g.promiseOf(object).Pure
	default:
		return isPureFunction(object)
	}
	return depth < maxNesting && !slices.ContainsFunc(bodies, func(fn *function) bool { return !g.isPure(fn, depth+1) })
}

func isPureFunction(fn *types.Func) bool {
	switch name := memberName(fn); pathOf(fn) {
	case "net/url":
		return codingOf(fn) != urltext.None || name == "User" || name == "Userinfo.String" || name == "URL.EscapedPath" || name == "URL.String"
	case "strings":
		return name == "Replace" || name == "ReplaceAll" || name == "NewReplacer" || name == "Replacer.Replace"
	case "html":
		return true
	}
	return false
}

// isPure reports whether a function only returns, after at most defining and assigning its own variables.
func (g *Graph) isPure(fn *function, depth int) bool {
	if fn.body == nil {
		return false
	}
	for n := range ast.Preorder(fn.body) {
		pure := true
		switch n := n.(type) {
		case *ast.BlockStmt, *ast.ReturnStmt, *ast.DeclStmt:
		case *ast.AssignStmt:
			pure = !slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool { return !g.isOwnVariable(fn, target) })
		case ast.Stmt:
			pure = false
		case *ast.CallExpr:
			pure = g.onlyComputes(n, depth)
		case *ast.UnaryExpr:
			pure = n.Op != token.ARROW
		}
		if !pure {
			return false
		}
	}
	return true
}

func (g *Graph) isOwnVariable(fn *function, e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	if !ok {
		return false
	}
	v, ok := g.info.ObjectOf(name).(*types.Var)
	return ok && (encloses(fn.body, v.Pos()) || slices.Contains(slices.Collect(fn.signature.Params().Variables()), v))
}
