package vettool

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// If a new x/tools fails this test, go vet is as right as ever but slower.
func TestPackageName(t *testing.T) {
	dir := t.TempDir()
	source, facts, config := filepath.Join(dir, "a.go"), filepath.Join(dir, "facts"), filepath.Join(dir, "vet.cfg")
	request, err := json.Marshal(unitchecker.Config{
		ImportPath: "example.com/dep/v0-api", ModulePath: "example.com/dep", ModuleVersion: "v1.0.0",
		GoFiles: []string{source}, VetxOnly: true, VetxOutput: facts,
	})
	if err != nil {
		t.Fatal(err)
	}
	testmodule.Write(t, source, "package client\ntype Client struct{ Base string }\n")
	testmodule.Write(t, config, string(request))
	tool := exec.CommandContext(t.Context(), os.Args[0], config)
	tool.Env = append(os.Environ(), "GOVERSION="+runtime.Version())
	if output, err := tool.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if name, err := packageName(facts); name != "client" || err != nil {
		t.Fatalf("got %q, %v", name, err)
	}

	written, err := os.ReadFile(facts)
	if err != nil {
		t.Fatal(err)
	}
	for i := range written {
		for _, other := range []string{string(written[:i]), string(written[:i]) + "\x00" + string(written[i:])} {
			testmodule.Write(t, facts, other)
			if name, err := packageName(facts); name != "client" && err == nil {
				t.Errorf("with byte %d cut or moved, the name is taken to be %q", i, name)
			}
		}
	}
}
