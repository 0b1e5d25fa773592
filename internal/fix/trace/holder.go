package trace

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// Every URL has a Path, so the fields of URLs are told apart by the variable that holds the URL.
// This file covers what that leaves out: a URL under another name, and the text that is printed from it.

func holdsURL(t types.Type) bool {
	return isNamed(t, "net/url", "URL") || isNamed(t, "net/http", "Request")
}

// isSharedHolder searches the declaration in hand when first asked, since few declarations store to a URL.
func (g *Graph) isSharedHolder(holder types.Object) bool {
	if g.locals.shared == nil {
		g.locals.shared = g.sharedHolders(g.locals.decl)
	}
	return g.locals.shared[holder]
}

// sharedHolders returns the variables through which a declaration shares a URL with other code of the package.
func (g *Graph) sharedHolders(decl ast.Decl) map[types.Object]bool {
	shared := map[types.Object]bool{}
	ast.PreorderStack(decl, nil, func(n ast.Node, ancestors []ast.Node) bool {
		if e, ok := n.(ast.Expr); ok && holdsURL(g.typeOf(e)) && !g.info.Types[e].IsType() && g.isHandedOn(e, ancestors) {
			if _, isCall := e.(*ast.CallExpr); !isCall {
				shared[g.rootOf(e)] = true
			}
			if s, ok := ancestors[len(ancestors)-1].(*ast.AssignStmt); ok && len(s.Lhs) == len(s.Rhs) {
				shared[g.rootOf(s.Lhs[slices.Index(s.Rhs, e)])] = true
			}
		}
		if name, ok := n.(*ast.Ident); ok {
			if v, ok := g.info.Defs[name].(*types.Var); ok && v.Kind() == types.ParamVar && isNamed(v.Type(), "net/url", "URL") {
				shared[v] = true
			}
		}
		return true
	})
	return shared
}

func (g *Graph) isHandedOn(e ast.Expr, ancestors []ast.Node) bool {
	switch parent := ancestors[len(ancestors)-1].(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Rhs, e) && g.rootOf(e) != nil
	case *ast.ValueSpec:
		return slices.Contains(parent.Values, e) && g.rootOf(e) != nil
	case *ast.CallExpr:
		callee := typeutil.StaticCallee(g.info, parent)
		return callee == nil || callee.Pkg() == g.pass.Pkg
	case *ast.ReturnStmt, *ast.CompositeLit, *ast.KeyValueExpr, *ast.SendStmt:
		return true
	}
	return false
}

// underOtherNames returns the place of what a modelled field holds in the URLs that have more than one name.
func (g *Graph) underOtherNames(m member) *node {
	return g.sharedCell(cellKey{object: m.object, name: "shared, " + kindOfHolder(m)}, m.object.Type())
}

// storedAnywhere returns all that the package stores in a modelled field. Any of it may be in this one, whatever the model says.
func (g *Graph) storedAnywhere(m member) *node {
	return g.sharedCell(cellKey{object: m.object, name: kindOfHolder(m)}, m.object.Type())
}

// kindOfHolder keeps the URLs that a package serves apart from those that it makes.
func kindOfHolder(m member) string {
	v, ok := m.holder.(*types.Var)
	if ok && isNamed(v.Type(), "net/http", "Request") {
		return "of a request"
	}
	return "of no request"
}

func (g *Graph) sharedCell(key cellKey, t types.Type) *node {
	if g.cells[key] == nil {
		g.cells[key] = shareNode(newNode(t))
	}
	return g.cells[key]
}

// printedFrom returns the place of the text that a holder's URL is printed as.
func (g *Graph) printedFrom(holder types.Object) *node {
	return g.sharedCell(cellKey{holder: holder, name: "printed"}, types.Typ[types.String])
}

// printURL follows the receiver of a method that prints a URL, and reports whether the call is of one.
func (g *Graph) printURL(c *call, object *types.Func, method *ast.SelectorExpr) bool {
	if method == nil || pathOf(object) != "net/url" || !slices.Contains([]string{"URL.String", "URL.RequestURI", "URL.Redacted"}, memberName(object)) {
		return false
	}
	holder := g.rootOf(method.X)
	if outer := g.assignedTo; holder == nil {
		holder = types.NewVar(method.Pos(), nil, "", g.typeOf(method.X)) // a literal has no name
		g.assignedTo = holder
		defer func() { g.assignedTo = outer }()
	}
	g.discard(method.X)
	g.printFrom(holder, c.result())
	return true
}

// printFrom makes text that of a holder's URL.
func (g *Graph) printFrom(holder types.Object, text *node) {
	if holder == nil {
		return
	}
	g.derive(g.printedFrom(holder), text, printed, nil)
	if g.locals.escapers[holder] {
		g.start(text, Origin{Kind: Respelled}) // it may be a link, or a value that is escaped already
	}
}

// joinToURL follows an element of JoinPath into the result if that is text, or else into the URL's holder.
func (g *Graph) joinToURL(element, result *node) {
	switch element = g.innermost(element); {
	case result != nil:
		g.derive(element, result, printed, nil)
	case g.assignedTo != nil:
		g.copy(element, g.printedFrom(g.assignedTo))
	}
}
