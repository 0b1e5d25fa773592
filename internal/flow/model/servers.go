package model

import "github.com/urlenclint/urlenclint/internal/flow/term"

// fiberEscapes are the versions of fiber 3 that escape a file's name or a path parameter before fasthttp decodes it.
var fiberEscapes = Versions{Since: "v3.6.1"}

var servers = []Library{
	{Path: "github.com/gin-gonic/gin", Rows: []Row{
		{Names: "Context.Query Context.DefaultQuery Context.GetQuery Context.QueryArray Context.GetQueryArray", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.PostForm Context.DefaultPostForm Context.GetPostForm Context.PostFormArray Context.GetPostFormArray", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.QueryMap Context.GetQueryMap Context.PostFormMap Context.GetPostFormMap", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.Cookie", Origin: term.FromHeader, State: term.Plain},
		{Names: "Context.GetHeader", Origin: term.FromHeader},
		{Names: "Context.SetCookie", Sink: term.ToValue, Arg: 1},
		{Names: "Context.Redirect", Sink: term.ToRedirect, Arg: 1},
		{Names: "Context.Header", Sink: term.ToHeader, Arg: 1},
		{Names: "Context.File Context.FileAttachment Context.FileFromFS", Sink: term.ToFile},
	}},
	{Path: "github.com/labstack/echo", Rows: []Row{
		{Names: "Context.QueryParam Context.QueryParamOr Context.QueryParams", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.FormValue Context.FormValueOr Context.FormValues Context.FormParams", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.QueryString", Origin: term.FromQuery, State: term.QueryEncoded},
		{Names: "Context.Redirect", Sink: term.ToRedirect, Arg: 1},
		{Names: "Context.File Context.Attachment Context.Inline", Sink: term.ToFile},
	}},
	{Path: "github.com/gorilla/mux", Rows: []Row{
		{Names: "Route.URL Route.URLPath", Sink: term.ToPath},
	}},
	{Path: "github.com/julienschmidt/httprouter", Rows: []Row{
		{Names: "Params.ByName", Origin: term.FromRoute, State: term.Plain},
	}},
	{Path: "goji.io/pat", Rows: []Row{
		{Names: "Param", Origin: term.FromRoute, State: term.Plain},
	}},
	{Path: "github.com/gofiber/fiber", Rows: []Row{
		{Names: "Ctx.Query Ctx.Queries Ctx.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "Ctx.OriginalURL", Origin: term.FromRequestURL, State: term.Encoded},
		{Names: "Ctx.Get", Origin: term.FromHeader},
		{Names: "Ctx.Location Redirect.To", Sink: term.ToRedirect},
		{Names: "Ctx.Set", Sink: term.ToHeader, Arg: 1},
	}},
	{Path: "github.com/gofiber/fiber/v2", Rows: []Row{{Names: "Ctx.Redirect", Sink: term.ToRedirect}}},
	{Path: "github.com/gofiber/fiber/v3", Rows: []Row{
		{Names: "Query Req.Query Req.Queries Req.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "DefaultReq.Query DefaultReq.Queries DefaultReq.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "Req.OriginalURL DefaultCtx.OriginalURL", Origin: term.FromRequestURL, State: term.Encoded},
		{Names: "Req.Get DefaultCtx.Get", Origin: term.FromHeader},
		{Names: "Res.Location DefaultRes.Location", Sink: term.ToRedirect},
		{Names: "Res.Set DefaultRes.Set", Sink: term.ToHeader, Arg: 1},
		{Names: "Ctx.SendFile Ctx.Download Res.SendFile Res.Download DefaultRes.SendFile DefaultRes.Download", Sink: term.ToFile, Versions: fiberEscapes},
	}},
	{Path: "github.com/valyala/fasthttp", Rows: []Row{
		{Names: "RequestCtx.Path URI.Path", Origin: term.FromRequestPath, State: term.Plain},
		{Names: "URI.PathOriginal", Origin: term.FromRequestPath, State: term.PathEncoded},
		{Names: "URI.QueryString", Origin: term.FromQuery, State: term.QueryEncoded},
		{Names: "RequestCtx.RequestURI", Origin: term.FromRequestURL, State: term.Encoded},
		{Names: "Args.Peek RequestCtx.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "Args.Set Args.Add Args.SetBytesV Args.AddBytesV", Sink: term.ToValue, Arg: 1},
		{Names: "Request.SetRequestURI", Sink: term.ToURL, DecodesSlashes: true},
		{Names: "Get Post Client.Get Client.Post", Sink: term.ToRequest, Arg: 1, DecodesSlashes: true},
		{Names: "URI.SetQueryString", Sink: term.ToQuery},
		{Names: "RequestCtx.Redirect", Sink: term.ToRedirect, DecodesSlashes: true},
	}},
	{Path: "github.com/cloudwego/hertz/pkg/app", Rows: []Row{
		{Names: "RequestContext.Query RequestContext.DefaultQuery RequestContext.GetQuery RequestContext.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "RequestContext.PostForm RequestContext.DefaultPostForm RequestContext.GetPostForm", Origin: term.FromRequest, State: term.Plain},
		{Names: "RequestContext.PostFormArray RequestContext.GetPostFormArray", Origin: term.FromRequest, State: term.Plain},
		{Names: "RequestContext.Path", Origin: term.FromRequestPath, State: term.Plain},
		{Names: "RequestContext.GetHeader", Origin: term.FromHeader},
		{Names: "RequestContext.Redirect", Sink: term.ToRedirect, Arg: 1},
		{Names: "RequestContext.Header", Sink: term.ToHeader, Arg: 1},
	}},
	{Path: "github.com/cloudwego/hertz/pkg/protocol", Rows: []Row{
		{Names: "URI.Path", Origin: term.FromRequestPath, State: term.Plain},
		{Names: "URI.PathOriginal", Origin: term.FromRequestPath, State: term.PathEncoded},
		{Names: "URI.QueryString", Origin: term.FromQuery, State: term.QueryEncoded},
		{Names: "Args.Peek", Origin: term.FromRequest, State: term.Plain},
		{Names: "Args.Set Args.Add", Sink: term.ToValue, Arg: 1},
		{Names: "Request.SetFormData Request.SetFormDataFromValues", Sink: term.ToValue},
		{Names: "Request.SetRequestURI", Sink: term.ToURL},
		{Names: "URI.SetQueryString Request.SetQueryString", Sink: term.ToRawQuery},
	}},
}
