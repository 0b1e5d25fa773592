package engine_test

import (
	"flag"
	"fmt"
	"go/build"
	"go/scanner"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testpass"
	"github.com/urlenclint/urlenclint/internal/engine"
)

var (
	mutated = flag.String("mutated", "../../testdata/cases,../fix/rewrite/testdata", "the directories of the files to half-type")
	mutants = flag.Int("mutants", 3, "how many half-typed versions of each file to analyse")
)

// A survey counts the programs that the analyzers were put through, and tells of each place that panics once.
type survey struct {
	*testing.T
	opts                      analyzer.Options
	programs, illTyped, found int
	panics                    map[string]int
}

func newSurvey(t *testing.T) *survey {
	s := &survey{T: t, opts: analyzer.Options{Strict: true, IncludeTests: true, IncludeGenerated: true}, panics: map[string]int{}}
	guarded := engine.Analyzer.Run
	engine.Analyzer.Run = func(pass *analysis.Pass) (any, error) { return engine.RunUnguarded(pass, s.opts), nil }
	t.Cleanup(func() {
		engine.Analyzer.Run = guarded
		t.Logf("%d programs, %d of them ill-typed; %d findings; panics: %v", s.programs, s.illTyped, s.found, s.panics)
	})
	return s
}

func (s *survey) analyze(name, source string) {
	program := testpass.Load(testpass.Files{"example.com/p/p.go": source})
	if s.programs++; program.Err != nil {
		s.illTyped++
	}
	defer func() {
		if cause := recover(); cause != nil {
			site := panicSite(string(debug.Stack()))
			if s.panics[site]++; s.panics[site] == 1 {
				s.Errorf("%s (compiles: %t): %v at %s", name, program.Err == nil, cause, site)
			}
		}
	}()
	diagnostics, err := program.Analyze(analyzer.New(&s.opts))
	if err != nil {
		s.Errorf("%s: %v", name, err)
	}
	s.found += len(diagnostics)
}

// panicSite returns the two innermost lines of this module in the stack of a panic.
func panicSite(stack string) string {
	_, stack, _ = strings.Cut(stack, "\npanic(")
	var sites []string
	for lines := strings.Split(stack, "\n"); len(lines) > 1 && len(sites) < 2; lines = lines[1:] {
		if strings.HasPrefix(lines[0], "github.com/urlenclint/urlenclint/") {
			sites = append(sites, filepath.Base(strings.Fields(lines[1])[0]))
		}
	}
	return strings.Join(sites, " < ")
}

// eachGoFile visits the Go files under root, and those in its txtar archives.
func eachGoFile(t *testing.T, root string, visit func(name, source string)) {
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(name)
		switch filepath.Ext(name) {
		case ".go":
			visit(name, string(text))
		case ".txtar":
			for _, file := range txtar.Parse(text).Files {
				if filepath.Ext(file.Name) == ".go" && !strings.HasSuffix(file.Name, "_test.go") {
					visit(name+"/"+file.Name, string(file.Data))
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestGoDistribution(t *testing.T) {
	for _, dir := range []string{"src/internal/types/testdata", "test"} {
		t.Run(dir, func(t *testing.T) {
			root := filepath.Join(build.Default.GOROOT, dir)
			if _, err := os.Stat(root); err != nil || testing.Short() {
				t.Skip("needs a full Go distribution, and time")
			}
			eachGoFile(t, root, newSurvey(t).analyze)
		})
	}
}

func TestHalfTyped(t *testing.T) {
	s, random := newSurvey(t), rand.New(rand.NewPCG(1, 2))
	mutate := func(name, source string) {
		starts := tokenStarts(source)
		for range *mutants {
			first := random.IntN(len(starts))
			last := min(first+[]int{1, 1, 1, 2, 2, 3, 5, len(starts)}[random.IntN(8)], len(starts)-1)
			s.analyze(fmt.Sprintf("%s without bytes %d to %d", name, starts[first], starts[last]), source[:starts[first]]+source[starts[last]:])
		}
	}
	for dir := range strings.SplitSeq(*mutated, ",") {
		eachGoFile(t, dir, mutate)
	}
	if s.found == 0 || s.illTyped == 0 {
		t.Error("the mutants do not reach the checks")
	}
}

func tokenStarts(source string) []int {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, 0)
	var starts []int
	for {
		pos, kind, _ := s.Scan()
		if starts = append(starts, file.Offset(pos)); kind == token.EOF {
			return starts
		}
	}
}
