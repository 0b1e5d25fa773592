package apply_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/apply"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

func TestWriteLeavesAPackageThatChangedMeanwhile(t *testing.T) {
	dir := testmodule.New(t, "-- p/a.go --\nold\n-- p/b.go --\nthe user's edit\n-- q/c.go --\nold\n")
	var changes []apply.Change
	for _, name := range []string{"p/a.go", "p/b.go", "q/c.go"} {
		changes = append(changes, apply.Change{Path: filepath.Join(dir, name), Old: "old\n", New: "new\n"})
	}
	if err := apply.Write(changes); err == nil || !strings.Contains(err.Error(), "b.go changed during the run") {
		t.Errorf("error %v", err)
	}
	for i, want := range []string{"old\n", "the user's edit\n", "new\n"} {
		if got, _ := os.ReadFile(changes[i].Path); string(got) != want {
			t.Errorf("%s holds %q, want %q", changes[i].Path, got, want)
		}
	}
	if entries, _ := os.ReadDir(filepath.Join(dir, "p")); len(entries) != 2 {
		t.Errorf("a temporary file is left: %v", entries)
	}
}

// planFor plans one round of fixes, each a list of edits, that were computed from the content seen.
func planFor(t *testing.T, seen string, fixes ...[]finding.Edit) apply.Plan {
	t.Helper()
	path := filepath.Join(testmodule.New(t, "-- a.go --\nabcdef\n"), "a.go")
	var first driver.Result
	for _, edits := range fixes {
		for i := range edits {
			edits[i].File = path
		}
		fix := &finding.Fix{Edits: edits, Sources: map[string]finding.Hash{path: finding.HashOf([]byte(seen))}}
		first.Findings = append(first.Findings, finding.Finding{Span: finding.Span{File: path}, Fix: fix})
	}
	check := func(overlay map[string][]byte) (driver.Result, error) {
		if len(overlay) > 0 {
			return driver.Result{}, nil
		}
		return first, nil
	}
	watch := func(overlay map[string][]byte, _, _ []string) (driver.Result, error) { return check(overlay) }
	plan, err := apply.NewPlan(apply.Job{Check: check, Watch: watch})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestSharedEditsMergeAndOverlappingFixesWait(t *testing.T) {
	shared := finding.Edit{NewText: "import "}
	plan := planFor(t, "abcdef\n",
		[]finding.Edit{{Start: 1, End: 3, NewText: "X"}, shared},
		[]finding.Edit{{Start: 2, End: 4, NewText: "overlaps"}, shared},
		[]finding.Edit{{NewText: "inserts at the same place"}},
		[]finding.Edit{shared, {Start: 3, End: 5, NewText: "Y"}},
	)
	if len(plan.Changes) != 1 || plan.Changes[0].New != "import aXYf\n" || plan.Fixed != 2 {
		t.Errorf("%+v", plan)
	}
}

func TestFixForOtherContentIsRefused(t *testing.T) {
	plan := planFor(t, "what the check saw", []finding.Edit{{End: 1}})
	if len(plan.Changes) != 0 || len(plan.Refusals) != 1 || !strings.Contains(plan.Refusals[0].Reason, "changed") {
		t.Errorf("%+v", plan)
	}
}

// git apply starts its search at the new line number, so a wrong one can patch a look-alike.
func TestPatchCountsLinesBetweenNearbyEdits(t *testing.T) {
	old := "a\n1\n2\na\n" + strings.Repeat("far\n", 10) + "a\n"
	patch := apply.Patch([]apply.Change{{Path: "a.go", Old: old, New: strings.ReplaceAll(old, "a\n", "b\n")}}, ".")
	if !strings.Contains(patch, "@@ -12,4 +12,4 @@") {
		t.Errorf("wrong line numbers:\n%s", patch)
	}
}
