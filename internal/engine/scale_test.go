package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testpass"
)

// planted marks a line on the way of the bug in a large program.
const planted = " // planted\n"

// repeat writes text n times, with the count for $I and the next for $NEXT.
func repeat(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("$I", fmt.Sprint(i), "$NEXT", fmt.Sprint(i+1)).Replace(text))
	}
	return all.String()
}

var largePrograms = []struct {
	name  string
	size  int
	write func(n int) string
}{
	{"concatenations", 1000, func(n int) string {
		return "func Get(a, b string) {\nu := \"https://example.com/\" + url.QueryEscape(a) + \"?a=1\"" + planted +
			repeat(n, "u += \"&k$I=\" + url.QueryEscape(b)\n") + "http.Get(u)\n}\n"
	}},
	{"expression", 1000, func(n int) string {
		return "func Get(a, b string) {\nhttp.Get(\"https://example.com/\" + url.QueryEscape(a) + \"?a=1\" +" + planted +
			repeat(n, "\"&k$I=\" + url.QueryEscape(b) +\n") + "\"\")\n}\n"
	}},
	{"ifs", 100, func(n int) string {
		return "func Get(a string, b []string) {\nu := \"https://example.com/?a=1\"\n" +
			repeat(n, "if b[$I] != \"\" {\nu += \"&k$I=\" + url.QueryEscape(b[$I])\n}\n") +
			"if a != \"\" {\nu += \"&a=\" + url.PathEscape(a)" + planted + "}\nhttp.Get(u)\n}\n"
	}},
	{"decoders", 200, func(n int) string {
		return "func Get(r *http.Request, raw []string) (all []string) {\n" +
			repeat(n, "v$I, _ := url.QueryUnescape(raw[$I])\nif v$I != \"\" {\nprintln(v$I)\n}\n") +
			"a, _ := url.QueryUnescape(r.FormValue(\"a\"))" + planted + "return append(all, a)\n}\n"
	}},
	{"cases", 100, func(n int) string {
		return "func Get(kind int, a string) {\nvar u string\nswitch kind {\n" +
			repeat(n/2, "case -$NEXT:\nu = \"https://example.com/a$I/\" + url.PathEscape(a)\n") +
			"case 0:\nu = \"https://example.com/\" + url.QueryEscape(a)" + planted +
			repeat(n/2, "case $NEXT:\nu = \"https://example.com/b$I/\" + url.PathEscape(a)\n") + "}\nhttp.Get(u)\n}\n"
	}},
	{"entries", 200, func(n int) string {
		return "func Get(a string) {\nm := map[string]string{\n" + repeat(n, "\"k$I\": url.PathEscape(a),\n") +
			"\"last\": url.QueryEscape(a)," + planted + "}\nhttp.Get(\"https://example.com/\" + m[\"last\"])\n}\n"
	}},
	{"fields", 100, func(n int) string {
		return "type T struct {\nfirst string\n" + repeat(n, "f$I string\n") + "}\n" +
			"func Get(a string, b []bool) {\nt := T{first: url.QueryEscape(a)}" + planted +
			repeat(n, "if b[$I] {\nt.f$I = a\n}\n") + "http.Get(\"https://example.com/\" + t.first)\n}\n"
	}},
	{"stores", 100, func(n int) string {
		return "type T struct{ u string }\nfunc (t *T) Get() { http.Get(t.u) }\n" +
			repeat(n, "func New$I(a string) *T { return &T{\"https://example.com/a$I/\" + url.PathEscape(a)} }\n") +
			"func New(a string) *T { return &T{\"https://example.com/\" + url.QueryEscape(a)} }" + planted
	}},
	{"uses", 50, func(n int) string {
		return "func Get(a, b string) {\nget(url.PathEscape(a), url.QueryEscape(b))" + planted + "}\nfunc get(a, b string) {\n" +
			repeat(n, "http.Get(\"https://example.com/a$I/\" + a)\n") + "http.Get(\"https://example.com/b/\" + b)\n}\n"
	}},
	{"implementations", 100, func(n int) string {
		return "type Getter interface{ Get(path string) }\n" +
			repeat(n, "type T$I struct{}\nfunc (T$I) Get(p string) { http.Get(\"https://example.com/a$I/\" + p) }\n") +
			repeat(n, "func Get$I(g Getter, a string) { g.Get(url.PathEscape(a)) }\n") +
			"func Get(g Getter, a string) { g.Get(url.QueryEscape(a)) }" + planted
	}},
	{"wrappers", 100, func(n int) string {
		return "func Get(a string) { w0(\"https://example.com/\" + url.QueryEscape(a)) }" + planted +
			repeat(n, "func w$I(u string) { w$NEXT(u) }\n") + fmt.Sprintf("func w%d(u string) { http.Get(u) }\n", n)
	}},
	{"escapers", 100, func(n int) string {
		return "func Get(a string) { http.Get(\"https://example.com/\" + w0(a)) }" + planted +
			repeat(n, "func w$I(s string) string { return w$NEXT(s) }\n") +
			fmt.Sprintf("func w%d(s string) string { return url.QueryEscape(s) }\n", n)
	}},
	{"recursion", 100, func(n int) string {
		return "func Get(a string) { w0(\"https://example.com/\"+url.QueryEscape(a), 9) }" + planted +
			repeat(n, "func w$I(u string, n int) {\nif n == $I {\nw0(u+\"/x\", n-1)\n}\nw$NEXT(u, n)\n}\n") +
			fmt.Sprintf("func w%d(u string, n int) { http.Get(u) }\n", n)
	}},
	{"client", 500, func(n int) string {
		return client + repeat(n, strings.Replace(method, "ESCAPE", "PathEscape", 1)) +
			"func (c *Client) Get(a string) error { return c.do(\"/a/\"+url.QueryEscape(a), nil) }" + planted
	}},
	{"findings", 500, func(n int) string {
		return client + repeat(n, strings.Replace(method, "url.ESCAPE(id)", "url.PathEscape(url.PathEscape(id))", 1)) +
			"func (c *Client) Get(a string) error { return c.do(\"/a/\"+url.QueryEscape(a), nil) }" + planted
	}},
	{"directives", 500, func(n int) string {
		return client + repeat(n, "//urlenclint:ignore wrongescape the server reads forms\n"+strings.Replace(method, "ESCAPE", "QueryEscape", 1)) +
			"func (c *Client) Get(a string) error { return c.do(\"/a/\"+url.QueryEscape(a), nil) }" + planted
	}},
	{"constant", 100_000, func(n int) string {
		return "func Get(a string) { http.Get(\"https://example.com/?" + strings.Repeat("key=a%20b&", n/10) + "a=\" + url.PathEscape(a)) }" + planted
	}},
	{"literal", 100_000, func(n int) string {
		return "var _ url.URL\nfunc Get() { http.Get(\"https://example.com/?" + strings.Repeat("key=a b c&", n/10) + "a=1\") }" + planted
	}},
}

const client = `type Client struct{ base string }

func (c *Client) do(path string, query url.Values) error {
	u := c.base + path
	if len(query) > 0 {
		u += "?" + query.Encode()
	}
	request, err := http.NewRequest("GET", u, nil)
	if err == nil {
		_, err = http.DefaultClient.Do(request)
	}
	return err
}
`

const method = `func (c *Client) Get$I(id, filter string) error {
	query := url.Values{}
	if filter != "" {
		query.Set("filter", filter)
	}
	return c.do("/things$I/"+url.ESCAPE(id), query)
}
`

// loadLarge returns a function that analyses the program, and reports whether its planted bug was found.
func loadLarge(t testing.TB, declarations string) func() bool {
	source := "package p\nimport (\n\"net/http\"\n\"net/url\"\n)\n" + declarations
	program := testpass.Load(testpass.Files{"example.com/p/p.go": source})
	if program.Err != nil {
		t.Fatal(program.Err)
	}
	above, _, _ := strings.Cut(source, planted)
	line := strings.Count(above, "\n") + 1
	return func() bool {
		diagnostics, err := program.Analyze(analyzer.All())
		if err != nil {
			t.Fatal(err)
		}
		return slices.ContainsFunc(diagnostics, func(d analysis.Diagnostic) bool {
			stops := append([]analysis.RelatedInformation{{Pos: d.Pos}}, d.Related...)
			return slices.ContainsFunc(stops, func(stop analysis.RelatedInformation) bool { return program.Fset.Position(stop.Pos).Line == line })
		})
	}
}

func TestLargePrograms(t *testing.T) {
	for _, large := range largePrograms {
		t.Run(large.name, func(t *testing.T) {
			if !loadLarge(t, large.write(large.size))() {
				t.Error("the planted bug was missed")
			}
		})
	}
}

func BenchmarkLargePrograms(b *testing.B) {
	for _, large := range largePrograms {
		for _, times := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dx", large.name, times), func(b *testing.B) {
				analyze, found := loadLarge(b, large.write(large.size*times)), 0.0
				b.ReportAllocs()
				for b.Loop() {
					if analyze() {
						found = 1
					}
				}
				b.ReportMetric(found, "found")
			})
		}
	}
}
