package target

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/goversion"
)

// Each run uses every processor, so more of them at once only hide the wait for the go command.
const maxRunsAtOnce = 4

// Run checks the target. It sets config's Dir, Patterns, Env and Named, and narrows its Wanted.
// Among several builds, one that cannot start is an error of the result, and the others go on.
func (t Target) Run(ctx context.Context, config driver.Config) (driver.Result, error) {
	config = t.withNamed(config)
	if config.Next != nil {
		config.Next = new(t.withNamed(*config.Next))
	}
	config.Wanted = both(config.Wanted, func(path string) bool { return path == "" || !t.Excludes(path) })
	progress := sharedProgress(config.Progress, len(t.builds))

	results := make([]driver.Result, len(t.builds))
	var group errgroup.Group
	group.SetLimit(min(maxRunsAtOnce, runtime.GOMAXPROCS(0)))
	for i, b := range t.builds {
		group.Go(func() (err error) {
			own := config
			own.Progress = progress(i)
			results[i], err = t.runBuild(ctx, b, own)
			if err == nil || ctx.Err() != nil || !t.Several() && !t.whole {
				return err
			}
			results[i].Errors = []driver.PackageError{t.failure(b, err)}
			return nil
		})
		if i == 0 { // it fills the cache with the standard library for the others
			if err := group.Wait(); err != nil {
				return driver.Result{}, err
			}
		}
	}
	if err := group.Wait(); err != nil {
		return driver.Result{}, err
	}
	return t.withoutGuesses(join(results...)), nil
}

func (t Target) withNamed(config driver.Config) driver.Config {
	if config.ForNamed != nil {
		config.Named = t.named
	}
	return config
}

func (t Target) failure(b *build, err error) driver.PackageError {
	dir, message := codefile.Relative(t.Dir, b.dir), err.Error()
	name := "the module in " + dir
	if len(b.manifests) > len(b.modules) {
		name = "the workspace of " + codefile.Relative(t.Dir, b.root)
	}
	if !errors.Is(err, goversion.ErrTooNew) { // that one says what to do
		message += "\nNone of it was checked. Mend that there, or leave it out with -exclude " + dir
	}
	return driver.PackageError{Package: name, Problems: []driver.Problem{{Message: message}}}
}

func (t Target) runBuild(ctx context.Context, b *build, config driver.Config) (driver.Result, error) {
	// The go command would first download a toolchain whose code this program cannot read.
	for _, m := range b.manifests {
		if err := goversion.Check("go" + m.goVersion); err != nil {
			return driver.Result{}, fmt.Errorf("%s needs go%s, but this program was %w", codefile.Relative(t.Dir, m.path), m.goVersion, err)
		}
	}
	config.Dir, config.Patterns = b.dir, b.patterns
	if b.alone {
		config.Env = append(os.Environ(), "GOWORK=off")
	}
	if len(b.files) == 0 {
		return driver.Run(ctx, config)
	}
	return t.runFiles(ctx, b, config)
}

func both(first, second func(string) bool) func(string) bool {
	return func(path string) bool { return (first == nil || first(path)) && second(path) }
}

// withoutGuesses drops the errors of modules that have no package in this build, unless none has one.
func (t Target) withoutGuesses(result driver.Result) driver.Result {
	result.Errors = slices.DeleteFunc(result.Errors, func(e driver.PackageError) bool {
		guessed := slices.ContainsFunc(t.builds, func(b *build) bool { return slices.Contains(b.guessed, e.Package) })
		return guessed && e.Kind == driver.Unmatched && result.Packages > 0
	})
	return result
}

func join(results ...driver.Result) driver.Result {
	all := driver.Result{Imports: driver.Imports{}, Overlay: map[string][]byte{}}
	for _, r := range results {
		all.Findings = append(all.Findings, r.Findings...)
		all.Files = append(all.Files, r.Files...)
		all.Packages += r.Packages
		maps.Copy(all.Overlay, r.Overlay)
		for path, imports := range r.Imports {
			all.Imports[path] = union(all.Imports[path], imports)
		}
		for _, e := range r.Errors {
			// A module's error shows again in each module that it is replaced into.
			i := slices.IndexFunc(all.Errors, func(known driver.PackageError) bool {
				return known.Package == e.Package && slices.Equal(known.Problems, e.Problems)
			})
			if i < 0 {
				all.Errors = append(all.Errors, e)
				continue
			}
			known := &all.Errors[i]
			known.Importers, known.TestImporters = union(known.Importers, e.Importers), union(known.TestImporters, e.TestImporters)
		}
	}
	slices.SortStableFunc(all.Errors, func(a, b driver.PackageError) int { return cmp.Compare(a.Package, b.Package) })
	all.Tidy()
	return all
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// sharedProgress returns, for each of n runs, a function that tells report of their sum.
func sharedProgress(report func(done, total int), n int) func(run int) func(done, total int) {
	var mu sync.Mutex
	var allDone, allTotal int
	done, total := make([]int, n), make([]int, n)
	return func(run int) func(int, int) {
		if report == nil {
			return nil
		}
		return func(nowDone, nowTotal int) {
			mu.Lock()
			defer mu.Unlock()
			allDone, allTotal = allDone+nowDone-done[run], allTotal+nowTotal-total[run]
			done[run], total[run] = nowDone, nowTotal
			report(allDone, allTotal)
		}
	}
}
