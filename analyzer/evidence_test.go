package analyzer_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/urlenclint/urlenclint/analyzer"
)

// TestEvidence holds all the checks together to the "want" comments in testdata/evidence.
func TestEvidence(t *testing.T) {
	checks := analyzer.All()
	together := &analysis.Analyzer{
		Name:     "together",
		Doc:      "run every check",
		Requires: checks[0].Requires,
		Run: func(pass *analysis.Pass) (any, error) {
			report := pass.Report
			pass.Report = func(d analysis.Diagnostic) {
				d.Message = d.Category + ": " + d.Message
				report(d)
			}
			for _, check := range checks {
				if _, err := check.Run(pass); err != nil {
					return nil, err
				}
			}
			return nil, nil
		},
	}
	dir, err := filepath.Abs(filepath.Join("..", "testdata", "evidence"))
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, dir, together, "./...")
}
