// Package hiddenuser cannot name the implementation that it calls.
package hiddenuser

import (
	"net/url"

	"carriers/interfaces/adapter"
	"carriers/interfaces/hidden"
	"carriers/interfaces/port"
)

func Made(base, a string)      { hidden.New(base).Get("/a/" + url.QueryEscape(a)) } // want wrongescape
func MadeRight(base, a string) { hidden.New(base).Get("/a/" + url.PathEscape(a)) }

func Given(c hidden.Client, a string)      { c.Get("/a/" + url.QueryEscape(a)) } // want wrongescape
func GivenRight(c hidden.Client, a string) { c.Get("/a/" + url.PathEscape(a)) }

type App struct{ pages port.Pages }

func NewApp(base string) *App { return &App{adapter.New(base)} }

func (app *App) Adapted(a string)      { app.pages.Open("/a/" + url.QueryEscape(a)) } // want wrongescape
func (app *App) AdaptedRight(a string) { app.pages.Open("/a/" + url.PathEscape(a)) }
