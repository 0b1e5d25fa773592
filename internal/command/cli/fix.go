package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/apply"
	"github.com/urlenclint/urlenclint/internal/command/atomicfile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/golist"
	"github.com/urlenclint/urlenclint/internal/command/output"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
	"github.com/urlenclint/urlenclint/internal/engine"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
	"github.com/urlenclint/urlenclint/internal/gocode"
)

// repair carries out -fix and -diff. Known findings keep their code.
func (r *checkRun) repair(ctx context.Context) (status, error) {
	plan, err := r.plan(ctx)
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return failed, fmt.Errorf("nothing was fixed: %w", err)
	}
	report := r.report(plan.Result, plan.Overlay())
	r.sayWhatWasRefused(plan.Refusals, report)
	if n := report.Fixes(finding.Unsafe); n > 0 && !r.unsafeFixes {
		fmt.Fprintf(r.stderr, "Left out %s; -diff -unsafe-fixes shows what else would change.\n", output.Count(n, "unsafe fix"))
	}
	if r.diff {
		return r.printPatch(plan, report)
	}
	atomicfile.Sweep(plan.Result.Files)
	if err := apply.Write(plan.Changes); err != nil {
		return failed, err
	}
	if len(plan.Changes) > 0 {
		fmt.Fprintf(r.stderr, "Fixed %s in %s.\n", output.Count(plan.Fixed, "finding"), output.Count(len(plan.Changes), "file"))
	}
	if r.baseline != "" || r.revision != nil { // the plan lacks the known findings
		if report.Result, err = r.analyze(ctx, nil); err != nil {
			return failed, err
		}
	}
	return r.present(ctx, report)
}

// sayWhatWasRefused gives a reason that holds for several fixes of a package only once.
func (r *checkRun) sayWhatWasRefused(refusals []apply.Refusal, report output.Report) {
	type group struct{ pkg, reason string }
	groupOf := func(refusal apply.Refusal) group {
		if f := refusal.Brings; f != nil {
			return group{refusal.Package, fmt.Sprintf("%s: %s: %s (%s)", refusal.Reason, report.Place(f.Span), f.Message, f.Check)}
		}
		return group{refusal.Package, refusal.Reason}
	}
	sizes := map[group]int{}
	for _, refusal := range refusals {
		sizes[groupOf(refusal)]++
	}
	for _, refusal := range refusals {
		g, place := groupOf(refusal), report.Place(refusal.Span)
		if sizes[g] == 0 {
			continue
		}
		if sizes[g] > 1 {
			place += fmt.Sprintf(" and %d more in its package", sizes[g]-1)
		}
		delete(sizes, g)
		fmt.Fprintf(r.stderr, "urlenclint: %s: not fixed: %s\n", place, printable.Line(g.reason))
	}
}

func (r *checkRun) plan(ctx context.Context) (apply.Plan, error) {
	// Asked in a module that needs a newer Go, the go command would download that first.
	env, err := golist.Command{Env: append(os.Environ(), "GOTOOLCHAIN=local")}.Settings(ctx)
	if err != nil {
		return apply.Plan{}, err
	}
	check := func(overlay map[string][]byte) (driver.Result, error) {
		result, err := r.analyze(ctx, overlay)
		if err != nil {
			return result, err
		}
		report := r.report(result, overlay)
		_, err = r.dropKnown(ctx, &report)
		return report.Result, err
	}
	watch := func(overlay map[string][]byte, changed, only []string) (driver.Result, error) {
		return r.watch(ctx, overlay, changed, only)
	}
	return apply.NewPlan(apply.Job{Check: check, Watch: watch, Unsafe: r.unsafeFixes, ModuleCache: env["GOMODCACHE"], Excluded: r.target.Excludes})
}

// watch implements [apply.Job.Watch].
func (r *checkRun) watch(ctx context.Context, overlay map[string][]byte, changed, only []string) (driver.Result, error) {
	config := driver.Config{Overlay: overlay, Changed: changed}
	everything := engine.WithoutFixes(analyzer.Options{IncludeTests: true, IncludeGenerated: true})
	if only == nil {
		config.Next = new(r.withChecks(driver.Config{})) // a trial that does no harm is then checked
	} else {
		tests := slices.DeleteFunc(slices.Clone(only), func(file string) bool { return !gocode.IsTestFile(file) })
		everything = engine.WithTestsIn(everything, tests)
		config.SkipTests = len(tests) == 0
		config.Wanted = func(file string) bool { return slices.Contains(only, file) }
		config.WantsTemplates = slices.ContainsFunc(only, func(file string) bool { return filepath.Ext(file) != ".go" })
	}
	// Neither setting of -strict reports all that the other does.
	strictly := everything
	strictly.Strict = true
	config.Analyzers = slices.Concat(r.newChecks(&everything), r.newChecks(&strictly))
	config.OptionsKey = fmt.Sprintf("every setting of %+v", everything)
	return r.drive(ctx, r.target.Whole(changed), config)
}

// printPatch keeps standard output for the patch alone.
func (r *checkRun) printPatch(plan apply.Plan, report output.Report) (status, error) {
	patch := apply.Patch(plan.Changes, r.dir)
	masked := apply.Patch(apply.Masked(plan.Changes), r.dir)
	var err error
	if screen := terminal.Of(r.stdout); screen.Present {
		err = r.print(output.ColouredPatch(masked, screen))
	} else if err = r.print(patch); patch != masked {
		fmt.Fprintln(r.stderr, "To apply, the patch must quote a line with a password or token. Keep it out of logs.")
	}
	r.sayWhatWasNotChecked(report)
	if len(report.Findings) > 0 {
		fmt.Fprintf(r.stderr, "The patch leaves %s; run without -diff for the list.\n", output.Count(len(report.Findings), "finding"))
	}
	if patch != "" {
		return max(found, statusOf(plan.Result)), err
	}
	return statusOf(plan.Result), err
}
