// Package go127 moves values through what Go 1.27 added.
package go127

import (
	"net/http"
	"net/url"
	"strings"

	"go127/lib"
)

func Method(c lib.Client, a string)      { c.Get[int]("/a/" + url.QueryEscape(a)) } // want wrongescape
func MethodRight(c lib.Client, a string) { c.Get[int]("/a/" + url.PathEscape(a)) }

type link struct{ url.URL }

func Promoted(a string) string {
	l := link{Host: "example.com", Path: url.PathEscape(a)} // want doubleescape
	return l.String()
}

func PromotedRight(a string) string {
	l := link{Host: "example.com", Path: a}
	return l.String()
}

func CutLast(r *http.Request) (string, error) {
	_, last, _ := strings.CutLast(r.URL.Path, "/")
	return url.PathUnescape(last) // want doubleunescape
}

func CutLastRight(r *http.Request) (string, error) {
	_, last, _ := strings.CutLast(r.URL.EscapedPath(), "/")
	return url.PathUnescape(last)
}

func Clone(r *http.Request) (string, error) {
	return url.QueryUnescape(r.URL.Query().Clone()["q"][0]) // want doubleunescape
}
