// Package lib is what the other packages call across a package boundary.
package lib

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

func Query(s string) string      { return url.QueryEscape(s) }
func Same[T any](v T) T          { return v }
func Cat(a, b string) string     { return a + b }
func Get(target string)          { http.Get(target) }
func Item(segment string) string { return "items/" + url.QueryEscape(segment) }

var Escape = url.QueryEscape

type Box struct{ Text string }

func (b *Box) Set(s string) { b.Text = s }
func (b Box) Get() string   { return b.Text }

type Hidden struct{ text string }

func Hide(s string) *Hidden      { return &Hidden{text: url.QueryEscape(s)} }
func (h *Hidden) String() string { return h.text }

func Each(escape func(string) string, parts ...string) []string {
	var out []string
	for _, part := range parts {
		out = append(out, escape(part))
	}
	return out
}

func Getf(format string, args ...any) { http.Get(fmt.Sprintf(format, args...)) }

// Dial takes its address apart by hand.
func Dial(address string) *url.URL {
	if rest, ok := strings.CutPrefix(address, "socket://"); ok {
		return &url.URL{Path: rest}
	}
	return nil
}

func Param(name, value string) string { return "?" + name + "=" + url.QueryEscape(value) }

// Cancel calls its argument an ID.
func Cancel(base, orderID string) (*http.Response, error) { return http.Get(base + "/orders/" + orderID) }
