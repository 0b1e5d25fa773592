package driver_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// These tests use an analyzer of their own, whose facts are easy to steer and
// which needs none of the standard library. A function is marked if its name
// starts with "Bad" or it calls a marked one; each such call is reported.

type marked struct{ Via string }

func (*marked) AFact() {}

func (m *marked) Pack() []byte { return []byte(m.Via) }

func (m *marked) Unpack(data []byte) error {
	m.Via = string(data)
	return nil
}

type call struct {
	*ast.CallExpr
	via string
}

// A session runs the driver on one directory, and records which packages it analysed.
type session struct {
	*testing.T
	driver.Config
	mu       sync.Mutex
	analysed []string
}

func newSession(t *testing.T, archive string) *session {
	s := &session{T: t}
	marks := &analysis.Analyzer{
		Name: "marks", Doc: "mark", Run: s.mark, RunDespiteErrors: true,
		FactTypes: []analysis.Fact{new(marked)}, ResultType: reflect.TypeFor[[]call](),
	}
	calls := &analysis.Analyzer{
		Name: "calls", Doc: "report", Requires: []*analysis.Analyzer{marks}, RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			for _, c := range pass.ResultOf[marks].([]call) {
				pass.Report(analysis.Diagnostic{
					Pos: c.Pos(), End: c.End(), Message: c.via + s.OptionsKey,
					Related:        []analysis.RelatedInformation{{Pos: c.Lparen, Message: "called"}},
					SuggestedFixes: []analysis.SuggestedFix{{Message: "drop", TextEdits: []analysis.TextEdit{{Pos: c.Pos(), End: c.End(), NewText: []byte("\xff")}}}},
				})
			}
			return nil, nil
		},
	}
	s.Config = driver.Config{
		Dir: testmodule.New(t, archive), Patterns: []string{"./..."}, Env: testmodule.Env(),
		Analyzers: []*analysis.Analyzer{calls}, CacheDir: t.TempDir(),
	}
	return s
}

func (s *session) mark(pass *analysis.Pass) (any, error) {
	s.mu.Lock()
	s.analysed = append(s.analysed, pass.Pkg.Name())
	s.mu.Unlock()
	switch pass.Pkg.Name() {
	case "panics":
		panic("as asked")
	case "fails":
		return nil, errors.New("as asked")
	}
	var calls []call
	for _, file := range pass.Files {
		if !scope.Of(pass.Pkg.Path(), pass.Module.Path, pass.Module.Version).Reads(file) {
			continue
		}
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || pass.TypesInfo.Defs[decl.Name] == nil {
				continue
			}
			function := pass.TypesInfo.Defs[decl.Name]
			if strings.HasPrefix(function.Name(), "Bad") {
				pass.ExportObjectFact(function, &marked{function.Name()})
			}
			for node := range ast.Preorder(decl) {
				if expr, ok := node.(*ast.CallExpr); ok {
					var fact marked
					if callee, ok := typeutil.Callee(pass.TypesInfo, expr).(*types.Func); ok && pass.ImportObjectFact(callee, &fact) {
						calls = append(calls, call{expr, fact.Via})
						pass.ExportObjectFact(function, &marked{function.Name() + ">" + fact.Via})
					}
				}
			}
		}
	}
	return calls, nil
}

func (s *session) path(name string) string { return filepath.Join(s.Dir, name) }

func (s *session) write(name, content string) { testmodule.Write(s, s.path(name), content) }

func (s *session) run() driver.Result {
	s.Helper()
	s.analysed = nil
	result, err := driver.Run(s.Context(), s.Config)
	if err != nil {
		s.Fatal(err)
	}
	return result
}

func (s *session) runUncached() driver.Result {
	s.Helper()
	defer func(dir string) { s.CacheDir = dir }(s.CacheDir)
	s.CacheDir = ""
	return s.run()
}

// expect compares a run's findings, as "file:line message", and its broken packages, as "error path".
func (s *session) expect(want ...string) driver.Result {
	s.Helper()
	result := s.run()
	var got []string
	for _, f := range result.Findings {
		got = append(got, fmt.Sprintf("%s:%d %s", filepath.Base(f.File), f.Start.Line, f.Message))
	}
	for _, e := range result.Errors {
		got = append(got, "error "+e.Package)
	}
	if !slices.Equal(got, want) {
		s.Errorf("got  %q\nwant %q\n%v", got, want, result.Errors)
	}
	return result
}

func (s *session) expectAnalysed(want ...string) {
	s.Helper()
	if slices.Sort(s.analysed); !slices.Equal(s.analysed, want) {
		s.Errorf("analysed %q, want %q", s.analysed, want)
	}
}
