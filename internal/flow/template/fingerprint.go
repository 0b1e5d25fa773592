package template

import "github.com/urlenclint/urlenclint/internal/flow/term"

// maxFingerprinted bounds the nodes of a term that has a fingerprint.
const maxFingerprinted = 1000

// A Fingerprinter tells which terms have the same variants. Its zero value is ready for use.
type Fingerprinter struct {
	known      map[*term.Term]uint64
	conditions map[uint64]uint64 // numbered as they are met
	assumed    map[uint64]int
}

// Of is equal for values whose variants under their guards differ only in the keys of their decisions,
// as when many callers reach a use under conditions of their own. It reports false for too large a value.
func (f *Fingerprinter) Of(value, guard *term.Term) (fingerprint uint64, ok bool) {
	if f.known == nil {
		f.known, f.conditions, f.assumed = map[*term.Term]uint64{}, map[uint64]uint64{}, map[uint64]int{}
	}
	clear(f.known)
	clear(f.conditions)
	clear(f.assumed)
	(&expander{settled: f.assumed}).assume(guard, true)
	fingerprint = f.value(value)
	return fingerprint, len(f.known) < maxFingerprinted
}

func (f *Fingerprinter) value(t *term.Term) uint64 {
	switch t.Op {
	case term.OpChoice, term.OpEither, term.OpConcat, term.OpList, term.OpSpread, term.OpAt, term.OpStep, term.OpJoin:
	case term.OpFill, term.OpMap:
		return f.whole(t)
	default:
		return t.Hash() // constant text, or a hole
	}
	h, ok := f.known[t]
	if ok || len(f.known) >= maxFingerprinted {
		return h
	}
	h, parts := t.OwnHash(), t.Args
	if t.Op == term.OpChoice {
		h, parts = term.Mix(h, f.condition(t.Args[0])), parts[1:]
	}
	for _, part := range parts {
		h = term.Mix(h, f.value(part))
	}
	f.known[t] = h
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
	if taken, ok := f.assumed[cond.Hash()]; ok {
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
	if f.conditions[cond.Hash()] == 0 {
		f.conditions[cond.Hash()] = uint64(len(f.conditions)) + 2 // past the two that are assumed
	}
	return f.conditions[cond.Hash()]
}
