package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/target"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
	"github.com/urlenclint/urlenclint/internal/engine"
	"github.com/urlenclint/urlenclint/internal/gocode"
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
	// Catching the signal also lets a file that is being replaced be finished. A second one ends the program.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	r := &checkRun{command: c, settings: s, cacheDir: cache.DefaultDir()}
	if err := r.prepare(ctx); err != nil {
		return failed, err
	}
	// Several runs of the driver share most of their work, even if none of it is to be kept.
	if r.cacheDir == "" && (s.fix || s.diff || r.revision != nil || r.target.Several()) {
		if r.cacheDir, err = os.MkdirTemp("", "urlenclint-"); err != nil {
			return failed, err
		}
		defer os.RemoveAll(r.cacheDir)
	}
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
	cacheDir string
	target   target.Target
	locator  *baseline.Locator
	recorded []baseline.Entry // from -baseline
	revision *revision        // from -new-from-rev

	onlyTests []string // the named directories that have findings, but only test files
}

// prepare does all that can fail quickly.
func (r *checkRun) prepare(ctx context.Context) (err error) {
	if r.changeTo != "" {
		if err := changeDir(r.changeTo); err != nil {
			return fmt.Errorf("-C: %w", err)
		}
	}
	if r.dir, err = os.Getwd(); err != nil {
		return err
	}
	file, err := filepath.Abs(cmp.Or(r.baseline, r.writeBaseline, "none"))
	if err != nil {
		return err
	}
	r.locator = baseline.NewLocator(filepath.Dir(file))
	if r.baseline != "" {
		if r.recorded, err = readBaseline(r.baseline); err != nil {
			return err
		}
	}
	if r.newFromRev != "" {
		if r.revision, err = r.openRevision(ctx); err != nil {
			return err
		}
	}
	r.target = target.Resolve(target.Request{Dir: r.dir, Patterns: r.patterns, AllModules: r.allModules, Exclude: r.exclude})
	return nil
}

// changeDir is a shell's cd, after which a linked directory keeps its name.
func changeDir(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	return errors.Join(os.Chdir(dir), os.Setenv("PWD", dir))
}

// analyze returns every finding, whether it is known or not.
func (r *checkRun) analyze(ctx context.Context, overlay map[string][]byte) (driver.Result, error) {
	result, err := r.analyzeTarget(ctx, r.target, driver.Config{Overlay: overlay})
	if !r.options.IncludeTests {
		r.dropTestFiles(&result)
	}
	return result, err
}

// analyzeTarget runs the checks that the user chose.
func (r *checkRun) analyzeTarget(ctx context.Context, t target.Target, config driver.Config) (driver.Result, error) {
	return r.drive(ctx, t, r.withChecks(config))
}

// withChecks adds the checks that the user chose. In a named package with no other files, they also report on _test.go files.
func (r *checkRun) withChecks(config driver.Config) driver.Config {
	config.Analyzers, config.OptionsKey = r.checks(), fmt.Sprintf("%+v", r.options)
	if !r.options.IncludeTests {
		config.SkipTests = true
		// Whoever names a package wants it checked, even if it looks like test support.
		withSupport := engine.ForNamed(r.options)
		config.ForNamed = r.chosen(r.newChecks(&withSupport))
	}
	return config
}

// dropTestFiles takes out the findings in _test.go files, and notes the packages that have no other files.
func (r *checkRun) dropTestFiles(result *driver.Result) {
	hasCode := map[string]bool{}
	for _, file := range result.Files {
		if !gocode.IsTestFile(file) {
			hasCode[filepath.Dir(file)] = true
		}
	}
	for _, f := range result.Findings {
		if dir := filepath.Dir(f.File); gocode.IsTestFile(f.File) && !hasCode[dir] && !slices.Contains(r.onlyTests, dir) {
			r.onlyTests = append(r.onlyTests, dir)
		}
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return gocode.IsTestFile(f.File) })
}

// drive completes config with what all runs of the driver share.
func (r *checkRun) drive(ctx context.Context, t target.Target, config driver.Config) (driver.Result, error) {
	driver.TuneCollector()
	config.BuildFlags, config.CacheDir = r.buildFlags, r.cacheDir
	if terminal.Of(r.stderr).Present {
		var stop func()
		config.Progress, stop = terminal.Progress(r.stderr)
		defer stop()
	}
	return t.Run(ctx, config)
}
