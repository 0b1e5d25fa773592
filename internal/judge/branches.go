package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A slot is one place in a text, across the variants that are alternatives to each other.
type slot struct{ round, id uint64 }

// slots returns the value in its place, and the expression that it fills. Another route is another place.
func (o *Outcome) slots() []slot {
	value := term.Mix(term.Mix(o.Hole.Leaf.Hash(), uint64(o.Component.KeepingSlashes())), term.HashText(o.Label))
	if o.Component.InPath() {
		route, _, _ := strings.Cut(o.TextAfter(), "?")
		value = term.Mix(value, term.HashText(strings.Trim(route, "/")))
	}
	slots := []slot{{o.Variant.Round, value}}
	for _, m := range slices.Backward(o.Hole.Trail) {
		if m.Op == term.OpAt && !m.Shared {
			return append(slots, slot{o.Variant.Round, m.Hash()})
		}
	}
	return slots
}

// excuseBranches looks over the operands of one use. Where a branch chooses between treatments
// of a value, one that works excuses the others, if the branch's condition can know why.
func excuseBranches(outcomes []*Outcome) {
	type slotInVariant struct {
		slot
		variant *template.Variant
	}
	failing := map[slotInVariant]bool{}
	for _, o := range outcomes {
		if o.Status == Broken {
			for _, s := range o.slots() {
				failing[slotInVariant{s, o.Variant}] = true
			}
		}
	}
	if len(failing) == 0 {
		return
	}
	working := map[slot][]*Outcome{}
	for _, o := range outcomes {
		for _, s := range o.slots() {
			if o.showsCare() && !failing[slotInVariant{s, o.Variant}] {
				working[s] = append(working[s], o)
			}
		}
	}
	for _, o := range outcomes {
		for _, s := range o.slots() {
			if o.Status == Broken && slices.ContainsFunc(working[s], o.isChosenOver) {
				o.Status = Excused
			}
		}
	}
}

// showsCare reports whether the operand works because of how it is spelled, and not because it holds nothing that could break.
func (o *Outcome) showsCare() bool {
	switch {
	case !o.ArrivesWhole() && o.Status != Simple, o.Origin() == term.FromConstant:
		return false
	case o.Sink == term.ToDecoder:
		// A value that is plain on one branch and decoded after the join is decoded twice, whatever else may come.
		return o.Encoders() > 0 || o.Hole.IsStored() || o.Origin().IsURLPath() && o.State.IsEncoded()
	case o.Component == urltext.Verbatim:
		return o.Origin() != term.FromNumber && (o.Hole.IsStored() || o.Hole.Has(urltext.Kind.Codes))
	}
	return o.Hole.Has(urltext.Kind.Codes) || o.State.IsEncoded()
}

// isChosenOver reports whether a condition that can bear on the encoding picks o in place of other.
func (o *Outcome) isChosenOver(other *Outcome) bool {
	if other.Component == urltext.Unknown && other.Encoders() > 0 && o.Component != urltext.Unknown {
		return false // any encoder passes where the place is not known
	}
	for _, mine := range o.Variant.Decisions {
		i := slices.IndexFunc(other.Variant.Decisions, func(d template.Decision) bool { return d.Key == mine.Key })
		if i >= 0 && other.Variant.Decisions[i].Taken != mine.Taken && !isFallback(mine, o, other) {
			return true
		}
	}
	return false
}

// isFallback reports whether a branch only takes one of two values where the other is empty, which says nothing of its spelling.
func isFallback(d template.Decision, o, other *Outcome) bool {
	if d.TestedEmpty == nil {
		return false
	}
	tested := d.TestedEmpty
	for tested.Op == term.OpAt || tested.Op == term.OpStep {
		tested = tested.Args[0]
	}
	// Where a URL's escaped path is empty, so is its path.
	if tested.Origin() == term.FromURLPath || tested.Origin() == term.FromRequestPath {
		return false
	}
	return tested.Hash() == o.Hole.Leaf.Hash() || tested.Hash() == other.Hole.Leaf.Hash()
}
