// Package hiddenuser cannot name the implementation that it calls.
package hiddenuser

import (
	"net/url"

	"carriers/interfaces/hidden"
)

func Made(base, a string)      { hidden.New(base).Get("/a/" + url.QueryEscape(a)) } // want wrongescape
func MadeRight(base, a string) { hidden.New(base).Get("/a/" + url.PathEscape(a)) }

func Given(c hidden.Client, a string)      { c.Get("/a/" + url.QueryEscape(a)) } // want wrongescape
func GivenRight(c hidden.Client, a string) { c.Get("/a/" + url.PathEscape(a)) }
