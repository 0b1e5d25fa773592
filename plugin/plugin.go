// Package plugin registers urlenclint as a golangci-lint module plugin.
// Import it for that effect alone; docs/golangci-lint.md has the setup.
package plugin

import (
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

const linterName = "urlenclint"

func init() { register.Plugin(linterName, New) }

// New returns the linter that the settings in .golangci.yml describe.
func New(settings any) (register.LinterPlugin, error) {
	checks, err := configure(settings)
	if err != nil {
		return nil, err
	}
	for i, check := range checks {
		checks[i] = adapt(check)
	}
	return linter(checks), nil
}

type linter []*analysis.Analyzer

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) { return l, nil }

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }

// adapt returns a copy of check without the parts of a diagnostic that golangci-lint mishandles.
func adapt(check *analysis.Analyzer) *analysis.Analyzer {
	adapted := *check
	adapted.Run = func(pass *analysis.Pass) (any, error) {
		inner := *pass
		inner.Report = func(d analysis.Diagnostic) {
			// Each step would become an issue of its own, which outlives --fix and //nolint.
			d.Related = nil
			if slices.ContainsFunc(d.SuggestedFixes, func(fix analysis.SuggestedFix) bool { return !canApply(pass, d.Pos, fix) }) {
				d.SuggestedFixes = nil
			}
			pass.Report(d)
		}
		return check.Run(&inner)
	}
	return &adapted
}
