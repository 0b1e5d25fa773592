package template

import (
	"github.com/urlenclint/urlenclint/internal/flow/scratch"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// maxFingerprinted bounds the nodes of a term that has a fingerprint.
const maxFingerprinted = 1000

// A Fingerprinter tells which uses have the same variants, without listing them. Its zero value is ready for use.
type Fingerprinter struct {
	identifier
	known   scratch.Map[*term.Term, uint64]
	numbers scratch.ByHash[uint64] // of conditions and of nameless holes, as they are met
	assumed expander
}

// Of is equal for uses at one place whose variants differ only in the keys of their decisions, in whose field a
// hole is, or in which unknown value: many callers bring the same text. It reports false for too large a value.
func (f *Fingerprinter) Of(use *term.Term) (fingerprint uint64, ok bool) {
	f.identifier = identifierOf(use)
	f.known.Clear()
	f.numbers.Clear()
	f.assumed.reset()
	f.assumed.assume(use.Args[1], true)
	fingerprint = term.Mix(f.place, f.value(use.Args[0]))
	return fingerprint, f.known.Len() < maxFingerprinted
}

func (f *Fingerprinter) number(t *term.Term) uint64 {
	n, ok := f.numbers.Get(t.Hash())
	if !ok {
		n = uint64(f.numbers.Len()) + 2 // past the two ways in which a condition is assumed
		f.numbers.Set(t.Hash(), n)
	}
	return n
}

func (f *Fingerprinter) value(t *term.Term) uint64 {
	switch t.Op {
	case term.OpChoice, term.OpEither, term.OpConcat, term.OpList, term.OpSpread, term.OpAt, term.OpStep, term.OpJoin:
	case term.OpFill, term.OpMap:
		return f.whole(t)
	default:
		if looks := f.appearance(t); looks != 0 {
			return term.Mix(looks, f.number(t))
		}
		return t.Hash() // constant text, or a hole
	}
	h, ok := f.known.Get(t.Hash(), t)
	if ok || f.known.Len() >= maxFingerprinted {
		return h
	}
	h, parts := t.OwnHash(), t.Args
	if t.Op == term.OpChoice {
		h, parts = term.Mix(h, f.condition(t.Args[0])), parts[1:]
	}
	for _, part := range parts {
		h = term.Mix(h, f.value(part))
	}
	f.known.Set(t.Hash(), t, h)
	return h
}

// whole is for a term that is not expanded part by part, but whose parts may have branches.
func (f *Fingerprinter) whole(t *term.Term) uint64 {
	h := t.Hash()
	for _, part := range t.Args {
		if part.Op == term.OpEntry {
			part = part.Args[0]
		}
		h = term.Mix(h, f.value(part))
	}
	return h
}

// condition follows [expander.holds].
func (f *Fingerprinter) condition(cond *term.Term) uint64 {
	if known, _ := cond.Truth(); known {
		return cond.Hash()
	}
	if taken, ok := f.assumed.settled.Get(cond.Hash()); ok {
		return uint64(taken)
	}
	switch {
	case cond.Op == term.OpNot:
		return term.Mix(uint64(term.OpNot), f.condition(cond.Args[0]))
	case cond.Op == term.OpAnd:
		return term.Mix(term.Mix(uint64(term.OpAnd), f.condition(cond.Args[0])), f.condition(cond.Args[1]))
	case cond.Op == term.OpWithin && len(cond.Args) > 1:
		return term.Mix(term.Mix(cond.OwnHash(), f.value(cond.Args[0])), f.condition(cond.Args[1]))
	}
	return f.number(cond)
}
