package cli

import (
	"errors"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

const (
	oldLine   = "a.go:4:2: call of old [safe fix] (swap)\n"
	stuckLine = "a.go:5:2: call of stuck (stuck)\n"
)

func TestPatterns(t *testing.T) {
	enterPackage(t, goFile("old()", "stuck()"))
	testmodule.Write(t, "sub/decl.go", declarations)
	testmodule.Write(t, "sub/b.go", "//go:build extra\n\n"+goFile("old()"))

	run(t).exits(found).prints(oldLine + stuckLine)
	run(t, "./sub").exits(clean).prints("")
	run(t, "./sub", "-tags", "extra").exits(found).prints("sub/b.go:6:2: call of old [safe fix] (swap)\n")
	run(t, "./absent/...").exits(failed).says("./absent/...")
}

func TestBrokenPackageFailsTheRunButHidesNoOther(t *testing.T) {
	enterPackage(t, goFile("old()"))
	testmodule.Write(t, "sub/b.go", goFile("undeclared()"))
	run(t, "./...").exits(failed).prints(oldLine).says("m/sub does not compile:\n\tsub/b.go:4:2: undefined: undeclared\n")
}

func TestSwitches(t *testing.T) {
	enterPackage(t, goFile("old()", "stuck()", "latent()"))
	t.Setenv("URLENCLINT_CACHE", t.TempDir())
	run(t, "-swap").prints(oldLine)
	run(t, "-swap=false").prints(stuckLine)
	run(t, "-swap=false", "-strict").prints(stuckLine + "a.go:6:2: call of latent (stuck)\n")
	run(t, "-swap", "-stuck=false").prints(oldLine)
}

func TestGitHubPathsStartAtTheWorkspace(t *testing.T) {
	dir := enter(t, "-- sub/decl.go --\n"+declarations+"-- sub/a.go --\n"+goFile("old()"))
	t.Chdir("sub")
	t.Setenv("GITHUB_WORKSPACE", dir)
	run(t, "-format", "github").exits(found).mentions("::error file=sub/a.go,line=4,")
}

func TestBadUsage(t *testing.T) {
	enterPackage(t, goFile("old()"))
	for complaint, args := range map[string][]string{
		"not defined: -nope":       {"./...", "-nope"},
		"want text, json":          {"-format", "xml"},
		"want true or false":       {"-swap=maybe"},
		"every check":              {"-swap=false", "-stuck=false"},
		"-diff prints a patch":     {"-diff", "-format=json"},
		"-write-baseline cannot":   {"-write-baseline=b", "-fix"},
		"want a file's name":       {"-baseline="},
		"reading the baseline":     {"-baseline=absent"},
		"a.go: not a baseline":     {"-baseline=a.go"},
		"is not a baseline, so it": {"-write-baseline", "a.go"},
		`no check "nope"`:          {"explain", "nope"},
		"takes one check":          {"explain", "swap", "stuck"},
		`no format "sarif"`:        {"inspect", "-format=sarif", "/"},
		`not defined: -\x1b`:       {"-\x1b"},
	} {
		run(t, args...).exits(failed).prints("").says(complaint)
	}
	holds(t, "a.go", goFile("old()"))
}

func TestHelp(t *testing.T) {
	run(t, "-h").exits(clean).mentions("-write-baseline FILE").mentions("-strict").mentions("summary of swap")
	run(t, "help").exits(clean).mentions("Usage:")
	run(t, "-version").exits(clean).mentions("built with go")
	run(t, "explain").exits(clean).mentions("summary of stuck")
	run(t, "explain", "swap").exits(clean).prints("swap: summary of swap\n\nThe manual of swap.\n")
	run(t, "inspect", "-h").exits(clean).mentions("-faults")
	run(t, "gopls", "-h").exits(clean).mentions("gopls")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestLostOutputIsAnError(t *testing.T) {
	enterPackage(t, goFile("old()"))
	for _, args := range [][]string{{}, {"-format=sarif"}, {"-diff"}, {"inspect", "/a"}} {
		var stderr strings.Builder
		if got := (command{nil, fullDisk{}, &stderr, standIns}).run(args); got != failed || !strings.Contains(stderr.String(), "disk full") {
			t.Errorf("%q: status %d, %s", args, got, &stderr)
		}
	}
}
