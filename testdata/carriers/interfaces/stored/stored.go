// Package stored calls interfaces whose implementations it stores or passes itself.
package stored

import (
	"net/http"
	"net/url"
	"os"
	"strconv"
)

type fetcher interface{ Fetch(path string) }

type raw struct{ base string }

func (r *raw) Fetch(path string) { http.Get(r.base + "/" + path) }

type escaping struct{ base string }

func (e *escaping) Fetch(path string) { http.Get(e.base + "/" + url.PathEscape(path)) }

type disk struct{}

func (disk) Fetch(path string) { os.ReadFile(path) }

type Shelf struct {
	remote, careful, local fetcher
	mirrors                []fetcher
}

func NewShelf(base string) *Shelf {
	s := &Shelf{remote: &raw{base}, local: disk{}}
	s.use(newEscaping(base))
	s.mirrors = append(s.mirrors, &raw{base})
	return s
}

func newEscaping(base string) fetcher { return &escaping{base} }

func (s *Shelf) use(f fetcher) { s.careful = f }

func (s *Shelf) Field(a string)      { s.remote.Fetch(url.QueryEscape(a)) } // want wrongescape
func (s *Shelf) FieldRight(a string) { s.remote.Fetch(url.PathEscape(a)) }

func (s *Shelf) Setter(a string)      { s.careful.Fetch(url.PathEscape(a)) } // want doubleescape
func (s *Shelf) SetterRight(a string) { s.careful.Fetch(a) }

// The field never holds an implementation that makes a URL.
func (s *Shelf) Local(a string) { s.local.Fetch(url.QueryEscape(a)) }

func (s *Shelf) Each(a string) {
	for _, mirror := range s.mirrors {
		mirror.Fetch(url.QueryEscape(a)) // want wrongescape
	}
}

func (s *Shelf) EachRight(a string) {
	for _, mirror := range s.mirrors {
		mirror.Fetch(url.PathEscape(a))
	}
}

// Of all the implementations, one escapes and one does not.
func Disputed(f fetcher, a string) { f.Fetch(url.PathEscape(a)) }

type fetchFunc func(string)

func (f fetchFunc) Fetch(path string) { f(path) }

func via(f fetcher, path string) { f.Fetch(path) }

func Adapted(a string) {
	via(fetchFunc(func(p string) { http.Get("https://example.com/a/" + p) }), url.QueryEscape(a)) // want wrongescape
}

func AdaptedRight(a string) {
	via(fetchFunc(func(p string) { http.Get("https://example.com/?a=" + p) }), url.QueryEscape(a))
}

type Resource interface{ Route() string }

type Book struct{ title string }

func (b Book) Route() string { return "/books/" + b.title } // want urlconcat

type Page struct{ number int }

func (p Page) Route() string { return "/pages/" + strconv.Itoa(p.number) }

func Put(base string, r Resource) { http.Get(base + r.Route()) }
