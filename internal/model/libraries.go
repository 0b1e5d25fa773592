package model

import "github.com/urlenclint/urlenclint/internal/term"

var routers = []Router{
	{
		Path: "github.com/gin-gonic/gin", Builders: "New Default", Params: "Context.Param Params.ByName Params.Get", Default: term.Plain,
		Modes: []Mode{
			{Settings: "Engine.UseEscapedPath=true Engine.UnescapePathValues=false", State: term.PathEncoded},
			{Settings: "Engine.UseRawPath=true Engine.UnescapePathValues=false", State: term.Mixed},
			{Settings: "Engine.UseEscapedPath=true", State: term.Plain, LosesPlus: "a+b"},
			{Settings: "Engine.UseRawPath=true", State: term.Plain, LosesPlus: "a+b%2Fc"},
		},
		Overrides: "Context.AddParam Param.Value",
	},
	{
		Path: "github.com/go-chi/chi", Builders: "NewRouter NewMux", Params: "URLParam URLParamFromCtx Context.URLParam", Default: term.Mixed,
		Overrides: "Context.RoutePath Context.URLParams", SetsPathValue: true,
	},
	{
		Path: "github.com/labstack/echo/v5", Builders: "New", Params: "Context.Param Context.ParamOr", Default: term.Mixed,
		Modes: []Mode{
			{Settings: "RouterConfig.UnescapePathParamValues=true", State: term.Plain},
			{Settings: "RouterConfig.UseEscapedPathForMatching=true", State: term.Plain},
		},
		Overrides: "Context.SetPathValues",
	},
	{
		Path: "github.com/labstack/echo", Builders: "New", Params: "Context.Param Context.ParamValues", Default: term.Mixed,
		Overrides: "Context.SetParamValues",
	},
	{
		Path: "github.com/gorilla/mux", Builders: "NewRouter", Params: "Vars", Default: term.Plain,
		Modes:     []Mode{{Settings: "Router.UseEncodedPath", State: term.PathEncoded}},
		Overrides: "SetURLVars Router.Queries Route.Queries",
	},
	{
		Path: "github.com/gofiber/fiber/v3", Builders: "New", Params: "Ctx.Params Ctx.Path", Default: term.PathEncoded,
		Modes: []Mode{{Settings: "Config.UnescapePath=true", State: term.Plain}},
	},
	{
		Path: "github.com/gofiber/fiber", Builders: "New", Params: "Ctx.Params Ctx.AllParams Ctx.Path", Default: term.PathEncoded,
		Modes: []Mode{{Settings: "Config.UnescapePath=true", State: term.Plain, LosesPlus: "a+b"}},
	},
}

var resty = []Row{
	{Names: "Request.Get Request.Head Request.Post Request.Put Request.Patch Request.Delete Request.Options Client.SetBaseURL", Sink: term.ToURL},
	{Names: "Request.Execute", Sink: term.ToURL, Arg: 1},
	{Names: "Request.SetPathParam Client.SetPathParam", Sink: term.ToSegment, Arg: 1},
	{Names: "Request.SetPathParams Client.SetPathParams", Sink: term.ToSegment},
	{Names: "Request.SetRawPathParam Client.SetRawPathParam", Sink: term.ToRawPath, Arg: 1},
	{Names: "Request.SetRawPathParams Client.SetRawPathParams", Sink: term.ToRawPath},
	{Names: "Request.SetQueryParam Client.SetQueryParam", Sink: term.ToValue, Arg: 1},
	{Names: "Request.SetQueryParams Client.SetQueryParams Request.SetFormData Client.SetFormData", Sink: term.ToValue},
	{Names: "Request.SetQueryString", Sink: term.ToQuery},
}

var s3 = []Row{
	{Names: "CopyObjectInput.CopySource UploadPartCopyInput.CopySource", Sink: term.ToCopySource},
	{Names: "GetObjectInput.Key HeadObjectInput.Key PutObjectInput.Key DeleteObjectInput.Key CopyObjectInput.Key", Sink: term.ToObjectKey},
	{Names: "PutObjectInput.Tagging CopyObjectInput.Tagging", Sink: term.ToQuery},
}

var libraries = []Library{
	{Path: "github.com/gin-gonic/gin", Rows: []Row{
		{Names: "Context.Query Context.DefaultQuery Context.GetQuery Context.QueryArray Context.PostForm Context.DefaultPostForm Context.GetPostForm", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.Cookie", Origin: term.FromHeader, State: term.Plain},
		{Names: "Context.SetCookie", Sink: term.ToValue, Arg: 1},
		{Names: "Context.Redirect", Sink: term.ToRedirect, Arg: 1},
		{Names: "Context.Header", Sink: term.ToHeader, Arg: 1},
		{Names: "Context.File Context.FileAttachment", Sink: term.ToFile},
	}},
	{Path: "github.com/labstack/echo", Rows: []Row{
		{Names: "Context.QueryParam Context.QueryParams Context.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.QueryString", Origin: term.FromQuery, State: term.QueryEncoded},
		{Names: "Context.Redirect", Sink: term.ToRedirect, Arg: 1},
		{Names: "Context.File", Sink: term.ToFile},
	}},
	{Path: "github.com/gorilla/mux", Rows: []Row{
		{Names: "Route.URL Route.URLPath", Sink: term.ToPath},
	}},
	{Path: "github.com/julienschmidt/httprouter", Rows: []Row{
		{Names: "Params.ByName", Origin: term.FromRoute, State: term.Plain},
	}},
	{Path: "github.com/gofiber/fiber", Rows: []Row{
		{Names: "Ctx.Query Ctx.Queries Ctx.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "Ctx.OriginalURL", Origin: term.FromRequestURL, State: term.Encoded},
		{Names: "Ctx.Redirect Redirect.To", Sink: term.ToRedirect},
		{Names: "Ctx.Set", Sink: term.ToHeader, Arg: 1},
	}},
	{Path: "github.com/valyala/fasthttp", Rows: []Row{
		{Names: "RequestCtx.Path URI.Path", Origin: term.FromRequestPath, State: term.Plain},
		{Names: "URI.PathOriginal", Origin: term.FromRequestPath, State: term.PathEncoded},
		{Names: "URI.QueryString", Origin: term.FromQuery, State: term.QueryEncoded},
		{Names: "RequestCtx.RequestURI", Origin: term.FromRequestURL, State: term.Encoded},
		{Names: "Args.Peek RequestCtx.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "Args.Set Args.Add", Sink: term.ToValue, Arg: 1},
		{Names: "Request.SetRequestURI", Sink: term.ToURL},
		{Names: "URI.SetQueryString", Sink: term.ToQuery},
		{Names: "RequestCtx.Redirect", Sink: term.ToRedirect},
	}},
	{Path: "github.com/go-resty/resty", Rows: resty},
	{Path: "resty.dev", Rows: resty},
	{Path: "github.com/hashicorp/go-retryablehttp", Rows: []Row{
		{Names: "Get Head Post PostForm Client.Get Client.Head Client.Post Client.PostForm", Sink: term.ToRequest},
		{Names: "NewRequest", Sink: term.ToRequest, Arg: 1},
		{Names: "NewRequestWithContext", Sink: term.ToRequest, Arg: 2},
	}},
	{Path: "github.com/gorilla/websocket", Rows: []Row{
		{Names: "Dialer.Dial", Sink: term.ToRequest},
		{Names: "Dialer.DialContext", Sink: term.ToRequest, Arg: 1},
	}},
	{Path: "golang.org/x/oauth2", Rows: []Row{
		{Names: "Config.AuthCodeURL", Origin: term.FromURL, State: term.Encoded, Sink: term.ToValue},
		{Names: "SetAuthURLParam Config.Exchange", Sink: term.ToValue, Arg: 1},
		{Names: "Config.RedirectURL Config.ClientID Config.ClientSecret Config.Scopes", Sink: term.ToValue},
		{Names: "Endpoint.AuthURL Endpoint.TokenURL", Sink: term.ToRequest},
	}},
	{Path: "k8s.io/client-go/rest", Read: "v0.38.0", Rows: []Row{
		{Names: "Request.AbsPath Request.Prefix Request.Suffix Request.Name Request.Namespace Request.Resource Request.SubResource", Sink: term.ToPath},
		{Names: "Request.Param", Sink: term.ToValue, Arg: 1},
		{Names: "Request.RequestURI", Sink: term.ToURL},
	}},
	{Path: "github.com/aws/aws-sdk-go-v2/service/s3", Read: "v1.119.3", Rows: s3},
	{Path: "github.com/aws/aws-sdk-go/service/s3", Read: "v1.55.8", Rows: s3},
	{Path: "github.com/aws/aws-lambda-go/events", Rows: []Row{
		{Names: "S3Object.Key", Origin: term.FromObjectKey, State: term.QueryEncoded},
		{Names: "S3Object.URLDecodedKey", Origin: term.FromObjectKey, State: term.Plain},
	}},
	{Path: "github.com/minio/minio-go", Read: "v7.4.1", Rows: []Row{
		{Names: "Client.GetObject Client.StatObject Client.PutObject Client.RemoveObject Client.FGetObject Client.FPutObject Client.PresignedGetObject", Sink: term.ToObjectKey, Arg: 2},
		{Names: "CopySrcOptions.Object CopyDestOptions.Object", Sink: term.ToObjectKey},
	}},
	{Path: "github.com/jackc/pgx", Rows: []Row{
		{Names: "Connect", Sink: term.ToDSN, Arg: 1},
		{Names: "ParseConfig", Sink: term.ToDSN},
	}},
	{Path: "github.com/redis/go-redis", Rows: []Row{{Names: "ParseURL", Sink: term.ToURL}}},
	{Path: "github.com/rabbitmq/amqp091-go", Rows: []Row{{Names: "Dial DialTLS DialConfig ParseURI", Sink: term.ToURL}}},
}
