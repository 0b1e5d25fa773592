package main

import (
	"context"
	"encoding/json"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/driver"
)

// currentChecker runs the checks that are built into this program.
func currentChecker(rulesOff bool) checker {
	return func(ctx context.Context, in checkout, m module) (outcome, error) {
		result, err := driver.Run(ctx, driver.Config{
			Dir:        in.path(m.dir),
			Patterns:   m.patterns,
			Env:        offline(),
			Analyzers:  []*analysis.Analyzer{recorder(rulesOff)},
			OptionsKey: fmt.Sprint(rulesOff),
			CacheDir:   cache.DefaultDir(),
		})
		if err != nil {
			return outcome{}, err
		}
		var o outcome
		for _, reported := range result.Findings {
			var f finding
			if err := json.Unmarshal([]byte(reported.Message), &f); err != nil {
				return outcome{}, err
			}
			at, _ := in.place(reported.File, reported.Start.Line)
			f.spot = spot{at, reported.Start.Column, reported.Check}
			for _, step := range reported.Related {
				if at, inside := in.place(step.File, step.Start.Line); inside {
					f.Steps = append(f.Steps, at)
				}
			}
			o.Findings = append(o.Findings, f)
		}
		for _, e := range result.Errors {
			o.Problems = append(o.Problems, e.Package+": "+e.Problems[0].Message)
		}
		return o, nil
	}
}
