package mail

import (
	"io"
	"net/http"
	"strings"
	"text/template"
)

var (
	raw     = template.Must(template.New("").Parse("Reset: <https://app.example/reset?email={{.Email}}>\n")) // want urlconcat
	escaped = template.Must(template.New("").Parse("Reset: https://app.example/reset?email={{.Email | urlquery}}\n"))
	prose   = template.Must(template.New("").Parse("Is it you? email={{.Email}}\n"))
	markup  = template.Must(template.New("").Parse(`<a href="/reset?email={{.Email | html}}">`)) // want urlconcat
	route   = template.Must(template.New("").Parse("/users/{{.}}/posts"))                        // want urlconcat
)

func Reset(w io.Writer, email string) {
	data := struct{ Email string }{email}
	raw.Execute(w, data)
	escaped.Execute(w, data)
	prose.Execute(w, data)
	markup.Execute(w, data)
}

func Fetch(r *http.Request) {
	var link strings.Builder
	link.WriteString("https://app.example")
	route.Execute(&link, r.FormValue("user"))
	http.Get(link.String())
}
