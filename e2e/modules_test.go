package e2e

import (
	"encoding/json"
	"strings"
	"testing"
)

func monorepo() files {
	return files{
		"go.mod":               goMod("example.com/root"),
		"api/a.go":             client("api", "Users"),
		"svc/a/go.mod":         goMod("example.com/a"),
		"svc/a/a.go":           client("a", "Users"),
		"svc/b/go.mod":         goMod("example.com/b"),
		"svc/b/a.go":           client("b", "Users"),
		"svc/b/b_gen.go":       client("b", "Teams"),
		"docs/go.mod":          goMod("example.com/docs"),
		"testdata/case/go.mod": goMod("case"),
		"testdata/case/a.go":   "not Go",
	}
}

func TestNestedModules(t *testing.T) {
	p := newProject(t, monorepo())
	p.lint(1, "./...").finds("api/a.go:8").says("left out 2 nested modules (svc/a, svc/b); -all-modules", "\n")
	p.lint(1, "./api/...").finds("api/a.go:8").saysNothing()
	p.lint(2, "./svc/...").finds().says("left out 2 nested modules")

	p.write("tools/go.mod", goMod("example.com/tools"))
	p.write("tools/tools.go", "//go:build tools\n\npackage tools\n")
	all := []string{"api/a.go:8", "svc/a/a.go:8", "svc/b/a.go:8", "svc/b/b_gen.go:8"}
	p.lint(1, "-all-modules", "./...").finds(all...).saysNothing()
	p.with("URLENCLINT_CACHE=off").lint(1, "-all-modules").finds(all...)
	p.lint(1, "-all-modules", "./svc/...").finds(all[1:]...)
	p.lint(2, "-all-modules", "./docs/...")
	var report struct{ Findings []json.RawMessage }
	must(t, json.Unmarshal([]byte(p.lint(1, "-all-modules", "-format=json").stdout), &report))
	if len(report.Findings) != len(all) {
		t.Errorf("the report has %d findings", len(report.Findings))
	}

	p.lint(1, "-C", "svc/a", "./...").finds("a.go:8")
	p.lint(2, "-C", "absent").says("-C: ")
}

func TestWorkspaceRoot(t *testing.T) {
	p := newProject(t, files{
		"go.work":  "go 1.24\n\nuse ./a\nuse ./b\n",
		"a/go.mod": goMod("example.com/a"),
		"a/a.go":   client("a", "Users"),
		"b/go.mod": goMod("example.com/b"),
		"b/b.go":   client("b", "Users"),
		"b/use.go": "package b\n\nimport _ \"example.com/a\"\n",
		"c/go.mod": goMod("example.com/c"),
		"c/c.go":   client("c", "Users"),
	})
	p.lint(1, "./...").finds("a/a.go:8", "b/b.go:8").says("left out 1 nested module (c)")
	p.lint(1, "-all-modules").finds("a/a.go:8", "b/b.go:8", "c/c.go:8").saysNothing()
	p.in("b").lint(1, "./...").finds("b.go:8").saysNothing()
}

func TestExclude(t *testing.T) {
	p := newProject(t, monorepo())
	p.write("legacy/broken.go", "package legacy\n\nimport \"example.com/gone\"\n\nvar _ int = gone.X + undefined\n")
	p.write("svc/a/go.mod", "nonsense")
	p.lint(1, "-all-modules", "-exclude", "legacy", "-exclude", "**/*_gen.go", "-exclude", "svc/a/**").finds("api/a.go:8", "svc/b/a.go:8").saysNothing()
	p.lint(0, "-exclude=./*", "./...").finds().saysNothing()

	p.in("svc/b").lint(0, "-fix", "-unsafe-fixes", "-exclude=*_gen.go")
	if p.read("svc/b/b_gen.go") != client("b", "Teams") || !strings.Contains(p.read("svc/b/a.go"), "PathEscape") {
		t.Error("-fix did not keep to the files that are not excluded")
	}
}

func TestNamedTestSupportIsChecked(t *testing.T) {
	p := newProject(t, files{
		"go.mod":         goMod("example.com/m"),
		"e2e/a.go":       client("e2e", "Users"),
		"e2e/a_test.go":  client("e2e", "Teams"),
		"e2e/fake/a.go":  client("fake", "Users"),
		"other/other.go": "package other\n",
	})
	p.write("other/api_test_common.go", client("other", "Users"))
	p.lint(0, "./...")
	p.lint(1, "./other").finds("other/api_test_common.go:8")
	for _, pattern := range []string{"./e2e", "./e2e/...", "example.com/m/e2e", "e2e/a.go"} {
		p.lint(1, pattern).finds("e2e/a.go:8")
	}
	p.in("e2e").lint(1).finds("a.go:8").saysNothing()
	p.write("suite/a_test.go", client("suite", "Users"))
	p.lint(0, "./suite").says("the tests of suite; -include-tests")
}

func TestFilesOfSeveralPackages(t *testing.T) {
	p := newProject(t, monorepo())
	p.write("api/needs.go", "package api\n\nvar _ = Users\n")
	p.write("api/a_plan9.go", "package api\n\nvar _ = Users\n")
	p.write("api/script.go", "//go:build ignore\n\n"+client("main", "Users")+"\nfunc main() {}\n")
	p.lint(1, "api/needs.go", "svc/a/a.go", "svc/b/b_gen.go").finds("svc/a/a.go:8", "svc/b/b_gen.go:8").saysNothing()
	p.lint(1, "api/a.go", "api/script.go", "api/a_plan9.go").finds("api/a.go:8", "api/script.go:10").says("1 file of another build (api/a_plan9.go)")

	p.write("scripts/one.go", client("main", "Users")+"\nfunc main() {}\n")
	p.write("scripts/two.go", "package main\n\nfunc main() {}\n")
	p.lint(1, "scripts/one.go").finds("scripts/one.go:8").saysNothing()
	p.write("api/needs.go", "package api\n\nvar _ = undefined\n")
	p.lint(2, "api/needs.go").says("undefined: undefined")
	p.lint(2, "api/absent.go").says("could not check")
}

func TestCodeThatPartlyLoads(t *testing.T) {
	const needsGone = "\n\nimport \"example.com/gone\"\n\nvar X = gone.X\n"
	p := newProject(t, files{
		"go.mod":            goMod("example.com/m"),
		"a/a.go":            client("a", "Users"),
		"a/gone.go":         "package a" + needsGone,
		"b/gone.go":         "package b" + needsGone,
		"c/c.go":            client("c", "Users"),
		"c/c_test.go":       "package c" + needsGone,
		"d/a.go":            client("d", "Users"),
		"d/a_test.go":       "package d\n\nfunc (\n",
		"low/low.go":        "package low\n\nvar X int = \"postgres://u:S3CRET@h.example\"\n",
		"high/high.go":      "package high\n\nimport \"example.com/m/low\"\n\nvar _ = low.X\n",
		"future/go.mod":     "module example.com/future\n\ngo 1.99\n",
		"future/future.go":  "package future\n",
		"nonsense/go.mod":   "nonsense",
		"nonsense/empty.go": "package nonsense\n",
	})
	p.lint(2, "./a", "./b", "./c").finds("a/a.go:8", "c/c.go:8").says(
		"urlenclint: ", "could not load example.com/gone:", "that code: example.com/m/a, example.com/m/b.", "but for the tests: example.com/m/c.", "go mod tidy")
	p.lint(2, "./d").finds("d/a.go:8").says("urlenclint: ", "the tests of example.com/m/d do not compile", "checked without them")
	p.lint(2, "./high").says("urlenclint: ", "example.com/m/low does not compile", "that code: example.com/m/high.", "u:xxxxx@")
	p.in("future").with("GOTOOLCHAIN=auto").lint(2).says("go.mod needs go1.99, but", "\n")
	p.lint(2, "-all-modules").finds("a/a.go:8", "c/c.go:8", "d/a.go:8").says("future/go.mod needs go1.99", "could not check the module in nonsense")
}
