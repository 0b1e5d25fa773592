// Package adapters hands an encoder to an iterator's adapter.
package adapters

import (
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

func Map[A, B any](seq iter.Seq[A], f func(A) B) iter.Seq[B] {
	return func(yield func(B) bool) {
		for a := range seq {
			if !yield(f(a)) {
				return
			}
		}
	}
}

func Get(parts []string) {
	http.Get("https://example.com/" + strings.Join(slices.Collect(Map(slices.Values(parts), url.QueryEscape)), "/")) // want wrongescape
}
