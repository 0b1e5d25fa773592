package goplsbuild

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A toolchain is the Go installation that the go command selects in the current folder.
type toolchain struct {
	GOVERSION, GOROOT, GOHOSTOS, GOHOSTARCH, GOBIN, GOPATH string
}

func findToolchain(ctx context.Context) (toolchain, error) {
	var tools toolchain
	out, err := output(exec.CommandContext(ctx, "go", "env", "-json"))
	if errors.Is(err, exec.ErrNotFound) {
		return tools, errors.New("the go command is not on PATH; install Go from https://go.dev/dl/")
	}
	if err != nil {
		return tools, fmt.Errorf("\"go env\" fails in this folder; repair that, or run from another folder:\n%w", err)
	}
	return tools, json.Unmarshal(out, &tools)
}

// command prepares a go command for the generated module in dir. The user's
// settings for their own project (workspace, vendoring, target) do not apply there.
func (t toolchain) command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(t.GOROOT, "bin", "go"), args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(),
		"GOROOT="+t.GOROOT, "GOTOOLCHAIN=local", "GOOS="+t.GOHOSTOS, "GOARCH="+t.GOHOSTARCH,
		"GO111MODULE=on", "GOWORK=off", "GOFLAGS=-mod=readonly -buildvcs=false",
		"GOTMPDIR="+dir, // an interrupted go command leaves its work folder behind
	)
	return cmd
}

// output runs cmd. If it fails, the error is what it printed on standard error.
func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return out, err
}

// goplsFor picks the newest gopls release that is known to take the checks and that goVersion can compile.
func goplsFor(goVersion string) (string, error) {
	release, _, _ := strings.Cut(goVersion, " ") // "go1.26.8 X:nodwarf5"
	switch lang := version.Lang(release); {
	case version.Compare(lang, "go1.27") >= 0:
		return "v0.24.0", nil
	case lang == "go1.26":
		return "v0.23.0", nil
	}
	return "", fmt.Errorf("this needs Go 1.26 or later, and found %s; upgrade Go, or set GOTOOLCHAIN to a newer release", goVersion)
}
