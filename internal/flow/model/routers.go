package model

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A Router is a library whose settings decide whether path parameters arrive decoded.
// Names are written as in a [Row], and a setting as Type.Method or Type.Field=true.
type Router struct {
	Path      string
	Builders  string     // the functions that make a router
	Params    string     // the accessors of path parameters
	Default   term.State // their state in a router with no settings
	Modes     []Mode     // the first whose settings are all made applies
	Overrides string     // names whose use means that the program sets parameters itself
	// SetsPathValue says that the router also fills http.Request.PathValue.
	SetsPathValue bool
}

// A Mode is the effect of some settings.
type Mode struct {
	Settings string
	State    term.State
	// LosesPlus is a path segment whose "+" this mode turns into a space, if there is one.
	LosesPlus string
}

// Routers returns every router that has settings, or does not simply decode.
func Routers() []Router { return routers }

// RouterOf returns the router in the package with this import path.
func RouterOf(importPath string) (Router, bool) {
	for _, path := range spellings(importPath) {
		if i := slices.IndexFunc(routers, func(r Router) bool { return r.Path == path }); i >= 0 {
			return routers[i], true
		}
	}
	return Router{}, false
}

// Mode returns how parameters arrive in a package that uses the names and makes the settings that has reports.
func (r Router) Mode(has func(name string) bool) Mode {
	if slices.ContainsFunc(strings.Fields(r.Overrides), has) {
		return Mode{}
	}
	for _, mode := range r.Modes {
		if !slices.ContainsFunc(strings.Fields(mode.Settings), func(s string) bool { return !has(s) }) {
			return mode
		}
	}
	if slices.ContainsFunc(strings.Fields(r.Builders), has) {
		return Mode{State: r.Default}
	}
	return Mode{}
}
