// Package habits has faults that many places share, and one place that many pieces share.
package habits

import (
	"io"
	"net/http"
	"net/url"
	"strconv"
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
	f.fields["note"] = r.FormValue("comment")
	f.fields["city"] = strconv.Itoa(len(r.Form))
}

// Only what is stored under the key is read.
func (f *form) Send() {
	http.Get("https://h.example/?a=" + f.fields["city"])
	http.Get("https://h.example/?b=" + f.fields["note"]) // want "urlconcat"
}

// One condition decides in two branches, among more variants than are all listed.
func SameCondition(kind int, named, a, b, c, d, e, f bool, s string) {
	var route string
	switch kind {
	case 1:
		if route = "/one"; named {
			route = "/one/named"
		}
	case 2, 3, 4:
		route = "/few"
	case 5:
		if route = "/five"; named {
			route = "/five/" + url.QueryEscape(s) // want "wrongescape"
		}
	default:
		route = "/other"
	}
	http.Get("https://h.example" + route + "?" + flag(a) + flag(b) + flag(c) + flag(d) + flag(e) + flag(f))
}

func flag(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

func Attach(w io.Writer, s string) {
	w.Write([]byte("Content-Disposition: attachment; filename*=utf-8''" + url.QueryEscape(s) + "\r\n")) // want "wrongescape"
}

func DSN(path string, options url.Values) string {
	return "file://" + path + "?" + options.Encode()
}

func Login(redirectTarget string) string { return "/login?redirect=" + redirectTarget } // want "urlconcat"

type Signer struct{ Next http.RoundTripper }

func (s Signer) RoundTrip(r *http.Request) (*http.Response, error) {
	r.URL.Path = r.URL.EscapedPath() // want "doubleescape"
	return s.Next.RoundTrip(r)
}

// The remedy must suit every version of the driver.
func Mongo(secret string) string {
	return "mongodb://app:" + url.QueryEscape(secret) + "@db.example/a" // want `wrongescape.* replaced by "%20"`
}

func Tidy(u *url.URL) {
	u.RawQuery = url.PathEscape(u.RawQuery) // want `"a=1&b=2%20c" arrives as "a=1&b=2%2520c"`
}
