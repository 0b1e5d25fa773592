package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

const (
	magic   = "urlenclint baseline "
	version = "1"
)

// ErrNotBaseline is the error for a file that is something else altogether.
var ErrNotBaseline = errors.New(`not a baseline: its first line must be "` + magic + version + `"`)

// Format returns the content of a baseline file: a line for each entry, sorted.
func Format(entries []Entry) []byte {
	content := []byte(magic + version + "\n# Accepted findings, one a line: file, function, check, code.\n")
	for _, e := range slices.SortedFunc(slices.Values(entries), compare) {
		file := e.File
		if strings.ContainsAny(file, ` "#`) || printable.Line(file) != file {
			file = strconv.Quote(file)
		}
		content = fmt.Appendf(content, "%s %s %s %s\n", file, e.Function, e.Check, e.Code)
	}
	return content
}

func compare(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Code, b.Code))
}

// Parse reads what [Format] wrote, and people then edited.
func Parse(content string) ([]Entry, error) {
	var entries []Entry
	hasHeader := false
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n") {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case hasHeader:
			entry, err := parseEntry(line)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
			entries = append(entries, entry)
		default:
			found, ok := strings.CutPrefix(collapse(line), magic)
			if !ok {
				return nil, ErrNotBaseline
			}
			if found != version {
				return nil, fmt.Errorf("the baseline has version %.20q, and this urlenclint reads version %s: upgrade it, or run -write-baseline", found, version)
			}
			hasHeader = true
		}
	}
	if !hasHeader {
		return nil, ErrNotBaseline
	}
	return entries, nil
}

func parseEntry(line string) (Entry, error) {
	if strings.HasPrefix(line, "<<<<<<<") {
		return Entry{}, errors.New("unresolved merge conflict")
	}
	var e Entry
	var rest string
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		e.File, _ = strconv.Unquote(quoted)
		rest = line[len(quoted):]
	} else {
		e.File, rest = cutWord(line)
	}
	e.Function, rest = cutWord(rest)
	e.Check, rest = cutWord(rest)
	e.Code = collapse(rest)
	if !strings.HasSuffix(e.File, ".go") || e.Check == "" {
		return Entry{}, fmt.Errorf("want a Go file, a function, a check and code, found %.60q", line)
	}
	return e, nil
}

func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if end := strings.IndexFunc(s, unicode.IsSpace); end >= 0 {
		return s[:end], s[end:]
	}
	return s, ""
}
