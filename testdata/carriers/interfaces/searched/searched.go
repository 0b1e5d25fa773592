// Package searched calls interfaces that it is handed, so any implementation in view may be behind them.
package searched

import (
	"net/http"
	"net/url"
	"strings"
)

type Reader interface {
	Get(path string) error
	Search(text string) error
}

type API interface {
	Reader
	Put(path string) error
	Delete(path string) error
	Segment(text string) string
	Close() error
}

type Client struct{ base string }

func (c *Client) Get(path string) error {
	_, err := http.Get(c.base + path)
	return err
}

func (c *Client) Search(text string) error {
	return c.Get("/find?" + url.Values{"q": {text}}.Encode())
}
func (c *Client) Put(path string) error      { return c.Get(path) }
func (c *Client) Delete(path string) error   { return c.Get(path) }
func (c *Client) Segment(text string) string { return url.PathEscape(text) }
func (c *Client) Close() error               { return nil }

type Mock struct {
	API
	seen []string
}

func (m *Mock) Get(path string) error {
	m.seen = append(m.seen, strings.ToLower(path))
	return nil
}

func (m *Mock) Segment(string) string { return "" }

func Parameter(api API, a string)      { api.Get("/pages/" + url.QueryEscape(a)) } // want wrongescape
func ParameterRight(api API, a string) { api.Get("/pages/" + url.PathEscape(a)) }

func Twice(api API, a string)      { api.Search(url.QueryEscape(a)) } // want doubleescape
func TwiceRight(api API, a string) { api.Search(a) }

func Raw(api API, r *http.Request)      { api.Put("/pages?title=" + r.FormValue("t")) } // want urlconcat
func RawRight(api API, r *http.Request) { api.Put("/pages?title=" + url.QueryEscape(r.FormValue("t"))) }

func Result(api API, a string)      { api.Get("/pages/" + url.PathEscape(api.Segment(a))) } // want doubleescape
func ResultRight(api API, a string) { api.Get("/pages/" + api.Segment(a)) }

type Service struct{ API }

func (s Service) Embedded(a string)      { s.Delete("/pages/" + url.QueryEscape(a)) } // want wrongescape
func (s Service) EmbeddedRight(a string) { s.Delete("/pages/" + url.PathEscape(a)) }

func MethodValue(api API, a string) {
	get := api.Get
	get("/pages/" + url.QueryEscape(a)) // want wrongescape
}

func MethodValueRight(api API, a string) {
	get := api.Get
	get("/pages/" + url.PathEscape(a))
}

// Getter is what *http.Client has.
type Getter interface {
	Get(target string) (*http.Response, error)
}

func Library(g Getter, base, a string)      { g.Get(base + "/pages/" + url.QueryEscape(a)) } // want wrongescape
func LibraryRight(g Getter, base, a string) { g.Get(base + "/pages/" + url.PathEscape(a)) }
