package inspect_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/inspect"
)

func entries(t testing.TB, log string) []inspect.Entry {
	t.Helper()
	var all []inspect.Entry
	for reader := inspect.NewReader(strings.NewReader(log), ""); ; {
		entry, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return all
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, entry)
	}
}

var logLines = []struct{ line, want string }{
	// Lists.
	{"  https://h/?q=a b  ", "https://h/?q=a b"},
	{"https://h/a\thttps://referrer/", "https://h/a"},
	{"https://h/a?b=1 404 Not Found", "https://h/a?b=1"},
	{"404 https://h/a%20b from /other", "https://h/a%20b"},
	{"404,https://h/a", "https://h/a"},
	{"page?next=https://h/", "page?next=https://h/"},
	{"search?q=a b", "search?q=a b"},
	{"example.com/a", "example.com/a"},
	{"user:pa=/ss@h", "user:pa=/ss@h"},
	{"mailto:a@h?subject=a b", "mailto:a@h?subject=a b"},
	{"\uFEFF/a", "/a"},

	// Access logs.
	{`::1 - - [02/Jan/2027:13:00:00 +0000] "GET /a?q=b c HTTP/1.1" 404 9 "http://r/"`, "/a?q=b c"},
	{`::1 - - [] "GET /a?d={\x22b\x22:\"\xC3\xA9\"} HTTP/1.1" 404 9`, `/a?d={"b":"é"}`},
	{`::1 - - [] "GET /a?d={"b":1} HTTP/1.1" 404 9`, `/a?d={"b":1}`},
	{"::1 - - [] \"GET /caf\xe9 HTTP/1.1\" 404 9", "/caf\xe9"},
	{`[error] open() "/srv/a b" failed, request: "GET /a%20b HTTP/1.1", host: "h"`, "/a%20b"},
	{`[GIN] 2027/01/02 - 10:00:00 | 404 | 1ms | ::1 | GET      "/a?b=1\u0026c=2"`, "/a?b=1&c=2"},
	{"Crawled (404) <GET https://h/a> (referer: None)", "https://h/a"},
	{`10:00:00 /src/main.go:12: POST /a {"next":"/b"}`, "/a"},

	// JSON.
	{`{"status":404,"url":"https://h/"}`, "https://h/"},
	{`{"caller":"/src/a.go:1","uri":"\/a?x=1\u0026y=2"}`, "/a?x=1&y=2"},
	{`{"referer":"https://r/","path":"/a b","request":{"headers":{"A":["b"]},"uri":"/a%20b"}}`, "/a%20b"},
	{`{"uri":"/a b","request_uri":"/a%20b"}`, "/a%20b"},
	{`{"path":"/a","query":"b=%2520"}`, "/a?b=%2520"},
	{`{"path":"/a","query":"SELECT 1"}`, "/a"},
	{`{"log":"::1 \"GET /a b HTTP/1.1\" 400\n","stream":"stdout"}`, "/a b"},
	{`{"log":"{\"url\":\"/a?b\\u0026c\"}\n"}`, "/a?b&c"},
	{`{"error":"Get \"https://h/a\": EOF"}`, "https://h/a"},
	{"2027-01-02T10:00:00Z\tINFO\t/src/a.go:1\trequest\t{\"url\": \"/a\"}", "/a"},
	{`{"url":"/a","msg":"cut sh`, "/a"},
	{`[{"url":"/a"},{"msg":"none"},{"url":"/b"}]`, "/a|/b"},
	{`  "url": "/a?b\u0026c",`, "/a?b&c"},

	// logfmt.
	{"level=warn path=/a%20b status=404", "/a%20b"},
	{"path=/a", "/a"},
	{`source=/src/a.go:1 referer=https://r/ url="/a?q=\"b c\"" status=404`, `/a?q="b c"`},
	{`level=info path=/a query="b=1&c=2"`, "/a?b=1&c=2"},
	{`level=info caller=/src/a.go:1 msg="fetch https://h/a failed"`, "https://h/a"},

	// No URL.
	{"2027/01/02 10:00:00 server started on port 8080", ""},
	{"cpu at 100% on 3 / 4 cores", ""},
	{"data: 50% loaded", ""},
	{`{"level":"info","msg":"50% done","source":{"file":"/src/a.go"}}`, ""},
	{"level=info source=/src/a.go:1 msg=started", ""},
	{"},", ""},
	{"// exported on Monday", ""},
}

func TestLogLines(t *testing.T) {
	for _, test := range logLines {
		var got []string
		for _, entry := range entries(t, "\r\n"+test.line) {
			got = append(got, entry.URL)
			if entry.Line != 2 {
				t.Errorf("%q is on line %d", test.line, entry.Line)
			}
		}
		if strings.Join(got, "|") != test.want {
			t.Errorf("%s: got %q, want %q", test.line, got, test.want)
		}
	}
}

func TestSpaceInPathIsAFaultOnlyInARequestLine(t *testing.T) {
	for line, want := range map[string]string{
		`::1 "GET /a b HTTP/1.1" 400`: "/a%20b",
		`GET /a b HTTP/1.0`:           "/a%20b",
		`/a b HTTP/1.1`:               "/a%20b",
		`level=info path="/a b"`:      "",
	} {
		report, err := inspect.Diagnose(entries(t, line)[0])
		if err != nil || report.Repaired != want || len(report.Faults)+len(report.Notes) != 1 {
			t.Errorf("%s: %+v, %v", line, report, err)
		}
	}
}

func BenchmarkLogLines(b *testing.B) {
	var log strings.Builder
	for _, test := range logLines {
		log.WriteString(test.line + "\n")
	}
	text := strings.Repeat(log.String(), 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		entries(b, text)
	}
}
