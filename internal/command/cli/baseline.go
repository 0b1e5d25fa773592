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
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/golist"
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
func (r checkRun) record(ctx context.Context) (status, error) {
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
	if len(result.Errors) > 0 {
		fmt.Fprint(r.stderr, report.ErrorText())
		return failed, errors.New("the baseline was not written, since it would be incomplete")
	}
	entries, err := baseline.Entries(report.Files, report.Findings)
	if err != nil {
		return failed, err
	}
	if err := atomicfile.Write(r.writeBaseline, baseline.Format(entries)); err != nil {
		return failed, err
	}
	fmt.Fprintf(r.stderr, "Recorded %s in %s.\n", output.Count(len(entries), "finding"), printable.Line(r.writeBaseline))
	return clean, nil
}

// dropRecorded takes the baseline's findings out of report, and returns the entries that matched none.
func (r checkRun) dropRecorded(report *output.Report) ([]baseline.Entry, error) {
	if len(r.recorded) == 0 {
		return nil, nil
	}
	entries, err := baseline.Entries(report.Files, report.Findings)
	if err != nil {
		return nil, err
	}
	known, left := baseline.Match(r.recorded, entries)
	var fresh []finding.Finding
	for i, f := range report.Findings {
		if !known[i] {
			fresh = append(fresh, f)
		}
	}
	report.Findings = fresh
	return left, nil
}

// sayWhatIsGone counts the entries that this run would have found, had they still been there.
func (r checkRun) sayWhatIsGone(ctx context.Context, report output.Report, hidden int, left []baseline.Entry) error {
	left = slices.DeleteFunc(left, func(e baseline.Entry) bool {
		return !slices.ContainsFunc(report.Checks, func(check *analysis.Analyzer) bool { return check.Name == e.Check })
	})
	line := fmt.Sprintf("Baseline: %s hidden", output.Count(hidden, "known finding"))
	if len(report.Errors) == 0 {
		gone := 0
		if len(left) > 0 {
			checked, err := r.checkedFiles(ctx)
			if err != nil {
				return err
			}
			gone = baseline.Gone(left, checked)
		}
		line += fmt.Sprintf(", %d gone", gone)
		if gone > 0 {
			line += "; -write-baseline drops what is gone"
		}
	}
	fmt.Fprintln(r.stderr, line+".")
	return nil
}

func (r checkRun) checkedFiles(ctx context.Context) ([]string, error) {
	listing, err := golist.Command{Flags: r.buildFlags}.List(ctx, r.patterns)
	var files []string
	for _, p := range listing.Packages {
		if !p.DepOnly {
			files = append(files, p.Paths(p.GoFiles, p.CgoFiles)...)
		}
	}
	return files, err
}
