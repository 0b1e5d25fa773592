// Package baseline records findings, so that later runs report only new ones.
package baseline

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Match pairs today's entries with recorded ones, each at most once. It reports
// which of today's are known, and returns the recorded ones that are left.
func Match(recorded, today []Entry) (known []bool, left []Entry) {
	known, left = make([]bool, len(today)), slices.Clone(recorded)
	for _, key := range []func(Entry) Entry{exactly, inAnyFunction, inAnyFileOfThePackage} {
		waiting := map[Entry][]Entry{}
		for _, entry := range left {
			waiting[key(entry)] = append(waiting[key(entry)], entry)
		}
		for i, entry := range today {
			if k := key(entry); !known[i] && len(waiting[k]) > 0 {
				known[i], waiting[k] = true, waiting[k][1:]
			}
		}
		left = left[:0]
		for _, entries := range waiting {
			left = append(left, entries...)
		}
		slices.SortFunc(left, compare)
	}
	return known, left
}

func exactly(e Entry) Entry { return e }

func inAnyFunction(e Entry) Entry {
	e.Function = ""
	return e
}

func inAnyFileOfThePackage(e Entry) Entry {
	e.File = path.Dir(e.File)
	return e
}

// Gone counts the entries whose file is among those checked, or was deleted.
// Of the others, this run knows nothing.
func Gone(left []Entry, checked []string) int {
	names, roots := map[string]bool{}, map[string]bool{}
	for _, file := range checked {
		root, name := locate(file)
		names[name], roots[root] = true, true
	}
	exists := func(name string) bool {
		for root := range roots {
			if _, err := os.Stat(filepath.Join(root, filepath.FromSlash(name))); !errors.Is(err, fs.ErrNotExist) {
				return true
			}
		}
		return false
	}
	gone := 0
	for _, entry := range left {
		if names[entry.File] || !exists(entry.File) {
			gone++
		}
	}
	return gone
}
