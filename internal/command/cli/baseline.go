package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/atomicfile"
	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/output"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

func readBaseline(path string) ([]baseline.Entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	defer file.Close()
	content, err := io.ReadAll(decoded(file))
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	entries, err := baseline.Parse(string(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}

// record carries out -write-baseline.
func (r *checkRun) record(ctx context.Context) (status, error) {
	// With its argument forgotten, the flag takes a Go file or a pattern for the baseline.
	if info, err := os.Stat(r.writeBaseline); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if _, err := readBaseline(r.writeBaseline); errors.Is(err, baseline.ErrNotBaseline) {
			return failed, fmt.Errorf("%s exists and is not a baseline, so it was left alone", r.writeBaseline)
		}
	}
	result, err := r.analyze(ctx, nil)
	if err != nil {
		return failed, err
	}
	report := r.report(result, nil)
	r.sayWhatWasNotChecked(report)
	if len(result.Errors) > 0 {
		return failed, errors.New("the baseline was not written, since it would be incomplete; mend the errors, or -exclude their packages")
	}
	entries, err := r.locator.Entries(report.Files, report.Findings)
	if err != nil {
		return failed, err
	}
	if err := atomicfile.Write(r.writeBaseline, baseline.Format(entries)); err != nil {
		return failed, err
	}
	fmt.Fprintf(r.stderr, "Recorded %s in %s.\n", output.Count(len(entries), "finding"), printable.Line(r.writeBaseline))
	return clean, nil
}

// sayWhatIsGone counts the entries that this run would have found, had they still been there.
func (r *checkRun) sayWhatIsGone(report output.Report, k known) {
	hidden := output.Count(k.recorded, "known finding")
	if len(report.Errors) > 0 {
		fmt.Fprintf(r.stderr, "Baseline: %s hidden.\n", hidden)
		return
	}
	left := slices.DeleteFunc(k.left, func(e baseline.Entry) bool {
		return !slices.ContainsFunc(report.Checks, func(check *analysis.Analyzer) bool { return check.Name == e.Check })
	})
	gone := r.locator.Gone(left, report.Result.Files)
	fmt.Fprintf(r.stderr, "Baseline: %s hidden, %d gone.\n", hidden, gone)
	refresh := "run with -write-baseline " + printable.Line(r.baseline) + " in place of -baseline, on all that it covers"
	switch {
	case gone == 1:
		fmt.Fprintf(r.stderr, "1 entry no longer matches a finding. To refresh the file, %s.\n", refresh)
	case gone > 1:
		fmt.Fprintf(r.stderr, "%d entries no longer match a finding. To refresh the file, %s.\n", gone, refresh)
	case baseline.IsFormat1(r.recorded):
		fmt.Fprintf(r.stderr, "The file has format 1, which does not tell modules apart. To upgrade it, %s.\n", refresh)
	}
}
