package servers

import (
	"context"
	"net/http"
	"net/url"

	"github.com/cloudwego/hertz/pkg/app"
	"github.com/cloudwego/hertz/pkg/app/server"
	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v3"
	"goji.io/pat"
)

var use func(string, error)

func Gin(c *gin.Context) {
	use(url.QueryUnescape(c.PostFormMap("filter")["q"])) // want doubleunescape
	use(url.QueryUnescape(c.GetHeader("X-Name")))
}

func Fiber(c fiber.Ctx) {
	use(url.QueryUnescape(fiber.Query[string](c, "q"))) // want doubleunescape
	use(url.QueryUnescape(c.Req().Query("q")))          // want doubleunescape
	c.Res().Location("/s?q=" + c.Query("q"))            // want urlconcat
}

func Goji(r *http.Request) {
	use(url.PathUnescape(pat.Param(r, "name"))) // want doubleunescape
}

func Hertz() {
	server.Default().GET("/:name", func(_ context.Context, c *app.RequestContext) {
		use(url.QueryUnescape(c.Query("q")))          // want doubleunescape
		use(url.PathUnescape(c.Param("name")))        // want doubleunescape
		c.Redirect(302, []byte("/s?q="+c.Query("q"))) // want urlconcat
	})
}
