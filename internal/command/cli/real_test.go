package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

const (
	faultyClient = `package p

import (
	"net/http"
	"net/url"
)

func User(name string) (*http.Response, error) {
	return http.Get("https://example.com/users/" + url.QueryEscape(name))
}
`
	faultySearch = `package p

import "net/http"

func Search(query string) (*http.Response, error) {
	return http.Get("https://example.com/my%2520files?q=" + query)
}
`
	fixedSearch = `package p

import (
	"net/http"
	"net/url"
)

func Search(query string) (*http.Response, error) {
	return http.Get("https://example.com/my%20files?q=" + url.QueryEscape(query))
}
`
)

func TestRealChecks(t *testing.T) {
	enter(t, "-- _shared/client.go --\n"+faultyClient)
	t.Setenv("URLENCLINT_CACHE", t.TempDir())
	must(t, os.Symlink("_shared/client.go", "client.go"))
	testmodule.Write(t, "search.go", windows(faultySearch))
	run := func(args ...string) outcome { return runWith(t, analyzer.New, "", args...) }

	text := run().exits(found).mentions("client.go:9:49: ").mentions("(wrongescape)\n").mentions("(urlliteral)\n").mentions("(urlconcat)\n").stdout
	if lines := strings.Count(text, "\n"); lines != 3 {
		t.Errorf("%d lines:\n%s", lines, text)
	}
	run("-urlconcat=false", "-urlliteral=false", "-wrongescape=false").exits(clean)
	run("-format=github", "-urlliteral").exits(found).mentions("::error file=search.go,line=6,").mentions(`"%252520"`)
	for _, format := range []string{"json", "sarif"} {
		if out := run("-format", format).exits(found).mentions("PathEscape").stdout; !json.Valid([]byte(out)) {
			t.Errorf("%s is not JSON:\n%s", format, out)
		}
	}

	run("-write-baseline=known").exits(clean)
	testmodule.Write(t, "search.go", windows("// Moved down.\n"+faultySearch))
	run("-baseline=known").exits(clean).says("3 known findings hidden, 0 gone")

	run("-diff").exits(found).mentions("--- a/_shared/client.go\n")
	run("-fix", "-unsafe-fixes").exits(clean).prints("").says("Fixed 3 findings in 2 files.")
	holds(t, "_shared/client.go", strings.Replace(faultyClient, "QueryEscape", "PathEscape", 1))
	holds(t, "search.go", windows("// Moved down.\n"+fixedSearch))
	run("-baseline=known").exits(clean).says("0 known findings hidden, 3 gone")
}

func TestEveryRealCheckIsExplained(t *testing.T) {
	for _, check := range analyzer.All() {
		runWith(t, analyzer.New, "", "explain", check.Name).exits(clean).mentions(strings.TrimSpace(check.Doc))
	}
}
