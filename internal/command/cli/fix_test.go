package cli

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// windows returns content as Notepad may save it.
func windows(content string) string { return "\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n") }

func TestFixRunsUntilNoneIsLeft(t *testing.T) {
	enterPackage(t, goFile("older()", "split()", "stuck()"))
	run(t, "-fix").exits(found).prints("a.go:7:2: call of stuck (stuck)\n").says("Fixed 3 findings in 1 file.")
	holds(t, "a.go", goFile("good()", "good()", "good()", "stuck()"))
}

func TestFixKeepsWhatItWasNotAskedToChange(t *testing.T) {
	enterPackage(t, goFile("good()"))
	testmodule.Write(t, "windows.go", windows(goFile("split()")))
	testmodule.Write(t, "untidy.go", windows(goFile("  split()")))
	testmodule.Write(t, "_shared/target.go", goFile("old()"))
	must(t, os.Symlink("_shared/target.go", "link.go"))
	must(t, os.Chmod("_shared/target.go", 0o764))

	run(t, "-fix").exits(clean).prints("")
	holds(t, "windows.go", windows(goFile("good()", "good()")))
	holds(t, "untidy.go", windows(goFile("  good()\ngood( )")))
	holds(t, "_shared/target.go", goFile("good()"))
	if _, err := os.Readlink("link.go"); err != nil {
		t.Errorf("the link was replaced: %v", err)
	}
	info, err := os.Stat("link.go")
	must(t, err)
	if info.Mode() != 0o764 {
		t.Errorf("mode %v, want 0764", info.Mode())
	}
}

func TestFixThatDoesNotCompileIsLeftOut(t *testing.T) {
	enterPackage(t, goFile("old()", "wrong()", "old()"))
	run(t, "-fix").exits(found).says("a.go:5:2: not fixed: the result does not compile: undefined: missing")
	holds(t, "a.go", goFile("good()", "wrong()", "good()"))
}

func TestUnsafeFixesNeedTheFlagInEveryRound(t *testing.T) {
	enterPackage(t, goFile("risky()", "toRisky()"))
	run(t).exits(found).mentions("call of risky [unsafe fix] (swap)")
	run(t, "-diff").exits(found).mentions("+\trisky()\n }").says("Left out 2 unsafe fixes")
	run(t, "-fix").exits(found).says("Fixed 1 finding")
	holds(t, "a.go", goFile("risky()", "risky()"))
	run(t, "-fix", "-unsafe-fixes").exits(clean)
	holds(t, "a.go", goFile("good()", "good()"))
}

func TestFixThatBringsAFindingIsLeftOut(t *testing.T) {
	enterPackage(t, goFile("stuck()", "toStuck()", "old()", "toLatent()", "old()"))
	run(t, "-fix", "-swap").exits(found).
		says("a.go:5:2: not fixed: it would bring a new finding: a.go:5:2: call of stuck (stuck)").
		says("a.go:7:2: not fixed: it would bring a new finding: a.go:7:2: call of latent (stuck)")
	holds(t, "a.go", goFile("stuck()", "toStuck()", "good()", "toLatent()", "good()"))
}

func TestManyHarmfulFixesStopNoOthers(t *testing.T) {
	enterPackage(t, goFile(slices.Repeat([]string{"toStuck()", "old()"}, 4)...))
	run(t, "-fix").exits(found).says("Fixed 4 findings")
	holds(t, "a.go", goFile(slices.Repeat([]string{"toStuck()", "good()"}, 4)...))
}

func TestFixesThatTogetherOrphanAnImport(t *testing.T) {
	enterPackage(t, strings.Replace(goFile("lib.Old()", "lib.Old()"), "func", "import \"m/lib\"\n\nfunc", 1))
	testmodule.Write(t, "lib/lib.go", "package lib\n\nfunc Old() {}\n")
	run(t, "-fix").exits(clean)
	holds(t, "a.go", goFile("good()", "good()"))
}

func TestFixesThatUndoEachOtherChangeNothing(t *testing.T) {
	enterPackage(t, goFile("ping()", "old()"))
	run(t, "-fix").exits(failed).says("nothing was fixed")
	holds(t, "a.go", goFile("ping()", "old()"))
}

func TestFixLeavesABrokenPackageAlone(t *testing.T) {
	enterPackage(t, goFile("old()"))
	testmodule.Write(t, "sub/decl.go", declarations)
	testmodule.Write(t, "sub/b.go", goFile("old()", "undeclared()"))
	run(t, "-fix", "./...").exits(failed).says("m/sub does not compile")
	holds(t, "a.go", goFile("good()"))
	holds(t, "sub/b.go", goFile("old()", "undeclared()"))
}

func TestFixNeverEditsDependencies(t *testing.T) {
	dir := enter(t, `-- go.mod --
module m

go 1.26

require example.com/dep v1.0.0
-- vendor/modules.txt --
# example.com/dep v1.0.0
## explicit; go 1.26
example.com/dep
-- vendor/example.com/dep/decl.go --
`+declarations+"-- vendor/example.com/dep/a.go --\n"+goFile("old()")+"-- decl.go --\n"+declarations+"-- _modules/a.go --\n"+goFile("old()"))
	t.Setenv("GOMODCACHE", dir+"/_modules")
	must(t, os.Symlink("_modules/a.go", "a.go"))

	run(t, "-fix", ".", "example.com/dep").exits(found).says("never edited")
	holds(t, "vendor/example.com/dep/a.go", goFile("old()"))
	holds(t, "_modules/a.go", goFile("old()"))
}

func TestDiffIsAPatchThatGitApplies(t *testing.T) {
	enterPackage(t, goFile("older()", "stuck()"))
	testmodule.Write(t, "with space.go", windows(goFile("split()")))
	testmodule.Write(t, "unended.go", "package p\n\nfunc _() { old() }")

	patch := run(t, "-diff").exits(found).mentions("--- a/a.go\n").says("leaves 1 finding").stdout
	holds(t, "a.go", goFile("older()", "stuck()"))

	git := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	git.Stdin = strings.NewReader(patch)
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s\n%s", err, out, patch)
	}
	holds(t, "a.go", goFile("good()", "stuck()"))
	holds(t, "with space.go", windows(goFile("good()", "good()")))
	holds(t, "unended.go", "package p\n\nfunc _() { good() }")
	run(t, "-diff", "-swap").exits(clean).prints("")
}
