package pin

import (
	"net/http"
	"net/url"
	"testing"

	openapi "github.com/go-openapi/runtime"
	openapiclient "github.com/go-openapi/runtime/client"
	"github.com/go-openapi/strfmt"
	resty2 "github.com/go-resty/resty/v2"
	"github.com/gocolly/colly/v2"
	fiberclient "github.com/gofiber/fiber/v3/client"
	"github.com/google/go-querystring/query"
	"github.com/gorilla/websocket"
	"github.com/hashicorp/go-retryablehttp"
	oapi "github.com/oapi-codegen/runtime"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	resty3 "resty.dev/v3"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

func clientPins() map[string]pin {
	return map[string]pin{
		"github.com/go-resty/resty/v2": {run: pinResty(resty2.New, (*resty2.Client).R, (*resty2.Request).Post)},
		"resty.dev/v3":                 {run: pinResty(resty3.New, (*resty3.Client).R, (*resty3.Request).Post)},
		"github.com/hashicorp/go-retryablehttp": {run: pinRetryable, functions: map[string]any{
			"Get": retryablehttp.Get, "Head": retryablehttp.Head, "Post": retryablehttp.Post, "PostForm": retryablehttp.PostForm,
			"NewRequest": retryablehttp.NewRequest, "NewRequestWithContext": retryablehttp.NewRequestWithContext,
		}},
		"github.com/gorilla/websocket": {run: func(c *call) {
			c.scheme = "ws"
			c.use(&websocket.Dialer{})
		}},
		"github.com/gofiber/fiber/v3/client": {run: pinFiberClient},
		"github.com/gocolly/colly/v2":        {run: pinColly},
		"github.com/go-openapi/runtime":      {run: pinOpenAPI},
		"github.com/google/go-querystring/query": {
			run:       func(c *call) { c.recordLink("?" + as[url.Values](c, c.use()).Encode()) },
			functions: map[string]any{"Values": query.Values},
		},
		"golang.org/x/oauth2/clientcredentials": {run: func(c *call) {
			config := &clientcredentials.Config{TokenURL: c.link(), AuthStyle: oauth2.AuthStyleInParams}
			c.use(config)
			_, c.err = config.Token(c.t.Context()) // the server grants no token; only the request matters
		}},
		"golang.org/x/oauth2": {run: pinOAuth2, functions: map[string]any{"SetAuthURLParam": oauth2.SetAuthURLParam}},
	}
}

func pinResty[Client, Request, Response any](
	newClient func() Client, newRequest func(Client) Request, post func(Request, string) (Response, error),
) func(*call) {
	return func(c *call) {
		client := newClient()
		c.configure(client)
		if c.owner == "Client" {
			c.use(client)
		}
		request := newRequest(client)
		if c.owner != "Client" {
			c.use(request)
		}
		if c.arrived().fetched {
			return
		}
		target := "http://" + c.host + "/p/{k}"
		switch c.member {
		case "SetBaseURL", "SetHostURL":
			target = "/"
		case "SetURL":
			target = member(request, "URL").String()
		}
		_, c.err = post(request, target)
	}
}

func pinRetryable(c *call) {
	client := retryablehttp.NewClient()
	client.Logger = nil
	if request, made := c.use(client).(*retryablehttp.Request); made && request != nil {
		request.Header.Set("Content-Type", formType)
		response, err := client.Do(request)
		must(c.t, err)
		must(c.t, response.Body.Close())
	}
}

func pinFiberClient(c *call) {
	client := fiberclient.New()
	defer client.CloseIdleConnections()
	request := client.R()
	if c.use(client, request); !c.arrived().fetched {
		_, c.err = request.Post(c.link())
	}
}

func pinColly(c *call) {
	collector := colly.NewCollector(colly.AllowURLRevisit())
	if c.owner == "Collector" {
		c.use(collector)
		return
	}
	var first *colly.Request
	collector.OnResponse(func(response *colly.Response) { first = response.Request })
	must(c.t, collector.Visit(c.link()))
	c.use(first)
}

func pinOpenAPI(c *call) {
	write := func(request openapi.ClientRequest, _ strfmt.Registry) error {
		c.use(request)
		return c.err
	}
	request, cancel, err := openapiclient.New(c.host, "/", []string{"http"}).CreateHTTPRequestContext(c.t.Context(), &openapi.ClientOperation{
		Method: http.MethodPost, PathPattern: "/p/{k}", ConsumesMediaTypes: []string{formType}, Params: openapi.ClientRequestWriterFunc(write),
	})
	must(c.t, err)
	defer cancel()
	c.send(request)
}

func TestStyledParameters(t *testing.T) {
	for location := oapi.ParamLocationUndefined; location <= oapi.ParamLocationCookie; location++ {
		row, escapes := model.StyledParameter(int(location))
		style, link := "simple", "/p/"
		if row.Sink == term.ToValue {
			style, link = "form", "/p?"
		}
		byArgument, err := oapi.StyleParamWithLocation(style, true, "k", location, plain)
		must(t, err)
		byOption, err := oapi.StyleParamWithOptions(style, true, "k", plain, oapi.StyleParamOptions{ParamLocation: location})
		must(t, err)
		if byOption != byArgument || escapes == (byArgument == plain) {
			t.Errorf("location %d gives %q and %q; the model says that it escapes: %t", location, byArgument, byOption, escapes)
		}
		if escapes {
			u, err := url.Parse(link + byArgument)
			must(t, err)
			if !trials(row.Sink)[0].arrived(arrival{url: *u}) {
				t.Errorf("location %d gives %q, which does not fit the row's sink", location, byArgument)
			}
		}
	}
}

func pinOAuth2(c *call) {
	config := &oauth2.Config{Endpoint: oauth2.Endpoint{AuthURL: c.link(), TokenURL: c.link(), AuthStyle: oauth2.AuthStyleInParams}}
	visit := func(link string) {
		u, err := url.Parse(link)
		must(c.t, err)
		c.send(&http.Request{URL: u, Header: http.Header{}})
	}
	result := c.use(config, &config.Endpoint)
	switch c.member {
	case "AuthCodeURL":
		visit(as[string](c, result))
	case "SetAuthURLParam":
		visit(config.AuthCodeURL("", as[oauth2.AuthCodeOption](c, result)))
	case "AuthURL", "Scopes":
		visit(config.AuthCodeURL(""))
	default:
		if !c.arrived().fetched {
			_, c.err = config.Exchange(c.t.Context(), "code") // the server grants no token; only the request matters
		}
	}
}
