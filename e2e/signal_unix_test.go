//go:build unix

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// The overlay's file is a pipe, so the run is stuck reading it for as long as the test likes.
func TestInterruptEndsARunThatIsStuck(t *testing.T) {
	for _, args := range [][]string{{"."}, {"-fix", "."}} {
		t.Run(args[0], func(t *testing.T) {
			p := newProject(t, files{"go.mod": goMod("example.com/m"), "a.go": client("m", "Users")})
			must(t, syscall.Mkfifo(p.path("pipe"), 0o600))
			cmd := p.with("GOFLAGS=-overlay="+p.path("pipe")).command(urlenclint(t), args...)
			must(t, cmd.Start())
			pipe, err := os.OpenFile(p.path("pipe"), os.O_WRONLY, 0) // this waits for a reader
			must(t, err)
			defer pipe.Close()
			must(t, cmd.Process.Signal(os.Interrupt))
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || p.read("a.go") != client("m", "Users") {
				t.Errorf("%s, and the file holds:\n%s", cmd.ProcessState, p.read("a.go"))
			}
		})
	}
}

func TestNextFixRemovesWhatAKilledOneLeft(t *testing.T) {
	ended := command(".", "go", "version")
	mustRun(t, ended)
	const staged = ".urlenclint-ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	inUse := fmt.Sprintf("%s-%d", staged, os.Getpid())
	p := newProject(t, files{
		"go.mod": goMod("example.com/m"), "a.go": "package m\n", "sub/a.go": "package sub\n",
		".urlenclint-baseline": "", inUse: "",
		staged: "", fmt.Sprintf("sub/%s-%d", staged, ended.Process.Pid): "",
	})
	p.lint(0, "-fix", "./...")
	left := readFiles(t, p.dir, func(e fs.DirEntry) bool { return !e.IsDir() && !strings.HasPrefix(e.Name(), ".urlenclint-") })
	if !slices.Equal(left.names(), []string{inUse, ".urlenclint-baseline"}) {
		t.Errorf("left: %q", left.names())
	}
}

func TestCacheIsPrivate(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod("example.com/m"), "a.go": "package m\n"})
	p.with("URLENCLINT_CACHE=" + p.path("_cache")).lint(0)
	entries, err := filepath.Glob(p.path("_cache/*.entry"))
	if err != nil || len(entries) == 0 {
		t.Fatalf("no entries: %v", err)
	}
	for _, path := range append(entries, p.path("_cache")) {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}
