package vettool_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/vettool"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// The test binary doubles as the tool.
func TestMain(m *testing.M) {
	if vettool.Invoked(os.Args[1:]) {
		vettool.Main()
	}
	m.Run()
}

// app's finding needs a fact of client's to pass through facade, which has no
// use for URLs and knows its import by a name that the path does not give.
const modules = `
-- m/go.mod --
module example.com/m
go 1.24
require example.com/dep v1.0.0
replace example.com/dep => ../dep
-- m/lib/lib.go --
package lib

import "net/url"

func User(name string) (*url.URL, error) {
	return url.Parse("https://example.com/users/" + url.QueryEscape(name))
}
-- m/app/app.go --
package app

import (
	"net/url"

	"example.com/dep/facade"
	_ "example.com/m/lib"
)

func Search(q string) {
	facade.New().Get("/search?q=" + url.PathEscape(q))
}
-- m/loose/loose.go --
package loose

import "net/url"

func Item(key string) (*url.URL, error) {
	return url.Parse("https://example.com/items/" + key)
}
-- dep/go.mod --
module example.com/dep
go 1.24
-- dep/facade/facade.go --
package facade

import "example.com/dep/v0-api"

func New() *client.Client { return new(client.Client) }
-- dep/v0-api/client.go --
package client

import "net/url"

type Client struct{}

func (*Client) Get(path string) (*url.URL, error) { return url.Parse(base + path) }
-- dep/v0-api/base.go --
package client

const base = "https://example.com"
`

type module struct {
	*testing.T
	dir string
}

func newModule(t *testing.T) module {
	t.Parallel()
	return module{t, filepath.Join(testmodule.New(t, modules), "m")}
}

func (m module) run(command string, args ...string) (output string, err error) {
	tool, err := os.Executable()
	if err != nil {
		m.Fatal(err)
	}
	cmd := exec.CommandContext(m.Context(), "go", append([]string{command, "-" + command + "tool=" + tool}, args...)...)
	cmd.Dir, cmd.Env = m.dir, testmodule.Env()
	combined, err := cmd.CombinedOutput()
	return string(combined), err
}

// expect runs go vet, and compares the names of the files with findings.
func (m module) expect(args, want string) {
	m.Helper()
	output, err := m.run("vet", strings.Fields(args)...)
	var got []string
	for _, match := range regexp.MustCompile(`(?m)(\w+)\.go:\d+:\d+: [^\t]`).FindAllStringSubmatch(output, -1) {
		got = append(got, match[1])
	}
	if slices.Sort(got); strings.Join(got, " ") != want || (err == nil) != (want == "") {
		m.Errorf("go vet %s: want findings in %q, got %v:\n%s", args, want, err, output)
	}
}

func TestEarlierRunsHideAndAddNothing(t *testing.T) {
	m := newModule(t)
	m.expect("./app", "app")
	m.expect("./lib", "lib")
	m.expect("./app", "app")
	m.expect("./...", "app lib")
}

func TestFlags(t *testing.T) {
	if testing.Short() {
		t.Skip("each set of flags has the dependencies vetted again")
	}
	m := newModule(t)
	m.expect("-strict -wrongescape=false ./...", "loose")
	m.expect("-strict -urlconcat=false ./...", "app lib")
}

func TestFix(t *testing.T) {
	if testing.Short() {
		t.Skip("go fix has the dependencies vetted again")
	}
	m := newModule(t)
	if output, err := m.run("fix", "./..."); err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	m.expect("./...", "")
}

func TestSameFindingsAsTheCommand(t *testing.T) {
	m := newModule(t)
	output, _ := m.run("vet", "./...")
	result, err := driver.Run(t.Context(), driver.Config{Dir: m.dir, Patterns: []string{"./..."}, Env: testmodule.Env(), Analyzers: analyzer.All()})
	if err != nil || len(result.Findings) != 2 {
		t.Fatalf("%+v, %v", result, err)
	}
	for _, found := range result.Findings {
		if !strings.Contains(output, found.Message) {
			t.Errorf("go vet lacks %q:\n%s", found.Message, output)
		}
	}
}

func TestNewerGoAsksForARebuild(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-V=full")
	cmd.Env = append(os.Environ(), "GOVERSION=go1.999.0")
	if output, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(output), "rebuild urlenclint with go1.999") {
		t.Errorf("%v: %s", err, output)
	}
}

func TestInvoked(t *testing.T) {
	for _, args := range [][]string{nil, {"./..."}, {"-version"}, {"-baseline", "vet.cfg"}, {"inspect", "https://example.com/vet.cfg"}} {
		if vettool.Invoked(args) {
			t.Errorf("%q is not from the go command", args)
		}
	}
}
