// Package gocode answers the small questions about Go code that several groups of packages ask.
package gocode

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"
)

// IsTestFile reports whether a path is that of a _test.go file.
func IsTestFile(path string) bool { return strings.HasSuffix(path, "_test.go") }

// InTest reports whether pos is in a _test.go file.
func InTest(fset *token.FileSet, pos token.Pos) bool {
	file := fset.File(pos)
	return file != nil && IsTestFile(file.Name())
}

// Within reports whether inner is outer, or lies inside it.
func Within(inner, outer ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// FileAt returns the file that holds pos, or nil.
func FileAt(files []*ast.File, pos token.Pos) *ast.File {
	if i := slices.IndexFunc(files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd }); i >= 0 {
		return files[i]
	}
	return nil
}

// DeclarationAt returns the top-level declaration that holds pos, or nil.
func DeclarationAt(files []*ast.File, pos token.Pos) ast.Decl {
	file := FileAt(files, pos)
	if file == nil {
		return nil
	}
	i := sort.Search(len(file.Decls), func(i int) bool { return pos < file.Decls[i].End() })
	if i == len(file.Decls) || pos < file.Decls[i].Pos() {
		return nil
	}
	return file.Decls[i]
}

// ConstantText returns the value of e, if it is a string constant.
func ConstantText(info *types.Info, e ast.Expr) (string, bool) {
	if value := info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }
