// Package e2e tests urlenclint in the real programs that host it: go vet,
// golangci-lint, gopls and the installed command. The -short flag skips it all.
package e2e

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const (
	modulePath = "github.com/urlenclint/urlenclint"
	checkout   = ".."
)

// scratch holds the programs and their caches for one run of the tests.
var scratch string

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		return
	}
	var err error
	if scratch, err = os.MkdirTemp("", "urlenclint-e2e-"); err != nil {
		log.Fatal(err)
	}
	for name, value := range map[string]string{
		"GOLANGCI_LINT_CACHE": filepath.Join(scratch, "golangci-lint-cache"),
		"GOPLSCACHE":          filepath.Join(scratch, "gopls-cache"),
		"URLENCLINT_CACHE":    filepath.Join(scratch, "urlenclint-cache"),
		"GOWORK":              "off",
	} {
		if err := os.Setenv(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
	_ = os.RemoveAll(scratch)
}

// Each program is built once, when a test first asks for its path.
var (
	urlenclint = program("urlenclint", func(_ testing.TB, path string) *exec.Cmd {
		return command(checkout, "go", "build", "-o", path, "./cmd/urlenclint")
	})
	golangciLint = program("golangci-lint", func(_ testing.TB, path string) *exec.Cmd {
		return command("golangci-lint", "go", "build", "-o", path)
	})
	gopls = program("gopls", func(t testing.TB, path string) *exec.Cmd {
		return command(scratch, urlenclint(t), "gopls", "-o", path)
	})
)

func program(name string, build func(t testing.TB, path string) *exec.Cmd) func(testing.TB) string {
	var once sync.Once
	built := false
	return func(t testing.TB) string {
		t.Helper()
		path := filepath.Join(scratch, name+".exe")
		once.Do(func() {
			// go test caches a pass until a file that this process looked at changes.
			sourceFiles(t)
			mustRun(t, build(t, path))
			built = true
		})
		if !built {
			t.Fatalf("%s did not build; another test shows why", name)
		}
		return path
	}
}

// sourceFiles returns the checkout's files, by their paths within it, without test data and build output.
func sourceFiles(t testing.TB) files {
	t.Helper()
	return readFiles(t, checkout, func(entry fs.DirEntry) bool {
		name := entry.Name()
		return strings.HasPrefix(name, ".") || name == "testdata" || name == "bin" || name == "urlenclint" && !entry.IsDir()
	})
}

func command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	return cmd
}

func withEnv(cmd *exec.Cmd, env ...string) *exec.Cmd {
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

type outcome struct {
	stdout, stderr string
	status         int
}

func (o outcome) String() string {
	return fmt.Sprintf("exit status %d\n%s%s", o.status, o.stdout, o.stderr)
}

func run(t testing.TB, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func runExpecting(t testing.TB, status int, cmd *exec.Cmd) outcome {
	t.Helper()
	got := run(t, cmd)
	if got.status != status {
		t.Fatalf("%s: want exit status %d, got %s", cmd, status, got)
	}
	return got
}

func mustRun(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	return runExpecting(t, 0, cmd).stdout
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
