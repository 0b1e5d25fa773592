// Package generic calls the methods of type constraints and of generic interfaces.
package generic

import (
	"net/http"
	"net/url"
)

type Sender interface{ Send(path string) }

type Wire struct{}

func (Wire) Send(path string) { http.Get("https://example.com" + path) }

func Constraint[S Sender](s S, a string)      { s.Send("/a/" + url.QueryEscape(a)) } // want wrongescape
func ConstraintRight[S Sender](s S, a string) { s.Send("/a/" + url.PathEscape(a)) }

type Lister[T any] interface{ List(path string) []T }

type Resource[T any] struct{}

func (Resource[T]) List(path string) []T {
	http.Get("https://example.com" + path)
	return nil
}

func Instance(l Lister[int], a string)      { l.List("/a/" + url.QueryEscape(a)) } // want wrongescape
func InstanceRight(l Lister[int], a string) { l.List("/a/" + url.PathEscape(a)) }
