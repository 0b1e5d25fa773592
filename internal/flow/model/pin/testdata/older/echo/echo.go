package echo

import (
	"net/url"

	"github.com/labstack/echo/v5"
)

func Serve(use func(string, error)) {
	e := echo.NewWithConfig(echo.Config{Router: echo.NewRouter(echo.RouterConfig{UnescapePathParamValues: true})})
	e.GET("/:name", func(c *echo.Context) error {
		use(url.PathUnescape(c.Param("name")))
		return nil
	})
}
