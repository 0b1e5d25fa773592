package driver_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

func TestOnlyAffectedPackagesAreAnalysedAgain(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers)
	s.expect(layerFindings...)
	s.expectAnalysed("app", "low", "mid")
	s.expect(layerFindings...)
	s.expectAnalysed()

	const moved = "package low\n\n\nfunc helper() {}\nfunc Bad() { helper() }\ntype T struct{}\n"
	s.write("low/low.go", moved+"func (T) BadMethod() {}\n")
	s.expect(layerFindings...)
	s.expectAnalysed("low")

	s.write("low/low.go", moved+"func (T) BadMethod() {}\nfunc New() {}\n")
	s.expect(layerFindings...)
	s.expectAnalysed("low")

	s.write("low/low.go", moved+"func (T) BadMethod() {}\nfunc New() any { return nil }\n")
	s.expect(layerFindings...)
	s.expectAnalysed("low", "mid")

	// Nothing of mid's own changes, yet app must hear of it.
	s.write("low/low.go", moved+"func (T) BadMethod() { Bad() }\n")
	s.expect("app.go:4 Get>Bad", "app.go:4 BadMethod>Bad", "low.go:7 Bad", "mid.go:3 Bad")
	s.expectAnalysed("app", "low")

	s.Patterns, s.OptionsKey = []string{"./mid"}, "!"
	s.expect("mid.go:3 Bad!")
}

func TestNextRunFindsItsFindingsInTheCache(t *testing.T) {
	t.Parallel()
	s := newSession(t, goMod+`
-- low/low.go --
package low
func Bad() {}
func f() { Bad() }
-- low/low_test.go --
package low
import "example.com/m/fake"
func g() { fake.Do() }
-- fake/fake.go --
package fake
func Do() {}
`)
	quiet := *s.Analyzers[0]
	quiet.Name, quiet.Run = "quiet", func(*analysis.Pass) (any, error) { return nil, nil }
	next := s.Config
	next.SkipTests, next.Patterns = true, []string{"./low"}
	s.Analyzers, s.Next = []*analysis.Analyzer{&quiet}, &next
	s.expect()

	s.Config = next
	s.expect("low.go:3 Bad")
	s.expectAnalysed()
	s.write("low/low.go", "package low\n")
	s.expect()
}

func TestImportersSeeChangesToTheFunctionsThatTheyName(t *testing.T) {
	t.Parallel()
	s := newSession(t, goMod+`
-- user/user.go --
package user
import "example.com/m/low"
var _ func() = low.F
-- other/other.go --
package other
import "example.com/m/low"
func f() { low.G() }
-- dot/dot.go --
package dot
import . "example.com/m/low"
func Own() { G() }
`)
	edit := func(functions string) { s.write("low/low.go", "package low\nfunc Bad() {}\n"+functions) }
	edit("func F() {}\nfunc G() {}")
	s.expect()
	edit("func F(int) {}\nfunc G() {}")
	s.expect("error example.com/m/user")
	s.expectAnalysed("dot", "low", "user")
	edit("func G() {}")
	s.expect("error example.com/m/user")
	edit("func F() {}\nfunc G() { Bad() }")
	s.expect("dot.go:3 G>Bad", "low.go:4 Bad", "other.go:3 G>Bad")
	s.expectAnalysed("dot", "low", "other")
	edit("func F() {}\nfunc G() {}\nfunc Own() {}")
	s.expect("error example.com/m/dot")
}

// The first run has imports from source, the second from export data.
func TestEditToABodyStopsAtItsPackage(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers+"-- low/generic.go --\npackage low\nfunc (Box[_]) M() {}\ntype Box[T any] struct{ A, B *T }\n")
	for _, body := range []string{"", "_ = 1"} {
		s.write("mid/box.go", "package mid\nimport \"example.com/m/low\"\nfunc Box() (b low.Box[int]) { "+body+"; return }")
		s.expect(layerFindings...)
	}
	s.expectAnalysed("mid")
}

func TestImportersSeeEveryChangeOfType(t *testing.T) {
	const declarations = `package low
		const N = 1
		type T struct{ inner; F []int "tag" }
		type inner struct{}
		func (inner) M(int) {}
		type A = []inner
		type G[P any] struct{}
		var V int`
	for old, changed := range map[string]string{
		"N = 1": "N = 2", "[]int": "[]bool", `"tag"`: `"other"`, "(inner) M": "(*inner) M", "M(int)": "M(bool)",
		"[]inner": "[]bool", "P any": "P comparable", "V int": "V bool",
	} {
		t.Run(changed, func(t *testing.T) {
			t.Parallel()
			s := newSession(t, goMod+`
-- mid/mid.go --
package mid
import "example.com/m/low"
type (T = low.T; A = low.A; G[P any] = low.G[P])
var V, Array = low.V, [low.N]int{}
-- app/app.go --
package app
import "example.com/m/mid"
var _ mid.T
`)
			s.write("low/low.go", declarations)
			s.expect()
			s.write("low/low.go", strings.Replace(declarations, old, changed, 1))
			s.run()
			s.expectAnalysed("app", "low", "mid")
		})
	}
}

func TestConcurrentRunsShareACache(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers)
	want := s.runUncached()
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if got, err := driver.Run(t.Context(), s.Config); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	runs.Wait()
}

func TestRandomEditsAgreeWithUncachedRuns(t *testing.T) {
	seeds, edits := uint64(4), 50
	if testing.Short() {
		seeds, edits = 2, 15
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			m := randomModule{newSession(t, goMod), rand.New(rand.NewPCG(seed, 0))}
			m.SkipTests = seed%2 == 1
			for p := range packageCount {
				m.writeSource(p)
			}
			findings, clean := 0, 0
			for step := range edits {
				m.edit()
				testmodule.Backdate(t, m.Dir)
				cached, uncached := m.run(), m.runUncached()
				if !reflect.DeepEqual(cached, uncached) {
					t.Fatalf("after edit %d:\ncached   %+v\nuncached %+v", step, cached, uncached)
				}
				if findings += len(cached.Findings); len(cached.Errors) == 0 {
					clean++
				}
			}
			if findings < edits || clean < edits/3 {
				t.Errorf("only %d findings and %d runs without errors: the edits prove little", findings, clean)
			}
		})
	}
}

const packageCount = 6

// A randomModule's packages each wrap a type of some earlier one, so that facts
// reach importers both directly and through packages that do not change.
type randomModule struct {
	*session
	*rand.Rand
}

func (m randomModule) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m randomModule) edit() {
	p := m.IntN(packageCount)
	// Errors do not last, or few runs would be free of them.
	broken, _ := filepath.Glob(m.path("*/broken.go"))
	for _, path := range broken {
		m.must(os.Remove(path))
	}
	switch m.IntN(10) {
	case 0:
		m.write(fmt.Sprintf("p%d/broken.go", p), fmt.Sprintf("package p%d\n%s", p, m.pick("var X = undefined", "func (", `import "example.com/m/none"`)))
	case 1:
		m.write(fmt.Sprintf("p%d/in_test.go", p), fmt.Sprintf("package p%d\nfunc (t T) Hook() { %s }", p, m.pick("", "Bad()", "t.Next().M()")))
	case 2:
		m.write(fmt.Sprintf("p%d/out_test.go", p), fmt.Sprintf("package p%d_test\nimport o \"example.com/m/p%d\"\nfunc f() { o.T{}.Next().M() }", p, m.IntN(packageCount)))
	case 3:
		m.Patterns = []string{m.pick("./...", "./...", fmt.Sprintf("./p%d", p))}
	case 4:
		entries, _ := filepath.Glob(filepath.Join(m.CacheDir, "*"))
		for _, entry := range entries {
			if m.IntN(3) == 0 {
				m.must(os.Truncate(entry, m.Int64N(40)))
			}
		}
		fallthrough
	default:
		m.writeSource(p)
	}
}

func (m randomModule) writeSource(p int) {
	header, next, calls := "", "T", []string{"", "Bad()"}
	if p > 0 {
		header = fmt.Sprintf("import dep \"example.com/m/p%d\"", p-1-m.IntN(min(p, 2)))
		next = m.pick("dep.T", "dep.Alias", "Box[dep.T]")
		calls = append(calls, "dep.F()", "T{}.Next().M()", "T{}.Next().Next().M()", "dep.Take(dep.T{}.Next())", "dep.Box[int]{}.M()")
	}
	m.write(fmt.Sprintf("p%d/p.go", p), strings.Join([]string{
		fmt.Sprintf("package p%d", p), header, m.pick("", "\n", "func Extra() {}"),
		"func Bad() {}",
		"type T struct{}",
		"type Alias = T",
		"type Box[E any] struct{ T }",
		"func (Box[E]) M() { " + m.pick(calls...) + " }",
		"func (T) M() { " + m.pick(calls...) + " }",
		"func (T) Next() (next " + next + ") { return }",
		"func Take(" + next + ") {}",
		"func F() { " + m.pick(calls...) + " }",
	}, "\n"))
}

func (m randomModule) must(err error) {
	if err != nil {
		m.Fatal(err)
	}
}
