package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// Search has a safe fix. That of Find is unsafe, since an importer may escape the argument.
const twoLevels = `package api

import (
	"net/http"
	"net/url"
)

func Search(w http.ResponseWriter, r *http.Request) {
	http.Get("https://example.com/search/" + url.QueryEscape(r.FormValue("q")))
}

func Find(title string) { http.Get("https://example.com/find?q=" + title) }
`

func TestUnsafeFixesNeedTheFlag(t *testing.T) {
	safely := replaceOnce(t, twoLevels, "QueryEscape", "PathEscape")
	fully := replaceOnce(t, safely, "+ title", "+ url.QueryEscape(title)")
	p := newProject(t, files{"go.mod": goMod("example.com/m"), "a.go": twoLevels})

	var report struct {
		Findings []struct {
			Fix struct{ Level, Assumes string }
		}
	}
	must(t, json.Unmarshal([]byte(p.lint(1, "-strict", "-format=json").stdout), &report))
	if f := report.Findings; len(f) != 2 || f[0].Fix.Level != "safe" || f[1].Fix.Level != "unsafe" || f[1].Fix.Assumes == "" {
		t.Errorf("the fixes are %+v", f)
	}
	if vet := mustRun(t, p.command("go", "vet", "-json", "-vettool="+urlenclint(t), "-strict", ".")); strings.Count(vet, `"edits"`) != 1 {
		t.Errorf("go vet should offer only the safe fix:\n%s", vet)
	}

	for _, fix := range [][]string{{urlenclint(t), "-strict", "-fix"}, {"go", "fix", "-fixtool=" + urlenclint(t), "-strict"}} {
		for flag, want := range map[string]string{"-unsafe-fixes=false": safely, "-unsafe-fixes": fully} {
			p.write("a.go", twoLevels)
			if got := run(t, p.command(fix[0], append(fix[1:], flag, ".")...)); p.read("a.go") != want {
				t.Errorf("%q with %s: %s\n%s", fix, flag, got, p.read("a.go"))
			}
		}
	}
}

func TestFixThatHarmsAnImporterIsLeftOut(t *testing.T) {
	const importer = "package app\n\nimport (\n\t\"net/url\"\n\n\t\"example.com/m/api\"\n)\n\nfunc Run(title string) { api.Find(url.QueryEscape(title)) }\n"
	for name, test := range map[string]struct {
		importer files
		args     []string
	}{
		"that was not named": {files{"app/app.go": importer}, []string{"./api"}},
		"whose check is off": {files{"app/app.go": importer}, []string{"-doubleescape=false", "./..."}},
		"that is excluded":   {files{"app/app.go": importer}, []string{"-exclude=app", "./..."}},
		"that is a test":     {files{"api/api_test.go": replaceOnce(t, importer, "package app", "package api_test")}, []string{"api/a.go"}},
		"in the workspace":   {files{"app/app.go": importer, "app/go.mod": goMod("app"), "go.work": "go 1.24\n\nuse .\nuse ./app\n"}, []string{"./api"}},
		"in a module beside it": {
			files{"app/app.go": importer, "app/go.mod": goMod("app", "require example.com/m v1.0.0", "replace example.com/m => ../")},
			[]string{"-all-modules"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			test.importer["go.mod"], test.importer["api/a.go"] = goMod("example.com/m"), twoLevels
			p := newProject(t, test.importer)
			p.lint(1, append(test.args, "-strict", "-fix", "-unsafe-fixes")...).finds("api/a.go:12").says("not fixed: it would bring a new finding", "(doubleescape)")
			if got := p.read("api/a.go"); got != replaceOnce(t, twoLevels, "QueryEscape", "PathEscape") {
				t.Errorf("the other fix alone should be applied:\n%s", got)
			}
		})
	}
}

func TestOldFindingsInTestsStopNoFix(t *testing.T) {
	const test = "package api\n\nimport (\n\t\"net/http\"\n\t\"os\"\n\t\"testing\"\n)\n\n" +
		"func TestA(*testing.T) { http.Get(\"https://example.com/?q=\" + os.Getenv(\"Q\")) }\n"
	const harmed = "package api\n\nimport (\n\t\"net/url\"\n\t\"os\"\n\t\"testing\"\n)\n\n" +
		"func TestC(*testing.T) { Find(url.QueryEscape(os.Getenv(\"Q\"))) }\n"
	p := newProject(t, files{
		"go.mod": goMod("example.com/m"), "a.go": twoLevels,
		"a_test.go": test, "b_test.go": replaceOnce(t, test, "TestA", "TestB"), "c_test.go": replaceOnce(t, harmed, "Find(", "print("),
	})
	p.lint(1, "-strict", "-include-tests").finds("a.go:9", "a.go:12", "a_test.go:9", "b_test.go:9")
	p.lint(0, "-strict", "-fix", "-unsafe-fixes").says("Fixed 2 findings")

	p.write("a.go", twoLevels)
	p.write("c_test.go", replaceOnce(t, replaceOnce(t, harmed, "package api", "package api_test"), "\n)", "\n\n\t. \"example.com/m\"\n)"))
	p.lint(1, "-strict", "-fix", "-unsafe-fixes").finds("a.go:12").says("it would bring a new finding: c_test.go")
}

func TestOnlyTheHarmfulOfManyFixesAreLeftOut(t *testing.T) {
	api, app := "package api\n\nimport \"net/http\"\n", "package app\n\nimport (\n\t\"net/url\"\n\n\t\"example.com/m/api\"\n)\n"
	for i := range 6 {
		api += fmt.Sprintf("\nfunc Find%d(title, text string) {\n\thttp.Get(\"https://example.com/?a=\" + title)\n\thttp.Get(\"https://example.com/?b=\" + text)\n}\n", i)
	}
	api += "\nfunc Wrapper(s string) { Find5(s, \"\") }\n"
	app += "\nfunc A(s string) { api.Find0(url.QueryEscape(s), s) }\n" +
		"\nfunc B(s string) { api.Find2(s, url.QueryEscape(s)) }\n" +
		"\nfunc C(s string) { api.Wrapper(url.QueryEscape(s)) }\n"
	p := newProject(t, files{"go.mod": goMod("example.com/m"), "api/a.go": api, "app/a.go": app})
	p.lint(1, "-strict", "-fix", "-unsafe-fixes", "./api").finds("api/a.go:9", "api/a.go:20", "api/a.go:34").says("Fixed 9 findings")
}

func TestPasswordIsNotSpread(t *testing.T) {
	p := newProject(t, files{
		"go.mod": goMod("example.com/m"),
		"a.go":   "package m\n\nimport \"net/http\"\n\nfunc Get() { http.Get(\"https://admin:S3CRET@example.com/a%2520b?token=S3CRET\") }\n",
	})
	p.lint(0, "-write-baseline=known")
	p.lint(0, "-baseline=known")
	all := p.read("known")
	for _, format := range []string{"text", "json", "sarif", "github"} {
		all += p.lint(1, "-format", format).String()
	}
	if strings.Contains(all, "S3CRET") {
		t.Errorf("the password is in:\n%s", all)
	}
	p.lint(1, "-diff", "-unsafe-fixes").says("Keep it out of logs")
}
