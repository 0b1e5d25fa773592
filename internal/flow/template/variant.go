package template

import (
	"slices"
	"unicode/utf8"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Variant is one way in which a term's branches can go.
type Variant struct {
	Template Template
	// Round tells apart variants that all come to pass, as for the elements of a list.
	// Variants of the same round are alternatives.
	Round uint64
	// FromStores says that the variant rests on what is stored in a field somewhere.
	FromStores bool
	// Reshaped says that constant text was cut, in ways that the engine can only guess at.
	Reshaped bool
	// Sampled says that the term has more variants than are listed.
	Sampled bool
	// Decisions are the ways that the branches went.
	Decisions []Decision

	identity uint64
}

// A Decision is the way that one branch went.
type Decision struct {
	// Key is the same for the same branch in every variant.
	Key   uint64
	Taken int
	// TestedEmpty is the text that the branch's condition compares with "", or nil.
	TestedEmpty *term.Term
}

type decision struct {
	Decision
	options int
	// branch is the same only for the same choice between the same alternatives.
	branch uint64
	// at is the term that branches, and nth counts the earlier tests in its condition.
	at  *term.Term
	nth int
}

// variant returns a copy of what has been written.
func (e *expander) variant(identity uint64) Variant {
	decisions := make([]Decision, len(e.decisions))
	for i := range decisions {
		decisions[i] = e.decisions[i].Decision
	}
	return Variant{Template: e.out.deepCopy(), Round: e.round, FromStores: e.fromStores, Reshaped: e.reshaped, Decisions: decisions, identity: identity}
}

func (t Template) deepCopy() Template {
	t = slices.Clone(t)
	for i := range t {
		if t[i].Hole != nil {
			hole := *t[i].Hole
			hole.Trail, hole.Inner = slices.Clone(hole.Trail), hole.Inner.deepCopy()
			t[i].Hole = &hole
		}
	}
	return t
}

// Constants holds, for each site, the bytes of the constant text that passes through it.
type Constants map[*term.Site]urltext.Alphabet

// Spared reports whether a step at the site would leave all its constant text as it is.
func (c Constants) Spared(site *term.Site, step urltext.Step) bool {
	for b := range byte(utf8.RuneSelf) {
		if text := string(rune(b)); c[site].Admits(text) {
			if out, _ := step.Apply(text); out != text {
				return false
			}
		}
	}
	return true
}

// Has reports whether any of the bytes passes through the site in constant text.
func (c Constants) Has(site *term.Site, bytes string) bool {
	return c[site].Intersect(urltext.AlphabetOf(bytes)) != urltext.Alphabet{}
}

// decide picks one of some options, the same for the same key.
func (e *expander) decide(key uint64, options int) int {
	taken, ok := e.settled.Get(key)
	if !ok {
		branch := term.Mix(key, e.choosing.Hash())
		taken = e.pick(len(e.decisions), branch, options)
		e.decisions = append(e.decisions, decision{Decision{key, taken, e.testedEmpty}, options, branch, e.choosing, e.tests})
		e.settled.Set(key, taken)
	}
	e.tests++
	return min(taken, options-1)
}

func (e *expander) holds(cond *term.Term) bool {
	if known, value := cond.Truth(); known {
		return value
	}
	switch {
	case cond.Op == term.OpNot:
		return !e.holds(cond.Args[0])
	case cond.Op == term.OpAnd:
		if taken, ok := e.settled.Get(cond.Hash()); ok {
			return taken == 0
		}
		return e.holds(cond.Args[0]) && e.holds(cond.Args[1])
	case cond.Op == term.OpWithin && len(cond.Args) > 1:
		if cond.Step.Alphabet == (urltext.Alphabet{}) {
			e.testedEmpty = cond.Args[0]
			defer func() { e.testedEmpty = nil }()
		}
		return e.holds(cond.Args[1])
	}
	return e.decide(cond.Hash(), 2) == 0
}

func (e *expander) assume(cond *term.Term, value bool) {
	switch {
	case cond.Op == term.OpNot:
		e.assume(cond.Args[0], !value)
	case cond.Op == term.OpAnd && value:
		e.assume(cond.Args[0], true)
		e.assume(cond.Args[1], true)
	case cond.Op == term.OpWithin && len(cond.Args) > 1:
		e.assume(cond.Args[1], value)
	case value:
		e.settled.Set(cond.Hash(), 0)
	default:
		e.settled.Set(cond.Hash(), 1)
	}
}

// choose returns the alternative of a Choice or an Either that this variant takes.
func (e *expander) choose(t *term.Term) *term.Term {
	if e.choosing, e.tests = t, 0; t.Op == term.OpChoice {
		if e.holds(t.Args[0]) {
			return t.Args[1]
		}
		return t.Args[2]
	}
	key := t.Hash()
	if t.Attr&term.Every != 0 {
		// Keys and values that come from one collection go in step.
		key = uint64(len(t.Args))
	}
	taken := e.decide(key, len(t.Args))
	if t.Attr&term.Every != 0 {
		e.round = term.Mix(e.round, uint64(taken))
	}
	return t.Args[taken]
}
