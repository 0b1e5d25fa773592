package inspect_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/urlenclint/urlenclint/internal/command/inspect"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

var diagnoses = []struct{ url, faults, notes, repaired string }{
	{url: "https://example.com/a%20b/?q=50%25&r#top"},
	{url: "/?next=https%3A%2F%2Fh%2Fa%2520b"},
	{url: "http://[fe80::1%25eth0]:80/"},
	{url: "postgres://u:p@%2Frun%2Fpg/db"},
	{url: "/a/../b"},
	{"/a%252520b%2520c", "double-encoded double-encoded", "", "/a%20b%20c"},
	{"/?next=https%253A%252F%252Fh", "double-encoded", "", "/?next=https%3A%2F%2Fh"},
	{"https%3A%2F%2Fexample.com%2Fa", "double-encoded", "", "https://example.com/a"},
	{"/job/a%252Fb", "double-encoded", "", ""},
	{"/%s/100%", "bad-escape bad-escape", "", "/%25s/100%25"},
	{"/a%2520b/caf%E9", "double-encoded not-utf8", "", ""},
	{"/?wd=%D6%D0%CE%C4", "not-utf8", "", ""},
	{"/cafe%CC%81", "not-nfc", "", ""},
	{"/?q=a b c", "raw-space", "", "/?q=a%20b%20c"},
	{"/c++?q=a+b", "", "plus plus", ""},
	{"https://Bücher.example:8443/", "needs-idna", "", "https://xn--bcher-kva.example:8443/"},
	{"https://b%C3%BCcher.example/", "needs-idna", "", "https://xn--bcher-kva.example/"},
	{"https://xn--bcher-kva.example/", "", "punycode", ""},
	{"https://xn--0.example/", "invalid-host", "", ""},
	{"/a/%2e%2e/b", "hidden-dot-dot", "", ""},
	{"/a/..%5cb", "hidden-dot-dot", "", ""},
	{"/?f=%252e%252e%252fetc", "hidden-dot-dot", "", ""},
	{"/?f=..%2Fa", "", "hidden-dot-dot", ""},
	{"/a%0D%0Ab", "", "control-character", ""},
	{"/a\x1b[2J", "control-character", "", ""},
	{"http://a b/", "unparsable", "", ""},
	{"https://u:p@example.com/a%2520b", "double-encoded", "", "https://u:xxxxx@example.com/a%20b"},
	{"https://u:50%@example.com/", "bad-escape", "", ""},
	{"https://u:a/b@example.com/", "unparsable", "", ""},
	{"https://u:12/b@example.com/", "unparsable", "", ""},
}

func diagnose(t testing.TB, text string) inspect.Report {
	t.Helper()
	report, err := inspect.URL(text)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func kinds(remarks []inspect.Remark) string {
	var names []string
	for _, remark := range remarks {
		names = append(names, remark.Kind)
	}
	return strings.Join(names, " ")
}

func TestDiagnoses(t *testing.T) {
	for _, want := range diagnoses {
		got := diagnose(t, want.url)
		if kinds(got.Faults) != want.faults || kinds(got.Notes) != want.notes || got.Repaired != want.repaired {
			t.Errorf("%q: faults %v, notes %v, repaired %q; want %+v", want.url, got.Faults, got.Notes, got.Repaired, want)
		}
	}
}

func TestLayers(t *testing.T) {
	for text, want := range map[string]struct {
		layers int
		nested bool
	}{
		"/a":                {0, false},
		"/a%20b/":           {1, false},
		"/a%252520b":        {3, false},
		"?like=%25de%25":    {1, false},
		"?next=%2Fa%2520b":  {2, true},
		"?u=http%3A%2F%2Fh": {1, true},
	} {
		if got := diagnose(t, text).Components; len(got) != 1 || got[0].Layers != want.layers || got[0].Nested != want.nested {
			t.Errorf("%q: %+v, want %+v", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{strings.Repeat("a", inspect.MaxLength+1), "/%" + strings.Repeat("25", inspect.MaxLayers+1)} {
		if _, err := inspect.URL(text); err == nil {
			t.Errorf("%.20q was accepted", text)
		}
	}
	diagnose(t, "/%"+strings.Repeat("25", inspect.MaxLayers))
}

func printed(t testing.TB, report inspect.Report) string {
	t.Helper()
	encoded, err := json.Marshal(report)
	if err != nil {
		t.Fatal(err)
	}
	return string(report.AppendText(encoded, terminal.Terminal{}))
}

func TestNoPasswordIsPrinted(t *testing.T) {
	for _, text := range []string{
		"https://u:ZQ@example.com/", "//u:ZQ@h", "redis://:ZQ@h:6379", "https://me@a.example:ZQ@h/", "https://u:ZQ@[::1]/",
		"https://u:ZQ/ZQ@h/", "https://u:ZQ?ZQ#ZQ@h/", "https://u:ZQ@ZQ/ZQ@h/", "https://u:1/ZQ@h/", "https://u:ZQ ZQ%ZQ@h/",
		"https://u:ZQ", "u:ZQ@tcp(h:3306)/db", "jdbc:mysql://u:ZQ@h/db", "sip:u:ZQ@example.com", "https:/u:ZQ@h/", "https:///u:ZQ@h/",
		"/?dsn=u:ZQ@h/db", "/?next=//u:ZQ@h", "/fetch/https://u:ZQ@h/", "/fetch/https:/u:ZQ@h/", "https://u:ZQ://ZQ@h/",
		"/?user=a&Password=ZQ/ZQ#ZQ", "/?db_pass=ZQ", "/#client_secret=ZQ", "sqlserver://h;pwd=ZQ", "/?user[password]=ZQ", "/?p%61ss=ZQ",
	} {
		for range 3 {
			if out := printed(t, diagnose(t, text)); strings.Contains(out, "ZQ") {
				t.Errorf("%q:\n%s", text, out)
			}
			text = "https://example.com/?next=" + url.QueryEscape(text)
		}
	}
}

func TestWhatIsNoPasswordIsShown(t *testing.T) {
	for _, text := range []string{
		"http://localhost:5173/@vite/client", "https://example.com:8443/?to=a@b.example", "mailto:a@b.example", "ssh://git@h:22/r",
		"otpauth://totp/Issuer:a@b", "http://[::1]:80/a@b", "/?next=http%3A%2F%2Fh%3A80&a=b", "/?passage=1&bypass=2", "/a/b:c@d",
		"/?at=12:30&to=a@b.example", "https://example.com/?at=a:b&to=a@b.example",
	} {
		if got := diagnose(t, text).URL; got != text {
			t.Errorf("%q is shown as %q", text, got)
		}
	}
}

func TestLogLines(t *testing.T) {
	for line, want := range map[string]string{
		"  https://h/?q=a b  ":                            "https://h/?q=a b",
		"https://h/a\thttps://referrer/":                  "https://h/a",
		"https://h/a?b=1 404 Not Found":                   "https://h/a?b=1",
		"404 https://h/a%20b from /other":                 "https://h/a%20b",
		"404,https://h/a":                                 "https://h/a",
		`{"status":404,"url":"https://h/"}`:               "https://h/",
		"level=warn path=/a%20b status=404":               "/a%20b",
		"page?next=https://h/":                            "page?next=https://h/",
		"example.com/a":                                   "example.com/a",
		"user:pa=/ss@h":                                   "user:pa=/ss@h",
		"Crawled (404) <GET https://h/a> (referer: None)": "https://h/a",
		`::1 - - [02/Jan/2027:13:00:00 +0000] "GET /a?q=b c HTTP/1.1" 404 9 "http://r/"`: "/a?q=b c",
	} {
		lines := inspect.NewReader(strings.NewReader("\r\n" + line))
		if got, err := lines.Next(); got != want || err != nil || lines.Line != 2 {
			t.Errorf("%q: got %q on line %d, %v; want %q", line, got, lines.Line, err, want)
		}
	}
}

func FuzzLines(f *testing.F) {
	for _, d := range diagnoses {
		f.Add(d.url)
	}
	f.Add("1 \"GET /a HTTP/1.1\"\n{\"url\":\"https://h\"}\r\n")
	f.Fuzz(func(t *testing.T, input string) {
		for lines := inspect.NewReader(strings.NewReader(input)); ; {
			text, err := lines.Next()
			if errors.Is(err, io.EOF) {
				return
			}
			report, err := inspect.URL(text)
			if err != nil {
				continue
			}
			out := printed(t, report)
			if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
				t.Fatalf("control character in %q", out)
			}
			// Other schemes may have a socket's path for a host.
			if _, err := url.Parse(text); err != nil && len(report.Faults) == 0 && urltext.SchemeOf(text).IsWeb() {
				t.Fatalf("no fault, but %v", err)
			}
		}
	})
}

// FuzzPassword hides a marker in any password that net/url can write, under any number of layers.
func FuzzPassword(f *testing.F) {
	f.Add("user", "a@b.c/", ":80?", "/path?q", uint8(2))
	f.Fuzz(func(t *testing.T, user, before, after, rest string, layers uint8) {
		const marker = "ZQZQ"
		if slices.ContainsFunc([]string{user, rest}, func(s string) bool { return strings.ContainsAny(s, "Z%") }) {
			t.Skip()
		}
		text := "https://" + url.UserPassword(user, before+marker+after).String() + "@example.com/" + rest
		for range layers % 4 {
			text = "/?next=" + url.QueryEscape(text)
		}
		if report, err := inspect.URL(text); err == nil && strings.Contains(printed(t, report), marker) {
			t.Fatalf("%q:\n%s", text, printed(t, report))
		}
	})
}

func BenchmarkURL(b *testing.B) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		diagnose(b, diagnoses[i%len(diagnoses)].url)
	}
}
