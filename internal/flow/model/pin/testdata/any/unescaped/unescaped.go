package unescaped

import (
	"net/url"

	"github.com/go-resty/resty/v2"
)

func Search(q string) {
	r := resty.New().SetUnescapeQueryParams(true).R()
	r.SetQueryParam("q", url.QueryEscape(q))
	r.SetFormData(map[string]string{"q": url.QueryEscape(q)}) // want doubleescape
}
