// Package directives describes the methods of interfaces.
package directives

import (
	"net/http"
	"net/url"
)

type Titler interface {
	//urlenclint:text escaped
	Title(id int) string
}

func Result(t Titler)      { http.Get("https://example.com/?title=" + url.QueryEscape(t.Title(1))) } // want doubleescape
func ResultRight(t Titler) { http.Get("https://example.com/?title=" + t.Title(1)) }

type Finder interface {
	//urlenclint:text escaped title
	Find(title string)
}

type Twice struct{}

func (Twice) Find(title string) { http.Get("https://example.com/?title=" + url.QueryEscape(title)) } // want doubleescape

type Once struct{}

func (Once) Find(title string) { http.Get("https://example.com/?title=" + title) }
