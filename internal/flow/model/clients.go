package model

import "github.com/urlenclint/urlenclint/internal/flow/term"

// restyRows are those of both versions. The setting that undoes the escaping of the query has another name in each.
func restyRows(unescapesQuery string) []Row {
	return []Row{
		{Names: "Request.Get Request.Head Request.Post Request.Put Request.Patch Request.Delete Request.Options Client.SetBaseURL", Sink: term.ToURL},
		{Names: "Request.Execute", Sink: term.ToURL, Arg: 1},
		{Names: "Request.SetPathParam Client.SetPathParam", Sink: term.ToSegment, Arg: 1},
		{Names: "Request.SetPathParams Client.SetPathParams", Sink: term.ToSegment},
		{Names: "Request.SetQueryParam Client.SetQueryParam", Sink: term.ToValue, Arg: 1, Unless: unescapesQuery},
		{Names: "Request.SetQueryParams Client.SetQueryParams Request.SetQueryParamsFromValues", Sink: term.ToValue, Unless: unescapesQuery},
		{Names: "Request.SetFormData Client.SetFormData Request.SetFormDataFromValues", Sink: term.ToValue},
		{Names: "Request.SetQueryString", Sink: term.ToQuery, Unless: unescapesQuery},
	}
}

var clients = []Library{
	{Path: "github.com/go-resty/resty", Rows: restyRows("SetUnescapeQueryParams")},
	{Path: "github.com/go-resty/resty", Rows: []Row{
		{Names: "Client.SetHostURL", Sink: term.ToURL},
		{Names: "Request.SetRawPathParam Client.SetRawPathParam", Sink: term.ToRawPath, Arg: 1},
		{Names: "Request.SetRawPathParams Client.SetRawPathParams", Sink: term.ToRawPath},
	}},
	{Path: "resty.dev", Rows: restyRows("SetQueryParamsUnescape")},
	{Path: "resty.dev", Rows: []Row{
		{Names: "Request.SetURL Request.Trace Request.Query", Sink: term.ToURL},
		{Names: "Request.SetPathParamAny Client.SetPathParamAny", Sink: term.ToSegment, Arg: 1},
		{Names: "Request.SetQueryParamAny Client.SetQueryParamAny", Sink: term.ToValue, Arg: 1, Unless: "SetQueryParamsUnescape"},
		{Names: "Request.SetPathRawParam Client.SetPathRawParam Request.SetPathRawParamAny Client.SetPathRawParamAny", Sink: term.ToRawPath, Arg: 1},
		{Names: "Request.SetPathRawParams Client.SetPathRawParams", Sink: term.ToRawPath},
	}},
	{Path: "github.com/gofiber/fiber/v3/client", Rows: []Row{
		{Names: "Request.SetParam Request.AddParam Client.SetParam Client.AddParam Request.SetFormData Request.AddFormData", Sink: term.ToValue, Arg: 1},
		{Names: "Request.Get Request.Head Request.Post Request.Put Request.Patch Request.Delete Request.Options", Sink: term.ToURL, DecodesSlashes: true},
		{Names: "Client.Get Client.Head Client.Post Client.Put Client.Patch Client.Delete Client.Options", Sink: term.ToURL, DecodesSlashes: true},
		{Names: "Request.SetParams Request.AddParams Client.SetParams Client.AddParams", Sink: term.ToValue},
		{Names: "Request.SetFormDataWithMap Request.AddFormDataWithMap", Sink: term.ToValue},
		{Names: "Request.SetParamsWithStruct Client.SetParamsWithStruct", Sink: term.ToValue, Tag: "param"},
		{Names: "Request.SetFormDataWithStruct", Sink: term.ToValue, Tag: "form"},
	}},
	{Path: "github.com/hashicorp/go-retryablehttp", Rows: []Row{
		{Names: "Get Head Post PostForm Client.Get Client.Head Client.Post Client.PostForm", Sink: term.ToRequest},
		{Names: "NewRequest", Sink: term.ToRequest, Arg: 1},
		{Names: "NewRequestWithContext", Sink: term.ToRequest, Arg: 2},
		{Names: "Post Client.Post NewRequest", Sink: term.ToBody, Arg: 2},
		{Names: "NewRequestWithContext", Sink: term.ToBody, Arg: 3},
	}},
	{Path: "github.com/gorilla/websocket", Rows: []Row{
		{Names: "Dialer.Dial", Sink: term.ToRequest},
		{Names: "Dialer.DialContext", Sink: term.ToRequest, Arg: 1},
	}},
	{Path: "github.com/gocolly/colly", Rows: []Row{
		{Names: "Collector.Visit Collector.Head Collector.Post Collector.PostRaw", Sink: term.ToRequest},
		{Names: "Collector.Request", Sink: term.ToRequest, Arg: 1},
		{Names: "Request.Visit Request.Post Request.PostRaw", Sink: term.ToURL},
		{Names: "Collector.Post Request.Post", Sink: term.ToValue, Arg: 1},
		{Names: "Collector.PostRaw Request.PostRaw", Sink: term.ToBody, Arg: 1},
	}},
	{Path: "github.com/google/go-querystring/query", Rows: []Row{
		{Names: "Values", Sink: term.ToValue, Tag: "url"},
	}},
	{Path: "github.com/go-openapi/runtime", Rows: []Row{
		{Names: "ClientRequest.SetPathParam", Sink: term.ToSegment, Arg: 1},
		{Names: "ClientRequest.SetQueryParam ClientRequest.SetFormParam", Sink: term.ToValue, Arg: 1},
	}},
	{Path: "golang.org/x/oauth2", Rows: []Row{
		{Names: "Config.AuthCodeURL", Origin: term.FromURL, State: term.Encoded, Sink: term.ToValue},
		{Names: "SetAuthURLParam Config.Exchange Config.PasswordCredentialsToken", Sink: term.ToValue, Arg: 1},
		{Names: "Config.PasswordCredentialsToken", Sink: term.ToValue, Arg: 2},
		{Names: "Config.RedirectURL Config.ClientID Config.ClientSecret Config.Scopes", Sink: term.ToValue},
		{Names: "Endpoint.AuthURL Endpoint.TokenURL", Sink: term.ToRequest},
	}},
	{Path: "golang.org/x/oauth2/clientcredentials", Rows: []Row{
		{Names: "Config.ClientID Config.ClientSecret Config.Scopes", Sink: term.ToValue},
		{Names: "Config.TokenURL", Sink: term.ToRequest},
	}},
	{Path: "k8s.io/client-go/rest", Read: "v0.38.0", Rows: []Row{
		{Names: "Request.AbsPath Request.Prefix Request.Suffix Request.Name Request.Namespace Request.Resource Request.SubResource", Sink: term.ToPath},
		{Names: "Request.Param", Sink: term.ToValue, Arg: 1},
		{Names: "Request.RequestURI", Sink: term.ToURL},
	}},
}

// OapiRuntime is the package that the code from oapi-codegen calls.
const OapiRuntime = "github.com/oapi-codegen/runtime"

// StyledParameter returns the row of [OapiRuntime]'s StyleParam functions for a ParamLocation, if they escape there.
func StyledParameter(location int) (Row, bool) {
	const inQuery, inPath = 1, 2
	switch location {
	case inQuery:
		return Row{Sink: term.ToValue, Origin: term.FromQuery, State: term.QueryEncoded}, true
	case inPath:
		return Row{Sink: term.ToSegment, State: term.PathEncoded}, true
	}
	return Row{}, false
}
