package apply

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/atomicfile"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
)

// Write makes the changes on disk. A fix may span the files of a package, so if
// one of them changed meanwhile or cannot be written, it leaves them all alone.
func Write(changes []Change) error {
	byDir := map[string][]Change{}
	for _, change := range changes {
		dir := filepath.Dir(change.Path)
		byDir[dir] = append(byDir[dir], change)
	}
	var errs []error
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		if err := writeTogether(byDir[dir]); err != nil {
			errs = append(errs, fmt.Errorf("could not fix the package in %s: %w", dir, err))
		}
	}
	return errors.Join(errs...)
}

func writeTogether(changes []Change) error {
	var all []atomicfile.Staged
	for _, change := range changes {
		staged, err := atomicfile.Stage(change.Path, []byte(change.New))
		if err != nil {
			return err
		}
		defer staged.Discard()
		all = append(all, staged)
	}
	for _, change := range changes {
		now, err := os.ReadFile(change.Path)
		if err != nil {
			return err
		}
		// A file that two packages link to is fixed already the second time.
		if string(now) != change.Old && string(now) != change.New {
			return codefile.ChangedError(change.Path)
		}
	}
	for _, staged := range all {
		if err := staged.Commit(); err != nil {
			return err
		}
	}
	return nil
}

// isDependency reports whether path, or what it links to, is a copy that the go command keeps.
func isDependency(path, moduleCache string) bool {
	moduleCache = resolved(moduleCache)
	for dir := filepath.Dir(resolved(path)); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if dir == moduleCache {
			return true
		}
		if filepath.Base(dir) == "vendor" {
			if _, err := os.Stat(filepath.Join(dir, "modules.txt")); err == nil {
				return true
			}
		}
	}
	return false
}

// resolved returns path without symbolic links, or unchanged if it does not exist.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
