package main

import (
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// tiny is a corpus with its checkouts: one project, and the parent of two fixes.
const tiny = `
-- corpus/one/projects.tsv --
repo	commit	module	packages	note
our/shop	aaaaaaaaaaaa	client	./...
our/huge	bbbbbbbbbbbb	.		Left out.
-- corpus/one/labels.tsv --
repo	commit	file	line	column	check	label	reason
our/shop	aaaaaaaaaaaa0123	client/shop.go	9	45	wrongescape	true	Titles hold spaces.
our/shop	aaaaaaaaaaaa	client/shop.go	13	45	wrongescape	false	The server reads + as a space.
-- corpus/one/fixes.tsv --
repo	fix	parent	file	line	also	check	reach	summary
our/shop	111111111111	cccccccccccc	api/api.go	8		wrongescape	expr	The wrong encoder
our/shop	222222222222	cccccccccccc	api/api.go	12		urlconcat	func	No encoder
our/shop	333333333333	dddddddddddd	api/api.go	1		urlconcat	func	Not checked out
our/shop	444444444444	cccccccccccc	api/api.go	1		other	none	Not scored
-- corpus/one/catches.tsv --
repo	fix	file	line	column	check	same	reason
our/shop	111111111111	api/api.go	9	45	wrongescape	yes
-- checkouts/our+shop@aaaaaaaaaaaa/client/go.mod --
module example.com/shop

go 1.22
-- checkouts/our+shop@aaaaaaaaaaaa/client/shop.go --
package shop

import (
	"net/http"
	"net/url"
)

func Book(title string) {
	http.Get("https://shop.example/catalog/" + url.QueryEscape(title))
}

func Film(title string) {
	http.Get("https://shop.example/archive/" + url.QueryEscape(title))
}

func Song(title string) {
	http.Get("https://shop.example/records/" + url.QueryEscape(title))
}

func Proxy(r *http.Request) {
	http.Get("https://shop.example/z?z=" + r.FormValue("z"))
}

func Other(x, y string) {
	http.Get("https://shop.example/x/" + x)
	http.Get("https://shop.example/y/" + y)
}
-- checkouts/our+shop@cccccccccccc/go.mod --
module example.com/shop

go 1.22
-- checkouts/our+shop@cccccccccccc/api/api.go --
package api

import (
	"net/http"
	"net/url"
)

func Book(title string) {
	http.Get("https://shop.example/catalog/" + url.QueryEscape(title))
}

func Other(x string) {
	http.Get("https://shop.example/x/" + x)
}
`

// A bench is a folder that holds a corpus and its checkouts.
type bench struct {
	*testing.T
	dir string
}

func newBench(t *testing.T, archive string) bench {
	b := bench{t, testmodule.New(t, archive)}
	t.Setenv("URLENCLINT_CACHE", b.path("cache"))
	return b
}

func (b bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b bench) try(flags ...string) (string, error) {
	var out strings.Builder
	err := execute(b.Context(), slices.Concat([]string{"-corpus", b.path("corpus")}, flags, []string{b.path("checkouts")}), &out, io.Discard)
	return out.String(), err
}

func (b bench) print(flags ...string) string {
	b.Helper()
	out, err := b.try(flags...)
	if err != nil {
		b.Fatal(err)
	}
	return out
}

func (b bench) expect(out string, parts ...string) {
	b.Helper()
	for _, part := range parts {
		if !strings.Contains(out, part) {
			b.Errorf("the output lacks %q:\n%s", part, out)
		}
	}
}

// blankRows returns the rows of a worksheet.
func blankRows(out string) []string {
	return where(strings.Split(out, "\n"), func(line string) bool { return strings.HasSuffix(line, "\t\t") })
}

func TestLabellingRound(t *testing.T) {
	b := newBench(t, tiny)
	saved := b.path("run.json")
	b.expect(b.print("-save", saved),
		"| all | 1 of 2 | 50% (9–91) | 50% (9–91) | 50% (9–91) | 2 |",
		"| all | 1 of 2 | 50% (9–91) | 1 of 2 | 50% (9–91) | 1 | 1 |",
		"our+shop@dddddddddddd, the parent of 333333333333, did not load: no checkout",
		"api.go:12: urlconcat, reach func: No encoder",
	)

	labels, catches := blankRows(b.print("-load", saved, "-show", "unlabelled")), blankRows(b.print("-load", saved, "-show", "unjudged"))
	if len(labels) != 2 || len(catches) != 1 {
		t.Fatalf("rows to label: %q; to judge: %q", labels, catches)
	}
	fill := func(row, answer string) string { return strings.TrimSuffix(row, "\t") + answer + "\n" }
	testmodule.Write(t, b.path("corpus/two/labels.tsv"), strings.Join(labelColumns, "\t")+"\n"+fill(labels[0], "latent")+fill(labels[1], "true"))
	testmodule.Write(t, b.path("corpus/two/catches.tsv"), strings.Join(catchColumns, "\t")+"\n"+fill(catches[0], "yes"))

	out := b.print("-load", saved)
	b.expect(out,
		"| all | 3 of 4 | 75% (30–95) | 75% (30–95) | 50% (15–85) |  |",
		"| `wrongescape` | 2 of 3 |",
		"| all | 1 of 2 | 50% (9–91) | 2 of 2 | 100% (34–100) |  | 1 |",
	)
	if rows := blankRows(out); len(rows) > 0 {
		t.Errorf("still to fill: %q", rows)
	}
}

func TestChanges(t *testing.T) {
	b := newBench(t, tiny)
	saved := b.path("run.json")
	b.print("-save", saved)
	// With the right encoder in the first function, one wanted finding and one catch are gone.
	mended := newBench(t, strings.ReplaceAll(tiny, `catalog/" + url.QueryEscape`, `catalog/" + url.PathEscape`))
	out := mended.print("-show", "", "-since", saved)
	b.expect(out, "| before | 1 of 2 |", "| now | 0 of 1 |", "Wanted findings lost (1)", "shop.go:9:45", "Fixes lost (1)")
	if strings.Contains(out, "gained") {
		t.Errorf("nothing was gained:\n%s", out)
	}
}

func TestRulesOff(t *testing.T) {
	b := newBench(t, tiny)
	saved := b.path("run.json")
	b.print("-rules", "-save", saved)
	r, err := loadRun(saved)
	if err != nil {
		t.Fatal(err)
	}
	findings := r.Projects["our+shop@aaaaaaaaaaaa"].Findings
	fromRequest := where(findings, func(f finding) bool { return f.Line == 21 && f.Default })
	if len(fromRequest) != 1 || fromRequest[0].Rule == "" {
		t.Fatalf("findings: %+v", findings)
	}
	if !slices.ContainsFunc(findings, func(f finding) bool { return f.Default && len(f.DependsOn) > 0 }) {
		t.Errorf("no finding depends on a rule: %+v", findings)
	}
	b.expect(b.print("-load", saved), "| `"+fromRequest[0].Rule+"` |", "With one rule switched off")
}

func TestToolAgreesWithSourceTree(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command")
	}
	b := newBench(t, tiny)
	tool := b.path("urlenclint.exe")
	if out, err := exec.Command("go", "build", "-o", tool, "../../../cmd/urlenclint").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const show = "-show=projects,problems,missed,unlabelled,unjudged,sample"
	if got, want := b.print(show, "-tool", tool), b.print(show); got != want {
		t.Errorf("the command gives\n%s\nbut the source tree gives\n%s", got, want)
	}
}

func TestBadInput(t *testing.T) {
	for _, test := range []struct {
		name, old, replacement string
		flags                  []string
		want                   string
	}{
		{name: "header", old: "label\treason", replacement: "verdict\treason", want: "labels.tsv:1: the header must be"},
		{name: "label", old: "\tfalse\t", replacement: "\tunsure\t", want: `labels.tsv:3: label is "unsure"`},
		{name: "labelled twice", old: "shop.go\t13", replacement: "shop.go\t9", want: "has a label already"},
		{name: "short commit", old: "111111111111\tccc", replacement: "1111\tccc", want: "fixes.tsv:2: fix is"},
		{name: "unknown project", old: "aaaaaaaaaaaa0123", replacement: "eeeeeeeeeeee", want: "lacks this project"},
		{name: "line", old: "api.go\t9", replacement: "api.go\tnine", want: `"nine" is not a line`},
		{name: "no batch", flags: []string{"-batch", "two"}, want: "no project or fix"},
		{name: "no project", flags: []string{"-project", "huge"}, want: "no project or fix"},
		{name: "section", flags: []string{"-show", "all"}, want: `cannot show "all"`},
		{name: "not a run", flags: []string{"-load", "main.go"}, want: "not a saved run"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := newBench(t, strings.Replace(tiny, test.old, test.replacement, 1)).try(test.flags...)
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

func TestTablesFromWindows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.tsv")
	testmodule.Write(t, path, "\uFEFFa\tb\r\n\r\n1\t2\r\n")
	var got []string
	err := readTable(path, []string{"a", "b"}, func(r *row) { got = append(got, r.text("a"), r.text("b")) })
	if err != nil || !slices.Equal(got, []string{"1", "2"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCommittedCorpusIsWellFormed(t *testing.T) {
	all := regexp.MustCompile("")
	if _, err := readCorpus("../../../testdata/corpus", all, all); err != nil {
		t.Error(err)
	}
}

// The examples are from Newcombe (1998), Statistics in Medicine 17.
func TestWilsonInterval(t *testing.T) {
	for _, test := range []struct {
		share
		low, high float64
	}{
		{share{81, 263}, 0.2553, 0.3662},
		{share{15, 148}, 0.0624, 0.1605},
		{share{0, 20}, 0, 0.1611},
	} {
		if low, high := test.interval(); math.Abs(low-test.low) > 1e-4 || math.Abs(high-test.high) > 1e-4 {
			t.Errorf("%s: got %.4f to %.4f, want %.4f to %.4f", test.count(), low, high, test.low, test.high)
		}
	}
}
