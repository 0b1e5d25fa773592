package driver

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/outline"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// A typed package is one in flight.
type typed struct {
	*unit
	sources    []outline.File
	ignored    []outline.File
	templates  *templateFiles // nil for a dependency
	syntax     []*ast.File
	pkg        *types.Package
	info       *types.Info // nil if no analyzer will run
	typeErrors []types.Error
	problems   []Problem
	unparsed   bool
}

// check type-checks and analyses a unit, and stores the outcome.
func (r *run) check(ctx context.Context, u *unit, f form) outcome {
	files, err := r.compiledFiles(ctx, u, f)
	if err != nil {
		return failure(err)
	}
	analyzers := r.reporters(u)
	if !u.reported {
		if analyzers = r.factAnalyzers; !f.read {
			analyzers = nil
		}
	}
	t := r.typeCheck(u, files, r.units.resolveAll(u, f.imports), len(analyzers) > 0)
	t.ignored = f.ignored
	defer r.forget(t)

	o := outcome{problems: t.problems, checked: true, unparsed: t.unparsed}
	if u.kind == scope.Local {
		t.templates = r.newTemplateFiles(u)
	}
	findings, facts, err := r.analyze(t, analyzers)
	if t.templates != nil {
		o.templates = t.templates.close()
	}
	// Analyzers owe nothing to code that does not compile.
	if err != nil && len(o.problems) == 0 {
		o = failure(err)
	}
	if u.reported {
		o.findings = findings
	}
	if u.imported {
		pkg := t.pkg
		r.publish(pkg, facts)
		o.load = func() *types.Package { return pkg }
	}
	r.store(u, f, &o, t.pkg, facts)
	return o
}

// reporters returns the analyzers whose findings in u are wanted.
func (r *run) reporters(u *unit) []*analysis.Analyzer {
	if u.named {
		return r.config.ForNamed
	}
	return r.config.Analyzers
}

func (r *run) typeCheck(u *unit, sources []outline.File, imports []*unit, forAnalysis bool) *typed {
	loaded := loadAll(imports)
	t := &typed{unit: u, sources: sources}

	mode := parser.SkipObjectResolution
	if forAnalysis {
		mode |= parser.ParseComments
		t.info = newInfo(sources)
	}
	for _, source := range sources {
		file, err := parser.ParseFile(r.fset, source.Name, source.Content, mode)
		t.syntax = append(t.syntax, file)
		t.problems = append(t.problems, syntaxProblems(err)...)
	}
	t.unparsed = len(t.problems) > 0

	config := types.Config{
		Sizes:     r.sizes,
		GoVersion: u.languageVersion(),
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if path == "unsafe" {
				return types.Unsafe, nil
			}
			if pkg := loaded[r.units.resolve(u, path)]; pkg != nil {
				return pkg, nil
			}
			return nil, errors.New("it failed to load")
		}),
		Error: func(err error) {
			if typeError, ok := errors.AsType[types.Error](err); ok {
				t.typeErrors = append(t.typeErrors, typeError)
			}
		},
	}
	t.pkg = types.NewPackage(u.Path(), u.Name)
	err := recovered(func() error {
		_ = types.NewChecker(&config, r.fset, t.pkg, t.info).Files(t.syntax) // config.Error has had them all
		return nil
	})
	if err != nil {
		t.problems = append(t.problems, Problem{Message: "type checker: " + err.Error()})
	}
	// After a syntax error, type errors are mostly its echoes.
	if !t.unparsed {
		t.problems = append(t.problems, typeProblems(t.typeErrors)...)
	}
	return t
}

// forget drops the line tables of a package that is no longer in flight.
func (r *run) forget(t *typed) {
	for _, file := range t.syntax {
		if lines := r.fset.File(file.FileStart); lines != nil {
			r.fset.RemoveFile(lines)
		}
	}
}

// newInfo has only the maps that urlenclint's analyzers consult.
func newInfo(sources []outline.File) *types.Info {
	size := 0
	for _, source := range sources {
		size += len(source.Content)
	}
	// Growing these maps would cost as much as filling them.
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/20),
		Defs:         make(map[*ast.Ident]types.Object, size/160),
		Uses:         make(map[*ast.Ident]types.Object, size/32),
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// recovered turns a panic into an error, so that one package cannot end the run.
func recovered(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("internal error: %v", value)
		}
	}()
	return work()
}
