package e2e

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
)

const mixedLog = `192.0.2.1 - - [02/Jan/2027:10:00:00 +0000] "GET /docs/a%2520b?token=HIDDEN HTTP/1.1" 404 9 "-" "-"
{"status":404,"uri":"/docs/c%2520d?x=1\u0026sig=HIDDEN"}
level=info msg="cache is 50% full"
level=info method=GET path=/health
level=warn method=GET url="/list?a=1&amp;b=2"
`

func TestInspectLogFiles(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte(mixedLog))
	must(t, err)
	must(t, packer.Close())
	dir := files{
		"access.log":      mixedLog,
		"access.log.1.gz": packed.String(),
		"windows.log":     "\uFEFF" + strings.ReplaceAll(mixedLog, "\n", "\r\n"),
		"broken.gz":       packed.String()[:packed.Len()/2],
	}.write(t)
	inspect := func(status int, args ...string) outcome {
		t.Helper()
		return runExpecting(t, status, command(dir, urlenclint(t), append([]string{"inspect"}, args...)...))
	}

	const summary = `6  double-encoded  /docs/*
   access.log:1: /docs/a%2520b?token=xxxxx
   "%2520" arrives as "%20", not " "

3  html-escaped  /list
   access.log:5: /list?a=1&amp;b=2
   "&amp;" is "&" escaped for HTML, so a Go server drops the parameter after it

12 URLs, 9 with a fault
`
	if got := inspect(1, "-summary", "access.log", "access.log.1.gz", "windows.log").stdout; got != summary {
		t.Errorf("got:\n%s\nwant:\n%s", got, summary)
	}
	const group = `{"kind":"double-encoded","route":"/docs/*","count":2,"example":{"file":"access.log","line":1,"url":"/docs/a%2520b?token=xxxxx",`
	if got := inspect(1, "-summary", "-format=json", "access.log").stdout; !strings.HasPrefix(got, group) {
		t.Errorf("got:\n%s", got)
	}
	for _, format := range []string{"text", "json"} {
		if got := inspect(1, "-format", format, "access.log").stdout; strings.Contains(got, "HIDDEN") || !strings.Contains(got, "x=1&sig=xxxxx") {
			t.Errorf("%s:\n%s", format, got)
		}
	}
	for _, name := range []string{"absent.log", "broken.gz"} {
		if got := inspect(2, name, "access.log"); !strings.Contains(got.stderr, name) || !strings.Contains(got.stdout, "access.log") {
			t.Errorf("%s: %s", name, got)
		}
	}
}
