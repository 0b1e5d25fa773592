package inspect_test

import (
	"encoding/json"
	"errors"
	"fmt"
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
	{"/?token=a%2520b&x=%2520", "double-encoded double-encoded", "", ""},
	{"/?sig=a+b", "", "plus", ""},

	{"/%252520", "double-encoded", "", "/%20"},
	{"/avatar%3Fsize=400&email=/a@b.example", "escaped-query", "", "/avatar?size=400&email=/a@b.example"},
	{"/a%3fb=1?c=2", "escaped-query", "", ""},
	{"/a%3Fb%3D1", "", "escaped-query", ""},
	{"/s?a%3D1%26b%3D2", "escaped-query", "", ""},
	{url: "/wiki/Why%3F"},
	{url: "/proxy/https:%2F%2Fh%2F%3Fa=1"},
	{"/?a=1&amp;b=2&amp;amp;c=3", "html-escaped html-escaped", "", "/?a=1&b=2&c=3"},
	{"/?a=1&amp%3Bb=2", "html-escaped", "", "/?a=1&b=2"},
	{url: "/?a=1&amp=2&q=%26amp%3B"},
	{"/?a=1;b=2", "semicolon", "", ""},
	{"/?a;b=2", "semicolon", "", ""},
	{"/?family=Inter:wght@400;700", "", "semicolon", ""},
	{url: "/a;b=2"},
	{url: "sqlserver://h?a=1;b=2"},
	{"/login?next=/list?a=1&b=2", "nested-raw", "", ""},
	{"/login?next=https://h/?a=1", "", "nested-raw", ""},
	{url: "/login?next=https://h/list&q=why?&b=2"},
	{"/?a=1?b=2", "second-question-mark", "", ""},
	{"/caf%C3%83%C2%A9", "mojibake", "", ""},
	{"/?q=it" + url.QueryEscape("â€™s"), "mojibake", "", ""},
	{"/" + url.PathEscape("Ð´Ð°"), "mojibake", "", ""},
	{url: "/" + url.PathEscape("SÃO") + "/" + url.PathEscape("Spaß“") + "/" + url.PathEscape("CAFÉ»")},
	{"/f/a%!b(MISSING)", "printf", "", ""},
	{"/f/a%25%21F%28MISSING%29", "printf", "", ""},
	{"/u/%!s(int=3)", "printf", "", ""},
	{"/u/%!d(<nil>)/%!(NOVERB)", "printf printf", "", ""},
	{"/?since=2027-01-02T10:00:00+02:00", "plus", "", "/?since=2027-01-02T10:00:00%2B02:00"},
	{"/?since=2027-01-02+10:00:00", "", "plus", ""},
	{"/a b", "", "raw-space", ""},

	{"http://_dmarc.xn--bcher-kva.example/", "", "punycode", ""},
	{"http://r3---a_b.bücher.example./", "needs-idna", "", "http://r3---a_b.xn--bcher-kva.example./"},
	{"https://%C2%AD/", "invalid-host", "", ""},
	{"https://a℀b.example/", "invalid-host", "", ""},
	{"https://" + strings.Repeat("é", 2000), "invalid-host", "", ""},
	{url: "http://api:8080/users/joe@example.com"},
	{url: "mongodb://h1:27017,h2/db"},
	{url: "data:text/plain;charset=iso-8859-7,%be%e1+%be"},
	{"s3://bucket/100%", "bad-escape", "", ""},
}

func diagnose(t testing.TB, text string) inspect.Report {
	t.Helper()
	report, err := inspect.Diagnose(inspect.Entry{URL: text})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func kinds(remarks []inspect.Remark) string {
	var names []string
	for _, remark := range remarks {
		names = append(names, string(remark.Kind))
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
		if _, err := inspect.Diagnose(inspect.Entry{URL: text}); err == nil {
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

// The search for secrets has its own tests. These show that no part of a report gets around it.
func TestNoSecretIsPrinted(t *testing.T) {
	for _, text := range []string{
		"https://u:ZQ@example.com/%2520", "https://u:ZQ ZQ%ZQ@h/", "https://u:ZQ", "https://u:1/ZQ@h/", "/?sig=ZQ+ZQ%2520;a=ZQ",
		"/?token=ZQ%!b(MISSING)", "/?next=/a?b=1&token=ZQ", "/a%3Ftoken=ZQ", `/?d={"password":"ZQ%C3%83%C2%A9"}`, "/eyJhbGciOiZQ.eyJZQ.ZQ/%",
	} {
		for range 3 {
			var summary inspect.Summary
			summary.Add(diagnose(t, text))
			if out := printed(t, diagnose(t, text)) + summary.Text(terminal.Terminal{}); strings.Contains(out, "ZQ") {
				t.Errorf("%q:\n%s", text, out)
			}
			text = "https://example.com/?next=" + url.QueryEscape(text)
		}
	}
}

func FuzzLines(f *testing.F) {
	for _, d := range diagnoses {
		f.Add(d.url)
	}
	for _, test := range logLines {
		f.Add(test.line)
	}
	f.Add("1 \"GET /a HTTP/1.1\"\n{\"url\":\"https://h\"}\r\n")
	f.Fuzz(func(t *testing.T, input string) {
		for lines := inspect.NewReader(strings.NewReader(input), ""); ; {
			entry, err := lines.Next()
			if errors.Is(err, io.EOF) {
				return
			}
			report, err := inspect.Diagnose(entry)
			if err != nil {
				continue
			}
			out := printed(t, report)
			if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
				t.Fatalf("control character in %q", out)
			}
			// Other schemes may have a socket's path for a host.
			if _, err := url.Parse(entry.URL); err != nil && len(report.Faults) == 0 && urltext.SchemeOf(entry.URL).IsWeb() {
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
		if report, err := inspect.Diagnose(inspect.Entry{URL: text}); err == nil && strings.Contains(printed(t, report), marker) {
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

// BenchmarkLongURL shows that the time for each byte does not grow with the length.
func BenchmarkLongURL(b *testing.B) {
	repeated := func(text string) func(int) string { return func(int) string { return text } }
	for _, shape := range []struct {
		name, start string
		unit        func(i int) string
	}{
		{"host", "https://", func(i int) string { return string(rune(0x4E00 + i)) }},
		{"punycode", "https://xn--", repeated("a")},
		{"spaces", "/", repeated("a ")},
		{"secrets", "/?", repeated("token=%&")},
		{"nested", "/?", repeated("a=/b?c=1&")},
		{"printf", "/", repeated("%!b(MISSING)")},
	} {
		for _, size := range []int{6_000, 60_000} {
			text := []byte(shape.start)
			for i := 0; len(text) < size; i++ {
				text = append(text, shape.unit(i)...)
			}
			b.Run(fmt.Sprint(shape.name, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := inspect.Diagnose(inspect.Entry{URL: string(text), InRequestLine: true}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
