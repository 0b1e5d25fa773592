// Package parameters reads requests through an interface of its own.
package parameters

import (
	"net/http"
	"net/url"
)

type Context interface{ Param(key string) string }

type request struct{ *http.Request }

func (r request) Param(key string) string { return r.FormValue(key) }

type fake map[string]string

func (f fake) Param(key string) string { return f[key] }

func Show(c Context) {
	url.QueryUnescape(c.Param("a"))                       // want doubleunescape
	http.Get("https://example.com/?name=" + c.Param("b")) // want urlconcat
	http.Get("https://example.com/?c=" + url.QueryEscape(c.Param("c")))
}
