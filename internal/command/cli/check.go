package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/output"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
)

func (c command) check(args []string) (result status, err error) {
	s := c.newSettings()
	switch s.patterns, err = parse(s.flags, args); {
	case errors.Is(err, flag.ErrHelp):
		return clean, c.print(s.usage())
	case err != nil:
		return failed, err
	case s.version:
		return clean, c.print(versionLine())
	}
	if err := s.validate(); err != nil {
		return failed, err
	}
	// Reports show the fixes of both levels.
	s.unsafeFixes, s.options.UnsafeFixes = s.options.UnsafeFixes, true
	r := checkRun{command: c, settings: s}
	if r.dir, err = os.Getwd(); err != nil {
		return failed, err
	}
	if s.baseline != "" {
		if r.recorded, err = readBaseline(s.baseline); err != nil {
			return failed, err
		}
	}
	// Catching the signal also lets a file that is being replaced be finished.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	switch {
	case s.writeBaseline != "":
		return r.record(ctx)
	case s.fix || s.diff:
		return r.repair(ctx)
	}
	outcome, err := r.analyze(ctx, nil)
	if err != nil {
		return failed, err
	}
	return r.present(ctx, r.report(outcome, nil))
}

// A checkRun is one use of the command on packages.
type checkRun struct {
	command
	*settings
	dir      string
	recorded []baseline.Entry // from -baseline
}

// analyze returns every finding, whether the baseline has it or not.
func (r checkRun) analyze(ctx context.Context, overlay map[string][]byte) (driver.Result, error) {
	return r.drive(ctx, driver.Config{Patterns: r.patterns, Overlay: overlay, Analyzers: r.checks(), OptionsKey: fmt.Sprintf("%+v", r.options)})
}

// drive completes config with what all runs of the driver share.
func (r checkRun) drive(ctx context.Context, config driver.Config) (driver.Result, error) {
	// Untouched, this costs no memory, and it spares a small heap most of its collections.
	ballast := make([]byte, 96<<20)
	defer runtime.KeepAlive(ballast)
	config.BuildFlags, config.CacheDir = r.buildFlags, cache.DefaultDir()
	if terminal.Of(r.stderr).Present {
		var stop func()
		config.Progress, stop = terminal.Progress(r.stderr)
		defer stop()
	}
	return driver.Run(ctx, config)
}

func (r checkRun) report(result driver.Result, overlay map[string][]byte) output.Report {
	report := output.Report{Result: result, Files: codefile.NewFiles().With(overlay), Dir: r.dir, Checks: r.checks(), Version: version()}
	// GitHub takes paths from the repository's root, wherever the step runs.
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" && (r.format == output.GitHub || r.format == output.SARIF) {
		report.Dir = workspace
	}
	return report
}

// present prints the findings that the baseline lacks, and returns the exit status.
func (r checkRun) present(ctx context.Context, report output.Report) (status, error) {
	total := len(report.Findings)
	left, err := r.dropRecorded(&report)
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
	fmt.Fprint(r.stderr, report.ErrorText())
	if watched {
		fmt.Fprintln(r.stderr, report.Tally())
	}
	if r.baseline != "" {
		err = r.sayWhatIsGone(ctx, report, total-len(report.Findings), left)
	}
	return statusOf(report.Result), err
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
