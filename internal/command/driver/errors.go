package driver

import (
	"context"
	"maps"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/golist"
)

// retryWithoutTests checks the plain build of each package whose build with its tests has problems.
func (r *run) retryWithoutTests(ctx context.Context, roots []*unit) {
	retries := map[*unit]*unit{}
	for _, u := range roots {
		plain := r.units[u.ForTest]
		if len(u.problems) > 0 && plain != nil && !u.isExternalTest() {
			retries[u] = &unit{Package: plain.Package, order: plain.order, rank: plain.rank, kind: plain.kind, reported: true, named: u.named, done: make(chan struct{})}
		}
	}
	r.await(ctx, slices.Collect(maps.Values(retries)))
	for u, plain := range retries {
		if len(plain.problems) == 0 {
			u.withoutTests = plain
		}
	}
}

// errors gathers the problems of the roots and of what they import, by package.
func (r *run) errors(listing golist.Listing, roots []*unit) []PackageError {
	if len(listing.Unmatched) == 0 && !slices.ContainsFunc(slices.Collect(maps.Values(r.units)), (*unit).failed) {
		return nil
	}
	byPackage := map[string]*PackageError{}
	for _, pattern := range listing.Unmatched {
		byPackage[pattern] = &PackageError{Package: pattern, Kind: Unmatched, Problems: []Problem{{Message: "matched no packages"}}}
	}
	needed := r.units.importedBy(roots, func(*unit) bool { return true })
	failed := r.units.failedImports(listing)
	for _, p := range listing.Packages {
		u := r.units[p.ImportPath]
		if !u.failed() || !u.reported && !needed[u] {
			continue
		}
		// A package and its build for tests share most of their problems. The plain one comes first.
		e := byPackage[u.Path()]
		if e == nil {
			e = &PackageError{Package: u.Path(), Kind: r.kindOf(u, len(failed[u]) > 0)}
			byPackage[u.Path()] = e
		}
		problems := u.problems
		if p.Error != nil {
			problems = append([]Problem{listProblem(p.Error, r.config.Dir)}, problems...)
		}
		for _, problem := range problems {
			if !slices.Contains(e.Problems, problem) {
				e.Problems = append(e.Problems, problem)
			}
		}
	}
	for _, u := range roots {
		for path := range failed[u] {
			e := byPackage[path]
			switch plain := r.units[u.subject()]; {
			case e == nil || path == u.subject():
			case failed[plain][path]:
				e.Importers = append(e.Importers, u.subject())
			default:
				e.TestImporters = append(e.TestImporters, u.subject())
			}
		}
	}
	var errs []PackageError
	for _, path := range slices.Sorted(maps.Keys(byPackage)) {
		e := byPackage[path]
		e.Importers = slices.Compact(slices.Sorted(slices.Values(e.Importers)))
		e.TestImporters = slices.Compact(slices.Sorted(slices.Values(e.TestImporters)))
		errs = append(errs, *e)
	}
	return errs
}

func (u *unit) failed() bool { return u.Error != nil || len(u.problems) > 0 }

func (r *run) kindOf(u *unit, importFailed bool) ErrorKind {
	switch empty := len(u.files()) == 0; {
	case empty && u.DepOnly:
		return Missing
	case empty:
		return Unmatched
	case len(u.problems) > 0 && !u.checked:
		return Unchecked
	case importFailed && u.Error == nil && !u.unparsed:
		// The compiler would not have got this far either.
		return Echo
	case u.testsFailed():
		return BrokenTests
	}
	return Broken
}

// importedBy returns what the units import, directly or through others, of those that count.
func (g graph) importedBy(units []*unit, counts func(*unit) bool) map[*unit]bool {
	imported := map[*unit]bool{}
	var visit func(*unit)
	visit = func(u *unit) {
		for _, path := range u.Imports {
			if next := g[path]; next != nil && counts(next) && !imported[next] {
				imported[next] = true
				visit(next)
			}
		}
	}
	for _, u := range units {
		visit(u)
	}
	return imported
}

// failedImports returns, for each unit, the paths of the packages with errors that it imports, directly or not.
func (g graph) failedImports(listing golist.Listing) map[*unit]map[string]bool {
	failed := map[*unit]map[string]bool{}
	for _, p := range listing.Packages {
		u, paths := g[p.ImportPath], map[string]bool{}
		for _, imported := range g.resolveAll(u, u.Imports) {
			maps.Copy(paths, failed[imported])
			if imported.failed() {
				paths[imported.Path()] = true
			}
		}
		if len(paths) > 0 {
			failed[u] = paths
		}
	}
	return failed
}
