package e2e

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Each install starts from a copy of the checkout, which is gone before the program runs.
// -trimpath keeps that folder out of the program, and lets the build cache serve every copy.
func TestInstalledCommand(t *testing.T) {
	t.Parallel()
	for name, install := range map[string]func(t *testing.T, source, bin string){
		"built in a checkout": func(t *testing.T, source, bin string) {
			mustRun(t, command(source, "go", "build", "-trimpath", "-buildvcs=false", "-o", bin, "./cmd/urlenclint"))
		},
		"a version from a git URL": installFromGit,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, bin := sourceFiles(t).write(t), t.TempDir()
			install(t, source, bin)
			must(t, os.RemoveAll(source))
			installed, err := exec.LookPath(filepath.Join(bin, "urlenclint"))
			must(t, err)

			module := shop(t)
			dir := module.write(t)
			assertSame(t, commandFindings(t, installed, dir), module.wanted(), finding.place)

			// This is an upgrade: the default place holds a gopls that urlenclint built earlier.
			server := filepath.Join(bin, "gopls-urlenclint"+filepath.Ext(installed))
			must(t, os.Link(gopls(t), server))
			temp := t.TempDir()
			settings := mustRun(t, withEnv(command(dir, installed, "gopls"), "GOBIN="+bin, "TMPDIR="+temp, "GOFLAGS=-mod=vendor", "GOOS=plan9"))
			if !strings.Contains(settings, "go.alternateTools") || !strings.Contains(settings, server) {
				t.Errorf("the settings do not point at %s:\n%s", server, settings)
			}
			if sameFile(t, server, gopls(t)) {
				t.Error("the earlier gopls was not replaced")
			}
			if left, _ := os.ReadDir(temp); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
			e := startEditor(t, command(dir, server), dir, nil)
			e.open("api/users.go")
			assertSame(t, e.findings(), e.buffers.wanted(), finding.place)

			commandFix(t, installed, dir)
		})
	}
}

func sameFile(t *testing.T, a, b string) bool {
	t.Helper()
	infoA, err := os.Stat(a)
	must(t, err)
	infoB, err := os.Stat(b)
	must(t, err)
	return os.SameFile(infoA, infoB)
}

func installFromGit(t *testing.T, source, bin string) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("the go command needs git to install from a git URL")
	}
	gitConfig := files{"config": "[user]\nname = Test\nemail = test@example.com\n" +
		"[url \"" + fileURL(source) + "\"]\ninsteadOf = https://" + modulePath + "\n"}.write(t)
	gitEnv := []string{"GIT_CONFIG_GLOBAL=" + filepath.Join(gitConfig, "config"), "GIT_ALLOW_PROTOCOL=file"}
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "Release"}, {"tag", "v0.0.1"}} {
		mustRun(t, withEnv(command(source, "git", args...), gitEnv...))
	}

	install := command(bin, "go", "install", "-trimpath", "-modcacherw", modulePath+"/cmd/urlenclint@v0.0.1")
	mustRun(t, withEnv(withEnv(install, gitEnv...),
		"GOBIN="+bin, "GOMODCACHE="+t.TempDir(), "GOTOOLCHAIN=local", "GOSUMDB=off",
		"GOPROXY="+dependencyProxy(t, source), "GONOPROXY="+modulePath))
}

// dependencyProxy returns a GOPROXY that serves the dependencies of the module in dir from the real module cache.
// An install can then use a cache of its own, which keeps a made-up version out of the real one.
func dependencyProxy(t *testing.T, dir string) string {
	t.Helper()
	mustRun(t, command(dir, "go", "mod", "download"))
	moduleCache := strings.TrimSpace(mustRun(t, command(dir, "go", "env", "GOMODCACHE")))
	return fileURL(filepath.Join(moduleCache, "cache", "download"))
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Hosts decide which x/tools the analyzers get. The oldest among them pins v0.47.
func TestAnalyzersCompileWithOldestTools(t *testing.T) {
	t.Parallel()
	source := sourceFiles(t)
	dir := files{
		"go.mod": source["go.mod"] + "\nreplace golang.org/x/tools => golang.org/x/tools v0.47.0\n",
		"go.sum": source["go.sum"],
	}.write(t)
	mustRun(t, command(checkout, "go", "build", "-mod=mod", "-modfile="+filepath.Join(dir, "go.mod"), "./analyzer", "./plugin"))
}

func TestModuleDoesNotRequireItsHosts(t *testing.T) {
	t.Parallel()
	sourceFiles(t)
	graph := mustRun(t, command(checkout, "go", "mod", "graph"))
	for _, host := range []string{"github.com/golangci/golangci-lint", "golang.org/x/tools/gopls"} {
		if strings.Contains(graph, host) {
			t.Errorf("depending on urlenclint brings in %s", host)
		}
	}
}
