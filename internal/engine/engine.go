// Package engine is the analyzer that every check requires. It finds a package's
// faults, and exports summaries of its functions as facts.
package engine

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/directive"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/markup"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Analyzer reports nothing itself, and has no options: a fact type can be registered only once.
var Analyzer = &analysis.Analyzer{
	Name:             "urlencflow",
	Doc:              "follow strings to the places where they are read as URLs",
	Run:              run,
	RunDespiteErrors: true,
	ResultType:       reflect.TypeFor[*Result](),
	FactTypes:        []analysis.Fact{new(Summary)},
}

// Result is what the engine found in one package.
type Result struct {
	examine func() (examination, error)

	mutex     sync.Mutex
	withTests *examination // nil until tests are asked about
	reports   map[Options]*Report
}

type examination struct {
	read       *judge.Package
	verdict    *judge.Verdict
	directives directive.Set
	promises   trace.Promises
}

// examined returns the examination, for which the tests are interpreted only if they are asked about. The mutex must be held.
func (r *Result) examined(pass *analysis.Pass, opts Options) (examination, error) {
	found, err := r.examine()
	if err != nil || !opts.reportsTests(pass) || found.read == nil || !slices.ContainsFunc(pass.Files, func(f *ast.File) bool { return gocode.InTest(pass.Fset, f.FileStart) }) {
		return found, err
	}
	if r.withTests == nil {
		found, err = guarded(pass, func() examination {
			pkg := found.read.Package
			pkg.RunTests(opts.interprets)
			found.read = judge.Read(pkg, pkg.Uses())
			found.verdict = found.read.Judge("")
			return found
		})
		if err != nil {
			return found, err
		}
		r.withTests = &found
	}
	return *r.withTests, nil
}

func run(pass *analysis.Pass) (any, error) {
	kind := scope.OfPass(pass)
	if kind == scope.Local {
		found, err := guarded(pass, func() examination { return examine(pass, pass.Files, importer(pass), judged|exported) })
		return &Result{examine: func() (examination, error) { return found, nil }}, err
	}
	if files := slices.DeleteFunc(slices.Clone(pass.Files), func(f *ast.File) bool { return !kind.Reads(f) }); len(files) > 0 {
		if _, err := guarded(pass, func() examination { return examine(pass, files, importer(pass), exported) }); err != nil {
			return nil, err
		}
	}
	// Other code is judged only if it was asked for by name, which is when a check wants the result.
	facts := importer(pass)
	return &Result{examine: sync.OnceValues(func() (examination, error) {
		return guarded(pass, func() examination { return examine(pass, pass.Files, facts, judged) })
	})}, nil
}

// importer returns a way to read facts that outlives the pass, which drivers may dismantle.
func importer(pass *analysis.Pass) func(types.Object) Summary {
	importFact := pass.ImportObjectFact
	return func(object types.Object) Summary {
		var summary Summary
		importFact(object, &summary)
		return summary
	}
}

type goal uint8

const (
	judged goal = 1 << iota
	exported
)

func examine(pass *analysis.Pass, files []*ast.File, facts func(types.Object) Summary, goals goal) examination {
	directives := directive.Read(pass.Fset, files, pass.TypesInfo)
	pkg := flow.New(flow.Input{
		Fset: pass.Fset, Files: files, Pkg: pass.Pkg, Info: pass.TypesInfo, Declared: directives.Declared, Module: modulePath(pass), Guess: evidence.NewGuesser(),
		Import:        func(object types.Object) []byte { return facts(object).Encoded },
		TemplateFiles: markup.FilesOf(pass),
		Receivers: flow.Receivers{
			Declared: directives.Receivers,
			Package:  directives.PackageReceiver,
			Import:   func(object types.Object) urltext.Quirks { return facts(object).Quirks },
		},
	})
	pkg.Run()
	addTemplateDirectives(&directives, pkg.TemplateComments())
	found := examination{verdict: new(judge.Verdict), directives: directives}
	found.promises = func(fn *types.Func) *trace.Promise { return trace.DecodePromise(facts(fn).Promise) }
	if goals&judged != 0 {
		found.read = judge.Read(pkg, pkg.Uses())
		found.verdict = found.read.Judge("")
	}
	if goals&exported != 0 {
		export(pass, pkg.Summaries(found.verdict.Claimed), pkg.ExportedReceivers(), found.promises)
	}
	return found
}

// export makes one fact for each object. It uses up receivers.
func export(pass *analysis.Pass, summaries []flow.Summary, receivers map[types.Object]urltext.Quirks, imported trace.Promises) {
	for _, summary := range summaries {
		pass.ExportObjectFact(summary.Object, &Summary{summary.Encoded, receivers[summary.Object], trace.PromiseOf(pass, summary.Object, imported).Encode()})
		delete(receivers, summary.Object)
	}
	for object, quirks := range receivers {
		pass.ExportObjectFact(object, &Summary{Quirks: quirks})
	}
}

func modulePath(pass *analysis.Pass) string {
	if pass.Module == nil {
		return ""
	}
	return pass.Module.Path
}

// ErrInternal marks a failure of urlenclint itself.
var ErrInternal = errors.New("internal error in urlenclint")

// guarded turns a panic into an error. On code that does not compile it yields nothing
// instead, since in an editor an error would silence every importer too.
func guarded[T any](pass *analysis.Pass, work func() T) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil && compiles(pass) {
			err = fmt.Errorf("%w, so %s was not checked: %v\n%s", ErrInternal, pass.Pkg.Path(), cause, debug.Stack())
		}
	}()
	return work(), nil
}

// compiles looks at the syntax too, since gopls may list no type error after a syntax error.
func compiles(pass *analysis.Pass) bool {
	for _, file := range pass.Files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.BadExpr, *ast.BadStmt, *ast.BadDecl:
				return false
			case *ast.SelectorExpr:
				if pass.TypesInfo.Uses[n.Sel] == nil {
					return false
				}
			}
		}
	}
	return len(pass.TypeErrors) == 0
}
