package flow

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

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

// restrictedParam matches {name:[a-z]+} and :name<int> in a route, but not a pattern that admits anything.
var restrictedParam = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\w+):\s*(?:\[[^^]|\\|\(?\w)|:(\w+)<`) })

// keepsEscapes recognises r.URL.Path = r.URL.EscapedPath(), the known way to make a router match on the encoded path.
func keepsEscapes(field *ast.SelectorExpr, value ast.Expr) bool {
	if field.Sel.Name != "Path" || LastName(field.X) != "URL" {
		return false
	}
	url, text := types.ExprString(field.X), types.ExprString(value)
	return text == url+".EscapedPath()" || text == url+".RawPath"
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

// DefaultRouteState returns the state of the parameters of the package's one router, if that is built and set up elsewhere.
func (p *Package) DefaultRouteState() term.State {
	if len(p.routers) != 1 {
		return term.Unstated
	}
	r := p.routers[0]
	if slices.ContainsFunc(strings.Fields(r.Builders+" "+r.Overrides), func(name string) bool { return r.settings[name] != nil }) {
		return term.Unstated
	}
	return r.Default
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

// openParam matches /segment/{name} and /segment/:name in a route.
var openParam = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w-]*)/(?:\{\w+\}|:\w+)`) })

func (p *Package) noteRoute(text *ast.BasicLit) {
	for _, match := range restrictedParam().FindAllStringSubmatch(text.Value, -1) {
		p.restricted[match[1]+match[2]] = true
	}
	matches := openParam().FindAllStringSubmatch(text.Value, -1)
	if matches == nil || strings.Contains(text.Value, " ") {
		return
	}
	p.routes = append(p.routes, text)
	for _, match := range matches {
		if segment := match[1]; segment != "" && p.routeAfter[segment] == nil {
			p.routeAfter[segment] = text
		}
	}
}

// Routes returns the constants that are routes with a parameter for any one segment.
func (p *Package) Routes() []ast.Node { return p.routes }

// RouteAfter returns one of [Package.Routes] in which such a parameter follows this segment.
func (p *Package) RouteAfter(segment string) (ast.Node, bool) {
	route, ok := p.routeAfter[segment]
	return route, ok
}

// DecodedRouters returns where the package makes routers that match the decoded path, each with the setting that it lacks.
func (p *Package) DecodedRouters() []RouterSetting {
	var found []RouterSetting
	for _, r := range p.routers {
		if r.KeepsSlashes == "" || p.routesOnEscapedPath || r.mode().Settings != "" || r.state() != term.Plain {
			continue
		}
		for builder := range strings.FieldsSeq(r.Builders) {
			if made := r.settings[builder]; made != nil {
				found = append(found, RouterSetting{Node: made, Name: r.pkg.Name() + "." + r.KeepsSlashes})
			}
		}
	}
	return found
}

// A RouteRead is a call that reads a route's parameter which the router may have left encoded.
type RouteRead struct {
	Call  *ast.CallExpr
	Key   string
	State term.State
}

// EncodedRouteReads returns the reads of parameters that may be encoded, after [Package.Run]. It may list one several times.
func (p *Package) EncodedRouteReads() []RouteRead { return p.routeReads }

func (w *walker) noteRouteRead(row model.Row, key string, c *call) {
	if row.Origin != term.FromRoute || c.expr == nil || w.muted || w.fn.inTest {
		return
	}
	if state := cmp.Or(row.State, w.DefaultRouteState()); state > term.Plain {
		w.routeReads = append(w.routeReads, RouteRead{c.expr, key, state})
	}
}
