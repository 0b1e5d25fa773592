package testmodule

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var keep = flag.String("keep", "", "write the test modules under this `folder` and leave them there")

// A Module is a folder in which to run the go command. Its methods take and give slash-separated relative paths.
type Module string

// Create writes the files in a new folder of the given name.
func Create(t testing.TB, name string, files map[string]string) Module {
	t.Helper()
	parent := t.TempDir()
	if *keep != "" {
		parent = filepath.Join(*keep, t.Name())
	}
	dir := filepath.Join(parent, name)
	must(t, os.MkdirAll(parent, 0o750))
	must(t, os.Mkdir(dir, 0o750)) // fails on a kept module, whose stale files would spoil this run
	m := Module(dir)
	m.Write(t, files)
	return m
}

// Path returns the file's path for the operating system.
func (m Module) Path(name string) string { return filepath.Join(string(m), filepath.FromSlash(name)) }

// Write creates or replaces files.
func (m Module) Write(t testing.TB, files map[string]string) {
	t.Helper()
	for name, text := range files {
		Write(t, m.Path(name), text)
	}
}

// Read returns a file's text.
func (m Module) Read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(m.Path(name))
	must(t, err)
	return string(data)
}

// Changed returns the present text of those files that no longer have the given one.
func (m Module) Changed(t testing.TB, files map[string]string) map[string]string {
	t.Helper()
	changed := make(map[string]string)
	for name, before := range files {
		if now := m.Read(t, name); now != before {
			changed[name] = now
		}
	}
	return changed
}

// Go runs the go command and returns its standard output. An error holds its standard error.
func (m Module) Go(args ...string) ([]byte, error) { return m.GoWith(nil, args...) }

// GoWith is like Go, with more environment variables.
func (m Module) GoWith(env []string, args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Dir = string(m)
	command.Env = append(command.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
	command.Env = append(command.Env, env...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		err = fmt.Errorf("go %s: %w\n%s", args[0], err, &stderr)
	}
	return stdout, err
}

// Link builds the command at the module's root.
func (m Module) Link(t testing.TB, flags ...string) (binary string, err error) {
	t.Helper()
	binary = filepath.Join(t.TempDir(), "main.exe")
	_, err = m.Go(append([]string{"build", "-ldflags=-s -w", "-o", binary}, flags...)...)
	return binary, err
}

// Fix runs go fix once. The test goes on after a failure, since the other packages' fixes are still worth judging.
func (m Module) Fix(t testing.TB, args ...string) {
	t.Helper()
	if _, err := m.Go(append([]string{"fix", "-fixtool=" + Tool(t)}, args...)...); err != nil {
		t.Error(err)
	}
}

// Report runs a command that prints a JSON object.
func Report[Value any](t testing.TB, binary string) map[string]Value {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), binary)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var results map[string]Value
	must(t, json.Unmarshal(stdout, &results))
	return results
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
