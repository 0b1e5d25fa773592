package trace

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/gocode"
)

// Elsewhere is the names in those files of a package that belong to other build configurations.
// They have no types, so a name stands for every object that is so called.
type Elsewhere struct {
	// hidden says that there may be such files that could not be read.
	hidden   bool
	names    map[string]bool
	members  map[string]bool // the names of fields and methods
	declared map[string]bool // at the top level
	coders   []Coder
	unkeyed  map[string]bool // the types of literals that do not name their fields
}

// ReadElsewhere reads the package's other files. Not every host lists them, so it also looks in the package's folder.
func ReadElsewhere(pass *analysis.Pass) *Elsewhere {
	e := &Elsewhere{names: map[string]bool{}, members: map[string]bool{}, declared: map[string]bool{}, unkeyed: map[string]bool{}}
	if pass.ReadFile == nil {
		e.hidden = true // such a host, Bazel for one, shows only the files of one build
		return e
	}
	readers := map[string]func(string) ([]byte, error){}
	for _, path := range filesBeside(pass) {
		readers[path] = os.ReadFile
	}
	for _, path := range pass.IgnoredFiles {
		readers[path] = pass.ReadFile
	}
	for _, path := range slices.Sorted(maps.Keys(readers)) {
		if name := filepath.Base(path); !strings.HasSuffix(name, ".go") || gocode.IsTestFile(name) || strings.ContainsAny(name[:1], "._") {
			continue
		}
		text, err := readers[path](path)
		if err != nil {
			e.hidden = true
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		if file.Name.Name == pass.Pkg.Name() {
			e.hidden = e.hidden || err != nil
			e.scan(file)
		}
	}
	return e
}

// filesBeside returns the files in the package's folder that the pass does not analyse.
func filesBeside(pass *analysis.Pass) []string {
	analysed, folders := map[string]bool{}, map[string]bool{}
	for _, file := range pass.Files {
		// What cgo hands on says in a line directive which file it is made from.
		path := pass.Fset.Position(file.Package).Filename
		analysed[path], analysed[pass.Fset.PositionFor(file.Package, false).Filename] = true, true
		if filepath.IsAbs(path) && strings.HasSuffix(path, ".go") && !ast.IsGenerated(file) {
			folders[filepath.Dir(path)] = true
		}
	}
	var paths []string
	for folder := range folders {
		entries, _ := os.ReadDir(folder) // sources in memory have no folder, and no files beside them
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); !entry.IsDir() && !analysed[path] {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func (e *Elsewhere) scan(file *ast.File) {
	e.coders = append(e.coders, codersOf(file)...) // without types, nothing ties a helper to its callers
	ast.PreorderStack(file, nil, func(n ast.Node, ancestors []ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			e.scanName(n, ancestors)
		case *ast.CompositeLit:
			if len(n.Elts) == 0 {
				break
			}
			if _, keyed := n.Elts[0].(*ast.KeyValueExpr); !keyed {
				e.scanUnkeyed(n, ancestors)
			}
		}
		return true
	})
}

func (e *Elsewhere) scanName(name *ast.Ident, ancestors []ast.Node) {
	switch parent := ancestors[len(ancestors)-1].(type) {
	case *ast.SelectorExpr:
		if parent.Sel == name {
			e.members[name.Name] = true
			return
		}
	case *ast.KeyValueExpr:
		e.members[name.Name] = e.members[name.Name] || parent.Key == name
	case *ast.FuncDecl:
		if parent.Recv != nil {
			e.members[name.Name] = true
			return
		}
		e.declared[name.Name] = true
	case *ast.ValueSpec:
		e.declared[name.Name] = e.declared[name.Name] || isTopLevel(ancestors) && slices.Contains(parent.Names, name)
	case *ast.TypeSpec:
		e.declared[name.Name] = e.declared[name.Name] || isTopLevel(ancestors) && parent.Name == name
	}
	e.names[name.Name] = true
}

// isTopLevel reports whether the ancestors are a file, a declaration and a specification.
func isTopLevel(ancestors []ast.Node) bool { return len(ancestors) == 3 }

// scanUnkeyed notes the names in the type of a literal, which an enclosing literal may give.
func (e *Elsewhere) scanUnkeyed(literal *ast.CompositeLit, ancestors []ast.Node) {
	for i := len(ancestors) - 1; literal.Type == nil && i >= 0; i-- {
		if outer, ok := ancestors[i].(*ast.CompositeLit); ok {
			literal = outer
		}
	}
	if literal.Type == nil {
		return
	}
	for n := range ast.Preorder(literal.Type) {
		if name, ok := n.(*ast.Ident); ok {
			e.unkeyed[name.Name] = true
		}
	}
}

// Declares reports whether another build configuration has a package-level object of this name.
func (e *Elsewhere) Declares(name string) bool { return e.declared[name] }

// mentions reports whether another build configuration may use an object of the package, or have its own.
func (e *Elsewhere) mentions(object types.Object) bool {
	switch {
	case object.Parent() != nil && object.Parent() != object.Pkg().Scope():
		return false
	case e.hidden:
		return true
	case object.Parent() != nil:
		return e.names[object.Name()]
	case e.members[object.Name()]:
		return true
	}
	for name := range e.unkeyed {
		if owner, ok := object.Pkg().Scope().Lookup(name).(*types.TypeName); ok && isAmongFields(object, owner) {
			return true
		}
	}
	return false
}

// isAmongFields reports whether an object is declared between the first and the last field of a struct type.
func isAmongFields(object types.Object, owner *types.TypeName) bool {
	fields, ok := owner.Type().Underlying().(*types.Struct)
	return ok && fields.NumFields() > 0 && fields.Field(0).Pos() <= object.Pos() && object.Pos() <= fields.Field(fields.NumFields()-1).Pos()
}
