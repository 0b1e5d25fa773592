package configured

import (
	"html/template"
	"path/filepath"
)

var Texts = map[string]string{
	"tag":    `<a href="/tags/{{.Name | urlquery}}">`, // want wrongescape
	"search": `<a href="/s?q={{.Name | urlquery}}">`,
}

func Load(folder string) (*template.Template, error) {
	all := template.New("")
	for name, text := range Texts {
		all.New(name).Parse(text)
	}
	return all.ParseGlob(filepath.Join(folder, "*"))
}
