package strict

import "net/url"

func order(id string) (*url.URL, error) {
	return url.Parse("https://example.com/orders/" + id) // want "id"
}
