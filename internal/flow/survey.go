package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	routesOnEscapedPath bool
	librarySettings     map[string]bool // those that the package mentions, and that some row depends on
	restricted          map[string]bool // the route parameters that some route limits by a pattern
}

// A router is a routing library that the package imports.
type router struct {
	model.Router
	pkg      *types.Package
	settings map[string]ast.Node
	lastSet  *ast.Ident
}

func (r *router) mode() model.Mode {
	return r.Mode(model.VersionOf(r.pkg), func(name string) bool { return r.settings[name] != nil })
}

func (p *Package) takeSurvey() {
	p.mentions, p.calls = map[*types.Func]int{}, map[*types.Func]int{}
	p.assigned, p.addressed = map[types.Object]bool{}, map[types.Object]bool{}
	p.flags, p.flagAddresses = map[*types.Var]*term.Term{}, map[*ast.UnaryExpr]bool{}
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
			for _, match := range restrictedParam().FindAllStringSubmatch(n.Value, -1) {
				p.restricted[match[1]+match[2]] = true
			}
		}
	}
	return true
}

// restrictedParam matches {name:[a-z]+} and :name<int> in a route, but not a pattern that admits anything.
var restrictedParam = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\w+):\s*(?:\[[^^]|\\|\(?\w)|:(\w+)<`) })

// keepsEscapes recognises r.URL.Path = r.URL.EscapedPath(), the known way to make a router match on the encoded path.
func keepsEscapes(field *ast.SelectorExpr, value ast.Expr) bool {
	if field.Sel.Name != "Path" || lastName(field.X) != "URL" {
		return false
	}
	url, text := types.ExprString(field.X), types.ExprString(value)
	return text == url+".EscapedPath()" || text == url+".RawPath"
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

// lastName returns the text of [calledName], or "".
func lastName(e ast.Expr) string {
	if name := calledName(e); name != nil {
		return name.Name
	}
	return ""
}

// LastName returns the name at the end of f, x.f or f[T], or "".
func LastName(e ast.Expr) string { return lastName(e) }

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

// noteSetting records the mention of a router's member, and the constant that it is set to.
func (p *Package) noteSetting(name *ast.Ident, value ast.Expr, at ast.Node) {
	for _, r := range p.routers {
		object := p.Info.Uses[name]
		if object == nil || object.Pkg() != r.pkg {
			continue
		}
		setting := memberName(object)
		if value == nil && isBasic(object.Type(), types.IsBoolean) && name != r.lastSet {
			r.settings[setting+"=?"] = at // code that reads a setting copes with both
		}
		if value != nil {
			r.lastSet = name
			set := p.Info.Types[value].Value
			if set == nil || set.Kind() != constant.Bool {
				r.settings[setting+"=?"] = at
				continue
			}
			setting += "=" + set.String()
		}
		if r.settings[setting] == nil {
			r.settings[setting] = at
		}
	}
}

// routeState returns the state of the path parameters that a function returns, if it is a router's accessor.
func (p *Package) routeState(fn *types.Func, name string) (state term.State, isAccessor bool) {
	owner, isAccessor := model.RouterOfParam(fn.Pkg().Path(), name)
	for _, r := range p.routers {
		if isAccessor && r.Path == owner.Path || r.SetsPathValue && name == "Request.PathValue" {
			return r.state(), true
		}
	}
	return term.Unstated, isAccessor
}

func (r *router) state() term.State {
	for _, mode := range r.Modes {
		for setting := range strings.FieldsSeq(mode.Settings) {
			if name, _, _ := strings.Cut(setting, "="); r.settings[name+"=?"] != nil {
				return term.Unstated
			}
		}
	}
	return r.mode().State
}

// FormDecodingSettings returns the settings under which the package's routers lose a "+".
func (p *Package) FormDecodingSettings() []RouterSetting {
	var found []RouterSetting
	for _, r := range p.routers {
		if mode := r.mode(); mode.LosesPlus != "" && r.state() != term.Unstated {
			setting := strings.Fields(mode.Settings)[0]
			name, _, _ := strings.Cut(setting, "=")
			found = append(found, RouterSetting{r.settings[setting], r.pkg.Name() + "." + name, mode.LosesPlus})
		}
	}
	return found
}
