package constants

import (
	"html/template"
	"io"
	"net/http"
)

var merged = template.Must(template.New("").Parse(`<a href="/a/{{.Version}}">`))

func withDefaults(given map[string]any) map[string]any {
	data := map[string]any{"Site": "example"}
	for key, value := range given {
		data[key] = value
	}
	return data
}

// What is under one key says nothing of another.
func Merged(w io.Writer, r *http.Request, extra string) {
	data := withDefaults(map[string]any{"Search": r.FormValue("q")})
	data[extra] = r.FormValue("v")
	merged.Execute(w, data)
}
