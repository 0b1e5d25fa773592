package e2e

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// files maps slash-separated paths to contents.
type files map[string]string

// shop returns the module that every driver is tried on.
func shop(t testing.TB) files {
	t.Helper()
	return archived(t, "shop")
}

// archived returns the module in testdata/NAME.txtar.
func archived(t testing.TB, name string) files {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	must(t, err)
	module := files{}
	for _, file := range archive.Files {
		module[file.Name] = string(file.Data)
	}
	return module
}

// write lays the files out in a new folder, and returns it.
func (f files) write(t testing.TB) string {
	t.Helper()
	dir := testmodule.New(t, "")
	for name, content := range f {
		testmodule.Write(t, filepath.Join(dir, name), content)
	}
	return dir
}

func readFiles(t testing.TB, dir string, skip func(fs.DirEntry) bool) files {
	t.Helper()
	found := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case skip(entry) && entry.IsDir():
			return fs.SkipDir
		case skip(entry) || entry.IsDir():
			return nil
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(content)
		return err
	}))
	return found
}

func goFiles(t testing.TB, dir string) files {
	t.Helper()
	return readFiles(t, dir, func(entry fs.DirEntry) bool {
		return !entry.IsDir() && filepath.Ext(entry.Name()) != ".go"
	})
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func replaceOnce(t testing.TB, text, from, to string) string {
	t.Helper()
	if n := strings.Count(text, from); n != 1 {
		t.Fatalf("%q stands %d times in:\n%s", from, n, text)
	}
	return strings.Replace(text, from, to, 1)
}

// A finding is what every driver can tell of a report. Columns count bytes from 1.
type finding struct {
	file           string
	line, column   int
	check, message string
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s (%s)", f.file, f.line, f.column, f.message, f.check)
}

func (f finding) place() string { return fmt.Sprintf("%s:%d %s", f.file, f.line, f.check) }

func relative(t testing.TB, dir, path string) string {
	t.Helper()
	name, err := filepath.Rel(dir, path)
	must(t, err)
	return filepath.ToSlash(name)
}

var wantComment = regexp.MustCompile(`// want(?:\((\S+)\))? ([a-z ]+)`)

// wanted returns a finding, with no column or message, for each check that a "// want CHECK..."
// comment names. A "// want(SETTING) CHECK..." comment counts if SETTING is among settings.
func (f files) wanted(settings ...string) []finding {
	var want []finding
	for name, content := range f {
		for i, line := range strings.Split(content, "\n") {
			match := wantComment.FindStringSubmatch(line)
			if match == nil || match[1] != "" && !slices.Contains(settings, match[1]) {
				continue
			}
			for check := range strings.FieldsSeq(match[2]) {
				want = append(want, finding{file: name, line: i + 1, check: check})
			}
		}
	}
	return want
}

func withoutCheck(findings []finding, check string) []finding {
	return slices.DeleteFunc(findings, func(f finding) bool { return f.check == check })
}

// assertSame compares two sets of findings by what describe says of each.
func assertSame(t testing.TB, got, want []finding, describe func(finding) string) {
	t.Helper()
	list := func(findings []finding) string {
		lines := make([]string, len(findings))
		for i, f := range findings {
			lines[i] = describe(f)
		}
		slices.Sort(lines)
		return cmp.Or(strings.Join(lines, "\n"), "no findings")
	}
	if list(got) != list(want) {
		t.Errorf("got:\n%s\n\nwant:\n%s", list(got), list(want))
	}
}
