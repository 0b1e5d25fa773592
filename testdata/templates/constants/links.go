package constants

import (
	"html/template"
	"io"
	"net/url"
	"os"
)

var pager = template.Must(template.New("").Parse(`<a href="/s?page=2&amp;{{.Rest}}">next</a> <a href="/in?back={{.Back}}">log in</a>`))

func Pager(w io.Writer, q url.Values) {
	pager.Execute(w, map[string]any{"Rest": q.Encode()}) // want wrongescape
}

func PagerRight(w io.Writer, q url.Values) {
	pager.Execute(w, map[string]any{"Rest": template.URL(q.Encode()), "Back": q.Encode()})
}

var folder = template.Must(template.New("").Funcs(template.FuncMap{"segment": url.PathEscape}).Parse(`{{range .}}
<a href="{{.Name}}">raw</a> <!-- want urlconcat -->
<a href="{{.Name | segment}}">right</a>
{{end}}`))

func Listing(w io.Writer) {
	entries, _ := os.ReadDir(".")
	folder.Execute(w, entries)
}
