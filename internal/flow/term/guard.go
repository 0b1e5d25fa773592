package term

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Within returns a condition that can hold only if x is spelled in the alphabet.
// Identity tells apart tests that admit the same bytes.
func Within(x *Term, alphabet urltext.Alphabet, identity uint64) *Term {
	// An alphabet that only bars some bytes is exact. Others may be estimates.
	if alphabet.Admits("\x00") && x.spellsOutside(alphabet) {
		return False
	}
	if x.weight > maxConstWeight/2 || alphabet == urltext.Anything() {
		return Opaque(Mix(x.hash, identity))
	}
	return build(draft{Op: OpWithin, Step: &urltext.Step{Kind: urltext.Keep, Alphabet: alphabet}, identity: identity}, x.Bare())
}

// spellsOutside reports whether t is sure to hold a byte that the alphabet lacks, in its constant text.
func (t *Term) spellsOutside(alphabet urltext.Alphabet) bool {
	switch t = t.Bare(); t.Op {
	case OpConst:
		return !alphabet.Admits(t.Text)
	case OpConcat:
		return slices.ContainsFunc(t.Args, func(part *Term) bool { return part.spellsOutside(alphabet) })
	case OpChoice:
		return t.paths <= 4 && t.Args[1].spellsOutside(alphabet) && t.Args[2].spellsOutside(alphabet)
	case OpStep:
		return sparesOutside(*t.Step, alphabet) && t.Args[0].spellsOutside(alphabet)
	}
	return false
}

// sparesOutside reports whether a step leaves the bytes that the alphabet lacks where they are.
func sparesOutside(step urltext.Step, alphabet urltext.Alphabet) bool {
	switch step.Kind {
	case urltext.Keep:
		return step.Alphabet.Union(alphabet) == urltext.Anything()
	case urltext.Trim:
		return step.Text != "" && alphabet.Admits(step.Text)
	case urltext.Before:
		return step.Text == "#" && alphabet.Admits("#") // what follows is no part of a path or a query
	}
	return false
}

// Position returns the index of a separator in some text, or -1 unless the condition holds.
// It stands for the text before the separator, which is what a slice will take.
func Position(separator string, found *Term) *Term {
	return Apply(urltext.Step{Kind: urltext.Before, Text: separator}, found, nil)
}

func (t *Term) isPosition() bool { return t.Op == OpStep && t.Step.Kind == urltext.Before }

// comparePosition returns x op y if that tests whether a separator was found, or else nil.
func comparePosition(op string, x, y *Term) *Term {
	left, leftIsKnown := x.Int()
	right, rightIsKnown := y.Int()
	switch {
	case x.isPosition() && rightIsKnown && (op == "<" && right == 0 || op == "==" && right == -1):
		return Not(x.Args[0])
	case y.isPosition() && leftIsKnown && op == "<" && left == -1:
		return y.Args[0]
	}
	return nil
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
