package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// pageCommands returns the shell commands of the rollout page that hold some text, split into words.
func pageCommands(t *testing.T, text string) [][]string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(checkout, "docs", "rollout.md"))
	must(t, err)
	var commands [][]string
	for _, block := range regexp.MustCompile("(?s)```sh(.*?)```").FindAllStringSubmatch(string(page), -1) {
		for line := range strings.Lines(block[1]) {
			if line, _, _ = strings.Cut(line, "#"); strings.Contains(line, text) {
				commands = append(commands, strings.Fields(strings.ReplaceAll(line, "'", "")))
			}
		}
	}
	if len(commands) == 0 {
		t.Fatalf("the page has no command with %q", text)
	}
	return commands
}

func TestRolloutPageEndsInACleanRepository(t *testing.T) {
	origin := onBranch(t, monorepo())
	clone := project{t, t.TempDir(), origin.env}
	clone.git("clone", fileURL(origin.dir), ".")
	for _, words := range pageCommands(t, "urlenclint -") {
		if got := run(t, clone.command(urlenclint(t), words[1:]...)); got.status > 1 {
			t.Errorf("%q: %s", words, got)
		}
	}
	clone.lint(0, "-all-modules")
}

func TestToolInAModuleFileOfItsOwn(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod("example.com/m"), "a.go": client("m", "Users")})
	source := project{t, sourceFiles(t).write(t), p.env}
	source.git("init")
	source.commit()
	source.git("tag", "v0.0.1")

	bin := t.TempDir()
	installing := p.with(
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+fileURL(source.dir)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+modulePath,
		"GOPRIVATE="+modulePath, "GONOPROXY=", "GOSUMDB=off", "GOPROXY="+dependencyProxy(t, checkout),
		"GOMODCACHE="+t.TempDir(), "GOBIN="+bin, "GOFLAGS=-trimpath -modcacherw", "GOTOOLCHAIN=local",
	)
	for _, words := range pageCommands(t, "-modfile") {
		mustRun(t, installing.command(words[0], words[1:]...))
	}
	installed, err := exec.LookPath(filepath.Join(bin, "urlenclint"))
	must(t, err)
	linted{t, runExpecting(t, 1, p.command(installed))}.finds("a.go:8")
	linted{t, runExpecting(t, 1, installing.command("go", "tool", "-modfile=urlenclint.mod", "urlenclint"))}.finds("a.go:8")
	if p.read("go.mod") != goMod("example.com/m") {
		t.Errorf("go.mod became:\n%s", p.read("go.mod"))
	}
}
