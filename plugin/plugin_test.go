package plugin

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testpass"
)

type settings = map[string]any

func build(t *testing.T, raw any) []*analysis.Analyzer {
	t.Helper()
	constructor, err := register.GetPlugin("urlenclint")
	if err != nil {
		t.Fatal(err)
	}
	instance, err := constructor(raw)
	if err != nil {
		t.Fatal(err)
	}
	checks, err := instance.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	return checks
}

func TestWrongSettings(t *testing.T) {
	const known = "disable, include-generated, include-tests, strict, unsafe-fixes"
	for _, test := range []struct {
		raw  any
		want []string
	}{
		{settings{"stritc": true}, []string{`unknown setting "stritc"`, known}},
		{[]string{"strict"}, []string{"must be a mapping", known}},
		{settings{"strict": "yes"}, []string{`"strict" must be true or false, not "yes"`}},
		{settings{"disable": "urlconcat"}, []string{`"disable" must be a list of checks, not "urlconcat"`}},
		{settings{"disable": []string{"urlconcat", "concat"}}, []string{`unknown check "concat"`, "wrongescape", "urlconcat"}},
	} {
		_, err := New(test.raw)
		for _, want := range test.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("New(%v) = %v, want an error with %q", test.raw, err, want)
			}
		}
	}
}

func TestInstancesShareNothing(t *testing.T) {
	strict := build(t, settings{"strict": true})
	fewer := build(t, settings{"disable": []string{"urlconcat"}})
	plain := build(t, nil)

	isURLConcat := func(check *analysis.Analyzer) bool { return check.Name == "urlconcat" }
	if all := len(analyzer.All()); len(plain) != all || len(fewer) != all-1 || slices.ContainsFunc(fewer, isURLConcat) {
		t.Fatalf("got %v by default, and %v without urlconcat", plain, fewer)
	}
	analysistest.Run(t, analysistest.TestData(), strict[slices.IndexFunc(strict, isURLConcat)], "./strict")
	analysistest.Run(t, analysistest.TestData(), plain[slices.IndexFunc(plain, isURLConcat)], "./plain")
}

func TestUnsafeFixesNeedTheirSetting(t *testing.T) {
	program := testpass.Load(testpass.Files{"p/p.go": `package p

import "net/http"

func Find(query string) { http.Get("https://example.com/?q=" + query) }
`})
	for _, unsafe := range []bool{false, true} {
		found, err := program.Analyze(build(t, settings{"unsafe-fixes": unsafe}))
		if err != nil || len(found) != 1 || (found[0].SuggestedFixes != nil) != unsafe {
			t.Errorf("with unsafe-fixes: %v, got %+v, %v", unsafe, found, err)
		}
	}
}

func TestAdaptWithholdsFixesThatReachTooFar(t *testing.T) {
	// A fix for the finding at "first" also edits "second".
	for body, wantFixes := range map[string]int{
		"second()": 1,
		"second() //nolint:errcheck // not urlenclint":  1,
		"third() //nolint:urlenclint\nsecond()":         1,
		"second() //nolint":                             0,
		"second() // nolint:all":                        0,
		"second() //nolint:errcheck, URLEncLint // why": 0,
		"if second() { //nolint:urlenclint\nthird()\n}": 0,
		"//nolint:urlenclint\nif ok {\nsecond()\n}":     0,
		"inAnotherFile()":                               0,
	} {
		source := "package p\nfunc f() {\nfirst()\n\n" + body + "\n}\n"
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "a.go", source, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		first := file.FileStart + token.Pos(strings.Index(source, "first"))
		second := fset.AddFile("b.go", -1, 1).Pos(0)
		if offset := strings.Index(source, "second"); offset >= 0 {
			second = file.FileStart + token.Pos(offset)
		}
		check := adapt(&analysis.Analyzer{Run: func(pass *analysis.Pass) (any, error) {
			pass.Report(analysis.Diagnostic{
				Pos:            first,
				Related:        []analysis.RelatedInformation{{Pos: second}},
				SuggestedFixes: []analysis.SuggestedFix{{TextEdits: []analysis.TextEdit{{Pos: first, End: first}, {Pos: second, End: second}}}},
			})
			return nil, nil
		}})
		var got []analysis.Diagnostic
		_, err = check.Run(&analysis.Pass{Fset: fset, Files: []*ast.File{file}, Report: func(d analysis.Diagnostic) { got = append(got, d) }})
		if err != nil || len(got) != 1 || got[0].Related != nil || len(got[0].SuggestedFixes) != wantFixes {
			t.Errorf("%q: got %+v, %v; want one diagnostic with no steps and %d fixes", body, got, err, wantFixes)
		}
	}
}
