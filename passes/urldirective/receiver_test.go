package urldirective_test

import (
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/analyzer"
)

const header = `
import (
	"fmt"
	"net/http"
	"net/url"
)

var _, _, _ = fmt.Sprint, http.Get, url.Parse
`

func expectWithImports(t *testing.T, archive string) {
	t.Helper()
	expect(t, analyzer.Options{}, strings.ReplaceAll(archive, "\nIMPORTS\n", header))
}

func TestEachQuirk(t *testing.T) {
	expectWithImports(t, `
-- p/a.go --
package p
import "strings"
IMPORTS

const (
	twice = "https://twice.example" //urlenclint:receiver decodes-twice
	form = "https://form.example" //urlenclint:receiver form-paths
	plus = "https://plus.example" //urlenclint:receiver keeps-plus
	escaped = "https://escaped.example" //urlenclint:receiver escaped-slashes
	plain = "https://plain.example" //urlenclint:receiver plain-slashes
	usual = "https://usual.example"
)

func Twice(title string, n int) {
	http.Get(twice + "/d/" + url.PathEscape(url.PathEscape(title)))
	http.Get(twice + "/?q=" + url.QueryEscape(url.QueryEscape(title)))
	http.Get(twice + "/d/" + url.PathEscape(fmt.Sprint(n)))
	http.Get(twice + "/#" + url.PathEscape(title))
	http.Get(twice + "/d/" + url.PathEscape(title)) // want escaped once
	http.Get(twice + "/?q=" + url.QueryEscape(title)) // want escaped once
	http.Get(twice + "/d/" + url.QueryEscape(title)) // want url.PathEscape, twice
	http.Get(twice + "/d/" + url.PathEscape(url.QueryEscape(title))) // want wrongescape
	http.Get(twice + "/d/" + url.PathEscape(url.PathEscape(url.PathEscape(title)))) // want doubleescape
	http.Get(twice + "/d/" + title) // want urlconcat
	http.Get(usual + "/d/" + url.PathEscape(url.PathEscape(title))) // want doubleescape
}

func Form(title string) {
	http.Get(form + "/d/" + url.QueryEscape(title))
	http.Get(form + "/?q=" + url.QueryEscape(title))
	http.Get(form + "/d/" + url.PathEscape(title)) // want use url.QueryEscape
	http.Get(form + "/d/" + title) // want url.QueryEscape
	http.Get(usual + "/d/" + url.QueryEscape(title)) // want wrongescape
}

func Plus(title string) {
	http.Get(plus + "/?q=" + strings.ReplaceAll(url.QueryEscape(title), "+", "%20"))
	http.Get(plus + "/?" + strings.ReplaceAll(url.Values{"q": {title}}.Encode(), "+", "%20"))
	http.Get(plus + "/?q=" + url.QueryEscape(title)) // want wrongescape
	http.Get(plus + "/?" + url.Values{"q": {title}}.Encode()) // want wrongescape
}

func Slashes(branch, key, user string, r *http.Request) {
	http.Get(escaped + "/tree/" + url.PathEscape(branch))
	http.Get(escaped + r.URL.EscapedPath())
	http.Get(escaped + "/tree/" + (&url.URL{Path: branch}).EscapedPath()) // want wrongescape
	http.Get(escaped + "/objects/" + key) // want with url.PathEscape
	http.Get(plain + "/tree/" + (&url.URL{Path: branch}).EscapedPath())
	http.Get(plain + "/users/" + url.PathEscape(user))
	http.Get(plain + "/tree/" + url.PathEscape(branch)) // want wrongescape
}
`)
}

func TestBaseURLs(t *testing.T) {
	const archive = `
-- lib/lib.go --
package lib

import "net/url"

//urlenclint:receiver form-paths
const Legacy = "https://legacy.example"

const Docs = Legacy + "/docs/"

//urlenclint:receiver form-paths
const Host = "legacy.example"

//urlenclint:receiver form-paths
var Mirror = "https://mirror.example"

//urlenclint:receiver form-paths
var Parsed *url.URL

//urlenclint:receiver form-paths
type Base string

type Config struct {
	Old string //urlenclint:receiver form-paths
	New string
}

func Root() string { return Legacy + "/root/" }
-- USER/use.go --
package lib
import ( LIBRARY )
IMPORTS

func Bases(title string, c Config, b Base) {
	http.Get(Legacy + "/d/" + url.ESCAPE(title)) MARK
	http.Get(Docs + url.ESCAPE(title)) MARK
	http.Get("https://" + Host + "/d/" + url.ESCAPE(title)) MARK
	http.Get(Mirror + "/d/" + url.ESCAPE(title)) MARK
	http.Get(c.Old + "/d/" + url.ESCAPE(title)) MARK
	http.Get(string(b) + "/d/" + url.ESCAPE(title)) MARK
	http.Get(Root() + url.ESCAPE(title)) MARK
	http.Get(fmt.Sprintf("%s/d/%s", Legacy, url.ESCAPE(title))) MARK
	http.Get(fmt.Sprintf(Legacy+"/d/%s", url.ESCAPE(title))) MARK
	get(Legacy, "/d/"+url.ESCAPE(title)) MARK

	http.Get(c.New + "/d/" + url.PathEscape(title))
	http.Get(c.New + "/via/" + Host + "/" + url.PathEscape(title))
	get(c.New, "/d/"+url.PathEscape(title))
}

func get(base, path string) { http.Get(base + path) }

func Local(title, base string) {
	old := base + "/old/" //urlenclint:receiver form-paths
	http.Get(old + url.ESCAPE(title)) MARK
}

func Method(title string) { http.Get(Parsed.JoinPath("d", url.ESCAPE(title)).String()) } MARK

func Printed(title string) { http.Get(Parsed.String() + "/d/" + url.ESCAPE(title)) } MARK

func TwoServers(title, otherURL string) {
	url.JoinPath(Legacy, "d", url.ESCAPE(title)) MARK
	url.JoinPath(otherURL, "d", url.PathEscape(title))
}
`
	for _, where := range [][]string{{"USER", "lib", "LIBRARY", ""}, {"USER", "app", "LIBRARY", `. "lib"`}} {
		archive := strings.NewReplacer(where...).Replace(archive)
		expectWithImports(t, strings.NewReplacer("ESCAPE", "QueryEscape", "MARK", "").Replace(archive))
		expectWithImports(t, strings.NewReplacer("ESCAPE", "PathEscape", "MARK", "// want wrongescape").Replace(archive))
	}
}

func TestDeclaredCode(t *testing.T) {
	const archive = `
-- lib/lib.go --
package lib
IMPORTS

//urlenclint:receiver form-paths
type Client struct{ base string }

func (c *Client) Get(path string) { http.Get(c.base + path) }

func (c *Client) Doc(title string) { c.Get("/d/" + url.ESCAPE(title)) } MARK

func Outside(c *Client, title string) { http.Get(c.base + "/d/" + url.ESCAPE(title)) } MARK

//urlenclint:receiver form-paths
func Sends(title string) { http.Get("https://h.example/d/" + url.ESCAPE(title)) } MARK

//urlenclint:receiver form-paths
func Builds(title string) { fetch("/d/" + url.ESCAPE(title)) } MARK

//urlenclint:receiver form-paths
func link(title string) string { return "https://h.example/d/" + url.ESCAPE(title) } MARK

func Follows(title string) { http.Get(link(title)) }

func Usual(title string) { fetch("/d/" + url.PathEscape(title)) }

func fetch(path string) { http.Get("https://h.example" + path) }
-- whole/a.go --
// Package whole has one server.
//
//urlenclint:receiver form-paths
package whole
import "strings"
IMPORTS

const Base = "https://whole.example"

func Get(path string) { http.Get(Base + path) }

func Doc(title string) { http.Get(Base + "/d/" + url.ESCAPE(title)) } MARK

//urlenclint:receiver keeps-plus
func Nearer(title string) {
	http.Get(Base + "/d/" + url.PathEscape(title) + "?q=" + strings.ReplaceAll(url.QueryEscape(title), "+", "%20"))
}

func NoServer(title string) { url.Parse("postgres://h/" + url.PathEscape(title)) }
-- app/a.go --
package app
import (
	"lib"
	"whole"
)
IMPORTS

func Use(c *lib.Client, title string) {
	c.Get("/d/" + url.ESCAPE(title)) MARK
	whole.Get("/d/" + url.ESCAPE(title)) MARK
	http.Get(whole.Base + "/d/" + url.ESCAPE(title)) MARK
	http.Get("https://h.example/d/" + url.PathEscape(title))
}
`
	expectWithImports(t, strings.NewReplacer("ESCAPE", "QueryEscape", "MARK", "").Replace(archive))
	expectWithImports(t, strings.NewReplacer("ESCAPE", "PathEscape", "MARK", "// want wrongescape").Replace(archive))
}

func TestLibrariesEscapeOnceForAServerThatDecodesTwice(t *testing.T) {
	expectWithImports(t, `
-- p/a.go --
package p
IMPORTS

//urlenclint:receiver decodes-twice
const legacy = "https://legacy.example"

func Right(title string, page int) {
	v := url.Values{}
	v.Set("q", url.QueryEscape(title))
	v.Set("page", fmt.Sprint(page))
	v.Set("sort", "name")
	http.Get(legacy + "/?" + v.Encode())
}

func Wrong(title string) {
	v := url.Values{}
	v.Set("q", title) // want add a layer of url.QueryEscape
	http.Get(legacy + "/?" + v.Encode())
}

func Fields(title, comment string) {
	u, _ := url.Parse(legacy)
	u.Path = "/d/" + url.PathEscape(title)
	u.RawQuery = "q=" + url.QueryEscape(comment) // want escaped once
	http.Get(u.String())
}

//urlenclint:receiver decodes-twice
func Nested(title string) {
	http.Get("https://h.example/?next=" + url.QueryEscape(url.QueryEscape("https://usual.example/?q="+url.QueryEscape(title))))
}

func Usual(title string) {
	v := url.Values{}
	v.Set("q", title)
	http.Get("https://usual.example/?" + v.Encode())
}
`)
}

func TestFreeText(t *testing.T) {
	expectWithImports(t, `
-- p/a.go --
package p
IMPORTS

//urlenclint:text free
type Code string

type Item struct {
	ID string //urlenclint:text free
	OwnerID string
}

//urlenclint:text free id
func Get(id string, code Code, item Item) {
	http.Get("https://h.example/a/" + id) // want urlconcat
	http.Get("https://h.example/b/" + string(code)) // want urlconcat
	http.Get("https://h.example/c/" + item.ID) // want urlconcat
	http.Get("https://h.example/d/" + item.OwnerID)
}

func Escaped(item Item) { http.Get("https://h.example/" + url.PathEscape(item.ID)) }
`)
}

func TestInitialiserThatIsOnlyAName(t *testing.T) {
	expectWithImports(t, `
-- p/a.go --
package p
IMPORTS

var Title string

var first = "https://h.example/?q=" + url.QueryEscape(Title)

var SecondURL = first
`)
}
