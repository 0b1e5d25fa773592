package constants

import (
	"html/template"
	"io"
	"net/http"
	"net/url"
	"strings"
)

type entry struct{ Value string }

func (e entry) Segment() string { return url.PathEscape(e.Value) }

type listing struct {
	Entries []entry
	Parent  *entry
}

var functions = template.FuncMap{
	"segment": url.PathEscape,
	"value":   func(s string) string { return url.QueryEscape(s) },
	"trusted": func(s string) template.URL { return template.URL(url.QueryEscape(s)) },
	"upper":   strings.ToUpper,
}

var list = template.Must(template.New("list").Funcs(functions).Parse(`
{{define "row"}}<a href="/a/{{.Value}}">x</a>{{end}} <!-- want urlconcat -->
{{define "target"}}/a?v={{.Value}}{{end}}
{{range $i, $e := .Entries}}
	{{template "row" $e}}
	<a href="{{template "target" .}}">invoked inside the attribute</a>
	<a href="/a/{{$i}}/{{.Segment}}/{{segment $e.Value}}">right</a>
	<a href="/a/{{.Value | value}}">wrong</a> <!-- want wrongescape -->
	<a href="/a?v={{value .Value}}">twice</a> <!-- want doubleescape -->
	<a href="/a?v={{trusted .Value}}">once</a>
	<a href="/a/{{upper .Value}}">still raw</a> <!-- want urlconcat -->
{{end}}
{{with .Parent}}{{$v := .Value}}
	<a {{if $v}}class="on" {{end}}href="/a{{if $v}}/{{$v}}{{end}}">in a branch</a> <!-- want urlconcat -->
	<a href="/a{{if $v}}?v={{$v}}{{end}}">right</a>
{{end}}`))

func List(w io.Writer, r *http.Request) error {
	return list.Execute(w, listing{Entries: []entry{{r.FormValue("branch")}}, Parent: &entry{r.FormValue("branch")}})
}

type server struct{ pages *template.Template }

func parse(text string) *template.Template {
	return template.Must(template.New("page").Delims("[[", "]]").Parse(text))
}

func NewServer() *server {
	return &server{pages: parse("<p>\té{{.Vue}}</p>\n" +
		"<a href=\"/a/[[.Value]]\">x</a>")} // want urlconcat
}

func (s *server) render(w io.Writer, name string, data any) { s.pages.ExecuteTemplate(w, name, data) }

func (s *server) Show(w http.ResponseWriter, r *http.Request) {
	s.render(w, "page", map[string]string{"Value": r.FormValue("branch")})
}
