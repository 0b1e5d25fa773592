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
	http.Get(root + "/#" + url.QueryEscape(s))                    // want "wrongescape"
	http.Get("https://me:" + url.QueryEscape(s) + "@example.com") // want "wrongescape"
	http.Get("https://" + url.PathEscape(s) + ":pw@example.com")  // want "wrongescape"
	http.Get(url.QueryEscape(root + "/" + s))                     // want "wrongescape"
	http.Get(root + url.PathEscape("/files/"+s))                  // want "wrongescape"
	http.Get(root + "/" + url.PathEscape("docs/"+s))              // want "wrongescape"
	http.Get(root + "/" + url.PathEscape(u.Path))                 // want "wrongescape"
	http.Get(root + "/?" + url.QueryEscape("q="+s))               // want "wrongescape"
	http.Get(root + "/?q=" + html.EscapeString(s))                // want "wrongescape"
	http.Get(root + "/?q=" + strings.ReplaceAll(s, " ", "%20"))   // want "wrongescape"
	http.Get(root + "/?q=" + strings.ReplaceAll(s, " ", "+"))     // want "wrongescape"
	http.Get("https://" + url.QueryEscape(s) + "/")               // want "wrongescape"
	url.JoinPath(root, url.QueryEscape(s))                        // want "wrongescape"
	u.RawQuery = "q=" + url.PathEscape(s)                         // want "wrongescape"
}

func Mail(subject string) string { return "mailto:a@example.com?subject=" + url.QueryEscape(subject) } // want "wrongescape"

func Data(svg string) string { return "data:image/svg+xml," + url.QueryEscape(svg) } // want "wrongescape"

func Authenticator(issuer string) string {
	values := url.Values{"issuer": {issuer}}
	u := url.URL{Scheme: "otpauth", Host: "totp", RawQuery: values.Encode()} // want "wrongescape"
	return u.String()
}

func EncodedAgain(r *http.Request, s string) {
	http.Get(root + "/" + url.PathEscape(r.URL.EscapedPath())) // want "doubleescape"
	_ = url.URL{Path: r.URL.EscapedPath()}                     // want "doubleescape"
	_ = url.URL{Path: "/a%20b"}                                // want "doubleescape"
	_ = url.URL{Fragment: url.PathEscape(s)}                   // want "doubleescape"
	_ = url.UserPassword("me", url.QueryEscape(s))             // want "doubleescape"
}

func Bare(s string) string { return url.QueryEscape(url.QueryEscape(s)) } // want "doubleescape"

var page = template.Must(template.New("").Parse(`<a href="/find?q={{.Term}}">`))

func Page(w io.Writer, s string) {
	page.Execute(w, struct{ Term string }{url.QueryEscape(s)}) // want "doubleescape"
}

func Decoders(r *http.Request) (a, b, c, d string) {
	_, value, _ := strings.Cut(r.URL.RawQuery, "=")
	a, err := url.PathUnescape(value)                                  // want "wrongunescape"
	b, _ = url.QueryUnescape(r.Header.Get("X-Name"))                   // want "wrongunescape"
	c, err = url.QueryUnescape(base64.StdEncoding.EncodeToString(nil)) // want "wrongunescape"
	d, err = url.PathUnescape(r.PostFormValue("d"))                    // want "doubleunescape"
	log.Print(err)
	return a, b, c, d
}

func DecodedTwice(s string) (string, error) {
	once, err := url.PathUnescape(s)
	if err != nil {
		return "", err
	}
	return url.PathUnescape(once) // want "doubleunescape"
}

func CleanedFirst(r *http.Request) {
	name, err := url.PathUnescape(path.Clean(r.URL.EscapedPath())) // want "lateunescape"
	if err == nil {
		os.ReadFile(filepath.Join("/srv", name))
	}
}

func ParsedLate(r *http.Request) (*url.URL, error) {
	target, err := url.QueryUnescape(r.RequestURI) // want "lateunescape"
	if err != nil {
		return nil, err
	}
	return url.Parse(target)
}

func ReadableQuery(u *url.URL, values url.Values) {
	u.RawQuery, _ = url.QueryUnescape(values.Encode()) // want "lateunescape"
}

func Fields(w http.ResponseWriter, r *http.Request, u *url.URL) {
	w.Header().Set("Location", r.URL.Path+"/") // want "urlfield"
	u.RawQuery = "?a=1"                        // want "urlfield"
	u.Path = "/find?a=1"                       // want "urlfield"
}

func RawPathOnly(r *http.Request) []string { return strings.Split(r.URL.RawPath, "/") } // want "urlfield"

func RawPathAlone(s string) string {
	u := url.URL{Scheme: "https", Host: "example.com"}
	u.RawPath = "/" + url.PathEscape(s) // want "urlfield"
	return u.String()
}

func Joins(endpoint, id string, values url.Values) {
	http.Get(path.Join(root, id))                // want "urljoin"
	http.Get(filepath.Join(endpoint, id))        // want "urljoin"
	http.Get(root + filepath.Join("/items", id)) // want "urljoin"
	withQuery := root + "/items?" + values.Encode()
	http.Get(withQuery + "/all") // want "urljoin"
	http.Get(withQuery + "?x=1") // want "urljoin"
}

func Literals() {
	http.Get(root + "/a%2520b") // want "urlliteral"
	http.Get(root + "/?q=a b")  // want "urlliteral"
	http.Get(root + "/100%/x")  // want "urlliteral"
	http.Get(root + "/caf%E9")  // want "urlliteral"
}

func Leaks(r *http.Request, password string) {
	log.Printf(r.RequestURI)                                                        // want "escapeleak"
	os.Open(r.URL.EscapedPath())                                                    // want "escapeleak"
	sql.Open("mysql", "app:"+url.QueryEscape(password)+"@tcp(db)/x")                // want "escapeleak"
	fmt.Println(sql.Open("postgres", "host=db password="+url.PathEscape(password))) // want "escapeleak"
}

// A misapplied encoder is reported under any name.
func WrongOnAnID(workspaceID string) { http.Get(root + "/workspaces/" + url.QueryEscape(workspaceID)) } // want "wrongescape"

func TwiceOnAnID(typeID string) { http.Get(root + "/types/" + url.PathEscape(url.PathEscape(typeID))) } // want "doubleescape"

func PlainFileName(h http.Header, name string) {
	h.Set("Content-Disposition", `attachment; filename="`+url.QueryEscape(name)+`"`) // want "wrongescape"
}

func PlusShielded(r *http.Request) (string, error) {
	return url.QueryUnescape(strings.ReplaceAll(r.FormValue("q"), "+", "%2B")) // want "doubleunescape"
}

func Upload(base, name string) (string, error) {
	link := base + "/" + url.QueryEscape(name) // want "wrongescape"
	return link, nil
}
