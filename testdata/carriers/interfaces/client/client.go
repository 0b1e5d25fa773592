// Package client implements interfaces that it does not import.
package client

import (
	"net/http"
	"net/url"
)

type Client struct{ Base string }

func (c *Client) Get(path string)    { http.Get(c.Base + path) }
func (c *Client) Put(path string)    { c.Get(path) }
func (c *Client) Post(path string)   { c.Get(path) }
func (c *Client) Patch(path string)  { c.Get(path) }
func (c *Client) Delete(path string) { c.Get(path) }

type Namer struct{}

func (Namer) Segment(s string) string { return url.PathEscape(s) }
