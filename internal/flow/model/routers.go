package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A Router is a library whose settings decide whether path parameters arrive decoded.
// Names are written as in a [Row], and a setting as Type.Method, Type.Field=true or Func=true.
type Router struct {
	Path      string
	Builders  string     // the functions that make a router
	Params    string     // the accessors of path parameters
	ParamsIn  string     // their package, if it is not Path
	Default   term.State // their state in a router with no settings
	Modes     []Mode     // the first whose settings are all made applies
	Overrides string     // names whose use means that the program sets parameters itself
	AddsPlain string     // names whose use puts decoded values among the parameters, in any mode
	// KeepsSlashes is the setting without which it matches routes on the decoded path, if there is one.
	KeepsSlashes string
	// SetsPathValue says that the router also fills http.Request.PathValue.
	SetsPathValue bool
}

// A Mode is the effect of some settings.
type Mode struct {
	Settings string
	Versions Versions
	State    term.State
	// LosesPlus is a path segment whose "+" this mode turns into a space, if there is one.
	LosesPlus string
}

// Routers returns every router that has settings, or does not simply decode.
func Routers() []Router { return routers }

// RouterOf returns the router that the package with this import path builds.
func RouterOf(importPath string) (Router, bool) {
	return findRouter(importPath, func(r Router) string { return r.Path })
}

// RouterOfParam returns the router whose path parameters a function gives.
func RouterOfParam(importPath, name string) (Router, bool) {
	r, ok := findRouter(importPath, Router.ParamsPath)
	return r, ok && slices.Contains(strings.Fields(r.Params), name)
}

// ParamsPath returns the import path of the accessors.
func (r Router) ParamsPath() string { return cmp.Or(r.ParamsIn, r.Path) }

func findRouter(importPath string, pathOf func(Router) string) (Router, bool) {
	for _, path := range spellings(importPath) {
		if i := slices.IndexFunc(routers, func(r Router) bool { return pathOf(r) == path }); i >= 0 {
			return routers[i], true
		}
	}
	return Router{}, false
}

// Mode returns how parameters arrive in a package that uses the names and makes the settings that has reports.
func (r Router) Mode(version Version, has func(name string) bool) Mode {
	if slices.ContainsFunc(strings.Fields(r.Overrides), has) {
		return Mode{}
	}
	for _, mode := range r.Modes {
		if mode.Versions.Include(version) && !slices.ContainsFunc(strings.Fields(mode.Settings), func(s string) bool { return !has(s) }) {
			if mode.State > term.Plain && slices.ContainsFunc(strings.Fields(r.AddsPlain), has) {
				return Mode{}
			}
			return mode
		}
	}
	if slices.ContainsFunc(strings.Fields(r.Builders), has) {
		return Mode{State: r.Default}
	}
	return Mode{}
}

const (
	chiBuilders  = "NewRouter NewMux"
	chiParams    = "URLParam URLParamFromCtx Context.URLParam"
	chiOverrides = "Context.RoutePath Context.URLParams"
)

var routers = []Router{
	{
		Path: "github.com/gin-gonic/gin", Builders: "New Default", Params: "Context.Param Params.ByName Params.Get", Default: term.Plain,
		Modes: []Mode{
			{Settings: "Engine.UseEscapedPath=true Engine.UnescapePathValues=false", State: term.PathEncoded},
			{Settings: "Engine.UseRawPath=true Engine.UnescapePathValues=false", State: term.Mixed},
			{Settings: "Engine.UseEscapedPath=true", State: term.Plain, LosesPlus: "a+b"},
			{Settings: "Engine.UseRawPath=true", State: term.Plain, LosesPlus: "a+b%2Fc"},
		},
		Overrides: "Context.AddParam Param.Value", KeepsSlashes: "Engine.UseRawPath",
	},
	{Path: "github.com/go-chi/chi/v5", Builders: chiBuilders, Params: chiParams, Default: term.Mixed, Overrides: chiOverrides, SetsPathValue: true},
	{Path: "github.com/go-chi/chi", Builders: chiBuilders, Params: chiParams, Default: term.Mixed, Overrides: chiOverrides},
	{
		Path: "github.com/labstack/echo/v5", Builders: "New NewWithConfig", Params: "Context.Param Context.ParamOr PathValues.Get PathValues.GetOr", Default: term.Mixed,
		Modes: []Mode{
			{Settings: "RouterConfig.UnescapePathParamValues=true", Versions: Versions{Since: "v5.4.3"}, State: term.Plain},
			// Older versions decode a second time if the request has no RawPath.
			{Settings: "RouterConfig.UnescapePathParamValues=true", State: term.Unstated},
			{Settings: "RouterConfig.UseEscapedPathForMatching=true", State: term.Plain},
		},
		Overrides: "Context.SetPathValues",
	},
	{
		Path: "github.com/labstack/echo", Builders: "New", Params: "Context.Param Context.ParamValues", Default: term.Mixed,
		Overrides: "Context.SetParamValues",
	},
	{
		Path: "github.com/gorilla/mux", Builders: "NewRouter", Params: "Vars", Default: term.Plain,
		Modes:     []Mode{{Settings: "Router.UseEncodedPath", State: term.PathEncoded}},
		Overrides: "SetURLVars", AddsPlain: "Router.Queries Route.Queries", KeepsSlashes: "Router.UseEncodedPath",
	},
	{
		Path: "github.com/gofiber/fiber/v3", Builders: "New", Default: term.PathEncoded,
		Params: "Ctx.Params Ctx.Path Req.Params Req.Path DefaultReq.Params DefaultReq.Path Params",
		Modes: []Mode{
			{Settings: "Config.UnescapePath=true", Versions: Versions{Since: "v3.6.1"}, State: term.Plain},
			{Settings: "Config.UnescapePath=true", Versions: Versions{Before: "v3.6.0"}, State: term.Plain, LosesPlus: "a+b"},
			{Settings: "Config.UnescapePath=true", State: term.Unstated},
		},
	},
	{
		Path: "github.com/gofiber/fiber", Builders: "New", Params: "Ctx.Params Ctx.AllParams Ctx.Path", Default: term.PathEncoded,
		Modes: []Mode{{Settings: "Config.UnescapePath=true", State: term.Plain, LosesPlus: "a+b"}},
	},
	{
		Path: "github.com/cloudwego/hertz/pkg/app/server", Builders: "New Default", Default: term.Plain,
		ParamsIn: "github.com/cloudwego/hertz/pkg/app", Params: "RequestContext.Param",
		Modes: []Mode{
			{Settings: "WithUseRawPath=true WithUnescapePathValues=false", State: term.PathEncoded},
			{Settings: "WithUseRawPath=true", State: term.Plain, LosesPlus: "a+b"},
		},
	},
}
