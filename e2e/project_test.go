package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// A project is a folder in which a user runs the command and git.
type project struct {
	*testing.T
	dir string
	env []string
}

func newProject(t *testing.T, content files) project {
	t.Helper()
	t.Parallel()
	return project{t, content.write(t), []string{
		"GOWORK=", "GOFLAGS=", "GOPROXY=off", "GITHUB_WORKSPACE=", "GITHUB_STEP_SUMMARY=",
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
	}}
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) in(dir string) project {
	p.dir = p.path(dir)
	return p
}

func (p project) with(env ...string) project {
	p.env = slices.Concat(p.env, env)
	return p
}

func (p project) write(name, content string) { testmodule.Write(p, p.path(name), content) }

func (p project) read(name string) string {
	p.Helper()
	content, err := os.ReadFile(p.path(name))
	must(p, err)
	return string(content)
}

func (p project) command(name string, args ...string) *exec.Cmd {
	return withEnv(command(p.dir, name, args...), p.env...)
}

func (p project) git(args ...string) string {
	p.Helper()
	return mustRun(p, p.command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...))
}

func (p project) commit() {
	p.Helper()
	p.git("add", "-A")
	p.git("commit", "-m", "Change")
}

// A linted is what one run of the command gave.
type linted struct {
	t *testing.T
	outcome
}

func (p project) lint(status int, args ...string) linted {
	p.Helper()
	return linted{p.T, runExpecting(p, status, p.command(urlenclint(p), args...))}
}

// finds compares the findings' places, each given as "file:line".
func (l linted) finds(want ...string) linted {
	l.t.Helper()
	var got []string
	for line := range strings.Lines(l.stdout) {
		f := parseFinding(l.t, strings.TrimSuffix(line, "\n"))
		got = append(got, fmt.Sprintf("%s:%d", f.file, f.line))
	}
	if !slices.Equal(got, want) {
		l.t.Errorf("found %q, want %q: %s", got, want, l.outcome)
	}
	return l
}

// says wants each text on standard error exactly once.
func (l linted) says(texts ...string) linted {
	l.t.Helper()
	for _, text := range texts {
		if n := strings.Count(filepath.ToSlash(l.stderr), text); n != 1 {
			l.t.Errorf("%q stands %d times in: %s", text, n, l.outcome)
		}
	}
	return l
}

func (l linted) saysNothing() {
	l.t.Helper()
	if l.stderr != "" {
		l.t.Errorf("standard error is not empty: %s", l.outcome)
	}
}

func goMod(path string, lines ...string) string {
	return "module " + path + "\n\ngo 1.24\n" + strings.Join(lines, "\n")
}

// client returns a file with a faulty function for each name. The first fault is on line 8, and the next two lines on.
func client(pkg string, functions ...string) string {
	code := "package " + pkg + "\n\nimport (\n\t\"net/http\"\n\t\"net/url\"\n)\n"
	for _, name := range functions {
		code += fmt.Sprintf("\nfunc %s(name string) { http.Get(\"https://example.com/%s/\" + url.QueryEscape(name)) }\n", name, strings.ToLower(name))
	}
	return code
}
