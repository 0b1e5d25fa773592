package cli

import (
	"testing"

	"github.com/urlenclint/urlenclint/analyzer"
)

const explained = `-- go.mod --
module example.com/m

go 1.26
-- lib/lib.go --
package lib

import "net/url"

func Load(name string) (string, error) { return url.PathUnescape(name) }
-- p.go --
package p

import (
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"example.com/m/lib"
)

func Uses(r *http.Request, v url.Values, city string) {
	id := r.FormValue("v")
	http.Get("https://example.com/a/" + id)
	http.Get("https://example.com/b/" + city)
	http.Get("https://example.com/c/" + strings.Map(unicode.ToUpper, id))
	v.Set("d", city)
	lib.Load(id)
	http.Get("https://example.com/e/" + url.QueryEscape(city)) //urlenclint:ignore wrongescape the server wants it
}
`

func TestWhy(t *testing.T) {
	enter(t, explained)
	t.Setenv("URLENCLINT_CACHE", t.TempDir())
	why := func(args ...string) outcome { return runWith(t, analyzer.New, "", append([]string{"why"}, args...)...) }

	why("p.go:14").exits(clean).
		mentions("id: reported by urlconcat").
		mentions("from     a query or form value [p.go:13:8]").
		mentions("it is read as a path segment of a request URL").
		mentions("(plain-request, observed; won)").
		mentions("(identifier-name, guessed; lost)").
		mentions(`replay   "a/b" arrives as "a"`)
	why("p.go:15:38:").mentions("city: silent, but -strict reports it by urlconcat")
	why("-strict", "p.go:15").mentions("city: reported by urlconcat")
	why("p.go:16").mentions("silent, since the engine lost sight of it").mentions("lost     in a mapping of its characters")
	why("p.go:17").mentions("city: silent, since whatever it holds arrives whole").mentions("url.Values.Set takes plain text, and escapes it")
	why("p.go:18").mentions("this call leads to lib.Load, which applies url.PathUnescape")
	why("p.go:19").mentions("found by wrongescape, but left out").mentions("//urlenclint:receiver form-paths")
	why("p.go:1").exits(clean).prints("p.go:1: no value on this line is seen to reach a URL or a decoder\n")

	why().exits(failed).says("why needs a FILE:LINE")
	why("p.go").exits(failed).says("not of the form FILE:LINE")
	why("p.go:21").exits(failed).says("p.go has no line 21; it has 20")
	why("gone.go:1").exits(failed).says("gone.go")
}
