// Package iterators moves values through iterators and channels.
package iterators

import (
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const path, query = "https://example.com/items/", "https://example.com/?title="

func each(texts []string, escape func(string) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, text := range texts {
			if !yield(escape(text)) {
				return
			}
		}
	}
}

func Range(titles []string) {
	for title := range each(titles, url.PathEscape) { // want wrongescape
		http.Get(query + title)
	}
}

func RangeRight(titles []string) {
	for title := range each(titles, url.QueryEscape) {
		http.Get(query + title)
	}
	for _, title := range slices.Collect(each(titles, url.QueryEscape)) {
		http.Get(query + title)
	}
}

func trimmed(texts iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text := range texts {
			yield(strings.TrimSpace(text))
		}
	}
}

func Adapted(titles []string) {
	for title := range trimmed(each(titles, url.QueryEscape)) { // want wrongescape
		http.Get(path + title)
	}
}

func AdaptedRight(titles []string) {
	for title := range trimmed(each(titles, url.PathEscape)) {
		http.Get(path + title)
	}
}

type Index struct{ titles map[int]string }

func (x Index) All(yield func(int, string) bool) {
	for page, title := range x.titles {
		yield(page, url.QueryEscape(title))
	}
}

func Pairs(x Index) {
	for _, title := range x.All {
		http.Get(query + url.QueryEscape(title)) // want doubleescape
	}
}

func PairsRight(x Index) {
	for _, title := range x.All {
		http.Get(query + title)
	}
}

func Called(titles []string) {
	each(titles, url.QueryEscape)(func(title string) bool { // want wrongescape
		http.Get(path + title)
		return true
	})
}

func CalledRight(titles []string) {
	each(titles, url.PathEscape)(func(title string) bool {
		http.Get(path + title)
		return true
	})
}

func Pulled(titles []string) {
	next, stop := iter.Pull(each(titles, url.QueryEscape)) // want wrongescape
	defer stop()
	title, _ := next()
	http.Get(path + title)
}

func PulledRight(titles []string) {
	next, stop := iter.Pull(each(titles, url.PathEscape))
	defer stop()
	title, _ := next()
	http.Get(path + title)
}
