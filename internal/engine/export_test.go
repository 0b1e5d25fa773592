package engine

import "golang.org/x/tools/go/analysis"

// RunUnguarded does the work of [Analyzer] and of its reports under opts, and lets a panic through even on ill-typed code.
func RunUnguarded(pass *analysis.Pass, opts Options) *Result {
	found := examine(pass, pass.Files, importer(pass), judged|exported)
	return &Result{
		examine: func() (examination, error) { return found, nil },
		reports: map[Options]*Report{opts: found.report(pass, opts)},
	}
}
