package target

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/driver"
)

// runFiles checks files as parts of their packages. Where that fails, as for a
// script marked "//go:build ignore", it takes them on their own, as go vet does.
func (t Target) runFiles(ctx context.Context, b *build, config driver.Config) (driver.Result, error) {
	byDir := map[string][]string{}
	for _, file := range b.files {
		if config.Wanted(file) {
			byDir[filepath.Dir(file)] = append(byDir[filepath.Dir(file)], file)
		}
	}
	if len(b.modules) == 0 {
		return runOutsideModules(ctx, byDir, config)
	}
	if !t.whole {
		config.Wanted = both(config.Wanted, func(path string) bool { return slices.Contains(byDir[filepath.Dir(path)], path) })
	}
	result, err := driver.Run(ctx, config)
	if err != nil {
		return result, err
	}
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		inDir := func(p driver.Problem) bool { return filepath.Dir(p.File) == dir }
		brokenHere := func(e driver.PackageError) bool {
			return e.Kind == driver.Broken && slices.ContainsFunc(e.Problems, inDir)
		}
		if slices.ContainsFunc(result.Errors, brokenHere) {
			if loose, ok := runLoose(ctx, byDir[dir], config); ok {
				result.Errors = slices.DeleteFunc(result.Errors, brokenHere)
				result = join(loose, result)
			}
			continue
		}
		left := slices.DeleteFunc(slices.Clone(byDir[dir]), result.Checked)
		if loose, ok := runLoose(ctx, left, config); ok {
			result = join(loose, result)
		} else if len(left) > 1 {
			for _, file := range left {
				loose, _ := runLoose(ctx, []string{file}, config)
				result = join(loose, result)
			}
		}
	}
	return result, context.Cause(ctx)
}

// runLoose checks files as a package of their own. Unless they compile so, it returns nothing.
func runLoose(ctx context.Context, files []string, config driver.Config) (driver.Result, bool) {
	if len(files) == 0 {
		return driver.Result{}, false
	}
	config.Patterns = files
	result, err := driver.Run(ctx, config)
	if err != nil || len(result.Errors) > 0 {
		return driver.Result{}, false
	}
	return result, true
}

func runOutsideModules(ctx context.Context, byDir map[string][]string, config driver.Config) (driver.Result, error) {
	var results []driver.Result
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		config.Patterns = byDir[dir]
		result, err := driver.Run(ctx, config)
		if err != nil {
			return result, err
		}
		results = append(results, result)
	}
	return join(results...), nil
}

// Unchecked returns the files that were named, and were not checked.
func (t Target) Unchecked(result driver.Result) []string {
	var files []string
	for _, b := range t.builds {
		for _, file := range b.files {
			if !result.Checked(file) && !t.Excludes(file) {
				files = append(files, file)
			}
		}
	}
	return files
}
