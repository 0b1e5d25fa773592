package disk

import (
	"html/template"
	"net/http"
	"path/filepath"
)

var pages *template.Template

// The names are relative to the module's folder.
func init() { pages = template.Must(template.ParseGlob(filepath.Join("disk", "web", "*.html"))) }

func Page(w http.ResponseWriter, r *http.Request) {
	pages.ExecuteTemplate(w, "a.html", map[string]any{"Value": r.FormValue("branch")})
	pages.ExecuteTemplate(w, "a.html", map[string]any{"Value": r.URL.Path})
}

// This one is relative to the package's.
func Single(w http.ResponseWriter, r *http.Request) {
	t, _ := template.ParseFiles("web/single.tmpl")
	t.Execute(w, r.FormValue("branch"))
}
