package fix_test

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testpass"
	"github.com/urlenclint/urlenclint/internal/fix"
)

// A line of an archive says what its findings get: "safe" or "unsafe", with code that the fix writes, or "refused".
// Any other line may have a finding, but no fix.
var mark = regexp.MustCompile(`// (safe|unsafe|refused)(?:: (.*))?$`)

const secret = "S3CRET"

func TestGate(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no archives:", err)
	}
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(archive)
			if err != nil {
				t.Fatal(err)
			}
			files := testpass.Archive(string(text))
			program := load(t, files)
			all := analyze(t, program, analyzer.Options{Strict: true, UnsafeFixes: true})
			checkMarks(t, program, files, all)
			checkSubsets(t, program, all)

			safe := analyze(t, program, analyzer.Options{Strict: true})
			for i, d := range all {
				if levelOf(d) == "unsafe" {
					d.SuggestedFixes = nil
				}
				if !reflect.DeepEqual(d, safe[i]) {
					t.Errorf("%s: without unsafe fixes it has %v, and with them %v", program.Fset.Position(d.Pos), safe[i].SuggestedFixes, d.SuggestedFixes)
				}
			}
		})
	}
}

// load takes the files for Windows to be of another build.
func load(t *testing.T, files testpass.Files) *testpass.Program {
	t.Helper()
	isOther := func(name, _ string) bool { return strings.HasSuffix(name, "_windows.go") }
	built := maps.Clone(files)
	maps.DeleteFunc(built, isOther)
	program := testpass.Load(built)
	if program.Err != nil {
		t.Fatal(program.Err)
	}
	for _, pass := range program.Passes {
		pass.ReadFile = func(name string) ([]byte, error) { return []byte(files[name]), nil }
		for name := range files {
			if isOther(name, "") && path.Dir(name) == pass.Pkg.Path() {
				pass.IgnoredFiles = append(pass.IgnoredFiles, name)
			}
		}
	}
	return program
}

func analyze(t *testing.T, program *testpass.Program, opts analyzer.Options) []analysis.Diagnostic {
	t.Helper()
	diagnostics, err := program.Analyze(analyzer.New(&opts))
	if err != nil {
		t.Fatal(err)
	}
	return diagnostics
}

func levelOf(d analysis.Diagnostic) string {
	if len(d.SuggestedFixes) == 0 {
		return "refused"
	}
	if _, assumption := fix.SplitTitle(d.SuggestedFixes[0].Message); assumption != "" {
		return "unsafe"
	}
	return "safe"
}

// textOf returns the title of a finding's fix, and all that it writes.
func textOf(d analysis.Diagnostic) (text string) {
	for _, f := range d.SuggestedFixes {
		text += f.Message
		for _, e := range f.TextEdits {
			text += " | " + string(e.NewText)
		}
	}
	return text
}

func apply(t *testing.T, program *testpass.Program, diagnostics ...analysis.Diagnostic) testpass.Files {
	t.Helper()
	var edits []analysis.TextEdit
	for _, d := range diagnostics {
		for _, f := range d.SuggestedFixes {
			edits = append(edits, f.TextEdits...)
		}
	}
	fixed, err := program.Apply(edits)
	if err != nil {
		t.Fatal(err)
	}
	return fixed
}

func checkMarks(t *testing.T, program *testpass.Program, files testpass.Files, diagnostics []analysis.Diagnostic) {
	t.Helper()
	found := map[string][]analysis.Diagnostic{}
	for _, d := range diagnostics {
		at := program.Fset.Position(d.Pos)
		line := fmt.Sprintf("%s:%d", at.Filename, at.Line)
		found[line] = append(found[line], d)
		if strings.Contains(textOf(d), secret) {
			t.Errorf("%s: the fix quotes a secret", line)
		}
	}
	for name, text := range files {
		for i, code := range strings.Split(text, "\n") {
			line, level, written := fmt.Sprintf("%s:%d", name, i+1), "refused", ""
			if match := mark.FindStringSubmatch(code); match != nil {
				if level, written = match[1], match[2]; found[line] == nil {
					t.Errorf("%s has no finding: %s", line, code)
				}
			}
			for _, d := range found[line] {
				if levelOf(d) != level {
					t.Errorf("%s: the fix is %s, want %s: %s\n%s", line, levelOf(d), level, code, textOf(d))
				} else if fixed := apply(t, program, d)[name]; written != "" && strings.Count(fixed, written) <= strings.Count(text, written) {
					t.Errorf("%s: the fix does not write %s: %s", line, written, textOf(d))
				}
			}
		}
	}
}

// checkSubsets checks that the fixes of each level compile, and all of them. The rewriter's tests apply fixes singly.
func checkSubsets(t *testing.T, program *testpass.Program, diagnostics []analysis.Diagnostic) {
	t.Helper()
	for _, without := range []string{"safe", "unsafe", "refused"} {
		subset := slices.DeleteFunc(slices.Clone(diagnostics), func(d analysis.Diagnostic) bool { return levelOf(d) == without })
		if err := testpass.Load(apply(t, program, subset...)).Err; err != nil {
			t.Errorf("without the %s fixes: %v", without, err)
		}
	}
}

// A host that cannot read files, as Bazel's cannot, may hide other builds. Only edits within one function are left.
func TestHostThatHidesFiles(t *testing.T) {
	const source = `package p

import "net/http"

func Here(r *http.Request) { http.Get("https://h.example/?q=" + r.FormValue("q")) }

func get(query string) { http.Get("https://h.example/?q=" + query) }

func Through(r *http.Request) { get(r.FormValue("q")) }
`
	folder := filepath.ToSlash(t.TempDir())
	if err := os.WriteFile(folder+"/p.go", []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	program := testpass.Load(testpass.Files{folder + "/p.go": source})
	levels := func() (levels []string) {
		for _, d := range analyze(t, program, analyzer.Options{UnsafeFixes: true}) {
			levels = append(levels, levelOf(d))
		}
		return levels
	}
	if got := levels(); !slices.Equal(got, []string{"safe", "safe"}) {
		t.Errorf("with every file in view, the fixes are %v", got)
	}

	if err := os.WriteFile(folder+"/p_plan9.go", []byte("package p\n\nvar _ = get\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := levels(); !slices.Equal(got, []string{"safe", "refused"}) {
		t.Errorf("beside a file that the host does not list, the fixes are %v", got)
	}

	if err := os.Remove(folder + "/p_plan9.go"); err != nil {
		t.Fatal(err)
	}
	program.Passes[0].ReadFile = nil
	if got := levels(); !slices.Equal(got, []string{"safe", "refused"}) {
		t.Errorf("without ReadFile, the fixes are %v", got)
	}
}
