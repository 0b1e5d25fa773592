// Package private calls some methods only through interfaces that importers cannot name, so all their callers are in view.
package private

import "net/http"

type opener interface{ Open(title string) }

type wiki struct{}

func (wiki) Open(title string) { http.Get("https://example.com/wiki?a=" + title) }

func Home(o opener) { o.Open("home") }

type Reader interface{ Read(title string) }

type blog struct{}

func (blog) Read(title string) { http.Get("https://example.com/blog?b=" + title) } // want urlconcat

func Front(r Reader) { r.Read("front") }
