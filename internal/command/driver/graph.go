package driver

import (
	"go/types"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/golist"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// A unit is one build of a package: plain, or for the tests of some package.
type unit struct {
	*golist.Package
	order    int // greater than its imports'
	rank     int // the lowest waiting is worked on first
	kind     scope.Kind
	reported bool // its findings are wanted
	named    bool // it is among Config.Named
	skipped  bool // it is a build for tests that Config.SkipTests applies to
	imported bool // its types and facts are wanted, now or by a later run

	leadsToEditable bool // it is editable, or imports a package that is

	// withoutTests is the package's plain build, if that compiles and this one, with its tests, does not.
	withoutTests *unit

	twin twin
	// called says that analysed code imports the unit itself, and so is likely to ask for its facts.
	called atomic.Bool
	late   lateFacts

	start sync.Once
	done  chan struct{}
	outcome
}

// An outcome is what checking a unit gave. It may be read once the unit is done.
type outcome struct {
	findings  []finding.Finding
	problems  []Problem
	templates templateRecord
	checked   bool // with problems: whether the analyzers ran all the same
	unparsed  bool // with problems: whether they are syntax errors

	inputs  cache.Key // changes with the unit, and with all that it imports, directly or not
	api     cache.Key // changes whenever an importer might be affected, other than through members
	reach   cache.Key // changes with the types of the unit, and of all that it exposes
	exposes []*unit   // the others whose declarations its own refer to

	members   members // none if api and reach cover them
	consulted []member

	export export

	// load returns the unit's types. It is nil if the unit has none.
	load func() *types.Package
}

// A graph holds every unit, by its ImportPath.
type graph map[string]*unit

// newGraph also returns the units that go vet would report on.
func newGraph(packages []*golist.Package, config Config) (g graph, roots []*unit) {
	g = make(graph, len(packages))
	for i, p := range packages {
		u := &unit{Package: p, order: i, done: make(chan struct{}), imported: p.ForTest == "" && p.Name != "main"}
		module := u.module()
		u.kind = scope.Of(p.Path(), module.Path, module.Version)
		u.twin.leadsToLocal = u.kind == scope.Local
		g[p.ImportPath] = u
	}
	for _, p := range packages {
		u := g[p.ImportPath]
		u.skipped = g.skips(config, u)
		if u.skipped && u.Path() != u.ForTest {
			continue
		}
		for _, path := range p.Imports {
			if imported := g[path]; imported != nil && imported.order < u.order {
				imported.imported, imported.twin.needed = true, true
				if !u.skipped && (u.kind == scope.Local || !p.DepOnly) {
					imported.called.Store(true)
				}
				u.twin.leadsToLocal = u.twin.leadsToLocal || imported.twin.leadsToLocal
			}
		}
	}
	affected := affectedBy(config.Changed, packages)
	for _, p := range packages {
		u := g[p.ImportPath]
		// A package's build with its tests stands in for it.
		if withTests := g[testBuild(p.ImportPath, p.ImportPath)]; p.DepOnly || withTests != nil && !withTests.DepOnly {
			continue
		}
		paths := u.files()
		if len(paths) == 0 {
			paths = []string{p.Dir}
		}
		if !config.WantsTemplates && !slices.ContainsFunc(paths, config.wants) || config.Changed != nil && !affected[p.ImportPath] {
			continue
		}
		u.reported = true
		u.named = config.names(u)
		roots = append(roots, u)
	}
	for _, p := range packages {
		u := g[p.ImportPath]
		u.leadsToEditable = u.editable() || slices.ContainsFunc(p.Imports, func(path string) bool { return g[path] != nil && g[path].leadsToEditable })
	}
	g.rank(packages)
	return g, roots
}

// skips reports whether u is a build for tests that config.SkipTests applies to.
func (g graph) skips(config Config, u *unit) bool {
	plain := g[u.ForTest]
	return config.SkipTests && plain != nil && len(plain.GoFiles)+len(plain.CgoFiles) > 0
}

// rank puts a package's tests beside it, and dependencies just before their first importer,
// so that types are mostly used while they are still in memory.
func (g graph) rank(packages []*golist.Package) {
	next := 0
	var visit func(*unit)
	visit = func(u *unit) {
		if u == nil || u.rank != 0 {
			return
		}
		u.rank = -1
		for _, path := range u.Imports {
			visit(g[path])
		}
		visit(g[testBuild(u.ImportPath, u.ImportPath)])
		next++
		u.rank = next
	}
	for _, p := range packages {
		if !p.DepOnly {
			visit(g[p.ImportPath])
			visit(g[testBuild(p.ImportPath+"_test", p.ImportPath)])
		}
	}
}

func (u *unit) files() []string { return u.Paths(u.GoFiles, u.CgoFiles) }

// subject returns the path of the package that u is, or holds the tests of.
func (u *unit) subject() string {
	if u.isExternalTest() {
		return u.ForTest
	}
	return u.Path()
}

func (u *unit) isExternalTest() bool { return u.ForTest != "" && u.Path() == u.ForTest+"_test" }

// testsFailed reports whether u has problems that only its test files can have caused.
func (u *unit) testsFailed() bool {
	return u.withoutTests != nil || u.isExternalTest() && len(u.problems) > 0
}

func testBuild(path, tested string) string { return path + " [" + tested + ".test]" }

// resolve returns the unit that u means by an import path or a package path.
// It returns nil if there is none, or if the import closes a cycle.
func (g graph) resolve(u *unit, path string) *unit {
	if mapped, ok := u.ImportMap[path]; ok {
		path = mapped
	}
	found := g[path]
	if u.ForTest != "" {
		if rebuilt := g[testBuild(path, u.ForTest)]; rebuilt != nil {
			found = rebuilt
		}
	}
	if found == nil || found.order >= u.order {
		return nil
	}
	return found
}

// resolveAll leaves out what resolve cannot find, and the built-in "unsafe".
func (g graph) resolveAll(u *unit, paths []string) []*unit {
	units := make([]*unit, 0, len(paths))
	for _, path := range paths {
		if found := g.resolve(u, path); found != nil && path != "unsafe" {
			units = append(units, found)
		}
	}
	return units
}

func (u *unit) module() *analysis.Module {
	if u.Module == nil {
		return new(analysis.Module)
	}
	return &analysis.Module{Path: u.Module.Path, Version: u.Module.Version, GoVersion: u.Module.GoVersion, Main: u.Module.Main}
}

// languageVersion is the one that the go command would compile u with; empty for the latest.
func (u *unit) languageVersion() string {
	switch {
	case u.Module == nil:
		return ""
	case u.Module.GoVersion == "":
		return "go1.16"
	}
	return "go" + u.Module.GoVersion
}

// editable reports whether u is code that the user is working on, whose errors matter wherever they are.
func (u *unit) editable() bool {
	return u.reported || u.kind == scope.Local || u.Module != nil && u.Module.Replace != nil && u.Module.Replace.Version == ""
}
