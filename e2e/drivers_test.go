package e2e

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A driver runs the checks on every package of the module in a folder.
type driver struct {
	name string
	lint func(t *testing.T, dir string) []finding
	// These apply fixes until none is left, and return the module's Go files. An editor has no fixSafe.
	fixSafe, fixAll func(t *testing.T, dir string) files
}

var drivers = []driver{
	{
		name:    "go vet",
		lint:    vetFindings,
		fixSafe: func(t *testing.T, dir string) files { return goFix(t, dir, "./...") },
		fixAll:  func(t *testing.T, dir string) files { return goFix(t, dir, "-unsafe-fixes", "./...") },
	},
	{
		name:    "golangci-lint",
		lint:    func(t *testing.T, dir string) []finding { return golangciFindings(t, dir, exampleConfig(t)) },
		fixSafe: func(t *testing.T, dir string) files { return golangciFix(t, dir, exampleConfig(t)) },
		fixAll:  func(t *testing.T, dir string) files { return golangciFix(t, dir, unsafeConfig(t)) },
	},
	{
		name:   "gopls",
		lint:   func(t *testing.T, dir string) []finding { return openAll(t, dir).findings() },
		fixAll: quickFixAll,
	},
}

func TestDriversAgree(t *testing.T) {
	module := shop(t)
	dir := module.write(t)
	want := commandFindings(t, urlenclint(t), dir)
	assertSame(t, want, module.wanted(), finding.place)
	original := goFiles(t, dir)
	runExpecting(t, 1, command(dir, urlenclint(t), "-fix", "./..."))
	wantSafe := goFiles(t, dir)
	wantAll := commandFix(t, urlenclint(t), dir)
	if maps.Equal(original, wantSafe) || maps.Equal(wantSafe, wantAll) {
		t.Fatal("the module should have fixes of both levels")
	}
	for _, d := range drivers {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			dir := module.write(t)
			assertSame(t, d.lint(t, dir), want, finding.String)
			if d.fixSafe != nil {
				assertFixedAlike(t, d.fixSafe(t, dir), wantSafe)
			}
			assertFixedAlike(t, d.fixAll(t, dir), wantAll)
		})
	}
}

func assertFixedAlike(t *testing.T, byDriver, byCommand files) {
	t.Helper()
	for name, want := range byCommand {
		if byDriver[name] != want {
			t.Errorf("%s, fixed:\n%s\nbut by the command:\n%s", name, byDriver[name], want)
		}
	}
}

var findingLine = regexp.MustCompile(`^(.+):(\d+):(\d+): (.*?)(?: \[(?:un)?safe fix\])? \((\w+)\)$`)

// parseFinding reads what [finding.String] writes.
func parseFinding(t *testing.T, text string) finding {
	t.Helper()
	match := findingLine.FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("not a finding: %q", text)
	}
	line, _ := strconv.Atoi(match[2])
	column, _ := strconv.Atoi(match[3])
	return finding{filepath.ToSlash(match[1]), line, column, match[5], match[4]}
}

func commandFindings(t *testing.T, program, dir string) []finding {
	t.Helper()
	var found []finding
	for line := range strings.Lines(runExpecting(t, 1, command(dir, program, "./...")).stdout) {
		found = append(found, parseFinding(t, strings.TrimSuffix(line, "\n")))
	}
	return found
}

// commandFix applies all fixes to the shop module in dir, checks the result and returns its Go files.
func commandFix(t *testing.T, program, dir string) files {
	t.Helper()
	runExpecting(t, 1, command(dir, program, "-fix", "-unsafe-fixes", "./...")) // one finding has no fix
	mustRun(t, command(dir, "go", "test", "./..."))
	fixed := goFiles(t, dir)
	if strings.Contains(fixed["api/search.go"], `"net/url"`) {
		t.Errorf("two fixes should have left no use of net/url in:\n%s", fixed["api/search.go"])
	}
	return fixed
}

func vetFindings(t *testing.T, dir string) []finding {
	t.Helper()
	var found []finding
	decoder := json.NewDecoder(strings.NewReader(mustRun(t, command(dir, "go", "vet", "-json", "-vettool="+urlenclint(t), "./..."))))
	for decoder.More() {
		var packages map[string]map[string][]struct{ Posn, Message string }
		must(t, decoder.Decode(&packages))
		for _, checks := range packages {
			for check, diagnostics := range checks {
				for _, d := range diagnostics {
					f := parseFinding(t, d.Posn+": "+d.Message+" ("+check+")")
					f.file = relative(t, dir, f.file)
					found = append(found, f)
				}
			}
		}
	}
	return found
}

func goFix(t *testing.T, dir string, args ...string) files {
	t.Helper()
	args = append([]string{"fix", "-fixtool=" + urlenclint(t)}, args...)
	return repeatFix(t, dir, func() { mustRun(t, command(dir, "go", args...)) })
}

func golangciFix(t *testing.T, dir, config string) files {
	t.Helper()
	return repeatFix(t, dir, func() { golangciFindings(t, dir, config, "--fix") })
}

// maxFixes is more than the shop module needs: reaching it means that fixes undo each other.
const maxFixes = 30

// repeatFix calls fix until it changes nothing. The module must build after every round.
func repeatFix(t *testing.T, dir string, fix func()) files {
	t.Helper()
	for range maxFixes {
		before := goFiles(t, dir)
		fix()
		mustRun(t, command(dir, "go", "build", "./..."))
		if maps.Equal(before, goFiles(t, dir)) {
			return before
		}
	}
	t.Fatal("the fixes do not end")
	return nil
}

func quickFixAll(t *testing.T, dir string) files {
	t.Helper()
	e := openAll(t, dir)
	fixOne := func(name string) bool {
		return slices.ContainsFunc(e.reports(name), func(d diagnostic) bool { return e.quickFix(name, d) })
	}
	for range maxFixes {
		if !slices.ContainsFunc(e.buffers.names(), fixOne) {
			fixed := goFiles(t, dir)
			maps.Copy(fixed, e.buffers)
			return fixed
		}
		for _, name := range e.buffers.names() {
			if slices.ContainsFunc(e.diagnostics[e.uri(name)], isError) {
				t.Fatalf("a quick fix broke %s:\n%s", name, e.buffers[name])
			}
		}
	}
	t.Fatal("the fixes do not end")
	return nil
}
