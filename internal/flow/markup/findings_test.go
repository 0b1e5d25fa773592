package markup_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
	"github.com/urlenclint/urlenclint/internal/dev/wanted"
)

func TestFindings(t *testing.T) {
	wanted.Check(t, driver.Config{Dir: "../../../testdata/templates"})
}

// reported returns each finding as its file, its line and the text that it covers.
func reported(t *testing.T, config driver.Config) []string {
	t.Helper()
	var all []string
	for _, f := range wanted.Findings(t, config) {
		content, err := os.ReadFile(f.File)
		if err != nil {
			t.Fatal(err)
		}
		if f.Fix != nil {
			t.Errorf("%s has a fix in a template", f.Message)
		}
		all = append(all, fmt.Sprintf("%s:%d: %s", filepath.Base(f.File), f.Start.Line, content[f.Start.Offset:f.End.Offset]))
	}
	return all
}

const (
	goMod   = "module example.com/m\n\ngo 1.26\n"
	program = `package m

import ("html/template"; "io"; "net/http")

var pages = template.Must(template.ParseGlob("web/*.html"))

func Show(w io.Writer, r *http.Request) {
	template.Must(template.New("").Parse(` + "`<p>\n\n<a href=\"/a/{{ .A.B }}\">`" + ` +
		"\u00e9\t<a href=\"/b/{{.A.B | urlquery}}\">")).Execute(w, map[string]any{"A": struct{ B string }{r.FormValue("branch")}})
}
`
	wrongLink = "<a href=\"/tags/{{.Name | urlquery}}\">\n"
)

func TestPositions(t *testing.T) {
	const bom = "\xef\xbb\xbf"
	for name, respell := range map[string]func(string) string{
		"LF":           func(text string) string { return text },
		"CRLF and BOM": func(text string) string { return bom + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		module := testmodule.Create(t, "m", map[string]string{"go.mod": goMod, "m.go": respell(program), "web/a.html": respell("é\n" + wrongLink)})
		want := []string{"m.go:10: .A.B", "m.go:11: .A.B | urlquery", "a.html:2: .Name | urlquery"}
		if got := reported(t, driver.Config{Dir: string(module)}); !slices.Equal(got, want) {
			t.Errorf("with %s: got %q, want %q", name, got, want)
		}
	}
}

func TestCacheNoticesTemplates(t *testing.T) {
	module := testmodule.Create(t, "m", map[string]string{"go.mod": goMod, "m.go": program})
	config := driver.Config{Dir: string(module), CacheDir: t.TempDir()}
	expect := func(after string, want ...string) {
		t.Helper()
		for range 2 {
			got := slices.DeleteFunc(reported(t, config), func(f string) bool { return strings.HasPrefix(f, "m.go") })
			if !slices.Equal(got, want) {
				t.Errorf("after %s: got %q, want %q", after, got, want)
			}
		}
	}
	expect("a run without the folder")
	module.Write(t, map[string]string{"web/a.html": wrongLink})
	expect("a first file", "a.html:1: .Name | urlquery")
	module.Write(t, map[string]string{"web/a.html": strings.Replace(wrongLink, "/tags/", "/s?qq=", 1)})
	expect("an edit of the same size")
	module.Write(t, map[string]string{"web/b.html": wrongLink})
	expect("a second file", "b.html:1: .Name | urlquery")
	if err := os.Remove(module.Path("web/b.html")); err != nil {
		t.Fatal(err)
	}
	expect("a deletion")
}
