package constants

import (
	"html/template"
	"io"
	"net/url"
)

type page struct {
	Query, Title, Tag string
	Count                int
	Trusted              template.URL
}

var raw = template.Must(template.New("").Parse(`
<a href="/search?q={{.Query}}">escaped by the package</a>
<a href="/pages/{{.Title}}">raw</a> <!-- want urlconcat -->
<a href="/files/{{.Count}}">a number</a>
<a href="/tags/{{.Tag | urlquery}}">a space becomes a plus</a> <!-- want wrongescape -->
<a href="/search?q={{.Query | urlquery}}">escaped once</a>
<a href="/search?q={{printf "%s" (urlquery .Query)}}">twice</a> <!-- want doubleescape -->
<a href="mailto:a@example.com?subject={{urlquery .Query}}">a plus stays</a> <!-- want wrongescape -->
<a href="{{printf "/search?q=%s" .Query}}">trusted as a whole</a> <!-- want urlconcat -->
<button hx-get="/search?q={{.Query}}">no URL to the package</button> <!-- want urlconcat -->
<button hx-get="/search?q={{.Query | urlquery}}">right</button>
<script>fetch("/search?q={{.Query}}") /* want urlconcat */</script>
<p title="/pages/{{.Title}}">/pages/{{.Title}}</p>
<!-- <a href="/pages/{{.Title}}"> -->
{{/* urlenclint:ignore urlconcat the names are made by the server */}}
<a href="/pages/{{.Title}}">silenced</a>
<a href="/pages/{{.Title}}">not silenced</a> <!-- want urlconcat -->
`))

func Raw(w io.Writer, p page) error { return raw.Execute(w, p) }

const escapedText = `
{{define "link"}}<a href='/search?q={{.Query}}'>x</a>{{end}}
{{define "script"}}<script>el.innerHTML = '<a href="/search?q={{.Query}}">';</script>{{end}}
{{define "htmx"}}<button hx-get="/search?q={{.Query}}">x</button>{{end}}
{{define "path"}}<a href="/pages/{{.Title}}">x</a>{{end}}
{{define "trusted"}}<a href="/search?q={{.Trusted}}">x</a>{{end}}
`

var escaped = template.Must(template.New("").Parse(escapedText))

type model struct {
	Query, Title string
	Trusted         template.URL
}

func Escaped(w io.Writer, text string) {
	escaped.ExecuteTemplate(w, "link", model{Query: url.QueryEscape(text)})            // want doubleescape
	escaped.ExecuteTemplate(w, "link", map[string]any{"Query": url.QueryEscape(text)}) // want doubleescape
	escaped.ExecuteTemplate(w, "link", map[string]any{"Query": template.URL(url.QueryEscape(text))})
	escaped.ExecuteTemplate(w, "script", model{Query: url.QueryEscape(text)})
	escaped.ExecuteTemplate(w, "htmx", model{Query: url.QueryEscape(text)})
	escaped.ExecuteTemplate(w, "path", model{Title: url.PathEscape(text)})
	escaped.ExecuteTemplate(w, "trusted", model{Trusted: template.URL(url.QueryEscape(text))})
}
