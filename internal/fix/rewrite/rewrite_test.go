package rewrite_test

import (
	"flag"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/assign"
	"golang.org/x/tools/go/analysis/passes/unreachable"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testpass"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestFixes fixes the packages of each archive in testdata. The golden file beside
// it lists the findings that have no fix, and then the changes that all the others make.
func TestFixes(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no archives:", err)
	}
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			t.Parallel()
			files := testpass.Archive(read(t, archive))
			options := &analyzer.Options{IncludeGenerated: true, UnsafeFixes: true, Strict: filepath.Base(archive) == "strict.txtar"}
			fixed, unfixed := fixAll(t, files, options, true)
			got := unfixed
			for _, name := range slices.Sorted(maps.Keys(files)) {
				got += udiff.Unified(name, name, files[name], fixed[name])
			}
			golden := strings.TrimSuffix(archive, ".txtar") + ".golden"
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if want := read(t, golden); got != want {
				t.Errorf("differs from %s:\n%s", golden, udiff.Unified("want", "got", want, got))
			}
			if again, _ := fixAll(t, fixed, options, false); !maps.Equal(again, fixed) {
				t.Error("a second run changes the code again")
			}
			if windows, _ := fixAll(t, asOnWindows(files), options, false); !maps.Equal(windows, asOnWindows(fixed)) {
				t.Error("the result differs with CRLF and a byte order mark")
			}
		})
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func asOnWindows(files testpass.Files) testpass.Files {
	converted := testpass.Files{}
	for name, text := range files {
		converted[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	return converted
}

// fixAll returns the files after every fix, and a line for each finding that has none.
// It checks that result and, if singly is set, the result of each fix alone.
func fixAll(t *testing.T, files testpass.Files, options *analyzer.Options, singly bool) (fixed testpass.Files, unfixed string) {
	t.Helper()
	program := testpass.Load(files)
	if program.Err != nil {
		t.Fatal(program.Err)
	}
	diagnostics, err := program.Analyze(analyzer.New(options))
	if err != nil {
		t.Fatal(err)
	}
	apply := func(what string, edits []analysis.TextEdit) testpass.Files {
		fixed, err := program.Apply(edits)
		if err != nil {
			t.Fatalf("%s: %v", what, err)
		}
		checkSound(t, what, files, fixed)
		return fixed
	}
	var all []analysis.TextEdit
	for _, d := range diagnostics {
		at := program.Fset.Position(d.Pos)
		if len(d.SuggestedFixes) == 0 {
			unfixed += fmt.Sprintf("no fix in %s for %s: %s\n", at.Filename, d.Category, strings.TrimSpace(strings.Split(files[at.Filename], "\n")[at.Line-1]))
			continue
		}
		all = append(all, d.SuggestedFixes[0].TextEdits...)
		if singly {
			apply("the fix at "+at.String(), d.SuggestedFixes[0].TextEdits)
		}
	}
	return apply("all fixes", all), unfixed
}

// checkSound checks that fixed code compiles, has no needless assignment or dead code, and is as tidy as it was.
func checkSound(t *testing.T, what string, files, fixed testpass.Files) {
	t.Helper()
	program := testpass.Load(fixed)
	if program.Err != nil {
		t.Errorf("%s: %v", what, program.Err)
		return
	}
	diagnostics, err := program.Analyze([]*analysis.Analyzer{assign.Analyzer, unreachable.Analyzer})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range diagnostics {
		t.Errorf("%s: %s: %s", what, program.Fset.Position(d.Pos), d.Message)
	}
	for name, text := range fixed {
		if text != files[name] && untidiness(text) != "" && untidiness(files[name]) == "" {
			t.Errorf("%s: gofmt would change %s:\n%s", what, name, untidiness(text))
		}
	}
}

func untidiness(text string) string {
	formatted, _ := format.Source([]byte(text)) // it compiles
	return udiff.Unified("", "", text, string(formatted))
}
