// Package literal finds percent-encoding faults in finished text: a constant
// in source code, or a URL from a log.
package literal

import (
	"cmp"
	"slices"
	"strings"
)

// A Syntax says how text is read.
type Syntax uint8

const (
	// URL is an absolute or relative URL.
	URL Syntax = iota
	// Query is the text after a URL's "?".
	Query
	// Form is a form body: a [Query] in which a raw space does no harm.
	Form
	// MySQLDSN is a data source name of github.com/go-sql-driver/mysql.
	MySQLDSN
)

// A Kind is a class of fault.
type Kind uint8

const (
	// DoubleEncoded is an escape that was escaped again, such as %2520.
	DoubleEncoded Kind = iota
	// BadEscape is a "%" without two hex digits.
	BadEscape
	// RawSpace is an unescaped space in a query.
	RawSpace
	// NotUTF8 is text whose bytes are not UTF-8.
	NotUTF8
	// NotNFC is text that is not in Unicode's composed form.
	NotNFC
	// EncodedHost is a host name with escapes.
	EncodedHost
	// DSNParameter is a parameter that its driver refuses or misreads.
	DSNParameter
)

// String returns the kind's name in machine-readable output.
func (k Kind) String() string {
	return [...]string{"double-encoded", "bad-escape", "raw-space", "not-utf8", "not-nfc", "encoded-host", "dsn-parameter"}[k]
}

// A Problem is one fault in a text.
type Problem struct {
	Kind       Kind
	Start, End int    // byte offsets in the text
	Repair     string // the likeliest replacement for that span, or "" if there is none
	Certain    bool   // whether Repair is the only sensible one
	Detail     string // one line with the witness; it quotes no part of a password

	// excusable marks what programs also write on purpose.
	excusable bool
}

// Check returns the faults of a constant in source code, in order and without
// overlap. It passes over templates, and over what a programmer may well mean.
func Check(text string, syntax Syntax) []Problem {
	problems := Diagnose(text, syntax)
	if len(problems) == 0 || isTemplate(text) {
		return nil
	}
	format, placeholders := isFormat(text), hasPlaceholder(text)
	return slices.DeleteFunc(problems, func(p Problem) bool {
		return p.excusable || format || placeholders && (p.Kind == BadEscape || p.Kind == EncodedHost)
	})
}

// Diagnose is like [Check] for text that was really sent, which excuses nothing.
func Diagnose(text string, syntax Syntax) []Problem {
	if syntax != MySQLDSN && isPlain(text) {
		return nil
	}
	s := scanner{text: text, syntax: syntax}
	s.scan()
	return withoutOverlap(s.problems)
}

// Repaired returns text with every certain repair made. The problems are those
// that [Check] or [Diagnose] returned for it.
func Repaired(text string, problems []Problem) string {
	var repaired strings.Builder
	done := 0
	for _, p := range problems {
		if p.Certain {
			repaired.WriteString(text[done:p.Start])
			repaired.WriteString(p.Repair)
			done = p.End
		}
	}
	return repaired.String() + text[done:]
}

// isPlain reports whether text lacks every byte that a fault in a URL needs.
func isPlain(text string) bool {
	return isASCII(text) && !strings.ContainsAny(text, "% ")
}

func withoutOverlap(problems []Problem) []Problem {
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Start, b.Start) })
	kept, end := problems[:0], 0
	for _, p := range problems {
		if p.Start >= end {
			kept, end = append(kept, p), p.End
		}
	}
	return kept
}
