package main

import (
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A checkout is the absolute path of a folder with one revision's code.
type checkout string

func checkoutOf(root string, at revision) checkout {
	return checkout(filepath.Join(root, at.String()))
}

func (c checkout) path(file string) string { return filepath.Join(string(c), filepath.FromSlash(file)) }

func (c checkout) has(file string) bool {
	_, err := os.Stat(c.path(file))
	return err == nil
}

// place reports false for a file outside the checkout.
func (c checkout) place(file string, line int) (place, bool) {
	relative, err := filepath.Rel(string(c), file)
	return place{filepath.ToSlash(relative), line}, err == nil && filepath.IsLocal(relative)
}

// modulesOf returns the packages that hold places, by module.
func (c checkout) modulesOf(places []place) []module {
	var modules []module
	for _, at := range places {
		if path.Ext(at.File) != ".go" {
			continue // a template is checked with the package that uses it
		}
		dir, pattern := path.Dir(at.File), ""
		for dir != path.Dir(dir) && !c.has(dir+"/go.mod") {
			dir, pattern = path.Dir(dir), "/"+path.Base(dir)+pattern
		}
		i := slices.IndexFunc(modules, func(m module) bool { return m.dir == dir })
		if i < 0 {
			i, modules = len(modules), append(modules, module{dir: dir})
		}
		if !slices.Contains(modules[i].patterns, "."+pattern) {
			modules[i].patterns = append(modules[i].patterns, "."+pattern)
		}
	}
	return modules
}

// An extent is a range of lines, both ends included.
type extent struct {
	file        string
	first, last int
}

func (e extent) holds(at place) bool {
	return at.File == e.file && e.first <= at.Line && at.Line <= e.last
}

// declarationAround returns the lines of the top-level declaration around a place, or else just its own.
func (c checkout) declarationAround(at place) extent {
	fset := token.NewFileSet()
	if file, err := parser.ParseFile(fset, c.path(at.File), nil, parser.SkipObjectResolution); err == nil {
		for _, decl := range file.Decls {
			lines := extent{at.File, fset.PositionFor(decl.Pos(), false).Line, fset.PositionFor(decl.End(), false).Line}
			if lines.holds(at) {
				return lines
			}
		}
	}
	return extent{at.File, at.Line, at.Line}
}

// code returns the text at a place, or "" if it cannot be read.
func (c checkout) code(at place) string {
	content, _ := os.ReadFile(c.path(at.File))
	if lines := strings.Split(string(content), "\n"); 0 < at.Line && at.Line <= len(lines) {
		return strings.TrimSpace(lines[at.Line-1])
	}
	return ""
}
