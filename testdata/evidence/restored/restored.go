// Package restored puts a query into a path, and undoes the escaping of its "?" before it sends the URL.
package restored

import (
	"net/http"
	"net/url"
)

func List(base string) {
	joined, _ := url.JoinPath(base, "/list?size=5")
	send(joined)
}

func send(address string) {
	restored, _ := url.QueryUnescape(address) // want "lateunescape"
	http.Get(restored)
}
