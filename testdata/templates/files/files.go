package files

import (
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	textual "text/template"
)

//go:embed templates
var embedded embed.FS

//go:embed welcome.txt
var welcome string

var (
	pages = template.Must(template.ParseFS(embedded, "templates/page.html", "templates/_*.html"))
	mail  = textual.Must(textual.New("").Parse(welcome))
)

func Page(w http.ResponseWriter, r *http.Request) {
	pages.Execute(w, struct{ Raw, FileName, Twice string }{
		Raw:      r.FormValue("branch"),
		FileName: url.PathEscape(r.FormValue("b")),
		Twice:    url.QueryEscape(r.FormValue("c")), // want doubleescape
	})
	mail.Execute(w, map[string]string{"Who": r.FormValue("q")})
}

func Part(w http.ResponseWriter, r *http.Request) {
	folder, _ := fs.Sub(embedded, "templates")
	t := template.New("part")
	t.ParseFS(folder, "part.tmpl")
	t.ExecuteTemplate(w, "part.tmpl", r.FormValue("branch"))
}
