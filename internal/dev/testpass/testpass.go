// Package testpass type-checks and analyses sources in memory, whether or not they
// compile, for tests that need many runs or exact bytes.
package testpass

import (
	"errors"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"
)

// Files are sources by name. A file's directory is its package's import path.
type Files map[string]string

// Archive returns the files of a txtar archive.
func Archive(text string) Files {
	files := Files{}
	for _, file := range txtar.Parse([]byte(text)).Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

// A Program is a set of local packages.
type Program struct {
	Fset *token.FileSet
	// Passes has a pass without an analyzer for each package, after those that it imports.
	Passes []*analysis.Pass
	// Err joins the syntax and type errors.
	Err error

	files    Files
	packages map[string]*types.Package
}

// Load parses and type-checks files. Other imports must be of the standard library.
func Load(files Files) *Program {
	p := &Program{Fset: token.NewFileSet(), files: files, packages: map[string]*types.Package{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		p.load(path.Dir(name))
	}
	return p
}

var (
	standard      = sync.OnceValue(importer.Default)
	standardMutex sync.Mutex
)

// Import makes a Program a [types.Importer].
func (p *Program) Import(importPath string) (*types.Package, error) {
	if pkg := p.load(importPath); pkg != nil {
		return pkg, nil
	}
	// The importer starts the go command for a path that it does not know.
	if _, err := os.Stat(filepath.Join(build.Default.GOROOT, "src", importPath)); err != nil {
		return nil, err
	}
	standardMutex.Lock()
	defer standardMutex.Unlock()
	return standard().Import(importPath)
}

// load returns nil if the program has no such package, or is still checking it.
func (p *Program) load(importPath string) *types.Package {
	if pkg, ok := p.packages[importPath]; ok {
		return pkg
	}
	p.packages[importPath] = nil
	pass := &analysis.Pass{
		Fset:     p.Fset,
		Module:   &analysis.Module{Path: importPath},
		ReadFile: func(name string) ([]byte, error) { return []byte(p.files[name]), nil },
		TypesInfo: &types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Implicits:  map[ast.Node]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
	}
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if path.Dir(name) == importPath {
			file, err := parser.ParseFile(p.Fset, name, p.files[name], parser.ParseComments|parser.AllErrors|parser.SkipObjectResolution)
			pass.Files, p.Err = append(pass.Files, file), errors.Join(p.Err, err)
		}
	}
	if pass.Files == nil {
		return nil
	}
	config := types.Config{Importer: p, Error: func(err error) {
		var typeError types.Error
		errors.As(err, &typeError)
		pass.TypeErrors, p.Err = append(pass.TypeErrors, typeError), errors.Join(p.Err, err)
	}}
	pass.Pkg, _ = config.Check(importPath, p.Fset, pass.Files, pass.TypesInfo) // Error has seen them all
	p.packages[importPath], p.Passes = pass.Pkg, append(p.Passes, pass)
	return pass.Pkg
}
