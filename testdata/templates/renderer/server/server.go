package server

import (
	"html/template"
	"io"
	"net/url"

	"example.com/templates/renderer/views"
)

type Renderer struct {
	pages map[string]*template.Template
	Data  map[string]any
}

func (r *Renderer) Load(names []string, extra template.FuncMap) {
	extra["segment"] = url.PathEscape
	extra["value"] = func(s string) string { return url.QueryEscape(s) }
	for _, name := range names {
		r.pages[name] = template.Must(template.New("").Funcs(extra).ParseFS(views.Files, name+".html"))
	}
}

func (r *Renderer) Render(w io.Writer, name string, data any) error {
	return r.pages[name].Execute(w, data)
}

func (r *Renderer) SetDocument(name string) { r.Data["DocumentPath"] = url.PathEscape(name) }
