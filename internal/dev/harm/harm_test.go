package harm

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	_ "github.com/urlenclint/urlenclint/analyzer" // so that a change to a fix makes go test run these again
	"github.com/urlenclint/urlenclint/internal/dev/harm/trial"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

var (
	firstSeed    = flag.Uint64("seed", 1, "the first seed")
	seedCount    = flag.Uint64("seeds", 1, "how many seeds to try")
	programCount = flag.Int("programs", 0, "how many programs each seed writes (default 300, or 60 with -short)")
	otherTool    = flag.String("fixtool", "", "take the fixes from this `binary`, not from the source")
)

func TestMain(m *testing.M) { testmodule.Main(m) }

// A level is a set of fixes, and what is asked of them.
type level struct {
	name        string
	flags       []string
	mayAssume   bool    // whether a program with unread code may lose its round trip
	shareEdited float64 // keeps fixes that do nothing from passing
}

var levels = []level{
	{name: "safe", shareEdited: 0.05},
	{name: "unsafe", flags: []string{"-strict", "-unsafe-fixes"}, mayAssume: true, shareEdited: 0.10},
}

func TestFixesDoNoHarm(t *testing.T) {
	count := 300
	if testing.Short() {
		count = 60
	}
	for i := range *seedCount {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			programs := generate(t, seed, cmp.Or(*programCount, count))
			m := create(t, programs)
			before := runUnfixed(t, m, programs)
			for _, l := range levels {
				t.Run(l.name, func(t *testing.T) { l.hold(t, m, programs, before) })
			}
		})
	}
}

func generate(t *testing.T, seed uint64, count int) []Program {
	t.Helper()
	programs := make([]Program, count)
	for i := range programs {
		var err error
		if programs[i], err = New(seed, i); err != nil {
			t.Fatal(err)
		}
	}
	return programs
}

// create makes the one module for all levels, so that the build cache serves the packages that no fix edits.
func create(t *testing.T, programs []Program) testmodule.Module {
	t.Helper()
	m := testmodule.Create(t, "programs", Module(programs))
	if err := os.CopyFS(m.Path("trial"), os.DirFS("trial")); err != nil {
		t.Fatal(err)
	}
	return m
}

func runUnfixed(t *testing.T, m testmodule.Module, programs []Program) map[string][]trial.Outcome {
	t.Helper()
	binary, err := m.Link(t, "-tags="+ForeignTag)
	if err != nil {
		t.Fatal(err)
	}
	outcomes := testmodule.Report[[]trial.Outcome](t, binary)
	for _, p := range programs {
		if plain := outcomes[p.Name][0]; p.Works && len(plain.Intact) == 0 {
			t.Fatalf("the generator wrote a program that never works: %s\n%+v\n%s", p.Traits, plain, listing(p.Files))
		}
	}
	return outcomes
}

func (l level) hold(t *testing.T, m testmodule.Module, programs []Program, before map[string][]trial.Outcome) {
	t.Helper()
	defer m.Write(t, Module(programs))
	tool := *otherTool
	if tool == "" {
		tool = testmodule.Tool(t)
	}
	if _, err := m.Go(slices.Concat([]string{"fix", "-fixtool=" + tool}, l.flags, []string{"./programs/..."})...); err != nil {
		t.Error(err) // the other packages' fixes are still worth judging
	}
	edits, harms := make(map[string]map[string]string), make(map[string][]string)
	for _, p := range programs {
		if changed := m.Changed(t, p.Files); len(changed) > 0 {
			edits[p.Name] = changed
			harms[p.Name] = harmsToSource(p.Files, changed)
		}
	}
	after := testmodule.Report[[]trial.Outcome](t, buildFixed(t, m, programs, harms))

	var harmed, improved int
	for _, p := range programs {
		was := before[p.Name]
		if l.mayAssume && p.OpenSlashes {
			was = withoutSense(was, trial.InSegments)
		}
		found := slices.Concat(harms[p.Name], harmsToBehaviour(was, after[p.Name], l.mayAssume && p.Unread))
		switch {
		case len(found) > 0:
			harmed++
			t.Errorf("%s is harmed: %s\n%s\n%s", p.Name, strings.Join(found, "; "), strings.Join(p.Traits, ", "), differences(p.Files, edits[p.Name]))
		case countIntact(after[p.Name]) > countIntact(before[p.Name]):
			improved++
		}
	}
	t.Logf("of %d programs, %d were edited, %d improved and %d harmed", len(programs), len(edits), improved, harmed)
	if floor := l.shareEdited * float64(len(programs)); float64(len(edits)) < floor {
		t.Errorf("only %d programs were edited; it takes %.0f to show anything", len(edits), floor)
	}
}

// buildFixed builds the module for Windows and links it. A program that does not build is put back, so that the others can run.
func buildFixed(t *testing.T, m testmodule.Module, programs []Program, harms map[string][]string) string {
	t.Helper()
	for {
		var binary string
		_, err := m.GoWith([]string{"GOOS=windows"}, append([]string{"build"}, editedPackages(t, m, programs)...)...)
		if err == nil {
			binary, err = m.Link(t, "-tags="+ForeignTag)
		}
		if err == nil {
			return binary
		}
		restored := false
		for _, p := range programs {
			_, complaint, blamed := strings.Cut(err.Error(), p.Name)
			if blamed && len(m.Changed(t, p.Files)) > 0 {
				complaint, _, _ = strings.Cut(complaint, "\n")
				harms[p.Name] = append(harms[p.Name], "it does not build: "+p.Name+complaint)
				m.Write(t, p.Files)
				restored = true
			}
		}
		if !restored {
			t.Fatal(err)
		}
	}
}

func editedPackages(t *testing.T, m testmodule.Module, programs []Program) []string {
	t.Helper()
	patterns := []string{"./trial"}
	for _, p := range programs {
		if len(m.Changed(t, p.Files)) > 0 {
			patterns = append(patterns, "./programs/"+p.pkg+"/...")
		}
	}
	return patterns
}

func withoutSense(outcomes []trial.Outcome, sense string) []trial.Outcome {
	outcomes = slices.Clone(outcomes)
	for i, outcome := range outcomes {
		outcomes[i].Intact = slices.DeleteFunc(slices.Clone(outcome.Intact), func(other string) bool { return other == sense })
	}
	return outcomes
}

func countIntact(outcomes []trial.Outcome) (count int) {
	for _, outcome := range outcomes {
		count += len(outcome.Intact)
	}
	return count
}

func listing(files map[string]string) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(&text, "-- %s --\n%s", name, files[name])
	}
	return text.String()
}
