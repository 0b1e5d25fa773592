// Package check turns the engine's faults into diagnostics.
package check

// Options widen what the checks report. The zero value is the default.
type Options struct {
	// Strict makes urlconcat report every value that is not provably safe.
	Strict bool
	// IncludeTests reports findings in _test.go files.
	IncludeTests bool
	// IncludeGenerated reports findings in generated files, which are still never edited.
	IncludeGenerated bool
}
