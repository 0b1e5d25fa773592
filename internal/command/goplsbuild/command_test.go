package goplsbuild

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The builds that succeed are in the end-to-end tests.

func mustFail(t *testing.T, want string, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := Main(args, &stdout, &stderr); status != 2 || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
		t.Errorf("Main(%q) = %d, want 2 and %q on standard error; got:\n%s%s", args, status, want, &stdout, &stderr)
	}
}

func TestUsage(t *testing.T) {
	var stdout, stderr strings.Builder
	if status := Main([]string{"-h"}, &stdout, &stderr); status != 0 || stdout.String() != usage {
		t.Errorf("-h: exit status %d:\n%s%s", status, &stdout, &stderr)
	}
	mustFail(t, "not defined: -x", "-x")
	mustFail(t, `unexpected argument "serve"`, "serve")
	mustFail(t, "names a folder", "-o", "bin/")
}

func TestKeepsWhatItDidNotBuild(t *testing.T) {
	goProgram, err := os.ReadFile(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	for name, create := range map[string]func(path string) error{
		"another Go program": func(path string) error { return os.WriteFile(path, goProgram, 0o777) },
		"a script":           func(path string) error { return os.WriteFile(path, []byte("#!/bin/sh\n"), 0o777) },
		"a folder":           func(path string) error { return os.Mkdir(path, 0o777) },
		"a dangling link":    func(path string) error { return os.Symlink("gone", path) },
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "gopls")
			if err := create(path); err != nil {
				t.Fatal(err)
			}
			before, _ := os.Lstat(path)
			mustFail(t, "was not built by urlenclint", "-o", path)
			// The same goes for a file that appears during the build.
			if err := install(os.Args[0], path); err == nil {
				t.Error("install reports no error")
			}
			if after, _ := os.Lstat(path); !os.SameFile(before, after) {
				t.Error("it was replaced")
			}
		})
	}
}

func TestFailureLeavesNothing(t *testing.T) {
	dir, moduleCache := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("GOMODCACHE", moduleCache)
	t.Setenv("GOPROXY", "off")
	mustFail(t, "check the network and GOPROXY", "-o", filepath.Join(dir, "new", "gopls"))
	t.Setenv("PATH", dir)
	mustFail(t, "install Go", "-o", filepath.Join(dir, "new", "gopls"))
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestGoplsSuitsGo(t *testing.T) {
	for goVersion, want := range map[string]string{
		"go1.25.9":                        "",
		"go1.26.0":                        "v0.23.0",
		"go1.26.8 X:nodwarf5":             "v0.23.0",
		"go1.26.8-X:nodwarf5":             "v0.23.0",
		"go1.27rc1":                       "v0.24.0",
		"go1.27.3":                        "v0.24.0",
		"go1.28-devel_1a2b3c Mon Jan 4 0": "v0.24.0",
	} {
		if got, err := goplsFor(goVersion); got != want || (err != nil) != (want == "") {
			t.Errorf("goplsFor(%q) = %q, %v; want %q", goVersion, got, err, want)
		}
	}
}
