// Package alarms holds correct code that is reported, each with the reason.
package alarms

import (
	"net/http"
	"net/url"
	"strings"
)

// What a url.Values gives back is taken for plain text, although the only caller stores escaped text in it.
func joinPairs(values url.Values) string {
	var pairs []string
	for key := range values {
		pairs = append(pairs, key+"="+values.Get(key)) // want "urlconcat"
	}
	return strings.Join(pairs, "&")
}

func EncodedByHand(s string) string {
	values := url.Values{}
	values.Set("s", url.QueryEscape(s))
	return joinPairs(values)
}

// A Shelf holds a constant in the only call in view. But its constructor is exported, so the key "name" decides.
type Shelf struct{ held string }

func NewShelf(s string) *Shelf { return &Shelf{held: s} }

func (s *Shelf) Open() (*http.Response, error) {
	return http.Get("https://example.com/shelves?name=" + s.held) // want "urlconcat"
}

func OpenFirstShelf() (*http.Response, error) { return NewShelf("first").Open() }
