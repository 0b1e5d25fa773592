// Package decorated wraps an implementation in others.
package decorated

import (
	"log"
	"net/http"
	"net/url"
)

type Store interface {
	Load(key string)
	Drop(key string)
}

type logging struct{ next Store }

func (l logging) Load(key string) { log.Print(key); l.next.Load(key) }
func (l logging) Drop(key string) { log.Print(key); l.next.Drop(key) }

type escaping struct{ Store }

func (e escaping) Load(key string) { e.Store.Load(url.PathEscape(key)) }

type remote struct{}

func (remote) Load(key string) { http.Get("https://example.com/load/" + key) }
func (remote) Drop(key string) { http.Get("https://example.com/drop/" + key) }

type Cache struct{ logged, escaped Store }

func New() *Cache { return &Cache{logged: logging{remote{}}, escaped: escaping{remote{}}} }

func (c *Cache) Logged(a string)      { c.logged.Load(url.QueryEscape(a)) } // want wrongescape
func (c *Cache) LoggedRight(a string) { c.logged.Drop(url.PathEscape(a)) }

func (c *Cache) Escaped(a string)      { c.escaped.Load(url.PathEscape(a)) } // want doubleescape
func (c *Cache) EscapedRight(a string) { c.escaped.Load(a) }

func (c *Cache) Promoted(a string)      { c.escaped.Drop(url.QueryEscape(a)) } // want wrongescape
func (c *Cache) PromotedRight(a string) { c.escaped.Drop(url.PathEscape(a)) }
