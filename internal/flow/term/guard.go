package term

import (
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Within returns a condition that can hold only if x is spelled in the alphabet.
// Identity tells apart tests that admit the same bytes.
func Within(x *Term, alphabet urltext.Alphabet, identity uint64) *Term {
	if x.weight > maxConstWeight/2 || alphabet == urltext.Anything() {
		return Opaque(Mix(x.hash, identity))
	}
	return build(draft{Op: OpWithin, Step: &urltext.Step{Kind: urltext.Keep, Alphabet: alphabet}, identity: identity}, x.Bare())
}

// Vetted returns a condition that holds only if x has passed a test which the engine cannot read.
func Vetted(x *Term, identity uint64) *Term {
	if x.weight > maxConstWeight/2 {
		return Opaque(Mix(x.hash, identity))
	}
	return build(draft{Op: OpWithin, Step: &urltext.Step{Kind: urltext.Vet}, identity: identity}, x.Bare())
}

// Equals returns cond, the comparison of x with a constant in this alphabet, in a form that also bounds x.
func Equals(cond, x *Term, alphabet urltext.Alphabet) *Term {
	if x.weight > maxConstWeight/4 {
		return cond
	}
	return build(draft{Op: OpWithin, Step: &urltext.Step{Kind: urltext.Keep, Alphabet: alphabet}}, x.Bare(), cond)
}

// A Bound is the Keep or Vet step that a condition puts the value with this [Term.Identity] through.
type Bound struct {
	Identity uint64
	urltext.Step
}

// Bounds returns what follows for strings from the condition having this value.
func Bounds(cond *Term, value bool) []Bound {
	switch cond.Op {
	case OpNot:
		return Bounds(cond.Args[0], !value)
	case OpWithin:
		if value {
			return []Bound{{cond.Args[0].Identity(), *cond.Step}}
		}
	case OpAnd:
		left, right := Bounds(cond.Args[0], value), Bounds(cond.Args[1], value)
		if value {
			return append(left, right...)
		}
		var both []Bound
		for _, l := range left {
			for _, r := range right {
				if l.Identity == r.Identity {
					both = append(both, Bound{l.Identity, urltext.Step{Kind: max(l.Kind, r.Kind), Alphabet: l.Alphabet.Union(r.Alphabet)}})
				}
			}
		}
		return both
	}
	return nil
}
