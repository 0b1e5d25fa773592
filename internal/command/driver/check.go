package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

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
	info       *types.Info           // nil if no analyzer will run
	consulted  map[types.Object]bool // nil if its key covers all the members of its imports
	typeErrors []types.Error
	problems   []Problem
	unparsed   bool
}

// check type-checks and analyses a unit, and stores the outcome.
func (r *run) check(ctx context.Context, u *unit, f form) outcome {
	o, _ := r.checkAnew(ctx, u, f)
	return o
}

// checkAnew is check for a caller that also needs the types, which the outcome does not keep in memory.
func (r *run) checkAnew(ctx context.Context, u *unit, f form) (outcome, *types.Package) {
	files, err := r.compiledFiles(ctx, u, f)
	if err != nil {
		return failure(err), nil
	}
	analyzers := r.reporters(u)
	if !u.reported {
		if analyzers = r.factAnalyzers; !f.read {
			analyzers = nil
		}
	}
	defer collector.reserve(sizeOf(files))()
	t := r.parse(u, files, len(analyzers) > 0)
	r.checkTypes(t, r.units.resolveAll(u, f.imports), withBodies)
	if f.extent == testsOutlined {
		t.pkg.SetImports(r.allImported(t))
	}
	t.ignored = f.ignored
	defer r.forget(t)

	o := outcome{problems: t.problems, checked: true, unparsed: t.unparsed}
	if u.kind == scope.Local {
		t.templates = r.newTemplateFiles(u)
	}
	if u.editable() && t.info != nil {
		t.consulted = map[types.Object]bool{}
	}
	var ahead []*analysis.Analyzer
	nextRun, nextUnit := r.forNext(u, f)
	if nextRun != nil {
		ahead = nextRun.reporters(nextUnit)
	}
	findings, facts, err := r.analyze(t, slices.Concat(ahead, analyzers))
	o.consulted = r.consultedBy(t)
	if t.templates != nil {
		o.templates = t.templates.close()
	}
	var encodedFacts []byte
	if u.imported {
		var unencodable error
		encodedFacts, unencodable = facts.encode()
		err = cmp.Or(err, unencodable)
	}
	// Analyzers owe nothing to code that does not compile.
	if err != nil && len(o.problems) == 0 {
		o = failure(err)
	}
	if nextRun != nil && len(o.problems) == 0 {
		o.findings = findings.of(ahead)
		nextRun.storeAhead(nextUnit, f, o, t.pkg, encodedFacts)
	}
	if u.reported {
		o.findings = findings.of(analyzers)
	}
	if len(o.problems) == 0 {
		r.leave(t, facts, o)
	}
	r.keep(ctx, u, f, &o, t.pkg, encodedFacts)
	return o, t.pkg
}

// keep completes an outcome with what importers and later runs need.
func (r *run) keep(ctx context.Context, u *unit, f form, o *outcome, pkg *types.Package, facts []byte) {
	r.store(u, f, o, pkg, facts)
	if !u.imported {
		return
	}
	r.publish(u, pkg, facts)
	if o.load = func() *types.Package { return pkg }; o.export.stored && u.kind != scope.Standard {
		o.load = r.loader(ctx, u, pkg)
	}
}

// reporters returns the analyzers whose findings in u are wanted.
func (r *run) reporters(u *unit) []*analysis.Analyzer {
	if u.named {
		return r.config.ForNamed
	}
	return r.config.Analyzers
}

func (r *run) parse(u *unit, sources []outline.File, forAnalysis bool) *typed {
	t := &typed{unit: u, sources: sources}

	mode := parser.SkipObjectResolution
	if forAnalysis {
		mode |= parser.ParseComments
	}
	for _, source := range sources {
		file, err := parser.ParseFile(r.fset, source.Name, source.Content, mode)
		t.syntax = append(t.syntax, file)
		t.problems = append(t.problems, syntaxProblems(err)...)
	}
	t.unparsed = len(t.problems) > 0
	if forAnalysis {
		t.info = newInfo(t.syntax)
	}
	return t
}

type depth bool

const (
	withBodies       depth = true
	declarationsOnly depth = false
)

// checkTypes gives t, which has been parsed, its package.
func (r *run) checkTypes(t *typed, imports []*unit, d depth) {
	u, load := t.unit, loadAll
	if onlyRegisters(t.syntax) {
		load = standIns
	}
	loaded := load(imports)
	config := types.Config{
		IgnoreFuncBodies: d == declarationsOnly,
		Sizes:            r.sizes,
		GoVersion:        u.languageVersion(),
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
}

// onlyRegisters reports whether a package is nothing but blank imports, as one that gathers hundreds of plugins is.
func onlyRegisters(files []*ast.File) bool {
	return !slices.ContainsFunc(files, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Name == nil || spec.Name.Name != "_" }) ||
			slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
				general, ok := decl.(*ast.GenDecl)
				return !ok || general.Tok != token.IMPORT
			})
	})
}

// standIns is like [loadAll], but the packages are empty.
func standIns(units []*unit) map[*unit]*types.Package {
	empty := make(map[*unit]*types.Package, len(units))
	for _, u := range units {
		if u.load != nil {
			empty[u] = types.NewPackage(u.Path(), u.Name)
			empty[u].MarkComplete()
		}
	}
	return empty
}

// allImported adds to a package's imports, as empty packages, those that its outline has lost.
// That a test imports a router or a database driver is evidence, too.
func (r *run) allImported(t *typed) []*types.Package {
	imports := slices.Clone(t.pkg.Imports())
	for _, u := range r.units.resolveAll(t.unit, t.Imports) {
		if !slices.ContainsFunc(imports, func(pkg *types.Package) bool { return pkg.Path() == u.Path() }) {
			imports = append(imports, types.NewPackage(u.Path(), u.Name))
		}
	}
	return imports
}

// forget drops the line tables of a package that is no longer in flight.
func (r *run) forget(t *typed) {
	for _, file := range t.syntax {
		if lines := r.fset.File(file.FileStart); lines != nil {
			r.fset.RemoveFile(lines)
		}
	}
}

func sizeOf(sources []outline.File) (bytes int) {
	for _, source := range sources {
		bytes += len(source.Content)
	}
	return bytes
}

// newInfo has only the maps that urlenclint's analyzers consult.
func newInfo(files []*ast.File) *types.Info {
	code := 0 // in bytes
	for _, file := range files {
		code += int(file.FileEnd - file.FileStart)
		for _, comment := range file.Comments {
			code -= int(comment.End() - comment.Pos())
		}
	}
	// Growing these maps would cost as much as filling them.
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, code/12),
		Defs:         make(map[*ast.Ident]types.Object, code/80),
		Uses:         make(map[*ast.Ident]types.Object, code/16),
		Implicits:    map[ast.Node]types.Object{},
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, code/110),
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
