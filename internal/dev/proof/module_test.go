package proof

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

const projectRoot = "../../.."

var (
	update = flag.Bool("update", false, "rewrite testdata/cases/known.txt and docs/checks.md")
	keep   = flag.String("keep", "", "write the test modules under this `folder` and leave them there")
)

// buildTool builds cmd/urlenclint for the first test that needs it.
var buildTool func() (string, error)

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "urlenclint-proof")
	if err != nil {
		panic(err)
	}
	buildTool = sync.OnceValues(func() (string, error) {
		binary := filepath.Join(scratch, "urlenclint.exe")
		_, err := module(projectRoot).goCommand("build", "-ldflags=-s -w", "-o", binary, "./cmd/urlenclint")
		return binary, err
	})
	m.Run()
	if err := os.RemoveAll(scratch); err != nil {
		panic(err)
	}
}

func tool(t *testing.T) string {
	t.Helper()
	binary, err := buildTool()
	must(t, err)
	return binary
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A module is a folder in which to run the go command. Its methods take and give slash-separated relative paths.
type module string

func newModule(t *testing.T, name string, files map[string]string) module {
	t.Helper()
	parent := t.TempDir()
	if *keep != "" {
		parent = filepath.Join(*keep, t.Name())
	}
	dir := filepath.Join(parent, name)
	must(t, os.MkdirAll(parent, 0o750))
	must(t, os.Mkdir(dir, 0o750)) // fails on a kept module, whose stale files would spoil this run
	m := module(dir)
	m.write(t, files)
	return m
}

func (m module) path(name string) string { return filepath.Join(string(m), filepath.FromSlash(name)) }

func (m module) write(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		testmodule.Write(t, m.path(name), text)
	}
}

func (m module) read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(m.path(name))
	must(t, err)
	return string(data)
}

// changed returns the present text of those files that no longer have the given one.
func (m module) changed(t *testing.T, files map[string]string) map[string]string {
	t.Helper()
	changed := make(map[string]string)
	for name, before := range files {
		if now := m.read(t, name); now != before {
			changed[name] = now
		}
	}
	return changed
}

// goCommand returns the command's standard output. An error holds its standard error.
func (m module) goCommand(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Dir = string(m)
	command.Env = append(command.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		err = fmt.Errorf("go %s: %w\n%s", args[0], err, &stderr)
	}
	return stdout, err
}

// link builds the command at the module's root.
func (m module) link(t *testing.T, flags ...string) (binary string, err error) {
	t.Helper()
	binary = filepath.Join(t.TempDir(), "main.exe")
	_, err = m.goCommand(append([]string{"build", "-ldflags=-s -w", "-o", binary}, flags...)...)
	return binary, err
}

// report runs a command that prints a JSON object of strings.
func report(t *testing.T, binary string) map[string]string {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), binary)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var results map[string]string
	must(t, json.Unmarshal(stdout, &results))
	return results
}

type finding struct {
	pkg      string
	Check    string `json:"category"`
	Position string `json:"posn"`
	Message  string `json:"message"`
}

func (f finding) String() string {
	return fmt.Sprintf("%s: %s: %s", filepath.Base(f.Position), f.Check, f.Message)
}

func (m module) vet(t *testing.T, args ...string) []finding {
	t.Helper()
	stdout, err := m.goCommand(append([]string{"vet", "-json", "-vettool=" + tool(t)}, args...)...)
	must(t, err)
	var all []finding
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); ; {
		var packages map[string]map[string]json.RawMessage
		err := decoder.Decode(&packages)
		if errors.Is(err, io.EOF) {
			return all
		}
		must(t, err)
		for pkg, checks := range packages {
			for check, result := range checks {
				var findings []finding
				if json.Unmarshal(result, &findings) != nil {
					t.Errorf("%s failed on %s: %s", check, pkg, result)
				}
				for _, f := range findings {
					f.pkg = pkg
					all = append(all, f)
				}
			}
		}
	}
}

// fix runs go fix once. The test goes on after a failure, since the other packages' fixes are still worth judging.
func (m module) fix(t *testing.T, args ...string) {
	t.Helper()
	if _, err := m.goCommand(append([]string{"fix", "-fixtool=" + tool(t)}, args...)...); err != nil {
		t.Error(err)
	}
}

func indent(text string) string {
	return "\t" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n\t")
}
