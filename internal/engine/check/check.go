// Package check makes an analyzer of a check's wording.
package check

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
	"github.com/urlenclint/urlenclint/internal/fix"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

// Options widen what the checks report.
type Options = engine.Options

// A Check words the faults that the engine gives it.
type Check struct {
	Name fault.Check
	// Doc is the check's page of the manual. Its first line is the summary.
	Doc string
	// Word returns what is wrong, and what to do about it as a verb phrase.
	Word func(f fault.Fault) (problem, remedy string)
}

// Analyzer returns a new analyzer for the check, which reads opts when it runs.
func (c Check) Analyzer(opts *Options) *analysis.Analyzer {
	return NewAnalyzer(string(c.Name), c.Doc, opts, func(pass *analysis.Pass, report *engine.Report) {
		for _, finding := range report.Findings {
			if finding.Kind.Check() == c.Name {
				pass.Report(c.diagnostic(finding))
			}
		}
	})
}

// NewAnalyzer returns an analyzer that tells of its share of the engine's report.
func NewAnalyzer(name, doc string, opts *Options, tell func(*analysis.Pass, *engine.Report)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             name,
		Doc:              doc,
		URL:              "https://github.com/urlenclint/urlenclint/blob/main/docs/checks.md#" + name,
		Requires:         []*analysis.Analyzer{engine.Analyzer},
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			report, err := pass.ResultOf[engine.Analyzer].(*engine.Result).Report(pass, *opts)
			if err == nil {
				tell(pass, report)
			}
			return nil, err
		},
	}
}

func (c Check) diagnostic(finding engine.Finding) analysis.Diagnostic {
	problem, remedy := c.Word(finding.Fault)
	d := analysis.Diagnostic{Pos: finding.Node.Pos(), End: finding.Node.End(), Category: string(c.Name), Message: printable.Line(problem + "; " + remedy)}
	if finding.Edits != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: printable.Line(fix.Title(capitalised(cmp.Or(finding.Instead, remedy)), finding.Assumption)), TextEdits: finding.Edits}}
	}
	for _, stop := range finding.Trail {
		if stop.Node != nil && stop.Node != finding.Node {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: stop.Node.Pos(), End: stop.Node.End(), Message: printable.Line(stop.Note)})
		}
	}
	return d
}
