package fix

import (
	"go/ast"
	"strings"

	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// This file proves the changes that add, drop or swap a decoder. Each restores the text that was meant.

// faultOf returns the fault that a change of a decoder is for. One that follows the finding's own is needless.
func (t *trial) faultOf(c rewrite.Change) fault.Kind {
	if c.Node == t.finding.Node {
		return t.finding.Kind
	}
	return fault.DecodedTwice
}

// isWrongForAll reports whether every value that the engine saw at a decoder has the fault that the change is for,
// or arrives intact whatever it can hold.
func (t *trial) isWrongForAll(c rewrite.Change, origins []trace.Origin) bool {
	own := t.finding.Outcome
	// The engine also judges a function with unknown arguments where the trace shows that it gets none.
	allInView := every(origins, func(origin trace.Origin) bool { return origin.Kind != trace.Importer && origin.Kind != trace.Opaque })
	return every(t.Verdict.Through(c.Node), func(o *judge.Outcome) bool {
		switch {
		case o.Sink != own.Sink, o.Use.InTest && !own.Use.InTest, lastDecoderAt(o, c.Node) == nil:
			return true
		case o.Finding != nil:
			return o.Finding == t.finding && o.Kind == t.faultOf(c)
		}
		isNeverPassed := allInView && o.Hole.Leaf.Op == term.OpParam
		return o.ArrivesWhole() && (o.ContentIsProved() || isNeverPassed)
	})
}

// lastDecoderAt returns the site of an operand's last decoder if that is n, or nil.
func lastDecoderAt(o *judge.Outcome, n ast.Node) *term.Site {
	decoder, _ := o.LastStep(urltext.Kind.Decodes)
	if decoder.Term == nil || decoder.Site == nil || decoder.Site.Node != n {
		return nil
	}
	return decoder.Site
}

func (t *trial) provesDecoderDrop(c rewrite.Change) bool {
	if c.Input == nil {
		return false
	}
	origins := t.origins(c.Input)
	if !t.isWrongForAll(c, origins) || !t.canLeaveOut(c) || !t.hasOneUse(c.Node) || t.hints().hasDoubleEncoderFor(t.finding.Outcome) || t.hasHiddenWriter() {
		return false
	}
	switch t.faultOf(c) {
	case fault.DecodedSometimes:
		return every(origins, func(origin trace.Origin) bool { return origin.Source == term.FromRoute }) && t.assume(assumesSenderEncodesOnce)
	case fault.DecodedBeforeSplit:
		isLink := func(origin trace.Origin) bool { return origin.Source.IsLink() || origin.Kind == trace.Importer }
		return every(origins, isLink) && t.assume(assumesSenderEncodesOnce)
	}
	return t.assume(assumesSenderEncodesOnce) && every(origins, func(origin trace.Origin) bool {
		if origin.Kind == trace.Constant {
			return !strings.ContainsAny(origin.Text, "%+")
		}
		return t.isPlain(origin, urltext.Step{})
	})
}

func (t *trial) provesDecoderSwap(c rewrite.Change) bool {
	o, origins := t.finding.Outcome, t.origins(inputOf(c))
	if !t.isWrongForAll(c, origins) || !t.hasOneUse(c.Node) || t.hints().hasMatchingEncoderFor(o) || t.hasHiddenWriter() {
		return false
	}
	if t.hints().hasEncoderLike(o) {
		t.assume(assumesUsualSender)
	}
	return every(origins, func(origin trace.Origin) bool {
		switch origin.Kind {
		case trace.Encoded:
			if origin.Step == urltext.None {
				return t.assume(assumesUsualSender)
			}
			steps := []urltext.Step{{Kind: origin.Step}, {Kind: c.Step}}
			_, broken := urltext.Replay(urltext.FreeText(), steps, urltext.Reader{Component: urltext.Verbatim})
			return !broken
		case trace.Constant:
			return !strings.Contains(origin.Text, "+")
		case trace.Number:
			return true
		case trace.Opaque, trace.Importer:
			return t.assume(assumesUsualSender)
		}
		return false
	})
}

func (t *trial) provesDecoding(c rewrite.Change) bool {
	reach := t.graph().Forward(c.Node)
	// A step that reads the text would now read it decoded, and split it at what was an escaped delimiter.
	if reach.Altered || reach.Decoded || len(reach.Codings) > 0 || !t.hasOneUse(c.Node) {
		return false
	}
	wantsPlain := func(o *judge.Outcome) bool { return o.Component == urltext.Verbatim || o.Use.InTest }
	return every(t.Verdict.Through(c.Node), wantsPlain) && t.assume(assumesEncodedSource)
}
