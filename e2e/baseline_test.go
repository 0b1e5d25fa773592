package e2e

import (
	"os"
	"strings"
	"testing"
)

func TestBaselineTellsModulesApart(t *testing.T) {
	// Modules b and c share a path, as examples often do.
	p := newProject(t, files{
		"a/go.mod": goMod("example.com/a"), "a/api/a.go": "package api\n",
		"b/go.mod": goMod("example"), "b/api/a.go": client("api", "Users"),
		"c/go.mod": goMod("example"), "c/api/a.go": "package api\n",
	})
	p.lint(0, "-all-modules", "-write-baseline=known")
	p.write("a/api/a.go", client("api", "Users"))
	p.write("c/api/a.go", client("api", "Users"))
	for range 2 { // outside git, then inside
		p.lint(1, "-all-modules", "-baseline=known").finds("a/api/a.go:8", "c/api/a.go:8").says("1 known finding hidden, 0 gone")
		p.lint(0, "-C=b", "-baseline=../known", "./...")
		for _, module := range []string{"a", "c"} {
			p.lint(1, "-C", module, "-baseline=../known", "./...").says("0 known findings hidden, 0 gone")
		}
		p.git("init")
	}

	must(t, os.RemoveAll(p.path("c")))
	must(t, os.Rename(p.path("b"), p.path("moved")))
	p.write("moved/go.mod", goMod("example/v2"))
	p.lint(1, "-all-modules", "-baseline=known").finds("a/api/a.go:8")

	must(t, os.RemoveAll(p.path("moved")))
	p.lint(1, "-all-modules", "-baseline=known").finds("a/api/a.go:8").says("1 entry no longer matches", "-write-baseline known")
}

func TestBaselineOfFormat1(t *testing.T) {
	p := newProject(t, archived(t, "format1"))
	p.lint(0, "-baseline=known", "./...").says("4 known findings hidden, 0 gone", "format 1")
	p.write("api/a.go", "package api\n")
	p.lint(0, "-baseline=known", "./...").says("3 known findings hidden, 1 gone", "1 entry no longer matches")

	p.lint(0, "-write-baseline=known", "./...")
	p.lint(0, "-baseline=known", "./...").says("3 known findings hidden, 0 gone", "\n")
	if strings.Contains(p.read("known"), "S3CRET") {
		t.Errorf("the baseline quotes a password:\n%s", p.read("known"))
	}
}
