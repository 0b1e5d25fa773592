package engine

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/fix"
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

// isEditable leaves out the copies that cgo hands on, which are generated, and so the files that they are made from.
func isEditable(file *ast.File) bool {
	return !ast.IsGenerated(file) && !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}
