// Package testmodule lays out Go modules for tests, and runs the go command in them.
package testmodule

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/tools/txtar"
)

// New writes the files of a txtar archive in a new directory, and returns it.
func New(t testing.TB, archive string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		Write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	return dir
}

// Write creates or replaces a file, and any directories above it.
func Write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// Backdate makes all that is in dir an hour old, so that caches take it to be settled.
func Backdate(t testing.TB, dir string) {
	t.Helper()
	past := time.Now().Add(-time.Hour)
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chtimes(path, past, past)
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Env returns this process's environment, less whatever would change a build or
// reach the network, plus extra.
func Env(extra ...string) []string {
	return append(append(os.Environ(), "GOFLAGS=-buildvcs=false", "GOPROXY=off", "GOWORK="), extra...)
}
