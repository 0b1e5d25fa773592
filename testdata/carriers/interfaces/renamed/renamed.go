// Package renamed defines its interface from another package's, whose methods are not its own to describe.
package renamed

import (
	"net/http"
	"net/url"

	"carriers/interfaces/port"
)

type Pages port.Pages

type web struct{}

func (web) Open(path string) { http.Get("https://example.com/a/" + url.QueryEscape(path)) } // want wrongescape

func New() Pages { return web{} }
