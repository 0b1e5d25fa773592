package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestGitHubShowsEveryFinding(t *testing.T) {
	const findings = 12
	var names []string
	for i := range findings {
		names = append(names, fmt.Sprint("Get", i))
	}
	p := newProject(t, files{"svc/go.mod": goMod("example.com/m"), "svc/a.go": client("m", names...), "summary": "earlier\n"})
	log := p.in("svc").with("GITHUB_WORKSPACE="+p.dir, "GITHUB_STEP_SUMMARY="+p.path("summary")).lint(1, "-format=github").stdout
	summary := p.read("summary")
	for i := range findings {
		place := fmt.Sprintf("svc/a.go:%d:", 8+2*i)
		if !strings.Contains(log, "::"+place) || !strings.Contains(summary, "\n"+place) {
			t.Errorf("%s is missing from\n%s\nor from\n%s", place, log, summary)
		}
	}
	if !strings.HasPrefix(summary, "earlier\n") {
		t.Errorf("what the step had written is lost:\n%s", summary)
	}
}

func TestCodeScanningFollowsAMovedFinding(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod("example.com/m"), "a.go": client("m", "Users")})
	fingerprint := func() string {
		var log struct {
			Runs []struct {
				Results []struct{ PartialFingerprints map[string]string }
			}
		}
		must(t, json.Unmarshal([]byte(p.lint(1, "-format=sarif").stdout), &log))
		return log.Runs[0].Results[0].PartialFingerprints["primaryLocationLineHash"]
	}
	before := fingerprint()
	p.write("a.go", "// Moved down.\n"+client("m", "Users"))
	if after := fingerprint(); before == "" || after != before {
		t.Errorf("the fingerprint %q became %q", before, after)
	}
}

func TestOverlayInGOFLAGS(t *testing.T) {
	p := newProject(t, files{
		"go.mod":       goMod("example.com/m"),
		"replaced.go":  "package m\n",
		"hidden.go":    client("m", "Hidden"),
		"_other/a.go":  client("m", "Users"),
		"_other/b.go":  client("added", "Teams"),
		"my list.json": `{"Replace": {"replaced.go": "_other/a.go", "added/b.go": "_other/b.go", "hidden.go": ""}}`,
	})
	p.lint(1, "./...").finds("hidden.go:8")
	p = p.with("GOFLAGS='-overlay=my list.json'")
	p.lint(1, "./...").finds("added/b.go:8", "replaced.go:8")
	p.lint(1, "-format=sarif", "./...")
	p.lint(1, "-fix", "-unsafe-fixes").says("not fixed: GOFLAGS=-overlay replaces the file")
	if p.read("replaced.go") != "package m\n" {
		t.Error("-fix wrote to a file that the overlay replaces")
	}
}

func TestCoverageFlagsWithCgo(t *testing.T) {
	if mustRun(t, command(".", "go", "env", "CGO_ENABLED")) != "1\n" {
		t.Skip("needs the C compiler")
	}
	p := newProject(t, files{
		"go.mod": goMod("example.com/m"),
		"a.go":   client("m", "Users"),
		"c.go":   "package m\n\n// static int one(void) { return 1; }\nimport \"C\"\n\nfunc One() int { return int(C.one()) }\n",
	})
	for _, flags := range []string{"-cover", "-covermode=atomic -coverpkg=./..."} {
		p.with("GOFLAGS=" + flags).lint(1).finds("a.go:8").saysNothing()
	}
}
