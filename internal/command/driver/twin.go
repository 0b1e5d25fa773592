package driver

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/outline"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
	"github.com/urlenclint/urlenclint/internal/gocode"
)

// The go command builds a package plain for its importers, again with its tests, and again for
// the tests of each package that it imports and whose external tests import it. This file does the work once.

// A twin is what a plain unit knows of its build with tests.
type twin struct {
	needed       bool // something imports the plain unit
	leadsToLocal bool // it is local, or imports a package that is
	decided      bool
	tested       *unit // nil if the plain unit does not wait for it
	left         *leftover
}

// A leftover is what checking a package with its tests has shown of the package without them.
type leftover struct {
	digest    cache.Key
	pkg       *types.Package
	facts     []byte
	templates templateRecord
	consulted []member
}

// twinOf returns the build with tests that a plain unit waits for instead of being analysed, or nil.
func (r *run) twinOf(plain *unit) *unit {
	r.pairing.Lock()
	defer r.pairing.Unlock()
	if !plain.twin.decided {
		plain.twin.decided = true
		tested := r.units[testBuild(plain.ImportPath, plain.ImportPath)]
		if tested != nil && tested.reported && tested.Error == nil && len(tested.CgoFiles) == 0 &&
			plain.kind == scope.Local && plain.twin.needed && !plain.reported && !r.units.mayWait(tested, plain) {
			plain.twin.tested = tested
		}
	}
	return plain.twin.tested
}

// mayWait reports whether tested may have to wait for plain, as when the tests of two packages import each other's package.
func (g graph) mayWait(tested, plain *unit) bool {
	seen := map[*unit]bool{nil: true}
	var visit func(*unit) bool
	visitImports := func(u *unit) bool {
		return slices.ContainsFunc(u.Imports, func(path string) bool {
			// Only an import cycle makes a package's own tests import a build for tests.
			return g[path] != nil && g[path].ForTest != "" || visit(g[path])
		})
	}
	visit = func(u *unit) bool {
		if seen[u] || !u.twin.leadsToLocal || u.isDone() {
			return false
		}
		seen[u] = true
		return u == plain || visitImports(u) || u.twin.tested != nil && visitImports(u.twin.tested)
	}
	return visitImports(tested)
}

func (u *unit) isDone() bool {
	select {
	case <-u.done:
		return true
	default:
		return false
	}
}

// leave gives a package's plain build its types and facts from t, the build with tests. It checks only the declarations again.
func (r *run) leave(t *typed, facts factSet, o outcome) {
	plain := r.units[t.ForTest]
	if plain == nil || plain.isDone() || t.isDone() || t.Path() != t.ForTest || r.twinOf(plain) != t.unit {
		return
	}
	var sources []outline.File
	var syntax, tests []*ast.File
	for i, source := range t.sources {
		if gocode.IsTestFile(source.Name) {
			tests = append(tests, t.syntax[i])
		} else {
			sources, syntax = append(sources, source), append(syntax, t.syntax[i])
		}
	}
	if len(syntax) == 0 || leansOn(tests, t.pkg, t.info) {
		return
	}
	bare := &typed{unit: plain, syntax: syntax, info: &types.Info{Defs: make(map[*ast.Ident]types.Object, len(t.info.Defs)/2)}}
	if r.checkTypes(bare, r.units.resolveAll(plain, plain.Imports), declarationsOnly); len(bare.problems) > 0 {
		return
	}
	same := make(map[types.Object]types.Object, len(bare.info.Defs))
	for name, object := range bare.info.Defs {
		same[t.info.Defs[name]] = object
	}
	own := factSet{}
	for key, fact := range facts {
		if object := same[key.object]; object != nil {
			own[factKey{object, key.kind}] = fact
		}
	}
	if encoded, err := own.encode(); err == nil {
		reached := r.units.importedBy([]*unit{plain}, func(u *unit) bool { return u.leadsToEditable })
		consulted := slices.DeleteFunc(slices.Clone(o.consulted), func(m member) bool { return !reached[r.units.resolve(plain, m.path)] })
		plain.twin.left = &leftover{r.digest(sources), bare.pkg, encoded, o.templates, consulted}
	}
}

// leansOn reports whether the rest of a package names something that its test files declare.
func leansOn(tests []*ast.File, pkg *types.Package, info *types.Info) bool {
	inTests := func(n interface{ Pos() token.Pos }) bool {
		return slices.ContainsFunc(tests, func(file *ast.File) bool { return file.FileStart <= n.Pos() && n.Pos() <= file.FileEnd })
	}
	declared := map[types.Object]bool{}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if inTests(object) {
			declared[object] = true
			continue
		}
		if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
			for method := range named.Methods() {
				if inTests(method) {
					declared[method] = true
				}
			}
		}
	}
	for name, object := range info.Uses {
		if object.Pkg() == pkg && declared[object] && !inTests(name) {
			return true
		}
	}
	return false
}

// adoptOrCheck finishes a plain unit whose twin is done.
func (r *run) adoptOrCheck(ctx context.Context, u *unit, f form) outcome {
	left := u.twin.left
	if u.twin.left = nil; left == nil || left.digest != r.digest(f.files) {
		return r.check(ctx, u, f)
	}
	o := outcome{checked: true, templates: left.templates, consulted: left.consulted}
	r.keep(ctx, u, f, &o, left.pkg, left.facts)
	return o
}

// relink gives a package that is rebuilt only for another's tests the export data and facts of its plain build.
// Read against the rebuilt imports, they refer to those.
func (r *run) relink(ctx context.Context, u *unit) (o outcome, ok bool) {
	plain, imports := r.units[u.Path()], r.units.resolveAll(u, allImports(u))
	if r.cache == nil || u.ForTest == "" || u.subject() == u.ForTest || u.reported || plain == nil || !plain.editable() || plain.order > u.order {
		return outcome{}, false
	}
	r.await(ctx, []*unit{plain})
	if plain.failed() || !plain.export.stored || slices.ContainsFunc(imports, (*unit).failed) {
		return outcome{}, false
	}
	inputs, api, reach := []string{plain.inputs.String()}, []string{plain.api.String()}, []string{plain.reach.String()}
	for _, imported := range imports {
		inputs, api = append(inputs, imported.inputs.String()), append(api, imported.api.String())
	}
	for _, exposed := range plain.exposes {
		if exposed = r.units.resolve(u, exposed.Path()); exposed == nil {
			return outcome{}, false
		}
		o.exposes, reach = append(o.exposes, exposed), append(reach, exposed.reach.String())
	}
	o.inputs, o.api, o.reach = cache.KeyOf(inputs...), cache.KeyOf(api...), cache.KeyOf(reach...)
	o.export, o.members = plain.export, plain.members
	o.load = r.loader(ctx, u, nil)
	return o, true
}
