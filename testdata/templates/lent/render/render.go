// Package render runs templates with data that it cannot see.
package render

import (
	"html/template"
	"io"
	"net/url"

	"example.com/templates/lent/assets"
)

var funcs = template.FuncMap{
	"segment": func(s string) string { return url.PathEscape(s) },
	"trusted": func(s string) template.URL { return template.URL(url.QueryEscape(s)) },
}

var pages = template.Must(template.New("").Funcs(funcs).ParseFS(assets.Files, "*.html"))

func Page(w io.Writer, name string, data any) error { return pages.ExecuteTemplate(w, name, data) }
