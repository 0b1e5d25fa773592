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
	magic      = "urlenclint baseline "
	version    = "2"
	moduleWord = "module"
)

// ErrNotBaseline is the error for a file that is something else altogether.
var ErrNotBaseline = errors.New(`not a baseline: its first line must be "` + magic + version + `"`)

// Format returns the content of a baseline file: a line for each entry, sorted, under a line for its module.
func Format(entries []Entry) []byte {
	content := []byte(magic + version + "\n# Accepted findings, one a line: file, function, check, code.\n")
	module := unnamed
	for _, e := range slices.SortedFunc(slices.Values(entries), compare) {
		if e.Module != module {
			module = e.Module
			content = fmt.Appendf(content, "\n%s %s %s\n", moduleWord, quoted(module.Path), quoted(module.Dir))
		}
		content = fmt.Appendf(content, "%s %s %s %s\n", quoted(e.File), e.Function, e.Check, e.Code)
	}
	return content
}

func quoted(name string) string {
	if name == moduleWord || strings.ContainsAny(name, `"#<`) || strings.ContainsFunc(name, unicode.IsSpace) || printable.Line(name) != name {
		return strconv.Quote(name)
	}
	return name
}

func compare(a, b Entry) int {
	return cmp.Or(
		cmp.Compare(a.Module.Dir, b.Module.Dir), cmp.Compare(a.Module.Path, b.Module.Path),
		cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Code, b.Code),
	)
}

// IsFormat1 reports whether entries come from a file of the first format, which named no modules.
func IsFormat1(entries []Entry) bool { return len(entries) > 0 && entries[0].Module == unnamed }

// Parse reads what [Format] wrote, in this release or an earlier one, and people then edited.
func Parse(content string) ([]Entry, error) {
	var p fileParser
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n") {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case p.version == "":
			if err := p.header(line); err != nil {
				return nil, err
			}
		default:
			if err := p.line(line); err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
		}
	}
	if p.version == "" {
		return nil, ErrNotBaseline
	}
	return p.entries, nil
}

type fileParser struct {
	version string
	module  Module
	entries []Entry
}

func (p *fileParser) header(line string) error {
	found, ok := strings.CutPrefix(collapse(line), magic)
	if !ok {
		return ErrNotBaseline
	}
	if found != "1" && found != version {
		return fmt.Errorf("the baseline has version %.20q, and this urlenclint reads 1 and %s: upgrade it, or run -write-baseline", found, version)
	}
	p.version = found
	return nil
}

func (p *fileParser) line(line string) error {
	if strings.HasPrefix(line, "<<<<<<<") {
		return errors.New("unresolved merge conflict")
	}
	if word, rest := cutWord(line); word == moduleWord && p.version == version {
		p.module.Path, rest = cutName(rest)
		p.module.Dir, rest = cutName(rest)
		if p.module.Path == "" || p.module.Dir == "" || rest != "" {
			return fmt.Errorf("want a module's path and directory, found %.60q", line)
		}
		return nil
	}
	e := Entry{Module: p.module}
	var rest string
	e.File, rest = cutName(line)
	e.Function, rest = cutWord(rest)
	e.Check, rest = cutWord(rest)
	e.Code = collapse(rest)
	switch {
	case !strings.Contains(e.File, ".") || e.Check == "":
		return fmt.Errorf("want a Go file, a function, a check and code, found %.60q", line)
	case p.version == version && p.module == unnamed:
		return errors.New(`want a line "module PATH DIRECTORY" above the first entry`)
	}
	p.entries = append(p.entries, e)
	return nil
}

// cutName is cutWord, but the word may be quoted.
func cutName(s string) (name, rest string) {
	s = strings.TrimSpace(s)
	if prefix, err := strconv.QuotedPrefix(s); err == nil && s[0] == '"' {
		name, _ = strconv.Unquote(prefix)
		return name, s[len(prefix):]
	}
	return cutWord(s)
}

func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if end := strings.IndexFunc(s, unicode.IsSpace); end >= 0 {
		return s[:end], s[end:]
	}
	return s, ""
}
