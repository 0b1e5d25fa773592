package testmodule

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// buildTool builds cmd/urlenclint for the first test that needs it.
var buildTool func() (string, error)

// Main is the TestMain of a package that calls [Tool].
func Main(m *testing.M) {
	scratch, err := os.MkdirTemp("", "urlenclint-tool")
	if err != nil {
		panic(err)
	}
	buildTool = sync.OnceValues(func() (string, error) {
		binary := filepath.Join(scratch, "urlenclint.exe")
		_, err := Module(".").Go("build", "-ldflags=-s -w", "-o", binary, "github.com/urlenclint/urlenclint/cmd/urlenclint")
		return binary, err
	})
	m.Run()
	if err := os.RemoveAll(scratch); err != nil {
		panic(err)
	}
}

// Tool returns the path of a build of cmd/urlenclint.
func Tool(t testing.TB) string {
	t.Helper()
	binary, err := buildTool()
	must(t, err)
	return binary
}
