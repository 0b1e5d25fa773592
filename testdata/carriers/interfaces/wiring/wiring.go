// Package wiring is the only one that sees both an interface and its implementation.
package wiring

import (
	"net/http"
	"net/url"

	"carriers/interfaces/client"
	"carriers/interfaces/service"
)

func Constructed(c *client.Client, a string)      { service.New(c).Page(url.QueryEscape(a)) } // want wrongescape
func ConstructedRight(c *client.Client, a string) { service.New(c).Page(url.PathEscape(a)) }

func Imported(b service.Backend, a string)      { b.Put("/pages/" + url.QueryEscape(a)) } // want wrongescape
func ImportedRight(b service.Backend, a string) { b.Put("/pages/" + url.PathEscape(a)) }

type App struct{ Namer service.Namer }

func (app App) Injected(a string)      { service.Profile(app.Namer, url.PathEscape(a)) } // want doubleescape
func (app App) InjectedRight(a string) { service.Profile(app.Namer, a) }

// Neither the encoder nor the URL is here, but the choice that puts them together is.
func Chosen(r *http.Request)      { service.Visitor(client.Namer{}, r) } // want wrongescape
func ChosenRight(r *http.Request) { service.Profile(client.Namer{}, r.FormValue("u")) }

// The service has the wrong encoder, but cannot see where its text goes.
func Served(c *client.Client, a string)      { service.New(c).Title(a) } // want wrongescape
func ServedRight(c *client.Client, a string) { service.New(c).TitleRight(a) }
