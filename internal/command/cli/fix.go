package cli

import (
	"context"
	"fmt"

	"github.com/urlenclint/urlenclint/internal/command/apply"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/golist"
	"github.com/urlenclint/urlenclint/internal/command/output"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

// repair carries out -fix and -diff. Findings in the baseline keep their code.
func (r checkRun) repair(ctx context.Context) (status, error) {
	env, err := golist.Command{}.Settings(ctx)
	if err != nil {
		return failed, err
	}
	plan, err := apply.NewPlan(func(overlay map[string][]byte) (driver.Result, error) {
		result, err := r.analyze(ctx, overlay)
		if err != nil {
			return result, err
		}
		report := r.report(result, overlay)
		_, err = r.dropRecorded(&report)
		return report.Result, err
	}, env["GOMODCACHE"])
	if err != nil {
		return failed, fmt.Errorf("nothing was fixed: %w", err)
	}
	report := r.report(plan.Result, plan.Overlay())
	for _, refusal := range plan.Refusals {
		fmt.Fprintf(r.stderr, "urlenclint: %s: not fixed: %s\n", report.Place(refusal.Span), printable.Line(refusal.Reason))
	}
	if r.diff {
		return r.printPatch(plan, report)
	}
	if err := apply.Write(plan.Changes); err != nil {
		return failed, err
	}
	if len(plan.Changes) > 0 {
		fmt.Fprintf(r.stderr, "Fixed %s in %s.\n", output.Count(plan.Fixed, "finding"), output.Count(len(plan.Changes), "file"))
	}
	if r.baseline != "" { // the plan lacks the findings that the baseline hides
		if report.Result, err = r.analyze(ctx, nil); err != nil {
			return failed, err
		}
	}
	return r.present(ctx, report)
}

// printPatch keeps standard output for the patch alone.
func (r checkRun) printPatch(plan apply.Plan, report output.Report) (status, error) {
	patch := apply.Patch(plan.Changes, r.dir)
	if screen := terminal.Of(r.stdout); screen.Present {
		patch = output.ColouredPatch(patch, screen)
	}
	err := r.print(patch)
	fmt.Fprint(r.stderr, report.ErrorText())
	if len(report.Findings) > 0 {
		fmt.Fprintf(r.stderr, "The patch leaves %s; run without -diff for the list.\n", output.Count(len(report.Findings), "finding"))
	}
	if patch != "" {
		return max(found, statusOf(plan.Result)), err
	}
	return statusOf(plan.Result), err
}
