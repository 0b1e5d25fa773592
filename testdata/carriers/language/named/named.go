// Package named keeps text in a type that also has constants.
package named

import (
	"net/http"
	"net/url"
)

type Route string

const Home Route = "/"

func get(route Route) { http.Get("https://example.com" + string(route)) }

func Page(a string)      { get(Route("/pages/" + url.QueryEscape(a))) } // want wrongescape
func PageRight(a string) { get(Route("/pages/" + url.PathEscape(a))) }

// Text that is not built in view is taken for one of the constants.
func Listed(title Route) { http.Get("https://example.com/?title=" + string(title)) }
