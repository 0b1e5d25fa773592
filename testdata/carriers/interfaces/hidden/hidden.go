// Package hidden exports an interface, and not its implementation.
package hidden

import "net/http"

type Client interface{ Get(path string) }

type client struct{ base string }

func New(base string) Client { return &client{base} }

func (c *client) Get(path string) { http.Get(c.base + path) }
