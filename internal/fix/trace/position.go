package trace

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strings"
)

// InTest reports whether n is in a _test.go file.
func InTest(fset *token.FileSet, n ast.Node) bool {
	file := fset.File(n.Pos())
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}

func fileAt(files []*ast.File, pos token.Pos) *ast.File {
	if i := slices.IndexFunc(files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd }); i >= 0 {
		return files[i]
	}
	return nil
}

// DeclarationAt returns the top-level declaration that holds pos, or nil.
func DeclarationAt(files []*ast.File, pos token.Pos) ast.Decl {
	file := fileAt(files, pos)
	if file == nil {
		return nil
	}
	i := sort.Search(len(file.Decls), func(i int) bool { return pos < file.Decls[i].End() })
	if i == len(file.Decls) || pos < file.Decls[i].Pos() {
		return nil
	}
	return file.Decls[i]
}
