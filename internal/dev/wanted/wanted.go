// Package wanted holds the command's findings to the marks in the checked files, Go or not.
// A line that must have findings ends in a comment with "want" and the names of their checks.
package wanted

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// Findings runs the default checks on the packages under config.Dir. They must compile.
func Findings(t testing.TB, config driver.Config) []finding.Finding {
	t.Helper()
	config.Analyzers, config.Patterns = analyzer.All(), []string{"./..."}
	result, err := driver.Run(t.Context(), config)
	if err != nil || len(result.Errors) > 0 {
		t.Fatal(err, result.Errors)
	}
	return result.Findings
}

var mark = regexp.MustCompile(`(?://|<!--|/\*) want((?: [a-z]+)+)`)

// Check compares the findings in the packages under config.Dir with the marks in the files there.
func Check(t testing.TB, config driver.Config) {
	t.Helper()
	folder, err := filepath.Abs(config.Dir)
	if err != nil {
		t.Fatal(err)
	}
	marks, err := marksUnder(folder)
	if err != nil || len(marks) == 0 {
		t.Fatalf("no marks under %s: %v", folder, err)
	}
	for _, f := range Findings(t, config) {
		place := describe(f.File, f.Start.Line, f.Check)
		if i := slices.Index(marks, place); i >= 0 {
			marks = slices.Delete(marks, i, i+1)
		} else {
			t.Errorf("%s is not wanted: %s", place, f.Message)
		}
	}
	for _, place := range marks {
		t.Errorf("%s is missing", place)
	}
}

func describe(file string, line int, check string) string {
	return fmt.Sprintf("%s:%d: %s", file, line, check)
}

func marksUnder(folder string) (marks []string, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		for i, line := range strings.Split(string(content), "\n") {
			if match := mark.FindStringSubmatch(line); match != nil {
				for check := range strings.FieldsSeq(match[1]) {
					marks = append(marks, describe(path, i+1, check))
				}
			}
		}
		return err
	})
	return marks, err
}
