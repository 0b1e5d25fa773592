// Package directive reads //urlenclint: comments.
package directive

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

const prefix = "urlenclint:"

// A Verb says what a directive does.
type Verb uint8

// The verbs.
const (
	Ignore  Verb = iota + 1 // //urlenclint:ignore CHECK[,CHECK] reason
	Safe                    // //urlenclint:text safe [PARAMETER...]
	Escaped                 // //urlenclint:text escaped [PARAMETER...]
)

// A Directive is a parsed comment.
type Directive struct {
	Verb       Verb
	Checks     []fault.Check
	Parameters []string
}

// Is reports whether a comment is meant as a directive, well-formed or not.
func Is(comment string) bool {
	text, ok := strings.CutPrefix(comment, "//")
	if !ok {
		return false
	}
	if strings.HasPrefix(text, prefix) {
		return true
	}
	// With a space it is prose, unless it is plainly a misspelt directive.
	return strings.HasPrefix(text, " "+prefix+"ignore") || strings.HasPrefix(text, " "+prefix+"text ")
}

// Parse reads a comment for which [Is] holds.
func Parse(comment string) (Directive, error) {
	text, ok := strings.CutPrefix(comment, "//"+prefix)
	if !ok {
		return Directive{}, errors.New("a directive takes no space after //")
	}
	text, _, _ = strings.Cut(text, " //")
	words := strings.Fields(text)
	switch {
	case len(words) > 0 && words[0] == "ignore":
		return parseIgnore(words[1:])
	case len(words) > 1 && words[0] == "text" && words[1] == "safe":
		return Directive{Verb: Safe, Parameters: words[2:]}, nil
	case len(words) > 1 && words[0] == "text" && words[1] == "escaped":
		return Directive{Verb: Escaped, Parameters: words[2:]}, nil
	case len(words) > 0 && words[0] == "text":
		return Directive{}, errors.New(`//urlenclint:text needs "safe" or "escaped"`)
	}
	return Directive{}, errors.New("unknown directive; use //urlenclint:ignore or //urlenclint:text")
}

func parseIgnore(words []string) (Directive, error) {
	if len(words) == 0 {
		return Directive{}, errors.New("//urlenclint:ignore needs a check and a reason")
	}
	d := Directive{Verb: Ignore}
	for name := range strings.SplitSeq(words[0], ",") {
		if !slices.Contains(fault.Checks(), fault.Check(name)) {
			return Directive{}, fmt.Errorf("//urlenclint:ignore names the unknown check %q; the checks are %s", name, strings.Trim(fmt.Sprint(fault.Checks()), "[]"))
		}
		d.Checks = append(d.Checks, fault.Check(name))
	}
	if len(words) == 1 {
		return Directive{}, fmt.Errorf("//urlenclint:ignore %s needs a reason", words[0])
	}
	return d, nil
}
