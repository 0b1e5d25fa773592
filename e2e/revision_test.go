package e2e

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// onBranch returns a repository that has content on main, with another branch checked out.
func onBranch(t *testing.T, content files) project {
	t.Helper()
	p := newProject(t, content)
	p.git("init", "-b", "main")
	p.commit()
	p.git("switch", "-c", "topic")
	return p
}

func TestNewFromRev(t *testing.T) {
	p := onBranch(t, files{"go.mod": goMod("example.com/m"), "api/a.go": client("api", "Users")})
	p.lint(0, "-new-from-rev=main", "./...").says("0 new, 1 old")

	p.write("api/a.go", client("api", "Teams", "Users"))
	p.commit()
	// That main has since mended the old finding does not make it this branch's.
	p.git("switch", "main")
	p.write("api/a.go", "package api\n")
	p.commit()
	p.git("switch", "topic")
	p.write("api/staged.go", client("api", "Staged"))
	p.git("add", "api/staged.go")
	p.write("copy/a.go", client("api", "Users"))

	everything := func() files { return readFiles(t, p.dir, func(fs.DirEntry) bool { return false }) }
	before := everything()
	p.lint(1, "-new-from-rev=main", "./...").finds("api/a.go:8", "api/staged.go:8", "copy/a.go:8").says("3 new, 1 old")
	p.lint(1, "-new-from-rev=HEAD", "api/a.go", "copy/a.go").finds("copy/a.go:8")
	p.in("api").with("URLENCLINT_CACHE=off").lint(1, "-new-from-rev=HEAD").finds("staged.go:8")
	p.with("GIT_DIR="+p.path(".git")).lint(1, "-C=api", "-new-from-rev=HEAD").finds("staged.go:8")
	if !maps.Equal(before, everything()) {
		t.Error("the work tree or the repository changed")
	}

	p.lint(0, "-new-from-rev=main", "-fix", "-unsafe-fixes", "./api")
	if got := p.read("api/a.go"); got != strings.Replace(client("api", "Teams", "Users"), "QueryEscape", "PathEscape", 1) {
		t.Errorf("-fix did not keep to the new finding:\n%s", got)
	}
}

const (
	keyPackage = "package key\n\nimport \"net/url\"\n\nvar _ url.URL\n\nfunc Of(name string) string { return name }\n"
	keyUser    = "package api\n\nimport (\n\t\"net/http\"\n\t\"net/url\"\n\n\t\"example.com/m/key\"\n)\n\n" +
		"func Get(name string) { http.Get(\"https://example.com/users/\" + url.PathEscape(key.Of(name))) }\n"
)

func TestNewFindingOnAnUnchangedLine(t *testing.T) {
	p := onBranch(t, files{"go.mod": goMod("example.com/m"), "key/key.go": keyPackage, "api/a.go": keyUser})
	p.lint(0, "./...")
	p.write("key/key.go", replaceOnce(t, keyPackage, "return name", "return url.PathEscape(name)"))
	p.lint(1, "-new-from-rev=main", "./...").finds("api/a.go:10")
}

func TestChangeInOneModuleCausesAFindingInAnother(t *testing.T) {
	p := onBranch(t, files{
		"key/go.mod":   goMod("example.com/m/key"),
		"key/key.go":   keyPackage,
		"api/go.mod":   goMod("example.com/api", "require example.com/m/key v1.0.0", "replace example.com/m/key => ../key"),
		"api/a.go":     keyUser,
		"apart/go.mod": goMod("example.com/apart"),
		"apart/a.go":   client("apart", "Users"),
	})
	p.write("key/key.go", replaceOnce(t, keyPackage, "return name", "return url.PathEscape(name)"))
	p.lint(1, "-new-from-rev=main", "-all-modules").finds("api/a.go:10").says("1 new, 1 old")
}

func TestOldFindingsThatOnlyMoved(t *testing.T) {
	p := onBranch(t, files{
		"go.mod":     goMod("example.com/m"),
		"a/a.go":     client("a", "Users", "Teams", "Groups"),
		"old/a.go":   client("old", "Orders"),
		"svc/go.mod": goMod("example.com/svc"),
		"svc/a.go":   client("svc", "Items"),
	})
	p.write("a/a.go", strings.NewReplacer("name", "login", "\n", "\r\n").Replace(client("a", "Groups")))
	p.write("a/renamed.go", replaceOnce(t, client("a", "Users"), "func Users", "func People"))
	p.write("b/b.go", client("b", "Teams"))
	must(t, os.Rename(p.path("old"), p.path("new")))
	p.git("mv", "svc", "service")
	p.write("fresh/go.mod", goMod("example.com/fresh"))
	p.write("fresh/a.go", client("fresh", "Items"))
	p.lint(1, "-new-from-rev=main", "-all-modules").finds("fresh/a.go:8").says("1 new, 5 old", "\n")
	p.lint(0, "-new-from-rev=main", "./new")
}

func TestMergeBaseWhoseDependenciesAreGone(t *testing.T) {
	p := onBranch(t, files{
		"go.mod":     goMod("example.com/m", "require example.com/dep v1.0.0"),
		"a.go":       client("m", "Users"),
		"use.go":     "package m\n\nimport _ \"example.com/dep\"\n",
		"dep/go.mod": goMod("example.com/dep"),
		"dep/dep.go": "package dep\n",
	})
	p.write("go.mod", goMod("example.com/m", "require example.com/dep v1.0.0", "replace example.com/dep => ./dep"))
	p.write("b.go", client("m", "Teams"))
	p.lint(1, "-new-from-rev=main").finds("b.go:8").says("1 new, 1 old", "\n")
}

func TestShallowCloneIsToldWhatToFetch(t *testing.T) {
	origin := onBranch(t, files{"go.mod": goMod("example.com/m"), "a.go": client("m", "Users")})
	origin.write("b.go", client("m", "Teams"))
	origin.commit()
	origin.lint(2, "-new-from-rev=absent").says("git knows no commit absent")
	origin.lint(2, "-new-from-rev=--help").says("git knows no commit --help")

	for _, flag := range []string{"--single-branch", "--no-single-branch"} {
		clone := project{t, t.TempDir(), origin.env}
		clone.git("clone", "--depth=1", flag, "--branch=topic", fileURL(origin.dir), ".")
		advice := regexp.MustCompile(`\tgit (.*)`).FindStringSubmatch(clone.lint(2, "-new-from-rev=origin/main").says("is shallow").stderr)
		clone.git(strings.Fields(advice[1])...)
		clone.lint(1, "-new-from-rev=origin/main").finds("b.go:8")
	}

	must(t, os.RemoveAll(origin.path(".git")))
	origin.lint(2, "-new-from-rev=main").says("needs git and a work tree")
}

func TestNewFromRevThroughALinkedDirectory(t *testing.T) {
	p := onBranch(t, files{"svc/go.mod": goMod("example.com/m"), "svc/a.go": client("m", "Users")})
	p.write("svc/a.go", client("m", "Users", "Teams"))
	p.write("svc/b.go", client("m", "Items"))
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(p.path("svc"), link))
	p.lint(1, "-C", link, "-new-from-rev=main").finds("a.go:10", "b.go:8")
}
