// Package pages keeps a set of templates for each page, and all define the same name.
package pages

import (
	"embed"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	text "text/template"
)

//go:embed ui
var files embed.FS

type Site struct{ cache map[string]*template.Template }

func (s *Site) Load() {
	names, _ := fs.Glob(files, "ui/pages/*.html")
	for _, name := range names {
		s.cache[path.Base(name)] = template.Must(template.ParseFS(files, "ui/base.html", name))
	}
}

func (s *Site) render(w io.Writer, page, word string) {
	s.cache[page].ExecuteTemplate(w, "base", struct{ Word string }{word})
}

func (s *Site) Show(w http.ResponseWriter, r *http.Request) {
	s.render(w, "raw.html", r.FormValue("branch"))
	s.render(w, "escaped.html", url.PathEscape(r.FormValue("branch")))
}

//go:embed mail
var mails embed.FS

func mail(w io.Writer, name string, data any) {
	source, _ := mails.ReadFile("mail/" + name + ".txt")
	text.Must(text.New(name).Parse(string(source))).Execute(w, data)
}

func Invite(w io.Writer, r *http.Request) { mail(w, "invite", struct{ Team string }{r.FormValue("q")}) }
