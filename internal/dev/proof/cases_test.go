package proof

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

const (
	casesFolder testmodule.Module = projectRoot + "/testdata/cases"
	caseTest                      = "case_test.go"
	linkedTest                    = "case_proof.go" // the same text, as [runSides] compiles it
)

var casePattern = flag.String("case", "", "run only the cases whose name matches this `regexp`")

// A testCase is an archive in testdata/cases; the README there has the format.
type testCase struct {
	name      string
	good, bad *side // bad is nil in a clean case
}

// A side is one version of a case's program.
type side struct {
	dir   string
	files map[string]string
	test  string
	// faultyLines are where the findings belong, as in bad/c.go:12.
	faultyLines []string
}

var faultyLines = regexp.MustCompile(`(?m)^at: (.+)$`)

var testFunction = regexp.MustCompile(`(?m)^func (Test\w*)\(\w+ \*testing\.T\)`)

func readCases(t *testing.T) []testCase {
	t.Helper()
	archives, err := filepath.Glob(casesFolder.Path("*/*.txtar"))
	must(t, err)
	var cases []testCase
	for _, file := range archives {
		c := readCase(t, file)
		if slices.ContainsFunc(cases, func(other testCase) bool { return other.name == c.name }) {
			t.Fatalf("two cases are named %s", c.name)
		}
		cases = append(cases, c)
	}
	return cases
}

func readCase(t *testing.T, file string) testCase {
	t.Helper()
	archive, err := txtar.ParseFile(file)
	must(t, err)
	name := strings.TrimSuffix(filepath.Base(file), ".txtar")
	good := &side{dir: name + "/good", files: make(map[string]string)}
	bad := &side{dir: name + "/bad", files: make(map[string]string)}
	for _, f := range archive.Files {
		switch folder, _, _ := strings.Cut(f.Name, "/"); folder {
		case "good":
			good.files[path.Join(name, f.Name)] = string(f.Data)
		case "bad":
			bad.files[path.Join(name, f.Name)] = string(f.Data)
		case caseTest:
			good.test, bad.test = string(f.Data), string(f.Data)
		default:
			t.Fatalf("%s: unexpected file %s", file, f.Name)
		}
	}
	if len(good.files) == 0 || !testFunction.MatchString(good.test) {
		t.Fatalf("%s needs a good/ program and a test in %s", file, caseTest)
	}
	if len(bad.files) == 0 {
		return testCase{name, good, nil}
	}
	lines := faultyLines.FindSubmatch(archive.Comment)
	if lines == nil {
		t.Fatalf("%s needs an at: line that says where its finding belongs", file)
	}
	bad.faultyLines = strings.Fields(string(lines[1]))
	return testCase{name, good, bad}
}

func TestCases(t *testing.T) {
	cases := readCases(t)
	known := readKnown(t, cases)
	if testing.Short() {
		t.Skip("builds and analyses several web frameworks")
	}
	selected, err := regexp.Compile(*casePattern)
	must(t, err)
	cases = slices.DeleteFunc(cases, func(c testCase) bool { return !selected.MatchString(c.name) })
	if len(cases) == 0 {
		t.Fatal("no case to run")
	}
	m := testmodule.Create(t, "cases", map[string]string{"go.mod": casesFolder.Read(t, "go.mod"), "go.sum": casesFolder.Read(t, "go.sum")})
	var goods, bads []*side
	for _, c := range cases {
		m.Write(t, c.good.files)
		goods = append(goods, c.good)
		if c.bad != nil {
			m.Write(t, c.bad.files)
			bads = append(bads, c.bad)
		}
	}

	failures := runSides(t, m, slices.Concat(goods, bads))
	findings := make(map[string][]finding)
	for _, f := range vet(t, m, "./...") {
		dir := path.Join(strings.Split(f.pkg, "/")[1:3]...)
		findings[dir] = append(findings[dir], f)
	}
	got := make(map[string]outcome)
	for _, good := range goods {
		if output, failed := failures[good]; failed {
			t.Errorf("%s fails its test:\n%s", good.dir, indent(output))
		}
		got[good.dir] = silent
		for _, f := range findings[good.dir] {
			t.Logf("false alarm on %s: %s", good.dir, f)
			got[good.dir] = alarm
		}
	}

	repaired := fixSides(t, m, bads)
	for _, bad := range bads {
		if _, failed := failures[bad]; !failed {
			t.Errorf("%s passes its test", bad.dir)
		}
		if lines := linesOf(findings[bad.dir], bad); len(lines) > 0 && !slices.Equal(lines, slices.Sorted(slices.Values(bad.faultyLines))) {
			t.Errorf("%s is reported at %v, but belongs at %v", bad.dir, lines, bad.faultyLines)
		}
		switch name := path.Dir(bad.dir); {
		case len(findings[bad.dir]) == 0:
			got[name] = missed
		case repaired[bad]:
			got[name] = fixed
		default:
			got[name] = unfixed
		}
	}
	known.hold(t, got)
}

// linesOf returns the lines that have a finding, as a case's at: line writes them.
func linesOf(findings []finding, s *side) []string {
	var lines []string
	for _, f := range findings {
		_, position, _ := strings.Cut(filepath.ToSlash(f.Position), path.Dir(s.dir)+"/")
		lines = append(lines, position[:strings.LastIndexByte(position, ':')])
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// fixSides runs go fix on faulty programs, with their tests beside them as in a real project, and tells which it repaired.
func fixSides(t *testing.T, m testmodule.Module, bads []*side) map[*side]bool {
	t.Helper()
	if len(bads) == 0 {
		return nil
	}
	var patterns []string
	for _, bad := range bads {
		// A file of another build configuration forbids the edits that reach a name in it.
		must(t, os.Remove(m.Path(path.Join(bad.dir, linkedTest))))
		m.Write(t, map[string]string{path.Join(bad.dir, caseTest): bad.test})
		patterns = append(patterns, "./"+bad.dir+"/...")
	}
	m.Fix(t, append([]string{"-unsafe-fixes"}, patterns...)...)
	repaired := make(map[*side]bool)
	var edited []*side
	for _, bad := range bads {
		for name, text := range m.Changed(t, bad.files) {
			if isFormatted(bad.files[name]) && !isFormatted(text) {
				t.Errorf("%s is not gofmt-clean after the fix", name)
			}
			repaired[bad] = true
		}
		if repaired[bad] {
			edited = append(edited, bad)
		}
	}
	for bad, output := range runSides(t, m, edited) {
		t.Errorf("wrong fix in %s:\n%s", bad.dir, indent(output))
		delete(repaired, bad)
	}
	return repaired
}

func isFormatted(source string) bool {
	formatted, err := format.Source([]byte(source))
	return err == nil && string(formatted) == source
}

// runSides returns the output of each side whose test fails. Linking a test binary for each would take minutes, so the
// tests are compiled as ordinary files of one command. A build tag hides those files from go vet.
func runSides(t *testing.T, m testmodule.Module, sides []*side) map[*side]string {
	t.Helper()
	const tagged = "//go:build proof\n\n"
	var imports, table strings.Builder
	for i, s := range sides {
		m.Write(t, map[string]string{path.Join(s.dir, linkedTest): tagged + s.test})
		fmt.Fprintf(&imports, "\tc%d %q\n", i, "cases/"+s.dir)
		fmt.Fprintf(&table, "\t%q: {", s.dir)
		for _, match := range testFunction.FindAllStringSubmatch(s.test, -1) {
			fmt.Fprintf(&table, "{%[1]q, c%[2]d.%[1]s},", match[1], i)
		}
		table.WriteString("},\n")
	}
	m.Write(t, map[string]string{"main.go": tagged + fmt.Sprintf(caseRunner, &imports, &table)})
	binary, err := m.Link(t, "-tags=proof")
	must(t, err)
	failures := make(map[*side]string)
	for _, s := range sides {
		command := exec.CommandContext(t.Context(), binary, "-test.timeout=1m", s.dir)
		command.Dir = m.Path(s.dir)
		if output, err := command.CombinedOutput(); err != nil {
			failures[s] = fmt.Sprintf("%s%v", output, err)
		}
	}
	return failures
}

const caseRunner = `package main

import (
	"os"
	"regexp"
	"testing"

%s)

var tests = map[string][]testing.InternalTest{
%s}

func main() { testing.Main(regexp.MatchString, tests[os.Args[len(os.Args)-1]], nil, nil) }
`
