package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func exampleConfig(t testing.TB) string {
	t.Helper()
	config, err := os.ReadFile(filepath.Join(checkout, "examples/golangci-lint/.golangci.yml"))
	must(t, err)
	return string(config)
}

func unsafeConfig(t testing.TB) string {
	t.Helper()
	return replaceOnce(t, exampleConfig(t), "unsafe-fixes: false", "unsafe-fixes: true")
}

func golangciRun(t testing.TB, dir, config string, args ...string) *exec.Cmd {
	t.Helper()
	path := filepath.Join(files{"golangci.yml": config}.write(t), "golangci.yml")
	args = append([]string{"run", "--config=" + path, "--allow-parallel-runners", "--path-mode=abs", "--show-stats=false"}, args...)
	return command(dir, golangciLint(t), args...)
}

func golangciFindings(t *testing.T, dir, config string, args ...string) []finding {
	t.Helper()
	args = append(args, "--enable-only=urlenclint", "--output.json.path=stdout", "--issues-exit-code=0")
	out := runExpecting(t, 0, golangciRun(t, dir, config, args...))
	if out.stderr != "" { // a file skipped over overlapping edits is only a warning
		t.Fatalf("golangci-lint warns: %s", out.stderr)
	}
	var report struct {
		Issues []struct {
			Text string
			Pos  struct {
				Filename     string
				Line, Column int
			}
		}
	}
	must(t, json.Unmarshal([]byte(out.stdout), &report))
	var found []finding
	for _, issue := range report.Issues {
		check, text, _ := strings.Cut(issue.Text, ": ")
		found = append(found, finding{relative(t, dir, issue.Pos.Filename), issue.Pos.Line, issue.Pos.Column, check, text})
	}
	return found
}

func TestGolangciLintSettings(t *testing.T) {
	t.Parallel()
	module := shop(t)
	// One folder and one cache for all: a changed setting must not replay old results.
	dir := module.write(t)
	// golangci-lint has a filter of its own for generated files.
	config := replaceOnce(t, exampleConfig(t), "linters:\n", "linters:\n  exclusions: {generated: disable}\n")
	for _, setting := range []string{"strict", "include-tests", "include-generated"} {
		t.Run(setting, func(t *testing.T) {
			config := replaceOnce(t, config, setting+": false", setting+": true")
			assertSame(t, golangciFindings(t, dir, config), module.wanted(setting), finding.place)
		})
	}
	t.Run("disable", func(t *testing.T) {
		config := replaceOnce(t, config, "disable: []", "disable: [urlconcat]")
		assertSame(t, golangciFindings(t, dir, config), withoutCheck(module.wanted(), "urlconcat"), finding.place)
	})
	t.Run("misspelt", func(t *testing.T) {
		config := replaceOnce(t, config, "disable: []", "disable: [urlconcatt]")
		out := runExpecting(t, 3, golangciRun(t, dir, config))
		if !strings.Contains(out.stderr, `unknown check "urlconcatt"`) {
			t.Errorf("the error does not name the check: %s", out)
		}
	})
}

func TestGolangciLintObeysNolint(t *testing.T) {
	t.Parallel()
	module := shop(t)
	module["api/twice.go"] = replaceOnce(t, module["api/twice.go"], "// want doubleescape", "//nolint:urlenclint // the server decodes twice")
	dir := module.write(t)
	assertSame(t, golangciFindings(t, dir, exampleConfig(t)), module.wanted(), finding.place)

	golangciFindings(t, dir, unsafeConfig(t), "--fix")
	if got := goFiles(t, dir)["api/twice.go"]; got != module["api/twice.go"] {
		t.Errorf("--fix changed a line under //nolint:\n%s", got)
	}
}

// Two fixes that together orphan an import carry each other's edits.
func TestGolangciLintFixesAroundNolint(t *testing.T) {
	t.Parallel()
	const file, call = "api/search.go", "url.QueryEscape(author))"
	module := shop(t)
	module[file] = replaceOnce(t, module[file], call+" // want doubleescape", call+" //nolint:urlenclint // on purpose")
	dir := module.write(t)
	golangciFindings(t, dir, unsafeConfig(t), "--fix")
	mustRun(t, command(dir, "go", "build", "./..."))
	if fixed := goFiles(t, dir)[file]; !strings.Contains(fixed, call) {
		t.Errorf("--fix changed a line under //nolint:\n%s", fixed)
	}
}
