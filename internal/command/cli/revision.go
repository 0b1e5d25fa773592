package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/history"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
	"github.com/urlenclint/urlenclint/internal/gocode"
)

// A revision is the merge base that -new-from-rev compares with.
type revision struct {
	repository history.Repository
	commit     string

	// These are set once there is a finding to look up.
	checked bool
	entries []baseline.Entry
	partial bool // it has errors that today's code does not
}

func (r *checkRun) openRevision(ctx context.Context) (*revision, error) {
	repository, err := history.Open(ctx, r.dir)
	if err != nil {
		return nil, fmt.Errorf("-new-from-rev needs git and a work tree: %w", err)
	}
	commit, err := repository.MergeBase(ctx, r.newFromRev)
	return &revision{repository: repository, commit: commit}, err
}

// checkRevision finds what the merge base had in the files from which today's findings can stem.
func (r *checkRun) checkRevision(ctx context.Context, today driver.Result) error {
	base, err := r.revision.repository.Since(ctx, r.revision.commit)
	if err != nil {
		return err
	}
	overlay := maps.Clone(base.Code)
	maps.Copy(overlay, base.Dependencies)
	unaffected := r.target.Unaffected(slices.Collect(maps.Keys(overlay)))
	var had []finding.Finding
	wanted := map[string]bool{}
	for _, f := range today.Findings {
		if unaffected(f.File) {
			had = append(had, f)
		} else {
			wanted[f.File] = true
		}
	}
	// A finding can have moved out of a changed file, but only if this run would have seen it stay.
	for file := range base.Code {
		if gocode.IsTestFile(file) && !r.options.IncludeTests {
			continue
		}
		if _, err := os.Stat(file); err != nil || today.Checked(file) {
			wanted[file] = true
		}
	}
	check := func(overlay map[string][]byte) (driver.Result, error) {
		config := driver.Config{Overlay: overlay, Wanted: func(file string) bool { return wanted[file] }}
		config.WantsTemplates = slices.ContainsFunc(today.Findings, func(f finding.Finding) bool { return filepath.Ext(f.File) != ".go" })
		return r.analyzeTarget(ctx, r.target.Whole(slices.Collect(maps.Keys(wanted))), config)
	}
	result, err := check(overlay)
	if err != nil {
		return err
	}
	// The dependencies of the time may not be at hand, and today's usually do as well.
	if failures := newErrors(today, result); len(base.Dependencies) > 0 && slices.ContainsFunc(failures, failedToLoad) {
		second, err := check(base.Code)
		if err != nil {
			return err
		}
		if len(newErrors(today, second)) < len(failures) || second.Packages > result.Packages {
			result = second
		}
	}
	r.revision.checked, r.revision.partial = true, len(newErrors(today, result)) > 0
	files := codefile.NewFiles().With(result.Overlay).With(overlay)
	r.revision.entries, err = r.locator.Entries(files, append(had, result.Findings...))
	return err
}

// newErrors returns those of the merge base that may have cost it a finding, unless today's code has them too.
func newErrors(today, base driver.Result) []driver.PackageError {
	return slices.DeleteFunc(slices.Clone(base.Errors), func(e driver.PackageError) bool {
		stillFails := slices.ContainsFunc(today.Errors, func(now driver.PackageError) bool { return now.Package == e.Package })
		return stillFails || e.Kind == driver.Unmatched || e.Kind == driver.BrokenTests
	})
}

func failedToLoad(e driver.PackageError) bool {
	return e.Kind == driver.Missing || e.Kind == driver.Unchecked
}

func (r *checkRun) sayWhatWasOld(hidden, shown int) {
	fmt.Fprintf(r.stderr, "Since the merge base with %s (%.12s): %d new, %d old and hidden.\n", printable.Line(r.newFromRev), r.revision.commit, shown, hidden)
	if r.revision.partial && shown > 0 {
		fmt.Fprintln(r.stderr, "The merge base could be checked only in part, so some of these findings may be old.")
	}
}
