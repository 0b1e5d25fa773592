// Package habits has faults that many places share, and one place that many pieces share.
package habits

import (
	"net/http"
	"net/url"
)

func get(route string) { http.Get((&url.URL{Scheme: "https", Host: "h.example", Path: route}).String()) }

// The helper departs from the habit of all its callers, so there is one finding.
func Many(s string) {
	get("/a/" + url.PathEscape(s)) // want "doubleescape"
	get("/b/" + url.PathEscape(s))
	get("/c/" + url.PathEscape(s))
	get("/d/" + url.PathEscape(s))
	get("/e/" + url.PathEscape(s))
	get("/f/" + url.PathEscape(s))
	get("/g/" + url.PathEscape(s))
	get("/h/" + url.PathEscape(s))
	get("/i/" + url.PathEscape(s))
}

func Prose(r *http.Request) {
	text := "Done: 100%\n" + r.FormValue("a")
	text += "\n" + r.FormValue("b")
	http.Get("https://h.example/?text=" + text) // want "urlconcat"
}

// A branch that is right for one route says nothing of another route.
func Routes(keys bool, s string) {
	route := "/users/" + url.PathEscape(s)
	if keys {
		route = "/users/" + url.QueryEscape(s) + "/keys" // want "wrongescape"
	}
	http.Get("https://h.example" + route)
}

func Placeholders() string { return "https://h.example/leave/%recipient.id%?t=%recipient.token%" }

func BareReturn(s string) (link string, err error) {
	link = "https://h.example/a/" + url.QueryEscape(s) // want "wrongescape"
	return
}

type form struct{ fields map[string]string }

func (f *form) Fill(r *http.Request) {
	f.fields["note"] = r.FormValue("note")
	f.fields["city"] = r.FormValue("city") // want "urlconcat"
}

// Only what is stored under the key is read.
func (f *form) Send() { http.Get("https://h.example/?a=" + f.fields["city"]) }
