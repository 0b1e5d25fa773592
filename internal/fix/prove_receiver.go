package fix

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// This file weighs the hints at a receiver that would not take a new spelling.

// trustReader makes the fix unsafe if only a name says that the operand is in a URL.
func (t *trial) trustReader() {
	if c := t.finding.Outcome.Winner(evidence.AskReader); c != nil && c.Rule.Rank == evidence.Guessed {
		t.assume(assumesURL)
	}
}

// isUsualReader reports whether the finding's operand may be spelled as the standards ask. With a hint against that, it is on trust.
func (t *trial) isUsualReader(input ast.Node) bool {
	o, h := t.finding.Outcome, t.hints()
	own := writer(o)
	if o.Reader.Quirks != 0 {
		return true
	}
	if own.side != neither && own.isUnusual() {
		for _, p := range h.readers {
			if p.isUnusual() && p.mayTalkTo(own) {
				return false
			}
			if p.isUnusual() && p.side == own.side {
				t.assume(assumesUsualReader)
			}
		}
		if h.habits[own.side] {
			t.assume(assumesNoHabit)
		}
	}
	for _, end := range t.otherEnds(input) {
		if end.Coded && end.Kind != trace.Logged && !readsURL(end) && end.Setting != trace.InURL {
			t.assume(assumesNoTwin)
		}
	}
	return true
}

// hasMeaningfulSlashes reports whether the package looks for slashes in a value, or takes it from the rest of a route.
func (t *trial) hasMeaningfulSlashes(n ast.Node) bool {
	o, h := t.finding.Outcome, t.hints()
	takesRest := func(route string) bool {
		return strings.Contains(route, "{"+o.Key()+"...}") || strings.Contains(route, "{"+o.Key()+":.") || strings.Contains(route, "/*"+o.Key())
	}
	if o.Origin() == term.FromRoute && (o.Key() == "*" || slices.ContainsFunc(h.routes, takesRest)) {
		return true
	}
	return slices.ContainsFunc(t.graph().Siblings(n).Expressions, func(e ast.Node) bool { return h.slashed[e] })
}

// hasNoSignedTwin reports whether the package signs no other copy of the text as part of a message, which the URL must match.
func (t *trial) hasNoSignedTwin(input ast.Node) bool {
	if t.hints().signed[t.finding.Outcome.Hole.Leaf.Hash()] {
		return false
	}
	for _, end := range t.otherEnds(input) {
		switch {
		case end.Kind != trace.Signed:
		case end.Coded || end.Setting != trace.Alone:
			return false
		default:
			t.assume(assumesNoTwin)
		}
	}
	return true
}

// otherEnds returns where the text of input goes, apart from the uses that were replayed.
func (t *trial) otherEnds(input ast.Node) []trace.Reached {
	return slices.DeleteFunc(t.graph().Siblings(input).Ends, func(end trace.Reached) bool {
		isReplayed, _ := t.isReplayedAt(end)
		return isReplayed
	})
}
