package flow_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/urlenclint/urlenclint/analyzer"
)

// byCheckName runs every check, and puts its name in place of its messages.
func byCheckName() *analysis.Analyzer {
	checks := analyzer.All()
	return &analysis.Analyzer{
		Name:     "names",
		Doc:      "report the names of the checks that have findings",
		Requires: checks[0].Requires,
		Run: func(pass *analysis.Pass) (any, error) {
			for _, check := range checks {
				named := *pass
				named.Report = func(d analysis.Diagnostic) { pass.Report(analysis.Diagnostic{Pos: d.Pos, Message: check.Name}) }
				if _, err := check.Run(&named); err != nil {
					return nil, err
				}
			}
			return nil, nil
		},
	}
}

func holdToWants(t *testing.T, module string) {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "..", "testdata", module))
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, dir, byCheckName(), "./...")
}

func TestCarriers(t *testing.T) { holdToWants(t, "carriers") }
