// Package finding holds the command's results as plain data, free of syntax
// trees and file sets, so that they can be cached, printed and applied.
package finding

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"

	"github.com/urlenclint/urlenclint/internal/fix"
)

// A Finding is one report of one check.
type Finding struct {
	Check   string
	Message string
	Package string // import path; an external test package's ends in "_test"
	Span
	Related []Step // the steps that the value took, in order
	Fix     *Fix   // nil if there is none
}

// A Span is a range of one file. End is exclusive, and equals Start for a point.
type Span struct {
	File       string // absolute
	Start, End Position
}

// A Position is a place in a file as it is on disk, or in the overlay.
type Position struct {
	Line   int // from 1
	Column int // in bytes, from 1
	Offset int // in bytes, from 0
}

// A Step is a place that explains a finding.
type Step struct {
	Span
	Message string
}

// A Fix is a set of edits that are applied together or not at all.
type Fix struct {
	Message string // the whole title, which also tells the level
	Edits   []Edit
	Sources map[string]Hash // what each edited file held when the fix was computed
}

// A Level says how far a fix can be trusted.
type Level string

// The levels.
const (
	Safe   Level = "safe"
	Unsafe Level = "unsafe" // it also trusts something out of view
)

// Level returns the fix's level.
func (f *Fix) Level() Level {
	if f.Assumption() == "" {
		return Safe
	}
	return Unsafe
}

// Remedy returns what the fix does.
func (f *Fix) Remedy() string {
	remedy, _ := fix.SplitTitle(f.Message)
	return remedy
}

// Assumption returns what an unsafe fix trusts, as a clause.
func (f *Fix) Assumption() string {
	_, assumption := fix.SplitTitle(f.Message)
	return assumption
}

// An Edit replaces the bytes of File from Start up to End.
type Edit struct {
	File       string // absolute
	Start, End int
	NewText    string
}

// A Hash identifies a file's content.
type Hash string

// HashOf returns the hash of content.
func HashOf(content []byte) Hash {
	sum := sha256.Sum256(content)
	return Hash(hex.EncodeToString(sum[:]))
}

// Compare orders findings by file, position, check and message.
func Compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File),
		cmp.Compare(a.Start.Offset, b.Start.Offset),
		cmp.Compare(a.End.Offset, b.End.Offset),
		cmp.Compare(a.Check, b.Check),
		cmp.Compare(a.Message, b.Message),
	)
}
