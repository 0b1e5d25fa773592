// Package pieces cuts text up, and tests it.
package pieces

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

func Halves(r *http.Request) {
	halves := strings.SplitN(r.RequestURI, "?", 2)
	if len(halves) == 2 {
		use(url.QueryUnescape(halves[0])) // want wrongunescape
		use(url.QueryUnescape(halves[1]))
	}
}

func Pieces(r *http.Request) {
	pieces := strings.Split(r.RequestURI, "?")
	use(url.QueryUnescape(pieces[0])) // want wrongunescape
	use(url.PathUnescape(pieces[0]))
	use(url.QueryUnescape(pieces[1]))
}

var use func(string, error)

func AfterKey(r *http.Request) {
	_, query, _ := strings.Cut(r.RequestURI, "?q=")
	http.Get("https://example.com/?q=" + url.QueryEscape(query)) // want doubleescape
}

func AfterKeyRight(r *http.Request) {
	_, query, _ := strings.Cut(r.RequestURI, "?q=")
	http.Get("https://example.com/?q=" + query)
}

var Pattern *regexp.Regexp

func matches(text string) bool { return Pattern.MatchString(text) }

func Unmatched(r *http.Request) {
	if a := r.FormValue("a"); !matches(a) {
		http.Get("https://example.com/?a=" + a) // want urlconcat
	}
}

func Matched(r *http.Request) {
	a := r.FormValue("a")
	if !matches(a) {
		return
	}
	http.Get("https://example.com/?a=" + a)
}
