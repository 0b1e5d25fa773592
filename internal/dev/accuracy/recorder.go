package main

import (
	"cmp"
	"encoding/json"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/engine"
)

// recorder returns an analyzer that reports what the checks say under every setting, from one analysis.
// Each message is a [finding] in JSON, because only diagnostics pass through the driver and its cache.
func recorder(_ bool) []*analysis.Analyzer {
	return []*analysis.Analyzer{{
		Name:             "accuracy",
		Doc:              "record the findings of every setting",
		Requires:         []*analysis.Analyzer{engine.Analyzer},
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			for _, strict := range []bool{false, true} {
				diagnostics, err := diagnose(pass, analyzer.Options{Strict: strict})
				if err != nil {
					return nil, err
				}
				for _, d := range diagnostics {
					encoded, err := json.Marshal(finding{Message: d.Message, Default: !strict, Strict: strict})
					if err != nil {
						return nil, err
					}
					d.Message, d.SuggestedFixes = string(encoded), nil
					pass.Report(d)
				}
			}
			return nil, nil
		},
	}}
}

// diagnose runs the real checks, so that positions and messages are those that users get.
func diagnose(pass *analysis.Pass, opts analyzer.Options) ([]analysis.Diagnostic, error) {
	var diagnostics []analysis.Diagnostic
	for _, check := range analyzer.New(&opts) {
		own := *pass
		own.Analyzer = check
		own.Report = func(d analysis.Diagnostic) {
			d.Category = cmp.Or(d.Category, check.Name)
			diagnostics = append(diagnostics, d)
		}
		if _, err := check.Run(&own); err != nil {
			return nil, err
		}
	}
	return diagnostics, nil
}
