// Package quiet holds correct idioms that resemble bugs.
package quiet

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"log"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"evidence/lib"
)

const root = "https://example.com"

func SeparatorByTest(target string, extra url.Values) string {
	link := root + "/list?page=1" + target
	if strings.ContainsRune(link, '?') {
		link += "&"
	} else {
		link += "?"
	}
	return link + extra.Encode()
}

func SlashInsideJoin(bucket string, all bool) {
	if all {
		bucket = ""
	}
	http.Get(root + path.Join("/metadata/", bucket))
}

type Entry struct{ Name string }

func (e *Entry) Unescape() {
	if name, err := url.PathUnescape(e.Name); err == nil {
		e.Name = name
	}
}

func PairsInFragment(w http.ResponseWriter, r *http.Request, back *url.URL, values url.Values) {
	http.Redirect(w, r, back.String()+"#"+values.Encode(), http.StatusFound)
}

func TakenApartElsewhere(u *url.URL) *url.URL { return lib.Dial(u.String()) }

func KeyFromCaller(options map[string]string) {
	for k, v := range options {
		http.Get(root + "/" + lib.Param(k, v))
	}
}

func Prefix(baseURL string) map[string]string {
	return map[string]string{"StaticURL": path.Join(baseURL, "/static")}
}

func Attachment(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Disposition", "attachment; filename*=UTF-8''"+url.PathEscape(name))
}

func PresignedPassword(db, token *url.URL) { db.User = url.UserPassword("app", token.String()) }

func Respelled(r *http.Request) string {
	u := *r.URL
	u.RawPath = strings.ReplaceAll(r.URL.EscapedPath(), "%2f", "%2F")
	return u.String()
}

func RawPathSearched(u *url.URL) {
	if strings.Contains(u.RawPath, "%2F") {
		u.Opaque = u.RawPath
	}
}

func Strip(prefix string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path = strings.TrimPrefix(r.URL.Path, prefix)
		next.ServeHTTP(w, r)
	})
}

func ComparesCleanPaths(r *http.Request, pattern string) bool {
	plain, err := url.PathUnescape(path.Clean(r.URL.EscapedPath()))
	log.Print(plain)
	return err == nil && plain == pattern
}

func LocalChart(repo string) ([]byte, error) { return os.ReadFile(strings.TrimPrefix(repo, "file://")) }

func ProjectByPath(group, project string) {
	http.Get(root + "/api/v4/projects/" + url.PathEscape(group+"/"+project))
}

func RoundTripKeepsAlphabet(n int) {
	plain, _ := url.QueryUnescape(url.QueryEscape(strconv.Itoa(n)))
	http.Get(root + "/" + url.QueryEscape(plain))
}

func CacheFile(dir string, u *url.URL) ([]byte, error) {
	sum := sha256.Sum256([]byte(u.String()))
	os.Remove(filepath.Join(dir, url.QueryEscape(u.String())))
	return os.ReadFile(filepath.Join(dir, hex.EncodeToString(sum[:])))
}

func Markup(title string) string {
	return `<a href="` + html.EscapeString(root+"/?a=1&title="+url.QueryEscape(title)) + `">` + html.EscapeString(title) + "</a>"
}

func percent(s string) string {
	var b bytes.Buffer
	for _, c := range []byte(s) {
		if 'a' <= c && c <= 'z' {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}

func OwnEscaper(query string) { http.Get(root + "/?q=" + percent(query)) }

func Lettered(name string) {
	if strings.IndexFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }) >= 0 {
		return
	}
	http.Get(root + "/users/" + name)
}

func Allowed(filter string) {
	allowed := map[string]bool{"open": true, "closed": true}
	if !allowed[filter] {
		filter = "open"
	}
	http.Get(root + "/?filter=" + filter)
}

func ChosenByCaller(name string, escaped bool) {
	if !escaped {
		name = url.PathEscape(name)
	}
	http.Get(root + "/users/" + name)
}

func URLSafeBase64(data []byte) {
	token := strings.NewReplacer("+", "-", "/", "_").Replace(base64.StdEncoding.EncodeToString(data))
	http.Get(root + "/" + token + "?t=" + token)
}

func PlusEscaped(data []byte) {
	http.Get(root + "/?t=" + strings.ReplaceAll(base64.StdEncoding.EncodeToString(data), "+", "%2B"))
}

func PathEscapeCompleted(q string) {
	http.Get(root + "/?q=" + strings.NewReplacer("&", "%26", "+", "%2B").Replace(url.PathEscape(q)))
}

func SpacesOnly(q string) {
	http.Get(root + "/?q=" + strings.ReplaceAll(url.QueryEscape(q), "%20", "+"))
}

func Readable(q string) {
	http.Get(root + "/?q=" + strings.ReplaceAll(url.QueryEscape(q), "%2C", ","))
}

func NestedRead(r *http.Request) (string, error) {
	next, err := url.Parse(r.FormValue("next"))
	if err != nil {
		return "", err
	}
	return url.PathUnescape(next.EscapedPath())
}

func NestedByHand(r *http.Request) (string, error) {
	_, value, _ := strings.Cut(r.FormValue("state"), "name=")
	return url.QueryUnescape(value)
}

func Upstream(r *http.Request) {
	http.Get(root + r.URL.RequestURI())
	http.Get(root + r.URL.EscapedPath() + "?" + r.URL.RawQuery + "&via=proxy")
	http.Get(root + "/login?next=" + url.QueryEscape(r.URL.Path))
	http.Get(r.FormValue("url"))
}

func WholeURLAsSegment(target *url.URL) { http.Get(root + "/fetch/" + url.PathEscape(target.String())) }

func Logged(r *http.Request, query string) error {
	log.Printf("GET %s/search?q=%s", root, query)
	log.Print(root + r.URL.Path)
	return fmt.Errorf("no results at %s", root+"/search?q="+query)
}

func Statement(name string) string { return "SELECT id FROM users WHERE a=? AND name=" + name }

func Environment(name string) []string { return []string{"name=" + name, "PATH=/bin:" + name} }

func Twice(s string) (string, error) {
	once, err := url.QueryUnescape(url.QueryEscape(url.QueryEscape(s)))
	if err != nil {
		return "", err
	}
	return url.QueryUnescape(once)
}

func CookieOfBase64(w http.ResponseWriter, r *http.Request, data []byte) ([]byte, error) {
	w.Header().Set("X-Data", url.QueryEscape(base64.StdEncoding.EncodeToString(data)))
	text, err := url.QueryUnescape(r.Header.Get("X-Data"))
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(text)
}

func FileURL(name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join("/srv", name))}).String()
}

func Reassigned(query string) {
	fetch := func() { http.Get(root + "/?q=" + query) }
	query = url.QueryEscape(query)
	fetch()
}

type Request struct{ Query string }

func (r *Request) normalise() { r.Query = url.QueryEscape(r.Query) }

func (r *Request) Send() {
	r.normalise()
	http.Get(root + "/?q=" + r.Query)
}

func CopiedValues(r *http.Request, u *url.URL) {
	values := u.Query()
	for key, list := range r.URL.Query() {
		values[key] = list
	}
	values.Set("back", r.URL.String())
	u.RawQuery = values.Encode()
}

func MergedQueries(r *http.Request, target *url.URL) {
	if target.RawQuery == "" || r.URL.RawQuery == "" {
		r.URL.RawQuery = target.RawQuery + r.URL.RawQuery
	} else {
		r.URL.RawQuery = target.RawQuery + "&" + r.URL.RawQuery
	}
}

func Hyperlink(href, title string) string { return "\x1b]8;;" + href + "/" + title + "\x1b" }

func WithoutQuery(r *http.Request) (string, error) {
	return url.PathUnescape(strings.TrimSuffix(r.RequestURI, "?"+r.URL.RawQuery))
}

func Workflow(base, workflowFileName string) { http.Get(base + "/workflows/" + workflowFileName) }

func PoolKey(u *url.URL, peer, host string) { u.Host = url.QueryEscape(peer + "->" + host) }

// Digits read the same by either decoder.
func Recount(n int) (string, error) { return url.PathUnescape(url.QueryEscape(strconv.Itoa(n))) }

func CancelFromShell(base string) (*http.Response, error) { return lib.Cancel(base, os.Args[1]) }

// The one awkward byte of an identifier is escaped.
func Channel(channelID string) (*http.Response, error) {
	return http.Get("https://example.com/channels/" + strings.ReplaceAll(channelID, "#", "%23") + "/topic")
}

// The only caller stores escaped text in the url.Values.
func joinPairs(values url.Values) string {
	var pairs []string
	for key := range values {
		pairs = append(pairs, key+"="+values.Get(key))
	}
	return strings.Join(pairs, "&")
}

func EncodedByHand(s string) string {
	values := url.Values{}
	values.Set("s", url.QueryEscape(s))
	return joinPairs(values)
}

type conditionalLog interface {
	LogIf(enabled bool, message string, attributes ...any)
}

// The name ends in "f", but the message is no format.
func LogRequest(log conditionalLog, r *http.Request) { log.LogIf(true, "GET "+r.URL.String(), "status", 200) }

func cutQuery(base, route string) (string, error) {
	if before, _, found := strings.Cut(route, "#"); found {
		route = before
	}
	if before, _, found := strings.Cut(route, "?"); found {
		route = before
	}
	return url.JoinPath(base, route)
}

func sliceQuery(base, route string) (string, error) {
	if i := strings.IndexByte(route, '?'); i >= 0 {
		route = route[:i]
	}
	return url.JoinPath(base, route)
}

func WithQueryCutOff(base, code string) {
	cutQuery(base, "/reset?code="+url.QueryEscape(code))
	sliceQuery(base, "/reset?code="+url.QueryEscape(code))
}

func Settings(decode func(string)) {
	decode("# a DSN is user:password@tcp(host)/name?a=b\n# see /docs/dsn\n")
}

func SettingFile() ([]byte, error) { return os.ReadFile(strings.TrimPrefix(os.Args[1], "file:")) }

func PlainAttachment(h http.Header, name string) {
	h.Set("Content-Disposition", `attachment; filename="`+url.PathEscape(name)+`"`)
}

func LaterKey(route string, more bool, s string) (string, error) {
	if more {
		route += "&include=" + url.QueryEscape(s)
	}
	return url.JoinPath(route, "")
}
