package baseline

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

func TestFileOfRealFindings(t *testing.T) {
	const code = `package api

var home   = HERE("http://h/") // a remark

func (c *Client[T]) Get() {
	HERE(1)
	//HERE:ignore
}
`
	path := filepath.Join(testmodule.New(t, "-- go.mod --\nmodule m\n-- my api/a.go --\n"+code), "my api", "a.go")
	var findings []finding.Finding
	for offset := range code {
		if strings.HasPrefix(code[offset:], "HERE") {
			findings = append(findings, finding.Finding{Check: "c", Message: "may be reworded", Span: finding.Span{File: path, Start: finding.Position{Offset: offset}}})
		}
	}
	entries, err := NewLocator("").Entries(codefile.NewFiles(), findings)
	if err != nil {
		t.Fatal(err)
	}
	const want = `urlenclint baseline 2
# Accepted findings, one a line: file, function, check, code.

module m .
"my api/a.go" - c var home = HERE("http://h/")
"my api/a.go" Client.Get c //HERE:ignore
"my api/a.go" Client.Get c HERE(1)
`
	if got := string(Format(entries)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func entry(file, function, check, code string) Entry {
	return Entry{File: file, Function: function, Check: check, Code: code}
}

func TestMatch(t *testing.T) {
	recorded := []Entry{entry("p/a.go", "F", "c", "x")}
	for name, test := range map[string]struct {
		today []Entry
		known []bool
	}{
		"a copy is new, and the original is known": {[]Entry{entry("p/a.go", "E", "c", "x"), entry("p/a.go", "F", "c", "x")}, []bool{false, true}},
		"renamed function":                         {[]Entry{entry("p/a.go", "G", "c", "x")}, []bool{true}},
		"moved within the package":                 {[]Entry{entry("p/b.go", "F", "c", "x")}, []bool{true}},
		"another package":                          {[]Entry{entry("q/a.go", "F", "c", "x")}, []bool{false}},
		"another check":                            {[]Entry{entry("p/a.go", "F", "d", "x")}, []bool{false}},
		"other code":                               {[]Entry{entry("p/a.go", "F", "c", "y")}, []bool{false}},
	} {
		known, left := Match(recorded, test.today)
		if !slices.Equal(known, test.known) || (len(left) == 0) != slices.Contains(known, true) {
			t.Errorf("%s: known %v, left %v", name, known, left)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "not a baseline",
		`{"findings":[]}`:                     "not a baseline",
		"urlenclint baseline 3\n":             `version "3"`,
		"urlenclint baseline 2\na.go F c x":   "line 2: want a line \"module",
		"urlenclint baseline 2\nmodule m":     "line 2: want a module's path and directory",
		"urlenclint baseline 1\n\na.go F\n":   "line 3: want a Go file",
		"urlenclint baseline 1\n<<<<<<< HEAD": "line 2: unresolved merge conflict",
	} {
		if _, err := Parse(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", content, err, want)
		}
	}
}

func TestLineEndings(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		entries, err := Parse("urlenclint baseline 1" + end + end + "a.go\tF c  x" + end)
		if err != nil || !slices.Equal(entries, []Entry{entry("a.go", "F", "c", "x")}) {
			t.Errorf("%q: %v, %v", end, entries, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("urlenclint baseline 2\r\nmodule m .\r\n# note\r\n\"a b.go\"\tF c  x := \"y\"\rb.go - d\r\n")
	f.Fuzz(func(t *testing.T, content string) {
		if entries, err := Parse(content); err == nil && !IsFormat1(entries) {
			roundTrip(t, entries)
		}
	})
}

func FuzzEntry(f *testing.F) {
	f.Add("dir/a", "\tx := `a\u00a0", "f() /* b */ // c")
	f.Add("#\"\n", "", "")
	f.Fuzz(func(t *testing.T, name, before, after string) {
		functionsOf(before + after)
		roundTrip(t, []Entry{{Module: Module{name + "m", name + "d"}, File: name + ".go", Function: "F", Check: "c", Code: codeOf(before, after)}})
	})
}

func roundTrip(t *testing.T, entries []Entry) {
	t.Helper()
	again, err := Parse(string(Format(entries)))
	if slices.SortFunc(entries, compare); err != nil || !slices.Equal(again, entries) {
		t.Fatalf("%q came back as %q, %v", entries, again, err)
	}
}
