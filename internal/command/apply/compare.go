package apply

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// newFindings returns the findings of the edited code that the code before did not have.
func newFindings(before, after *codefile.Files, had, has []finding.Finding) ([]finding.Finding, error) {
	had, has = distinct(had), distinct(has)
	locator := baseline.NewLocator("")
	hadEntries, err := locator.Entries(before, had)
	if err != nil {
		return nil, err
	}
	hasEntries, err := locator.Entries(after, has)
	if err != nil {
		return nil, err
	}
	known, left := baseline.Match(hadEntries, hasEntries)

	// A finding on a line that was edited can be told only by its function and check.
	unmatched := map[baseline.Entry]int{}
	for _, entry := range left {
		unmatched[roughly(entry)]++
	}
	var fresh []finding.Finding
	for i, f := range has {
		entry := roughly(hasEntries[i])
		switch {
		case known[i]:
		case unmatched[entry] > 0 && onEditedLine(before, after, f):
			unmatched[entry]--
		default:
			fresh = append(fresh, f)
		}
	}
	return fresh, nil
}

func roughly(e baseline.Entry) baseline.Entry {
	return baseline.Entry{Module: e.Module, File: e.File, Function: e.Function, Check: e.Check}
}

// distinct keeps one of the findings that differ only in their wording, as they may under -strict.
func distinct(sorted []finding.Finding) []finding.Finding {
	return slices.CompactFunc(slices.Clone(sorted), func(a, b finding.Finding) bool { return a.Span == b.Span && a.Check == b.Check })
}

// onEditedLine reports whether the edits added a line like that of f. Both versions have been read by now.
func onEditedLine(before, after *codefile.Files, f finding.Finding) bool {
	head, tail, _ := after.Around(f.File, f.Start.Offset)
	old, _ := before.Read(f.File)
	edited, _ := after.Read(f.File)
	return strings.Count(edited, head+tail) > strings.Count(old, head+tail)
}
