package pin

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/cloudwego/hertz/pkg/app"
	hertz "github.com/cloudwego/hertz/pkg/app/server"
	"github.com/cloudwego/hertz/pkg/common/config"
	"github.com/cloudwego/hertz/pkg/common/hlog"
	"github.com/cloudwego/hertz/pkg/common/test/mock"
	"github.com/cloudwego/hertz/pkg/network"
	"github.com/cloudwego/hertz/pkg/protocol"
	"github.com/cloudwego/hertz/pkg/protocol/http1/req"
	"github.com/gin-gonic/gin"
	chi1 "github.com/go-chi/chi"
	chi5 "github.com/go-chi/chi/v5"
	fiber2 "github.com/gofiber/fiber/v2"
	fiber3 "github.com/gofiber/fiber/v3"
	"github.com/gorilla/mux"
	"github.com/julienschmidt/httprouter"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"
	"github.com/valyala/fasthttp"
	"goji.io"
	"goji.io/pat"
)

func serverPins() map[string]pin {
	return map[string]pin{
		"github.com/gin-gonic/gin": {run: pinGin, functions: map[string]any{"New": gin.New, "Default": gin.Default}},
		"github.com/go-chi/chi": {run: pinChi(chi1.RouteContext), functions: map[string]any{
			"NewRouter": chi1.NewRouter, "NewMux": chi1.NewMux, "URLParam": chi1.URLParam, "URLParamFromCtx": chi1.URLParamFromCtx,
		}},
		"github.com/go-chi/chi/v5": {run: pinChi(chi5.RouteContext), functions: map[string]any{
			"NewRouter": chi5.NewRouter, "NewMux": chi5.NewMux, "URLParam": chi5.URLParam, "URLParamFromCtx": chi5.URLParamFromCtx,
		}},
		"github.com/labstack/echo/v4":         {run: pinEcho4, functions: map[string]any{"New": echo4.New}},
		"github.com/labstack/echo/v5":         {run: pinEcho5, functions: map[string]any{"New": echo5.New, "NewWithConfig": echo5.NewWithConfig}},
		"github.com/gorilla/mux":              {run: pinMux, functions: map[string]any{"NewRouter": mux.NewRouter, "Vars": mux.Vars}},
		"github.com/julienschmidt/httprouter": {run: pinHTTPRouter},
		"github.com/gofiber/fiber/v2":         {run: pinFiber2, functions: map[string]any{"New": fiber2.New}},
		"github.com/gofiber/fiber/v3": {run: pinFiber3, functions: map[string]any{
			"New": fiber3.New, "Query": fiber3.Query[string], "Params": fiber3.Params[string],
		}},
		"github.com/cloudwego/hertz/pkg/app/server": {},
		"github.com/cloudwego/hertz/pkg/app":        {run: pinHertz, functions: map[string]any{"New": hertz.New, "Default": hertz.Default}},
		"github.com/cloudwego/hertz/pkg/protocol":   {run: pinHertzProtocol},
		"goji.io/pat":                         {run: pinGoji, functions: map[string]any{"Param": pat.Param}},
		"github.com/valyala/fasthttp":         {run: pinFasthttp, functions: map[string]any{"Get": fasthttp.Get, "Post": fasthttp.Post}},
		"github.com/aws/aws-lambda-go/events": {run: pinS3Event},
	}
}

// handle is use, inside a handler of a router built on net/http.
func (c *call) handle(r *http.Request, values ...any) {
	c.pathValue = r.PathValue("k")
	c.use(append(values, r, r.Context())...)
}

func pinGin(c *call) {
	gin.SetMode(gin.ReleaseMode)
	gin.DefaultWriter = io.Discard
	engine := newRouter[*gin.Engine](c, gin.New)
	c.configure(engine)
	engine.POST("/p/:k", func(ctx *gin.Context) { c.handle(ctx.Request, ctx, ctx.Params, http.Dir(".")) })
	c.serve(engine)
}

type chiRouter interface {
	http.Handler
	Post(pattern string, handler http.HandlerFunc)
}

func pinChi[Context any](routeContext func(context.Context) Context) func(*call) {
	return func(c *call) {
		router := newRouter[chiRouter](c, nil)
		router.Post("/p/{k}", func(_ http.ResponseWriter, r *http.Request) { c.handle(r, routeContext(r.Context())) })
		c.serve(router)
	}
}

func pinEcho4(c *call) {
	e := newRouter[*echo4.Echo](c, echo4.New)
	e.POST("/p/:k", func(ctx echo4.Context) error {
		c.handle(ctx.Request(), ctx)
		return c.err
	})
	c.serve(e)
}

func pinEcho5(c *call) {
	var settings echo5.RouterConfig
	c.configure(&settings)
	if len(c.settings) > 0 { // New takes none
		c.builder = "NewWithConfig"
	}
	e := newRouter[*echo5.Echo](c, echo5.New, echo5.Config{Router: echo5.NewRouter(settings)})
	e.POST("/p/:k", func(ctx *echo5.Context) error {
		c.handle(ctx.Request(), ctx, ctx.PathValues())
		return c.err
	})
	c.serve(e)
}

func pinMux(c *call) {
	router := newRouter[*mux.Router](c, mux.NewRouter)
	c.configure(router)
	route := router.HandleFunc("/p/{k:.*}", func(_ http.ResponseWriter, r *http.Request) { c.handle(r) })
	if c.owner == "Route" {
		c.recordLink(as[*url.URL](c, c.use(route)).String())
		return
	}
	c.serve(router)
}

func pinHTTPRouter(c *call) {
	router := httprouter.New()
	router.POST("/p/:k", func(_ http.ResponseWriter, r *http.Request, params httprouter.Params) { c.handle(r, params) })
	c.serve(router)
}

func pinFiber2(c *call) {
	var settings fiber2.Config
	c.configure(&settings)
	app := newRouter[*fiber2.App](c, fiber2.New, []fiber2.Config{settings})
	app.Post("/p/:k", func(ctx *fiber2.Ctx) error {
		c.use(ctx)
		c.result = strings.Clone(c.text()) // fiber reuses the bytes of its strings
		return c.err
	})
	c.serveFast(app.Handler())
}

func pinFiber3(c *call) {
	var settings fiber3.Config
	c.configure(&settings)
	app := newRouter[*fiber3.App](c, fiber3.New, []fiber3.Config{settings})
	app.Post("/p/:k", func(ctx fiber3.Ctx) error {
		switch c.owner { // each interface has the others' methods
		case "Req", "DefaultReq":
			c.use(ctx.Req())
		case "Res", "DefaultRes":
			c.use(ctx.Res())
		default:
			c.use(ctx, ctx.Redirect())
		}
		c.result = strings.Clone(c.text())
		return c.err
	})
	c.serveFast(app.Handler())
}

func pinFasthttp(c *call) {
	if c.probe == "" || c.owner == "RequestCtx" {
		c.serveFast(func(ctx *fasthttp.RequestCtx) { c.use(ctx, ctx.URI(), ctx.QueryArgs(), &ctx.Request) })
		return
	}
	var request fasthttp.Request
	client := new(fasthttp.Client)
	defer client.CloseIdleConnections()
	request.SetRequestURI(c.link())
	switch c.owner {
	case "", "Client":
		c.use(client)
		return
	case "Args":
		c.use(request.URI().QueryArgs())
	case "URI":
		c.use(request.URI())
	default:
		c.use(&request)
	}
	c.err = client.Do(&request, nil)
}

func pinGoji(c *call) {
	router := goji.NewMux()
	router.HandleFunc(pat.Post("/p/:k"), func(_ http.ResponseWriter, r *http.Request) { c.handle(r) })
	c.serve(router)
}

func pinHertz(c *call) {
	c.serveHertz(func(ctx *app.RequestContext) { c.use(ctx) })
}

// serveHertz hands the request to the router in memory.
func (c *call) serveHertz(handler func(*app.RequestContext)) {
	hlog.SetOutput(io.Discard)
	var options []config.Option
	for _, setting := range c.settings {
		name, value, _ := strings.Cut(setting, "=")
		option := map[string]func(bool) config.Option{"WithUseRawPath": hertz.WithUseRawPath, "WithUnescapePathValues": hertz.WithUnescapePathValues}[name]
		options = append(options, option(value == "true"))
	}
	router := newRouter[*hertz.Hertz](c, hertz.New, options)
	router.POST("/p/:k", func(_ context.Context, ctx *app.RequestContext) { handler(ctx) })

	var wire strings.Builder
	must(c.t, c.incoming().Write(&wire))
	ctx := router.NewContext()
	must(c.t, req.Read(&ctx.Request, mock.NewZeroCopyReader(wire.String())))
	router.ServeHTTP(c.t.Context(), ctx)
	response, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(ctx.Response.Header.Header())), nil)
	must(c.t, err)
	c.recordResponse(response)
}

func pinHertzProtocol(c *call) {
	if c.probe == "" {
		c.serveHertz(func(ctx *app.RequestContext) { c.use(ctx.URI(), ctx.QueryArgs()) })
		return
	}
	request := protocol.NewRequest(http.MethodPost, c.link(), nil)
	switch c.owner {
	case "Args":
		c.use(request.URI().QueryArgs())
	case "URI":
		c.use(request.URI())
	default:
		c.use(request)
	}
	var wire bytes.Buffer
	writer := network.NewWriter(&wire)
	must(c.t, req.Write(request, writer))
	must(c.t, writer.Flush())
	if r, err := http.ReadRequest(bufio.NewReader(&wire)); err == nil {
		c.recordRequest(nil, r)
	}
}

// pinS3Event shows what the package makes of an event. That S3 form-encodes the key in it is from AWS's documentation.
func pinS3Event(c *call) {
	var object events.S3Object
	must(c.t, json.Unmarshal([]byte(`{"key":"`+sentInQuery+`"}`), &object))
	c.use(&object)
}
