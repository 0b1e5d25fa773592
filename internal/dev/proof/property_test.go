package proof

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/proof/generate"
	"github.com/urlenclint/urlenclint/internal/dev/proof/receiver"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

var (
	seed         = flag.Uint64("seed", 1, "the property test's seed")
	programCount = flag.Int("programs", 0, "how many programs the property test writes (default 600, or 50 with -short)")
)

const (
	shareReported       = 0.97
	shareRepaired       = 0.85
	shareSafelyRepaired = 0.20
)

func TestProperty(t *testing.T) {
	count := 600
	if testing.Short() {
		count = 50
	}
	count = cmp.Or(*programCount, count)
	t.Run("default", func(t *testing.T) { holdProperty(t, count, generate.WithSigns, "./programs/...") })
	t.Run("strict", func(t *testing.T) {
		if testing.Short() {
			t.Skip("go vet analyses the standard library again for each set of flags")
		}
		holdProperty(t, count/4, generate.WithoutSigns, "-strict", "./programs/...")
	})
}

// A subject is a program and all that was learned about it.
type subject struct {
	generate.Program
	witness  string // what it garbles; "" if it is right
	findings []finding
	changed  map[string]string // the files that go fix edited
	afterFix string            // the witness after go fix, or why there can be none
}

func (s *subject) String() string {
	traits := make([]string, len(s.Traits))
	for i, trait := range s.Traits {
		traits[i] = trait.String()
	}
	return s.File + ": " + strings.Join(traits, ", ")
}

func holdProperty(t *testing.T, count int, signs generate.Signs, toolArgs ...string) {
	t.Helper()
	programs := make([]generate.Program, count)
	subjects := make(map[string]*subject)
	for i := range programs {
		var err error
		programs[i], err = generate.New(*seed, i, signs)
		must(t, err)
		subjects[programs[i].Name] = &subject{Program: programs[i]}
	}
	written := programModule(t, "written", programs)
	binary, err := written.Link(t)
	must(t, err)
	var right, wrong []*subject
	witnesses := testmodule.Report[string](t, binary)
	for _, program := range programs {
		s := subjects[program.Name]
		switch s.witness = witnesses[s.Name]; {
		case s.witness == "":
			right = append(right, s)
		case strings.HasPrefix(s.witness, strconv.Quote(receiver.Plain)):
			t.Fatalf("the generator wrote a program that never works: %s\n\t%s", s, s.witness)
		default:
			wrong = append(wrong, s)
		}
	}
	t.Logf("seed %d: %d right and %d wrong programs", *seed, len(right), len(wrong))
	if min(len(right), len(wrong)) < count/5 {
		t.Fatal("the sample is too lopsided to show anything")
	}

	for _, f := range vet(t, written, toolArgs...) {
		name, _, _ := strings.Cut(filepath.Base(f.Position), ".")
		subjects[name].findings = append(subjects[name].findings, f)
	}
	for _, s := range right {
		for _, f := range s.findings {
			if filepath.Base(filepath.Dir(f.Position)) == "lib" && f.Check == "urlconcat" {
				t.Logf("a library cannot see that its importer escapes for it: %s", s)
			} else {
				t.Errorf("false alarm: %s\n\t%s", s, f)
			}
		}
	}
	holdShare(t, "reported", shareReported, wrong, func(s *subject) string {
		if len(s.findings) > 0 {
			return ""
		}
		return s.witness
	})
	fix := func(name string, flags ...string) {
		edited := programModule(t, name, programs)
		edited.Fix(t, append(flags, toolArgs...)...)
		runFixed(t, edited, slices.Concat(right, wrong))
		for _, s := range right {
			// An unsafe fix in a library assumes that its importers pass plain text, which this one may not.
			if _, isOwn := s.changed[s.File]; isOwn || len(s.changed) > 0 && flags == nil {
				t.Errorf("right program changed: %s\n\tnow: %s", s, cmp.Or(s.afterFix, "still right"))
			}
		}
	}
	// No fix edits a template.
	editable := slices.DeleteFunc(slices.Clone(wrong), func(s *subject) bool {
		return slices.Contains(s.Traits, generate.Trait{Dimension: generate.Builder, Value: generate.TextTemplate})
	})
	// Without a sign of free text, a value is what an unseen caller passes, and no fix of it is safe.
	if signs == generate.WithSigns && !testing.Short() {
		fix("safely-fixed")
		holdShare(t, "safely repaired", shareSafelyRepaired, editable, (*subject).whyUnrepaired)
	}
	fix("fixed", "-unsafe-fixes")
	holdShare(t, "repaired", shareRepaired, editable, (*subject).whyUnrepaired)
}

func programModule(t *testing.T, name string, programs []generate.Program) testmodule.Module {
	t.Helper()
	m := testmodule.Create(t, name, generate.Module(programs))
	must(t, os.CopyFS(m.Path("receiver"), os.DirFS("receiver")))
	return m
}

func (s *subject) whyUnrepaired() string {
	switch {
	case s.afterFix == "":
		return ""
	case len(s.changed) > 0:
		return "edited, yet " + s.afterFix
	case len(s.findings) > 0:
		return "no fix for " + s.findings[0].String()
	default:
		return "not reported"
	}
}

// runFixed checks the edited programs and runs them. One that does not build is put back, so that the others can run.
func runFixed(t *testing.T, m testmodule.Module, subjects []*subject) {
	t.Helper()
	for _, s := range subjects {
		s.changed, s.afterFix = m.Changed(t, s.Files), ""
		for name, text := range s.changed {
			if !isFormatted(text) {
				t.Errorf("%s is not gofmt-clean after the fix: %s", name, s)
			}
		}
	}
	binary, err := m.Link(t)
	for err != nil {
		restored := false
		for _, s := range subjects {
			if _, complaint, blamed := strings.Cut(err.Error(), s.Name+".go:"); blamed && s.afterFix == "" {
				complaint, _, _ = strings.Cut(complaint, "\n")
				s.afterFix, restored = "it does not build", true
				t.Errorf("the fix broke the build: %s\n\t%s\n%s", s, complaint, indent(strings.Join(slices.Collect(maps.Values(s.changed)), "\n")))
				m.Write(t, s.Files)
			}
		}
		if !restored {
			t.Fatal(err)
		}
		binary, err = m.Link(t)
	}
	witnesses := testmodule.Report[string](t, binary)
	for _, s := range subjects {
		s.afterFix = cmp.Or(s.afterFix, witnesses[s.Name])
	}
}

// holdShare fails unless whyNot is "" for the given share of the wrong programs.
func holdShare(t *testing.T, outcome string, share float64, wrong []*subject, whyNot func(*subject) string) {
	t.Helper()
	total, failed := make(map[generate.Trait]int), make(map[generate.Trait]int)
	successes := len(wrong)
	for _, s := range wrong {
		reason := whyNot(s)
		if reason != "" {
			successes--
			t.Logf("not %s: %s\n\t%s", outcome, s, reason)
		}
		for _, trait := range s.Traits {
			total[trait]++
			if reason != "" {
				failed[trait]++
			}
		}
	}
	n := float64(len(wrong))
	needed := share * n
	if testing.Short() { // so small a sample gets two standard deviations of slack
		needed -= 2 * math.Sqrt(n*share*(1-share))
	}
	t.Logf("%s: %d of %d wrong programs (%.1f%%)", outcome, successes, len(wrong), 100*float64(successes)/n)
	if float64(successes) < needed {
		t.Errorf("at least %.0f%% must be %s; the traits that fail most:\n%s", 100*share, outcome, worstTraits(failed, total))
	}
}

func worstTraits(failed, total map[generate.Trait]int) string {
	// The added constant keeps a trait that was seen once from topping the list.
	rate := func(trait generate.Trait) float64 { return float64(failed[trait]) / float64(total[trait]+3) }
	traits := slices.SortedFunc(maps.Keys(failed), func(a, b generate.Trait) int {
		return cmp.Or(cmp.Compare(rate(b), rate(a)), cmp.Compare(a.String(), b.String()))
	})
	var table strings.Builder
	for _, trait := range traits[:min(len(traits), 12)] {
		fmt.Fprintf(&table, "\t%3d of %3d  %s\n", failed[trait], total[trait], trait)
	}
	return table.String()
}
