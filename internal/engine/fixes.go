package engine

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/fix"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/judge"
)

// addFixes gives the findings the fixes that pass the gate. None changes what a silenced finding is about.
func (e examination) addFixes(pass *analysis.Pass, opts Options, findings []Finding, silenced []*judge.Finding) {
	request := fix.Request{Pass: pass, Verdict: e.verdict, Silenced: silenced, Promises: e.promises, Editable: isEditable, Unsafe: opts.UnsafeFixes}
	for _, f := range findings {
		request.Findings = append(request.Findings, f.Finding)
	}
	for i, passed := range fix.For(request) {
		findings[i].Fix = passed
	}
}

// A promiser works out what importers' fixes may count on the functions of some files for.
type promiser struct {
	pass     *analysis.Pass
	files    []*ast.File
	imported trace.Promises
}

func (p promiser) of(object types.Object) *trace.Promise {
	for _, file := range p.files {
		if object.Pos() < file.FileStart || file.FileEnd < object.Pos() {
			continue
		}
		i, _ := slices.BinarySearchFunc(file.Decls, object.Pos(), func(decl ast.Decl, pos token.Pos) int { return cmp.Compare(decl.End(), pos) })
		if decl, ok := file.Decls[min(i, len(file.Decls)-1)].(*ast.FuncDecl); ok && decl.Name.Pos() == object.Pos() {
			return trace.PromiseOf(p.pass, file, decl, p.imported)
		}
	}
	return nil
}

// isEditable leaves out the copies that cgo hands on, which are generated, and so the files that they are made from.
func isEditable(file *ast.File) bool {
	return !ast.IsGenerated(file) && !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}
