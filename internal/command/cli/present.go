package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/output"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

func (r *checkRun) report(result driver.Result, overlay map[string][]byte) output.Report {
	files := codefile.NewFiles().With(result.Overlay).With(overlay)
	report := output.Report{Result: result, Files: files, Dir: r.dir, Checks: r.checks(), Version: version()}
	// GitHub takes paths from the repository's root, wherever the step runs.
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" && (r.format == output.GitHub || r.format == output.SARIF) {
		report.Dir = workspace
	}
	return report
}

// known says which findings were taken out of a report.
type known struct {
	recorded int              // hidden by the baseline
	left     []baseline.Entry // the baseline's entries that matched nothing
	old      int              // of the others, those that the merge base had
}

// dropKnown takes the findings of the baseline and of the merge base out of report.
func (r *checkRun) dropKnown(ctx context.Context, report *output.Report) (known, error) {
	if len(r.recorded) == 0 && r.revision == nil {
		return known{}, nil
	}
	entries, err := r.locator.Entries(report.Files, report.Findings)
	if err != nil {
		return known{}, err
	}
	recorded, left := r.locator.Compare(r.recorded, entries, report.Result.Files)
	old := make([]bool, len(entries))
	if r.revision != nil && slices.Contains(recorded, false) {
		if !r.revision.checked {
			if err := r.checkRevision(ctx, report.Result); err != nil {
				return known{}, fmt.Errorf("checking the merge base: %w", err)
			}
		}
		old = baseline.MatchRevision(r.revision.entries, entries)
	}
	k := known{left: left}
	var fresh []finding.Finding
	for i, f := range report.Findings {
		switch {
		case recorded[i]:
			k.recorded++
		case old[i]:
			k.old++
		default:
			fresh = append(fresh, f)
		}
	}
	report.Findings = fresh
	return k, nil
}

// present prints the findings that are not known, and returns the exit status.
func (r *checkRun) present(ctx context.Context, report output.Report) (status, error) {
	hidden, err := r.dropKnown(ctx, &report)
	if err != nil {
		return failed, err
	}
	screen := terminal.Of(r.stdout)
	watched := screen.Present && r.format == output.Text
	if watched {
		err = report.WriteTerminal(r.stdout, screen)
	} else {
		err = report.Write(r.stdout, r.format)
	}
	if err != nil {
		return failed, err
	}
	r.sayWhatWasNotChecked(report)
	if watched {
		fmt.Fprintln(r.stderr, report.Tally())
	}
	if r.baseline != "" {
		r.sayWhatIsGone(report, hidden)
	}
	if r.revision != nil {
		r.sayWhatWasOld(hidden.old, len(report.Findings))
	}
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" && r.format == output.GitHub {
		// The annotations are out, so the findings alone decide the status.
		if err := appendSummary(path, report); err != nil {
			r.complain(fmt.Errorf("writing the step summary: %w", err))
		}
	}
	return statusOf(report.Result), nil
}

func (r *checkRun) sayWhatWasNotChecked(report output.Report) {
	fmt.Fprint(r.stderr, report.ErrorText())
	names := func(paths []string) string {
		var relative []string
		for _, path := range paths {
			relative = append(relative, codefile.Relative(r.dir, path))
		}
		return printable.Line(output.List(relative))
	}
	if modules := r.target.LeftOut(report.Result.Files); len(modules) > 0 {
		fmt.Fprintf(r.stderr, "urlenclint: left out %s (%s); -all-modules checks every one\n", output.Count(len(modules), "nested module"), names(modules))
	}
	if len(r.onlyTests) > 0 {
		fmt.Fprintf(r.stderr, "urlenclint: left out the findings in the tests of %s; -include-tests reports them\n", names(r.onlyTests))
	}
	if files := r.target.Unchecked(report.Result); len(files) > 0 && len(report.Errors) == 0 {
		fmt.Fprintf(r.stderr, "urlenclint: left out %s of another build (%s); set GOOS, GOARCH or -tags to suit\n", output.Count(len(files), "file"), names(files))
	}
}

func appendSummary(path string, report output.Report) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		_, err = file.WriteString(report.StepSummary(output.MaxStepSummary - int(info.Size())))
	}
	return errors.Join(err, file.Close())
}

func statusOf(result driver.Result) status {
	switch {
	case len(result.Errors) > 0:
		return failed
	case len(result.Findings) > 0:
		return found
	}
	return clean
}
