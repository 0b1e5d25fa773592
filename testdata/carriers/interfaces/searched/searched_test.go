package searched

import (
	"net/http"
	"net/url"
)

// fake disagrees with Client, but what only tests declare has no vote.
type fake struct{ API }

func (fake) Get(path string) error {
	_, err := http.Get("https://example.com/?path=" + url.QueryEscape(path))
	return err
}
