package pin

import (
	"net/http"
	"net/url"

	resty2 "github.com/go-resty/resty/v2"
	"github.com/gorilla/websocket"
	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/oauth2"
	resty3 "resty.dev/v3"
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
		"golang.org/x/oauth2": {run: pinOAuth2, functions: map[string]any{"SetAuthURLParam": oauth2.SetAuthURLParam}},
	}
}

func pinResty[Client, Request, Response any](
	newClient func() Client, newRequest func(Client) Request, post func(Request, string) (Response, error),
) func(*call) {
	return func(c *call) {
		client := newClient()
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
		if c.member == "SetBaseURL" || c.member == "SetHostURL" {
			target = "/"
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
