package driver

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/golist"
)

// Imports lists what each package imports, its tests included, by path.
type Imports map[string][]string

// Reach returns the packages, and all that they import directly or not.
func (imports Imports) Reach(packages ...string) map[string]bool {
	reached := map[string]bool{}
	var visit func([]string)
	visit = func(paths []string) {
		for _, path := range paths {
			if !reached[path] {
				reached[path] = true
				visit(imports[path])
			}
		}
	}
	visit(packages)
	return reached
}

func (g graph) imports() Imports {
	imports := Imports{}
	for _, u := range g {
		if !u.editable() {
			continue
		}
		for _, imported := range g.resolveAll(u, u.Imports) {
			if imported.editable() {
				imports[u.Path()] = append(imports[u.Path()], imported.Path())
			}
		}
	}
	for path, list := range imports {
		slices.Sort(list)
		imports[path] = slices.Compact(list)
	}
	return imports
}

// affectedBy returns the packages that hold one of the files or import one that does, by ImportPath.
func affectedBy(files []string, packages []*golist.Package) map[string]bool {
	if len(files) == 0 {
		return nil
	}
	changed, affected := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		changed[file] = true
	}
	for _, p := range packages {
		holdsOne := slices.ContainsFunc(p.Paths(p.GoFiles, p.CgoFiles), func(file string) bool { return changed[file] })
		affected[p.ImportPath] = holdsOne || slices.ContainsFunc(p.Imports, func(path string) bool { return affected[path] })
	}
	return affected
}
