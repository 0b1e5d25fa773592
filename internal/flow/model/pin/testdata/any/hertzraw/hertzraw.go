package hertzraw

import (
	"context"
	"net/url"

	"github.com/cloudwego/hertz/pkg/app"
	"github.com/cloudwego/hertz/pkg/app/server"
)

var use func(string, error)

func Serve() {
	h := server.New(server.WithUseRawPath(true), server.WithUnescapePathValues(false))
	h.GET("/:name/:title", func(_ context.Context, c *app.RequestContext) {
		use(url.PathUnescape(c.Param("name")))
		use(url.QueryUnescape(c.Param("title"))) // want wrongunescape
	})
}
