// Package tables calls functions that are kept in tables, fields and sync.Once values.
package tables

import (
	"net/http"
	"net/url"
	"sync"
)

func byTitle(title string) { http.Get("https://example.com/?title=" + title) }
func byName(name string)   { http.Get("https://example.com/names/" + name) }

var finders = map[string]func(string){"title": byTitle, "name": byName}

func find(kind, escaped string) { finders[kind](escaped) }

func ByKey(a string)      { find("name", url.QueryEscape(a)) } // want wrongescape
func ByKeyRight(a string) { find("title", url.QueryEscape(a)) }

func byTag(tag string)     { http.Get("https://example.com/tags/" + tag) }
func byLabel(label string) { http.Get("https://example.com/labels/" + label) }

var listers = []func(string){byTag, byLabel}

func ByAnyKey(i int, a string)      { listers[i](url.QueryEscape(a)) } // want wrongescape
func ByAnyKeyRight(i int, a string) { listers[i](url.PathEscape(a)) }

var registered = map[string]func(string){}

func init() {
	registered["search"] = func(query string) { http.Get("https://example.com/?q=" + query) }
}

func Registered(kind, a string)      { registered[kind](url.PathEscape(a)) } // want wrongescape
func RegisteredRight(kind, a string) { registered[kind](url.QueryEscape(a)) }

type Client struct{ open func(branch string) }

func openBranch(branch string) { http.Get("https://example.com/tree/" + branch) }

func NewClient() *Client { return &Client{open: openBranch} }

func (c *Client) Field(a string)      { c.open(url.QueryEscape(a)) } // want wrongescape
func (c *Client) FieldRight(a string) { c.open(url.PathEscape(a)) }

var Setting string

var (
	inQuery = sync.OnceValue(func() string { return url.QueryEscape(Setting) }) // want wrongescape
	inPath  = sync.OnceValues(func() (string, error) { return url.PathEscape(Setting), nil })
)

func OnceValue() { http.Get("https://example.com/once/" + inQuery()) }

func OnceValueRight() {
	title, _ := inPath()
	http.Get("https://example.com/once/" + title)
}

type Lazy struct {
	once         sync.Once
	wrong, title string
}

func (l *Lazy) Do(a string) {
	l.once.Do(func() {
		l.wrong = url.QueryEscape(a) // want wrongescape
		l.title = url.PathEscape(a)
	})
	http.Get("https://example.com/lazy/" + l.wrong)
	http.Get("https://example.com/lazy/" + l.title)
}

type Fetcher struct {
	get func(string) (*http.Response, error)
}

func NewFetcher() *Fetcher { return &Fetcher{get: http.Get} }

func (f *Fetcher) Library(base, a string)      { f.get(base + "/a/" + url.QueryEscape(a)) } // want wrongescape
func (f *Fetcher) LibraryRight(base, a string) { f.get(base + "/a/" + url.PathEscape(a)) }
