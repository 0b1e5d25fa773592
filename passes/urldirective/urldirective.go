// Package urldirective defines an Analyzer that reports urlenclint directives that are malformed or silence nothing.
package urldirective

import (
	_ "embed" // for the manual page
	"fmt"
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine"
	"github.com/urlenclint/urlenclint/internal/engine/check"
)

const name = "urldirective"

//go:embed doc.txt
var doc string

// Analyzer is the check with the default options.
var Analyzer = New(new(check.Options))

// New returns the check with options of its own.
func New(opts *check.Options) *analysis.Analyzer { return check.NewAnalyzer(name, doc, opts, tell) }

func tell(pass *analysis.Pass, report *engine.Report) {
	at := func(comment *ast.Comment, message string) {
		pass.Report(analysis.Diagnostic{Pos: comment.Pos(), End: comment.End(), Category: name, Message: message})
	}
	for _, problem := range report.Malformed {
		at(problem.Comment, problem.Err.Error())
	}
	for _, silence := range report.Idle {
		at(silence.Comment, fmt.Sprintf("//urlenclint:ignore has no finding of %s to silence; remove it", silence.Check))
	}
}
