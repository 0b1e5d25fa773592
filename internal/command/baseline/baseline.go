// Package baseline records findings, so that later runs report only new ones.
package baseline

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A key keeps what two entries must share to be taken for the same finding.
type key func(Entry) Entry

// Match pairs today's entries with recorded ones, each at most once. It reports
// which of today's are known, and returns the recorded ones that are left.
func Match(recorded, today []Entry) (known []bool, left []Entry) {
	known = make([]bool, len(today))
	return known, pair(recorded, today, known, exactly, inAnyFunction, inAnyFileOfThePackage)
}

// MatchRevision is [Match] for all the findings of an earlier revision. One of those
// that is left has vanished from where it was, so it may have moved further, or been edited.
func MatchRevision(earlier, today []Entry) (known []bool) {
	known, left := Match(earlier, today)
	pair(left, today, known, inAnyPackage, withAnyNames, inAnyStatement, anywhere)
	return known
}

// pair marks as known the entries of today that have a partner by one of the keys, trying each in turn.
func pair(recorded, today []Entry, known []bool, keys ...key) (left []Entry) {
	left = slices.Clone(recorded)
	for _, key := range keys {
		waiting := map[Entry][]Entry{}
		for _, entry := range left {
			waiting[key(entry)] = append(waiting[key(entry)], entry)
		}
		for i, entry := range today {
			if k := key(entry); !known[i] && len(waiting[k]) > 0 {
				known[i], waiting[k] = true, waiting[k][1:]
			}
		}
		left = slices.Concat(slices.Collect(maps.Values(waiting))...)
		slices.SortFunc(left, compare)
	}
	return left
}

func exactly(e Entry) Entry {
	return Entry{Module: e.Module, File: e.File, Function: e.Function, Check: e.Check, Code: e.Code}
}

func inAnyFunction(e Entry) Entry {
	return Entry{Module: e.Module, File: e.File, Check: e.Check, Code: e.Code}
}

func inAnyFileOfThePackage(e Entry) Entry {
	return Entry{Module: e.Module, File: path.Dir(e.File), Function: e.Function, Check: e.Check, Code: e.Code}
}

func inAnyPackage(e Entry) Entry { return Entry{Function: e.Function, Check: e.Check, Code: e.Code} }

func withAnyNames(e Entry) Entry {
	return Entry{Module: e.Module, File: path.Dir(e.File), Function: e.Function, Check: e.Check, Code: shapeOf(e.Code)}
}

func inAnyStatement(e Entry) Entry {
	return Entry{Module: e.Module, File: path.Dir(e.File), Function: e.Function, Check: e.Check, Code: e.expression}
}

// anywhere also allows for a function that was renamed, and is all on the finding's line.
func anywhere(e Entry) Entry {
	name := e.Function[strings.LastIndexByte(e.Function, '.')+1:]
	return Entry{Check: e.Check, Code: strings.Replace(e.Code, " "+name+"(", " (", 1)}
}

// Compare is [Match] for the entries of a baseline file. checked are the files that today's come from.
func (l *Locator) Compare(recorded, today []Entry, checked []string) (known []bool, left []Entry) {
	if IsFormat1(recorded) {
		return l.compareFormat1(recorded, today)
	}
	places, became := l.places(checked), map[Module]Module{}
	recorded = slices.Clone(recorded)
	for i, entry := range recorded {
		if _, ok := became[entry.Module]; !ok {
			became[entry.Module] = successor(entry.Module, places)
		}
		recorded[i].Module = became[entry.Module]
	}
	return Match(recorded, today)
}

// compareFormat1 lets an entry match in any module, but first in the one that holds the baseline.
func (l *Locator) compareFormat1(recorded, today []Entry) (known []bool, left []Entry) {
	home := l.moduleAt(l.home).Module
	asWritten := make([]Entry, len(today))
	for i, entry := range today {
		if entry.Code = entry.verbatim; entry.Module == home {
			entry.Module = unnamed
		}
		asWritten[i] = entry
	}
	known, left = Match(recorded, asWritten)
	for i := range asWritten {
		asWritten[i].Module = unnamed
	}
	return known, pair(left, asWritten, known, exactly, inAnyFunction, inAnyFileOfThePackage)
}

// Gone counts the entries whose file is among those checked, or was deleted.
// Of the others, this run knows nothing.
func (l *Locator) Gone(left []Entry, checked []string) int {
	if len(left) == 0 {
		return 0
	}
	places := l.places(checked)
	seen := map[Entry]bool{}
	for _, file := range checked {
		p, name := l.locate(file)
		seen[Entry{Module: p.Module, File: name}], seen[Entry{File: name}] = true, true
	}
	gone := 0
	for _, entry := range left {
		if seen[Entry{Module: entry.Module, File: entry.File}] || deleted(entry, places) {
			gone++
		}
	}
	return gone
}

func deleted(entry Entry, places map[Module]place) bool {
	for _, p := range places {
		path := filepath.Join(p.root, entry.File)
		if entry.Module != unnamed && entry.Module != p.Module {
			// Without a repository around them, nothing says where another module would be.
			if p.Dir == "." && entry.Module.Dir == "." {
				return false
			}
			path = filepath.Join(p.repository, entry.Module.Dir, entry.File)
		}
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return false
		}
	}
	return len(places) > 0
}
