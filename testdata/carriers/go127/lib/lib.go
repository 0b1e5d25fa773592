// Package lib has a generic method.
package lib

import "net/http"

type Client struct{}

func (Client) Get[T any](path string) (result T) {
	http.Get("https://example.com" + path)
	return result
}
