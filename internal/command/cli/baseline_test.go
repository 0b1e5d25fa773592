package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

func TestBaselineSurvivesAnotherCheckout(t *testing.T) {
	file := filepath.Join(t.TempDir(), "baseline")
	enterPackage(t, goFile("stuck()", "old()"))
	run(t, "-write-baseline", file).exits(clean).prints("").says("Recorded 2 findings")
	testmodule.Write(t, file, windows(contentOf(t, file)))

	enterPackage(t, windows("// Moved down.\n"+goFile("old() // with a comment", "stuck()")))
	run(t, "-baseline", file).exits(clean).prints("").says("2 known findings hidden, 0 gone.")

	testmodule.Write(t, "a.go", goFile("old()", "old()"))
	run(t, "-baseline", file).exits(found).prints("a.go:5:2: call of old [safe fix] (swap)\n").says("1 known finding hidden, 1 gone")
}

func TestWhatWasNotCheckedIsNotGone(t *testing.T) {
	enterPackage(t, goFile("old()", "stuck()"))
	testmodule.Write(t, "sub/decl.go", declarations)
	testmodule.Write(t, "sub/b.go", goFile("old()"))
	run(t, "-write-baseline=known", "./...").exits(clean)
	run(t, "-baseline=known", "-swap", ".").exits(clean).says("1 known finding hidden, 0 gone")

	t.Chdir("sub")
	run(t, "-baseline=../known").exits(clean).says("1 known finding hidden, 0 gone")
	must(t, os.Remove("b.go"))
	run(t, "-baseline=../known").exits(clean).says("0 known findings hidden, 1 gone")
}

func TestIncompleteBaselineIsNotWritten(t *testing.T) {
	enterPackage(t, goFile("old()", "undeclared()"))
	run(t, "-write-baseline=known").exits(failed).says("not written")
	if _, err := os.Stat("known"); err == nil {
		t.Error("the file exists")
	}
}

func TestFixSparesWhatTheBaselineAccepts(t *testing.T) {
	enterPackage(t, goFile("old()"))
	run(t, "-write-baseline=known").exits(clean)
	testmodule.Write(t, "a.go", goFile("split()", "old()"))
	run(t, "-baseline=known", "-fix").exits(clean).says("1 known finding hidden, 0 gone")
	holds(t, "a.go", goFile("good()", "good()", "old()"))
}
