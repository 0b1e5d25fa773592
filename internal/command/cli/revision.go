package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/history"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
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
	wanted := map[string]bool{}
	for _, f := range today.Findings {
		wanted[f.File] = true
	}
	// A finding can have moved out of a changed file, but only if this run would have seen it stay.
	for file := range base.Code {
		if _, err := os.Stat(file); err != nil || today.Checked(file) {
			wanted[file] = true
		}
	}
	check := func(overlay map[string][]byte) (driver.Result, error) {
		config := driver.Config{Overlay: overlay, Wanted: func(file string) bool { return wanted[file] }}
		return r.analyzeTarget(ctx, r.target.Whole(slices.Collect(maps.Keys(wanted))), config)
	}
	overlay := maps.Clone(base.Code)
	maps.Copy(overlay, base.Dependencies)
	result, err := check(overlay)
	if err != nil {
		return err
	}
	// The dependencies of the time may not be at hand, and today's usually do as well.
	if failures := newErrors(today, result); failures > 0 && len(base.Dependencies) > 0 {
		second, err := check(base.Code)
		if err != nil {
			return err
		}
		if newErrors(today, second) < failures || second.Packages > result.Packages {
			result = second
		}
	}
	r.revision.checked, r.revision.partial = true, newErrors(today, result) > 0
	files := codefile.NewFiles().With(result.Overlay).With(overlay)
	r.revision.entries, err = r.locator.Entries(files, result.Findings)
	return err
}

// newErrors counts the packages that could be checked today, and not at the merge base.
func newErrors(today, base driver.Result) int {
	n := 0
	for _, e := range base.Errors {
		stillFails := slices.ContainsFunc(today.Errors, func(now driver.PackageError) bool { return now.Package == e.Package })
		if !stillFails && e.Kind != driver.Unmatched && e.Kind != driver.BrokenTests {
			n++
		}
	}
	return n
}

func (r *checkRun) sayWhatWasOld(hidden, shown int) {
	fmt.Fprintf(r.stderr, "Since the merge base with %s (%.12s): %d new, %d old and hidden.\n", printable.Line(r.newFromRev), r.revision.commit, shown, hidden)
	if r.revision.partial && shown > 0 {
		fmt.Fprintln(r.stderr, "The merge base could be checked only in part, so some of these findings may be old.")
	}
}
