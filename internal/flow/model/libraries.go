package model

import "github.com/urlenclint/urlenclint/internal/flow/term"

const (
	chiBuilders  = "NewRouter NewMux"
	chiParams    = "URLParam URLParamFromCtx Context.URLParam"
	chiOverrides = "Context.RoutePath Context.URLParams"
)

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
	{Path: "github.com/go-chi/chi/v5", Builders: chiBuilders, Params: chiParams, Default: term.Mixed, Overrides: chiOverrides, SetsPathValue: true},
	{Path: "github.com/go-chi/chi", Builders: chiBuilders, Params: chiParams, Default: term.Mixed, Overrides: chiOverrides},
	{
		Path: "github.com/labstack/echo/v5", Builders: "New NewWithConfig", Params: "Context.Param Context.ParamOr PathValues.Get PathValues.GetOr", Default: term.Mixed,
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
	{Names: "Request.SetQueryParam Client.SetQueryParam", Sink: term.ToValue, Arg: 1},
	{Names: "Request.SetQueryParams Client.SetQueryParams Request.SetFormData Client.SetFormData", Sink: term.ToValue},
	{Names: "Request.SetQueryParamsFromValues Request.SetFormDataFromValues", Sink: term.ToValue},
	{Names: "Request.SetQueryString", Sink: term.ToQuery},
}

var s3 = []Row{
	{Names: "CopyObjectInput.CopySource UploadPartCopyInput.CopySource", Sink: term.ToCopySource},
	{Names: "GetObjectInput.Key HeadObjectInput.Key PutObjectInput.Key DeleteObjectInput.Key CopyObjectInput.Key RestoreObjectInput.Key", Sink: term.ToObjectKey},
	{Names: "CreateMultipartUploadInput.Key UploadPartInput.Key UploadPartCopyInput.Key CompleteMultipartUploadInput.Key", Sink: term.ToObjectKey},
	{Names: "AbortMultipartUploadInput.Key ListPartsInput.Key SelectObjectContentInput.Key GetObjectAttributesInput.Key", Sink: term.ToObjectKey},
	{Names: "GetObjectTaggingInput.Key PutObjectTaggingInput.Key DeleteObjectTaggingInput.Key GetObjectAclInput.Key PutObjectAclInput.Key", Sink: term.ToObjectKey},
	{Names: "ListObjectsInput.Prefix ListObjectsV2Input.Prefix ListObjectVersionsInput.Prefix", Sink: term.ToObjectKey},
	{Names: "PutObjectInput.Tagging CopyObjectInput.Tagging CreateMultipartUploadInput.Tagging", Sink: term.ToQuery},
}

var (
	redis = []Row{{Names: "ParseURL", Sink: term.ToURL}}
	amqp  = []Row{{Names: "Dial DialTLS DialConfig ParseURI", Sink: term.ToURL}}
	pgx   = []Row{{Names: "Connect", Sink: term.ToDSN, Arg: 1}, {Names: "ParseConfig", Sink: term.ToDSN}}
)

var libraries = []Library{
	{Path: "github.com/gin-gonic/gin", Rows: []Row{
		{Names: "Context.Query Context.DefaultQuery Context.GetQuery Context.QueryArray Context.GetQueryArray", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.PostForm Context.DefaultPostForm Context.GetPostForm Context.PostFormArray Context.GetPostFormArray", Origin: term.FromRequest, State: term.Plain},
		{Names: "Context.Cookie", Origin: term.FromHeader, State: term.Plain},
		{Names: "Context.SetCookie", Sink: term.ToValue, Arg: 1},
		{Names: "Context.Redirect", Sink: term.ToRedirect, Arg: 1},
		{Names: "Context.Header", Sink: term.ToHeader, Arg: 1},
		{Names: "Context.File Context.FileAttachment", Sink: term.ToFile},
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
	{Path: "github.com/gofiber/fiber", Rows: []Row{
		{Names: "Ctx.Query Ctx.Queries Ctx.FormValue", Origin: term.FromRequest, State: term.Plain},
		{Names: "Ctx.OriginalURL", Origin: term.FromRequestURL, State: term.Encoded},
		{Names: "Ctx.Location Redirect.To", Sink: term.ToRedirect},
		{Names: "Ctx.Set", Sink: term.ToHeader, Arg: 1},
	}},
	{Path: "github.com/gofiber/fiber/v2", Rows: []Row{{Names: "Ctx.Redirect", Sink: term.ToRedirect}}},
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
	{Path: "github.com/go-resty/resty", Rows: []Row{
		{Names: "Client.SetHostURL", Sink: term.ToURL},
		{Names: "Request.SetRawPathParam Client.SetRawPathParam", Sink: term.ToRawPath, Arg: 1},
		{Names: "Request.SetRawPathParams Client.SetRawPathParams", Sink: term.ToRawPath},
	}},
	{Path: "resty.dev", Rows: resty},
	{Path: "resty.dev", Rows: []Row{
		{Names: "Request.SetPathRawParam Client.SetPathRawParam", Sink: term.ToRawPath, Arg: 1},
		{Names: "Request.SetPathRawParams Client.SetPathRawParams", Sink: term.ToRawPath},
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
	{Path: "golang.org/x/oauth2", Rows: []Row{
		{Names: "Config.AuthCodeURL", Origin: term.FromURL, State: term.Encoded, Sink: term.ToValue},
		{Names: "SetAuthURLParam Config.Exchange Config.PasswordCredentialsToken", Sink: term.ToValue, Arg: 1},
		{Names: "Config.PasswordCredentialsToken", Sink: term.ToValue, Arg: 2},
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
	{Path: "github.com/aws/aws-sdk-go/service/s3/s3manager", Read: "v1.55.8", Rows: []Row{
		{Names: "UploadInput.Key", Sink: term.ToObjectKey},
		{Names: "UploadInput.Tagging", Sink: term.ToQuery},
	}},
	{Path: "github.com/aws/aws-lambda-go/events", Rows: []Row{
		{Names: "S3Object.Key", Origin: term.FromObjectKey, State: term.QueryEncoded},
		{Names: "S3Object.URLDecodedKey", Origin: term.FromObjectKey, State: term.Plain},
	}},
	{Path: "github.com/minio/minio-go/v7", Read: "v7.4.1", Rows: []Row{
		{Names: "Client.GetObject Client.StatObject Client.PutObject Client.RemoveObject Client.FGetObject Client.FPutObject", Sink: term.ToObjectKey, Arg: 2},
		{Names: "Client.PresignedGetObject Client.PresignedHeadObject Client.PresignedPutObject", Sink: term.ToObjectKey, Arg: 2},
		{Names: "Client.GetObjectTagging Client.PutObjectTagging Client.RemoveObjectTagging", Sink: term.ToObjectKey, Arg: 2},
		{Names: "Client.Presign Client.PresignHeader", Sink: term.ToObjectKey, Arg: 3},
		{Names: "CopySrcOptions.Object CopyDestOptions.Object", Sink: term.ToObjectKey},
	}},
	{Path: "github.com/jackc/pgx/v4", Rows: pgx},
	{Path: "github.com/jackc/pgx/v5", Rows: pgx},
	{Path: "github.com/jackc/pgx/pgconn", Rows: pgx},
	{Path: "github.com/jackc/pgx/pgxpool", Rows: pgx},
	{Path: "github.com/jackc/pgx/pgxpool", Rows: []Row{{Names: "New", Sink: term.ToDSN, Arg: 1}}},
	{Path: "github.com/lib/pq", Rows: []Row{{Names: "NewConnector", Sink: term.ToDSN}}},
	{Path: "go.mongodb.org/mongo-driver/mongo/options", Rows: []Row{{Names: "ClientOptions.ApplyURI", Sink: term.ToURL}}},
	{Path: "github.com/redis/go-redis", Rows: redis},
	{Path: "github.com/go-redis/redis", Rows: redis},
	{Path: "github.com/rabbitmq/amqp091-go", Rows: amqp},
	{Path: "github.com/streadway/amqp", Rows: amqp},
}
