package engine

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/judge"
)

// Rules returns the names of the rules and patterns that had a say in the package.
func (r *Result) Rules() []string {
	found, err := r.examine()
	if err != nil || found.verdict == nil {
		return nil // Report returns the error
	}
	return found.verdict.Spoke()
}

// Without returns the report as it would be with one rule or pattern switched off in this package.
func (r *Result) Without(pass *analysis.Pass, rule string, opts Options) (*Report, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found, err := r.examined(pass, opts)
	if err != nil || found.read == nil {
		return new(Report), err
	}
	report, err := guarded(pass, func() *Report {
		found.verdict = found.read.Judge(rule)
		return found.report(pass, opts)
	})
	if report == nil {
		return new(Report), err
	}
	return report, nil
}

// Outcomes returns what the judge makes of every operand, even of those that could not be at fault.
// Those in test functions are among them only if tests is set.
func (r *Result) Outcomes(pass *analysis.Pass, tests bool) ([]*judge.Outcome, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found, err := r.examined(pass, Options{IncludeTests: tests})
	if err != nil || found.read == nil {
		return nil, err
	}
	return guarded(pass, func() []*judge.Outcome {
		pkg := found.read.Package
		return slices.Concat(found.verdict.Outcomes, judge.Read(pkg, pkg.DullUses()).Judge("").Outcomes)
	})
}
