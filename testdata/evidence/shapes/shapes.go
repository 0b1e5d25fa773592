// Package shapes holds bugs of each check that need no library.
package shapes

import (
	"database/sql"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const root = "https://example.com"

func WrongEncoders(s string, u *url.URL) {
	http.Get(root + "/#" + url.QueryEscape(s))                    // want `in a fragment`
	http.Get("https://me:" + url.QueryEscape(s) + "@example.com") // want `in a URL's password`
	http.Get("https://" + url.PathEscape(s) + ":pw@example.com")  // want `in a URL's user name`
	http.Get(url.QueryEscape(root + "/" + s))                     // want `a whole URL`
	http.Get(root + url.PathEscape("/files/"+s))                  // want `escapes the slashes`
	http.Get(root + "/" + url.PathEscape("docs/"+s))              // want `escapes the slashes`
	http.Get(root + "/" + url.PathEscape(u.Path))                 // want `escapes the slashes`
	http.Get(root + "/?" + url.QueryEscape("q="+s))               // want `a whole URL or query`
	http.Get(root + "/?q=" + html.EscapeString(s))                // want `HTML escaping`
	http.Get(root + "/?q=" + strings.ReplaceAll(s, " ", "%20"))   // want `home-made`
	http.Get(root + "/?q=" + strings.ReplaceAll(s, " ", "+"))     // want `home-made`
	http.Get("https://" + url.QueryEscape(s) + "/")               // want `the host s`
	url.JoinPath(root, url.QueryEscape(s))                        // want `JoinPath element`
	u.RawQuery = "q=" + url.PathEscape(s)                         // want `in a query value`
}

func Mail(subject string) string { return "mailto:a@example.com?subject=" + url.QueryEscape(subject) } // want `keeps "\+"`

func Data(svg string) string { return "data:image/svg+xml," + url.QueryEscape(svg) } // want `opaque URL`

func Authenticator(issuer string) string {
	values := url.Values{"issuer": {issuer}}
	u := url.URL{Scheme: "otpauth", Host: "totp", RawQuery: values.Encode()} // want `keeps "\+"`
	return u.String()
}

func EncodedAgain(r *http.Request, s string) {
	http.Get(root + "/" + url.PathEscape(r.URL.EscapedPath())) // want `escaped twice`
	_ = url.URL{Path: r.URL.EscapedPath()}                     // want `escapes it again`
	_ = url.URL{Path: "/a%20b"}                                // want `escapes it again`
	_ = url.URL{Fragment: url.PathEscape(s)}                   // want `again by URL.Fragment`
	_ = url.UserPassword("me", url.QueryEscape(s))             // want `again by url.UserPassword`
}

func Bare(s string) string { return url.QueryEscape(url.QueryEscape(s)) } // want `escaped twice`

var page = template.Must(template.New("").Parse(`<a href="/find?q={{.Term}}">`))

func Page(w io.Writer, s string) {
	page.Execute(w, struct{ Term string }{url.QueryEscape(s)}) // want `again by html/template`
}

func Decoders(r *http.Request) (a, b, c, d string) {
	_, value, _ := strings.Cut(r.URL.RawQuery, "=")
	a, err := url.PathUnescape(value)                                  // want `which is query text`
	b, _ = url.QueryUnescape(r.Header.Get("X-Name"))                   // want `error .* is dropped`
	c, err = url.QueryUnescape(base64.StdEncoding.EncodeToString(nil)) // want `which is base64`
	d, err = url.PathUnescape(r.PostFormValue("d"))                    // want `decoded already`
	log.Print(err)
	return a, b, c, d
}

func DecodedTwice(s string) (string, error) {
	once, err := url.PathUnescape(s)
	if err != nil {
		return "", err
	}
	return url.PathUnescape(once) // want `decoded already`
}

func CleanedFirst(r *http.Request) {
	name, err := url.PathUnescape(path.Clean(r.URL.EscapedPath())) // want `after it was cleaned`
	if err == nil {
		os.ReadFile(filepath.Join("/srv", name))
	}
}

func ParsedLate(r *http.Request) (*url.URL, error) {
	target, err := url.QueryUnescape(r.RequestURI) // want `before it is split`
	if err != nil {
		return nil, err
	}
	return url.Parse(target)
}

func ReadableQuery(u *url.URL, values url.Values) {
	u.RawQuery, _ = url.QueryUnescape(values.Encode()) // want `before it is split`
}

func Fields(w http.ResponseWriter, r *http.Request, u *url.URL) {
	w.Header().Set("Location", root+r.URL.Path) // want `decoded path`
	u.RawQuery = "?a=1"                         // want `starts with "\?"`
	u.Path = "/find?a=1"                        // want `query is put in URL.Path`
}

func RawPathOnly(r *http.Request) []string { return strings.Split(r.URL.RawPath, "/") } // want `is empty unless`

func RawPathAlone(s string) string {
	u := url.URL{Scheme: "https", Host: "example.com"}
	u.RawPath = "/" + url.PathEscape(s) // want `set without Path`
	return u.String()
}

func Joins(endpoint, id string, values url.Values) {
	http.Get(path.Join(root, id))                // want `on a whole URL`
	http.Get(filepath.Join(endpoint, id))        // want `on a whole URL`
	http.Get(root + filepath.Join("/items", id)) // want `on Windows`
	withQuery := root + "/items?" + values.Encode()
	http.Get(withQuery + "/all") // want `path is appended`
	http.Get(withQuery + "?x=1") // want `second "\?"`
}

func Literals() {
	http.Get(root + "/a%2520b") // want `%2520`
	http.Get(root + "/?q=a b")  // want `space in the query`
	http.Get(root + "/100%/x")  // want `not a valid escape`
	http.Get(root + "/caf%E9")  // want `UTF-8`
}

func Leaks(r *http.Request, password string) {
	log.Printf(r.RequestURI)                                                        // want `printf format`
	os.Open(r.URL.EscapedPath())                                                    // want `as a file name`
	sql.Open("mysql", "app:"+url.QueryEscape(password)+"@tcp(db)/x")                // want `never decoded`
	fmt.Println(sql.Open("postgres", "host=db password="+url.PathEscape(password))) // want `never decoded`
}
