// Package binders fills structs from requests, by each router's own means. No name says what they hold.
package binders

import (
	"net/http"
	"net/url"

	"github.com/cloudwego/hertz/pkg/app"
	"github.com/gin-gonic/gin"
	fiber2 "github.com/gofiber/fiber/v2"
	fiber3 "github.com/gofiber/fiber/v3"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"
)

const root = "https://example.com/?a="

type order struct {
	Company, Region string
	Shelf           string `param:"shelf"`
	Note            string `form:"note"`
}

func Gin(c *gin.Context) {
	var in order
	_ = c.ShouldBindJSON(&in)
	_, _ = http.Get(root + in.Company) // want urlconcat
	_, _ = http.Get(root + url.QueryEscape(in.Region))
}

func GinQuery(c *gin.Context) {
	var in order
	_ = c.BindQuery(&in)
	_, _ = http.Get(root + in.Company) // want urlconcat
	_, _ = http.Get(root + url.QueryEscape(in.Region))
}

func Echo4(c echo4.Context) {
	var in order
	_ = c.Bind(&in)
	_, _ = http.Get(root + in.Company) // want urlconcat
	_, _ = http.Get(root + url.QueryEscape(in.Region))
}

func Echo5(c *echo5.Context) {
	var in order
	_ = echo5.BindBody(c, &in)
	_, _ = http.Get(root + in.Company) // want urlconcat
	_, _ = http.Get(root + url.QueryEscape(in.Region))
}

func Fiber2(c *fiber2.Ctx) {
	var in order
	_ = c.BodyParser(&in)
	_, _ = http.Get(root + in.Company) // want urlconcat
	_, _ = http.Get(root + url.QueryEscape(in.Region))
}

func Fiber3(c fiber3.Ctx) {
	var in order
	_ = c.Bind().Body(&in)
	_, _ = http.Get(root + in.Company) // want urlconcat
	_, _ = http.Get(root + url.QueryEscape(in.Region))
}

func Hertz(c *app.RequestContext) {
	var in order
	_ = c.BindAndValidate(&in)
	_, _ = http.Get(root + in.Company) // want urlconcat
	_, _ = http.Get(root + url.QueryEscape(in.Region))
}

func Form(c *gin.Context) {
	form, _ := c.MultipartForm()
	_, _ = http.Get(root + form.Value["company"][0]) // want urlconcat
}

// A route's parameter may still be encoded.
func Route(c echo4.Context) (string, error) {
	var in order
	_ = c.Bind(&in)
	return url.PathUnescape(in.Shelf)
}

func Decoded(c echo4.Context) (string, error) {
	var in order
	_ = c.Bind(&in)
	return url.PathUnescape(in.Note) // want doubleunescape
}
