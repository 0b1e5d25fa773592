package engine

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/directive"
	"github.com/urlenclint/urlenclint/internal/fix"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge"
)

// Options widen what the checks report. The zero value is the default.
type Options struct {
	// Strict makes urlconcat report every value that is not provably safe.
	Strict bool
	// IncludeTests reports findings in _test.go files, and in fakes and helpers for tests.
	IncludeTests bool
	// IncludeGenerated reports findings in generated files, which are still never edited.
	IncludeGenerated bool
	// UnsafeFixes also offers the fixes that trust something out of view.
	UnsafeFixes bool

	named, withoutFixes bool
	// testFiles has a NUL on either side of each name. If it is empty, all tests are interpreted.
	testFiles string
}

// ForNamed returns the options for a package that the user has named. It is checked even if
// it looks like test support, and so are its tests if it has no other files.
func ForNamed(opts Options) Options {
	opts.named = true
	return opts
}

// WithoutFixes returns the options for a caller that shows no fix, and so need not pay for the gate.
func WithoutFixes(opts Options) Options {
	opts.withoutFixes = true
	return opts
}

// WithTestsIn returns the options for a caller that asks about few test files. Of the others, only what
// these use is interpreted. All the reports of one package must be for the same files.
func WithTestsIn(opts Options, files []string) Options {
	opts.testFiles = "\x00" + strings.Join(files, "\x00") + "\x00"
	return opts
}

func (o Options) interprets(testFile string) bool {
	return o.testFiles == "" || strings.Contains(o.testFiles, "\x00"+testFile+"\x00")
}

func (o Options) reportsTests(pass *analysis.Pass) bool {
	return o.IncludeTests || o.named && !slices.ContainsFunc(pass.Files, func(f *ast.File) bool { return !gocode.InTest(pass.Fset, f.FileStart) })
}

// A Report is what all the checks have to say of a package, under some options.
type Report struct {
	Findings []Finding
	// Malformed are the directives that could not be read, and Idle those with nothing to silence.
	Malformed []directive.Problem
	Idle      []directive.Silence
}

// A Finding is a fault with its fix, which may have no edits.
type Finding struct {
	*judge.Finding
	fix.Fix
}

// Report returns the package's findings. The checks share one report, so that their fixes fit together.
func (r *Result) Report(pass *analysis.Pass, opts Options) (*Report, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.reports[opts] == nil {
		found, err := r.examined(pass, opts)
		if err != nil {
			return nil, err
		}
		report, err := guarded(pass, func() *Report { return found.report(pass, opts) })
		if report == nil {
			return new(Report), err
		}
		if r.reports == nil {
			r.reports = map[Options]*Report{}
		}
		r.reports[opts] = report
	}
	return r.reports[opts], nil
}

func (e examination) report(pass *analysis.Pass, opts Options) *Report {
	tests := opts.reportsTests(pass)
	reportable := func(pos token.Pos) bool {
		if inTemplateFile(pass, pos) {
			return true
		}
		i := slices.IndexFunc(pass.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })
		return i >= 0 && (tests || !gocode.InTest(pass.Fset, pos)) &&
			(opts.IncludeGenerated || !isGenerated(pass.Files[i]))
	}
	report := &Report{Malformed: slices.DeleteFunc(slices.Clone(e.directives.Problems), func(p directive.Problem) bool { return !reportable(p.Comment.Pos()) })}
	busy := make([]bool, len(e.directives.Silences))
	if e.verdict == nil {
		return report // the package does not compile, and could not be read
	}
	var meant []*judge.Finding
	for _, f := range e.verdict.Findings {
		silenced, check, pos := false, f.Kind.Check(), f.Node.Pos()
		for i, silence := range e.directives.Silences {
			if silence.Covers(check, pos) {
				silenced, busy[i] = true, true
			}
		}
		if silenced {
			meant = append(meant, f)
		}
		if !silenced && (opts.IncludeTests || opts.named || !f.InTestSupport) &&
			(opts.Strict || !f.StrictOnly) && reportable(pos) {
			report.Findings = append(report.Findings, Finding{Finding: f})
		}
	}
	if !opts.withoutFixes {
		e.addFixes(pass, opts, report.Findings, meant)
	}
	for i, silence := range e.directives.Silences {
		if !busy[i] && reportable(silence.Comment.Pos()) {
			report.Idle = append(report.Idle, silence)
		}
	}
	return report
}

// isGenerated is like [ast.IsGenerated], but sees through the header that cgo adds to a user's file.
func isGenerated(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() > file.Package {
				return false
			}
			if maker, ok := strings.CutPrefix(comment.Text, "// Code generated "); ok && strings.HasSuffix(maker, " DO NOT EDIT.") &&
				!strings.HasPrefix(maker, "by cmd/cgo") {
				return true
			}
		}
	}
	return false
}
