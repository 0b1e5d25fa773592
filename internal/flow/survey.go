package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A survey is what must be known of the whole package before any function is interpreted.
type survey struct {
	globalOrder []*global
	// mentions counts the references to each function outside tests, and calls those that call it.
	mentions, calls map[*types.Func]int
	// assigned holds the package variables that are written after their declaration,
	// and addressed the variables and fields whose address is taken.
	assigned, addressed map[types.Object]bool
	// flags holds the flag that is bound to each variable or field in flagOrder, by one of flagAddresses.
	flags               map[*types.Var]*term.Term
	flagOrder           []*types.Var
	flagAddresses       map[*ast.UnaryExpr]bool
	rawPaths            []token.Pos // where URL.RawPath is mentioned, in order
	routers             []*router
	routes              []ast.Node          // the constants that are routes with a parameter for one segment
	routeAfter          map[string]ast.Node // the first of them for each segment that such a parameter follows
	routesOnEscapedPath bool
	librarySettings     map[string]bool // those that the package mentions, and that some row depends on
	restricted          map[string]bool // the route parameters that some route limits by a pattern
}

func (p *Package) takeSurvey() {
	p.mentions, p.calls = map[*types.Func]int{}, map[*types.Func]int{}
	p.assigned, p.addressed = map[types.Object]bool{}, map[types.Object]bool{}
	p.flags, p.flagAddresses = map[*types.Var]*term.Term{}, map[*ast.UnaryExpr]bool{}
	p.routeAfter = map[string]ast.Node{}
	p.restricted, p.librarySettings = map[string]bool{}, map[string]bool{}
	for _, imported := range p.Pkg.Imports() {
		if r, ok := model.RouterOf(imported.Path()); ok {
			p.routers = append(p.routers, &router{Router: r, pkg: imported, settings: map[string]ast.Node{}})
		}
	}
	slices.SortFunc(p.routers, func(a, b *router) int { return strings.Compare(a.pkg.Path(), b.pkg.Path()) })
	funcNames := map[string]bool{}
	for fn := range p.functions {
		funcNames[fn.Name()] = true
	}
	for _, file := range p.Files {
		if !p.InTest(file.Pos()) {
			ast.Inspect(file, func(n ast.Node) bool { return p.surveyNode(n, funcNames) })
		}
	}
	slices.Sort(p.rawPaths)
}

func (p *Package) surveyNode(n ast.Node, funcNames map[string]bool) bool {
	switch n := n.(type) {
	case *ast.Ident:
		if n.Name == "RawPath" {
			p.rawPaths = append(p.rawPaths, n.Pos())
		}
		if model.IsSetting(n.Name) {
			p.librarySettings[n.Name] = true
		}
		if funcNames[n.Name] {
			if fn, ok := p.Info.Uses[n].(*types.Func); ok {
				p.mentions[fn.Origin()]++
			}
		}
	case *ast.CallExpr:
		p.noteFlag(n)
		if len(p.routers) > 0 && len(n.Args) == 1 && isBasic(p.typeOf(n.Args[0]), types.IsBoolean) {
			p.noteSetting(calledName(n.Fun), n.Args[0], n)
		}
		if name := calledName(n.Fun); name != nil && funcNames[name.Name] {
			if fn, ok := p.Info.Uses[name].(*types.Func); ok {
				p.calls[fn.Origin()]++
			}
		}
	case *ast.AssignStmt:
		for i, lhs := range n.Lhs {
			p.markWritten(lhs)
			if sel, ok := lhs.(*ast.SelectorExpr); ok && len(n.Lhs) == len(n.Rhs) {
				p.noteSetting(sel.Sel, n.Rhs[i], n)
				p.routesOnEscapedPath = p.routesOnEscapedPath || keepsEscapes(sel, n.Rhs[i])
			}
		}
	case *ast.IncDecStmt:
		p.markWritten(n.X)
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			p.markWritten(n.X)
			if name := calledName(n.X); name != nil && !p.flagAddresses[n] {
				p.addressed[origin(p.Info.Uses[name])] = true
			}
		}
	case *ast.KeyValueExpr:
		if key, ok := n.Key.(*ast.Ident); ok {
			p.noteSetting(key, n.Value, n)
		}
	case *ast.SelectorExpr:
		p.noteSetting(n.Sel, nil, n)
	case *ast.BasicLit:
		if len(p.routers) > 0 && strings.Contains(n.Value, "/") {
			p.noteRoute(n)
		}
	}
	return true
}

// calledName returns the identifier at the end of f, x.f or f[T].
func calledName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return calledName(e.X)
	case *ast.IndexListExpr:
		return calledName(e.X)
	}
	return nil
}

// LastName returns the name at the end of f, x.f or f[T], or "".
func LastName(e ast.Expr) string {
	if name := calledName(e); name != nil {
		return name.Name
	}
	return ""
}

// rootIdent returns the variable that x.f[i] and the like are part of.
func rootIdent(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return rootIdent(e.X)
	case *ast.IndexExpr:
		return rootIdent(e.X)
	case *ast.StarExpr:
		return rootIdent(e.X)
	}
	return nil
}

func (p *Package) markWritten(e ast.Expr) {
	if root := rootIdent(e); root != nil && len(p.globals) > 0 {
		if v, ok := p.Info.Uses[root].(*types.Var); ok && p.globals[v] != nil {
			p.assigned[v] = true
		}
	}
}

// onlyCalled reports whether every caller of fn is in view.
func (p *Package) onlyCalled(fn *types.Func) bool {
	return p.calls[fn] > 0 && p.calls[fn] == p.mentions[fn]
}

// MentionsRawPath reports whether the code of n knows of URL.RawPath.
func (p *Package) MentionsRawPath(n ast.Node) bool {
	i, _ := slices.BinarySearch(p.rawPaths, n.Pos())
	return i < len(p.rawPaths) && p.rawPaths[i] < n.End()
}
