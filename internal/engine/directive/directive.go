// Package directive reads //urlenclint: comments.
package directive

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

const prefix = "urlenclint:"

// Prefix starts every well-formed directive.
const Prefix = "//" + prefix

// A Verb says what a directive does.
type Verb uint8

// The verbs.
const (
	Ignore   Verb = iota + 1 // //urlenclint:ignore CHECK[,CHECK] reason
	Safe                     // //urlenclint:text safe [PARAMETER...]
	Escaped                  // //urlenclint:text escaped [PARAMETER...]
	Free                     // //urlenclint:text free [PARAMETER...]
	Receiver                 // //urlenclint:receiver QUIRK[,QUIRK] [reason]
)

// String returns the verb as it is written after "//urlenclint:".
func (v Verb) String() string {
	return [...]string{Ignore: "ignore", Safe: "text safe", Escaped: "text escaped", Free: "text free", Receiver: "receiver"}[v]
}

// A Directive is a parsed comment.
type Directive struct {
	Verb       Verb
	Checks     []fault.Check
	Parameters []string
	Quirks     urltext.Quirks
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
	return slices.ContainsFunc([]string{"ignore", "text ", "receiver "}, func(word string) bool { return strings.HasPrefix(text, " "+prefix+word) })
}

// Parse reads a comment for which [Is] holds.
func Parse(comment string) (Directive, error) {
	text, ok := strings.CutPrefix(comment, Prefix)
	if !ok {
		return Directive{}, errors.New("a directive takes no space after //")
	}
	text, _, _ = strings.Cut(text, " //")
	words := strings.Fields(text)
	if len(words) == 0 {
		return Directive{}, errUnknown
	}
	switch words[0] {
	case "ignore":
		return parseIgnore(words[1:])
	case "text":
		return parseText(words[1:])
	case "receiver":
		return parseReceiver(words[1:])
	}
	return Directive{}, errUnknown
}

var errUnknown = errors.New("unknown directive; use //urlenclint:ignore, //urlenclint:text or //urlenclint:receiver")

func parseText(words []string) (Directive, error) {
	for _, verb := range []Verb{Safe, Escaped, Free} {
		if len(words) > 0 && verb.String() == "text "+words[0] {
			return Directive{Verb: verb, Parameters: words[1:]}, nil
		}
	}
	return Directive{}, errors.New(`//urlenclint:text needs "free", "safe" or "escaped"`)
}

func parseReceiver(words []string) (Directive, error) {
	if len(words) == 0 {
		return Directive{}, fmt.Errorf("//urlenclint:receiver needs one or more of %s", urltext.AllQuirks)
	}
	// Taken for the start of a reason, a second quirk would be lost without a word.
	if len(words) > 1 && (strings.HasSuffix(words[0], ",") || isQuirkList(strings.Trim(words[1], ","))) {
		return Directive{}, errors.New("//urlenclint:receiver takes commas between its quirks, and no spaces")
	}
	quirks, err := urltext.ParseQuirks(words[0])
	if err != nil {
		return Directive{}, fmt.Errorf("//urlenclint:receiver: %w", err)
	}
	return Directive{Verb: Receiver, Quirks: quirks}, nil
}

func isQuirkList(word string) bool {
	_, err := urltext.ParseQuirks(word)
	return word == "" || err == nil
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
