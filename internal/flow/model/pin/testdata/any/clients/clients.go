package clients

import (
	"net/url"
	"os"

	openapi "github.com/go-openapi/runtime"
	"github.com/gocolly/colly/v2"
	"github.com/gofiber/fiber/v3/client"
	"github.com/google/go-querystring/query"
	oapi "github.com/oapi-codegen/runtime"
	"github.com/valyala/fasthttp"
	"golang.org/x/oauth2/clientcredentials"
	"resty.dev/v3"
)

type Paging struct{ Cursor string }

type options struct {
	Paging
	Search  string `url:"q"`
	Project string `url:"-"`
}

func QueryString(search, project, cursor string) {
	query.Values(options{Search: url.QueryEscape(search)})                  // want doubleescape
	query.Values(&options{Paging: Paging{Cursor: url.QueryEscape(cursor)}}) // want doubleescape
	query.Values(options{Search: search, Project: url.PathEscape(project)})
}

func encode(opts any) string {
	values, _ := query.Values(opts)
	return values.Encode()
}

func QueryStringThroughAny(search, project string) {
	encode(&options{Search: url.QueryEscape(search)}) // want doubleescape
	encode(&options{Search: search, Project: url.PathEscape(project)})
}

func OpenAPI(r openapi.ClientRequest, name string) {
	r.SetPathParam("name", url.PathEscape(name))   // want doubleescape
	r.SetQueryParam("name", url.QueryEscape(name)) // want doubleescape
	r.SetQueryParam("name", name)
}

func Codegen(name string) (*url.URL, error) {
	oapi.StyleParamWithLocation("simple", false, "name", oapi.ParamLocationPath, url.PathEscape(name))                                      // want doubleescape
	oapi.StyleParamWithOptions("form", true, "name", url.QueryEscape(name), oapi.StyleParamOptions{ParamLocation: oapi.ParamLocationQuery}) // want doubleescape
	oapi.StyleParamWithLocation("simple", false, "name", oapi.ParamLocationHeader, url.PathEscape(name))
	segment, _ := oapi.StyleParamWithLocation("simple", false, "name", oapi.ParamLocationPath, os.Args[1])
	return url.Parse("/users/" + segment)
}

func Colly(c *colly.Collector, r *colly.Request, name string) {
	r.Visit("/users/" + url.QueryEscape(name))                          // want wrongescape
	c.Post("https://h/", map[string]string{"q": url.QueryEscape(name)}) // want doubleescape
}

func Resty(r *resty.Request, name string) {
	r.SetURL("/users/" + url.QueryEscape(name))     // want wrongescape
	r.SetPathParamAny("name", url.PathEscape(name)) // want doubleescape
	r.SetQueryParam("name", url.QueryEscape(name))  // want doubleescape
	r.SetPathRawParamAny("name", url.PathEscape(name))
}

func Fiber(name string) {
	client.New().R().SetParam("q", url.QueryEscape(name)) // want doubleescape
}

func Credentials(secret string) *clientcredentials.Config {
	return &clientcredentials.Config{ClientSecret: url.QueryEscape(secret)} // want doubleescape
}

func Fast(r *fasthttp.Request) {
	r.SetRequestURI("https://h/files/" + os.Args[1] + "/meta") // want urlconcat
	r.SetRequestURI("https://h/files/" + url.PathEscape(os.Args[1]) + "/meta")
}
