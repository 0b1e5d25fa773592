package goplsbuild

import (
	"context"
	_ "embed" // for registerSource
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/urlenclint/urlenclint"
)

const (
	goplsModule  = "golang.org/x/tools/gopls"
	checksModule = "github.com/urlenclint/urlenclint"
	// A path below gopls's own lets the generated module import gopls's
	// internal packages. It also marks the programs that this package built.
	generatedModule = goplsModule + "/urlenclint"
)

//go:embed register.go.txt
var registerSource []byte

// A release is a gopls version in the module cache, as "go mod download -json" describes it.
type release struct {
	Version, Dir, Sum, GoModSum, Error string
}

// build compiles gopls and the checks in the empty folder dir, and returns the program's path.
func build(ctx context.Context, tools toolchain, version, dir string) (string, error) {
	gopls, err := download(ctx, tools, version, dir)
	if err != nil {
		return "", fmt.Errorf("cannot download gopls %s; check the network and GOPROXY, then run this again:\n%w", version, err)
	}
	if err := writeModule(dir, gopls); err != nil {
		return "", fmt.Errorf("%w; set TMPDIR to a folder with free space", err)
	}
	program := filepath.Join(dir, "gopls.exe")
	for _, args := range [][]string{
		{"mod", "edit", "-module=" + generatedModule, "-require=" + goplsModule + "@" + version,
			"-require=" + checksModule + "@v0.0.0", "-replace=" + checksModule + "=./checks"},
		// VS Code does not try to upgrade a gopls whose version ends in "+dirty".
		{"build", "-ldflags=-X main.version=" + version + "+dirty", "-o", program},
	} {
		if _, err := output(tools.command(ctx, dir, args...)); err != nil {
			return "", fmt.Errorf("cannot build gopls %s; if a download failed, check the network and GOPROXY; "+
				"if the code does not compile with %s, upgrade urlenclint:\n%w", version, tools.GOVERSION, err)
		}
	}
	return program, nil
}

func download(ctx context.Context, tools toolchain, version, dir string) (release, error) {
	// Without a go.mod here, the go command would adopt one from a parent folder.
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+generatedModule+"\n"), 0o600); err != nil {
		return release{}, err
	}
	out, err := output(tools.command(ctx, dir, "mod", "download", "-json", goplsModule+"@"+version))
	var gopls release
	jsonErr := json.Unmarshal(out, &gopls)
	switch {
	case gopls.Error != "":
		return gopls, errors.New(gopls.Error)
	case err != nil:
		return gopls, err
	}
	return gopls, jsonErr
}

// writeModule lays out gopls's own main package, one more file that registers
// the checks, and the checks' source. The checks' go.mod requires nothing, so
// every dependency keeps the version that gopls pins: it compiles with no other x/tools.
func writeModule(dir string, gopls release) error {
	if err := os.CopyFS(filepath.Join(dir, "checks"), urlenclint.Source); err != nil {
		return err
	}
	files := map[string][]byte{
		"register.go":   registerSource,
		"checks/go.mod": []byte("module " + checksModule + "\n\ngo 1.26.0\n"),
	}
	for _, name := range []string{"main.go", "go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(gopls.Dir, name))
		if err != nil {
			return err
		}
		files[name] = content
	}
	files["go.sum"] = fmt.Appendf(files["go.sum"], "%[1]s %[2]s %[3]s\n%[1]s %[2]s/go.mod %[4]s\n",
		goplsModule, gopls.Version, gopls.Sum, gopls.GoModSum)
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
