// Package alarms holds correct code that is reported, each with the reason.
package alarms

import "net/http"

// A Shelf holds a constant in the only call in view. But its constructor is exported, so the key "name" decides.
type Shelf struct{ held string }

func NewShelf(s string) *Shelf { return &Shelf{held: s} }

func (s *Shelf) Open() (*http.Response, error) {
	return http.Get("https://example.com/shelves?title=" + s.held) // want "urlconcat"
}

func OpenFirstShelf() (*http.Response, error) { return NewShelf("first").Open() }
