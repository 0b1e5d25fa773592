package fix

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// replay reports whether each operand that the engine saw pass through the changes is mended by them, or keeps its very text.
// Whether the engine saw them all is for the trace to say.
func (t *trial) replay() bool {
	own := t.finding.Outcome
	t.replayed = map[*judge.Outcome]bool{}
	for _, o := range append([]*judge.Outcome{own}, t.touched()...) {
		if _, done := t.replayed[o]; done || o.Use.InTest && !own.Use.InTest {
			continue
		}
		if len(onwardUses(t.Verdict, o)) > 0 {
			continue
		}
		trail, ok := t.edit(o)
		switch {
		case !ok || o.Status == judge.Lost || isClaimed(o):
			return false
		case o.Status == judge.Unread:
			t.replayed[o] = false
		case o != own && !t.storesRaw(o) && spellsAlike(o, trail):
			t.replayed[o] = true
		case t.mended[o] == nil && t.mends(o, trail):
			t.replayed[o], t.changed = true, append(t.changed, o)
		default:
			return false
		}
	}
	// A fix mends all that its finding stands for.
	return every(t.covered(t.finding), func(o *judge.Outcome) bool { return t.replayed[o] || t.mended[o] != nil })
}

func (t *trial) touched() []*judge.Outcome {
	var touched []*judge.Outcome
	for _, c := range t.changes {
		touched = append(touched, t.Verdict.Through(c.Node)...)
	}
	if t.storesRaw(t.finding.Outcome) {
		touched = append(touched, slices.DeleteFunc(slices.Clone(t.Verdict.Outcomes), func(o *judge.Outcome) bool { return !t.storesRaw(o) })...)
	}
	return touched
}

// storesRaw reports whether the changes move the operand's use to a Raw field.
func (t *trial) storesRaw(o *judge.Outcome) bool {
	return slices.ContainsFunc(t.changes, func(c rewrite.Change) bool { return c.Action == rewrite.SetRawTwin && c.Node == o.Use.Site.Node })
}

// isClaimed reports whether another package has a finding on the operand's way, and so perhaps a fix.
func isClaimed(o *judge.Outcome) bool {
	return slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Attr&(term.Claimed|term.ClaimedStrict) != 0 })
}

func stepMark(step urltext.Step) template.Mark {
	return template.Mark{Term: &term.Term{Op: term.OpStep, Label: &term.Label{Step: &step}}}
}

func stepOf(c rewrite.Change) urltext.Step {
	if c.Step == urltext.Replace {
		return urltext.Replacement(c.Old, c.New)
	}
	return urltext.Step{Kind: c.Step}
}

// edit returns the operand's trail as it is after the changes, or false if that cannot be told.
func (t *trial) edit(o *judge.Outcome) ([]template.Mark, bool) {
	var trail []template.Mark
	if site := o.LeafSite(); site != nil && slices.Contains(t.changes, rewrite.Change{Action: rewrite.UseEscapedPath, Node: site.Node}) {
		trail = append(trail, stepMark(urltext.Step{Kind: urltext.EscapedPath}))
	}
	for i, m := range o.Hole.Trail {
		trail = append(trail, m)
		// An expression may have several marks in a row, and a wrap goes around them all.
		isLast := m.Site != nil && (i+1 == len(o.Hole.Trail) || o.Hole.Trail[i+1].Site == nil || o.Hole.Trail[i+1].Site.Node != m.Site.Node)
		for _, c := range t.changes {
			switch {
			case m.Site == nil || m.Site.Node != c.Node:
			case c.Action == rewrite.Wrap && isLast:
				trail = append(trail, stepMark(stepOf(c)))
			case c.Action == rewrite.Recode && m.Op == term.OpStep:
				trail[len(trail)-1] = stepMark(stepOf(c))
			case c.Action == rewrite.Recode && m.Site.Role == term.Wrapper:
				input := lastMarkOf(trail, c.Input)
				if input < 0 {
					return nil, false
				}
				trail = append(trail[:input+1], stepMark(stepOf(c)))
			}
		}
	}
	return trail, true
}

// lastMarkOf returns the index of the last mark of an expression, or -1.
func lastMarkOf(trail []template.Mark, n ast.Node) int {
	for i, m := range slices.Backward(trail) {
		if m.Site != nil && m.Site.Node == n {
			return i
		}
	}
	return -1
}

func stepsOf(trail []template.Mark) []urltext.Step {
	var steps []urltext.Step
	for _, m := range trail {
		if m.Op == term.OpStep {
			steps = append(steps, *m.Step)
		}
	}
	return steps
}

// spellsAlike reports whether another trail gives the same text as the operand's own, whatever it can hold.
func spellsAlike(o *judge.Outcome, trail []template.Mark) bool {
	probes := []string{o.Hole.Source.Sample}
	if probes[0] == "" {
		probes = everyCharacter(o.Hole.Source.Alphabet)
	}
	before, after := stepsOf(o.Hole.Trail), stepsOf(trail)
	return !slices.ContainsFunc(probes, func(probe string) bool {
		was, outcome := urltext.Run(before, probe)
		is, _ := urltext.Run(after, probe)
		return outcome == urltext.Passed && was != is
	})
}

func everyCharacter(alphabet urltext.Alphabet) []string {
	probes := urltext.FreeText()
	for c := ' '; c <= '~'; c++ {
		probes = append(probes, string(c))
	}
	return slices.DeleteFunc(probes, func(probe string) bool { return !alphabet.Admits(probe) })
}

// mends reports whether the operand is wrong as it is, and arrives whole along another trail.
func (t *trial) mends(o *judge.Outcome, trail []template.Mark) bool {
	layers, layersBefore := urltext.Layers(stepsOf(trail)), urltext.Layers(stepsOf(o.Hole.Trail))
	switch {
	case o.Status == judge.Prebuilt, o.Status == judge.Excused, slices.Contains(t.Silenced, o.Finding):
		return false // somebody may know why it is as it is
	case o.Component != t.finding.Outcome.Component && slices.ContainsFunc(t.changes, wrapsTogether(o)):
		return false // the delimiter between two components would be escaped too
	case o.Variant.Sampled && !showsItsPlace(o):
		return false
	case t.storesRaw(o):
		_, broken := asRawField(o).Replay(trail)
		return !broken && o.Reading == evidence.Modelled
	case o.Kind == fault.EscapedURL:
		return layers == layersBefore-1 && !slices.ContainsFunc(t.changes, func(c rewrite.Change) bool { return c.Step != urltext.None })
	case o.Reader.Component == urltext.Unknown && (o.Kind != fault.EscapedTwice || layers != 1):
		return false
	}
	_, wasBroken := o.Replay(o.Hole.Trail)
	_, isBroken := o.Replay(trail)
	return wasBroken && !isBroken
}

// wrapsTogether returns a test of whether a change wraps the operand together with other text.
func wrapsTogether(o *judge.Outcome) func(rewrite.Change) bool {
	return func(c rewrite.Change) bool {
		at := lastMarkOf(o.Hole.Trail, c.Node)
		return c.Action == rewrite.Wrap && at >= 0 && o.Hole.Trail[at].Shared
	}
}

// showsItsPlace reports whether the constant before an operand gives its component, whichever way the other branches go.
func showsItsPlace(o *judge.Outcome) bool {
	return o.Sink.TakesPlain() || strings.ContainsAny(o.TextBefore(), "/?&=#")
}
