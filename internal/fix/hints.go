package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// hints are the signs in a package that the other side of its URLs is not as the standards have it.
type hints struct {
	writers, readers []party
	// routes are the package's literals that may be the patterns of routes.
	routes []string
}

// A side is a part of a URL that has its own rule for "+".
type side uint8

const (
	neither side = iota
	inPath
	inQuery
)

// A party is a place that encodes a value for a URL, or decodes one from a request.
type party struct {
	side side
	// keys are the query keys or the segments before the value. With none, it may be any.
	keys []string
	// isForm says that it writes or reads "+" as a space, and isDouble that it codes twice.
	isForm, isDouble bool
	place            ast.Node
}

// isUnusual reports whether the party treats "+" against the rule of its side.
func (p party) isUnusual() bool { return !p.isDouble && p.isForm == (p.side == inPath) }

func (p party) mayTalkTo(other party) bool {
	shareKey := slices.ContainsFunc(p.keys, func(key string) bool { return slices.Contains(other.keys, key) })
	return p.side != neither && p.side == other.side && (p.keys == nil || other.keys == nil || shareKey)
}

func readHints(r Request) *hints {
	h := new(hints)
	for _, file := range r.Pass.Files {
		for n := range ast.Preorder(file) {
			if literal, ok := n.(*ast.BasicLit); ok && literal.Kind == token.STRING && strings.Contains(literal.Value, "/") && strings.ContainsAny(literal.Value, "{:*") {
				h.routes = append(h.routes, literal.Value)
			}
		}
	}
	for _, o := range r.Verdict.Outcomes {
		switch {
		case o.Use.InTest:
		case o.Sink == term.ToDecoder:
			h.readers = append(h.readers, h.reader(o))
		case o.Encoders() > 0 && o.Status != judge.Unread:
			h.writers = append(h.writers, writer(o))
		}
	}
	return h
}

func writer(o *judge.Outcome) party {
	steps := stepsOf(o.Hole.Trail)
	space, _ := urltext.Run(slices.DeleteFunc(slices.Clone(steps), func(s urltext.Step) bool { return !s.Kind.Codes() }), " ")
	p, key, layers := party{isForm: space == "+", place: o.Expression()}, o.Label, urltext.Layers(steps)
	switch {
	case o.Component.InPath():
		p.side = inPath
	case o.Component.IsValue():
		p.side = inQuery
	case o.Sink == term.ToValue:
		// The last mark, which is nowhere in the code, has the key.
		if last := o.Hole.Trail[len(o.Hole.Trail)-1]; last.Op == term.OpAt && last.Site == nil {
			key = last.Text
		}
		if pair, ok := o.Use.Site.Node.(*ast.KeyValueExpr); ok && o.Info.Types[pair.Key].Value != nil {
			key = o.Info.Types[pair.Key].Value.String()
		}
		p.side, layers = inQuery, layers+1
	case o.Sink == term.ToPathField, o.Sink == term.ToPath, o.Sink == term.ToSegment:
		if before := wordsOf(o.TextBefore()); before != nil {
			key = before[len(before)-1]
		}
		p.side, layers = inPath, layers+1
	}
	p.isDouble, p.keys = layers > 1, wordsOf(key)
	if p.side == inPath {
		// Nothing ties a path with no constant segment to a route.
		p.keys = append(p.keys, "")
	}
	return p
}

func (h *hints) reader(o *judge.Outcome) party {
	decoder, _ := o.LastStep(urltext.Kind.Decodes)
	p := party{isForm: decoder.Term != nil && decoder.Kind() == urltext.QueryUnescape}
	p.isDouble = o.Hole.Source.State == term.Plain || o.Hole.Count(urltext.Kind.Decodes) > 1
	switch origin := o.Origin(); {
	case o.Encoders() > 0:
		return p // it reads what the package has just encoded
	case origin == term.FromRoute:
		p.side, p.keys = inPath, append(h.segmentsOfRoutesWith(o.Key()), "{"+o.Key()+"}")
	case origin.IsURLPath(), origin == term.FromRequestURL:
		p.side = inPath
	case origin == term.FromRequest, origin == term.FromQuery:
		p.side, p.keys = inQuery, wordsOf(o.Key())
	}
	for _, step := range stepsOf(o.Hole.Trail) {
		if step.Kind == urltext.Trim || step.Kind == urltext.After {
			p.keys = append(p.keys, wordsOf(step.Text)...)
		}
	}
	return p
}

func (h *hints) segmentsOfRoutesWith(parameter string) []string {
	var segments []string
	for _, route := range h.routes {
		if slices.ContainsFunc([]string{"{", "/:", "/*"}, func(mark string) bool { return strings.Contains(route, mark+parameter) }) {
			segments = append(segments, wordsOf(route)...)
		}
	}
	return segments
}

// wordsOf returns the keys and segments in constant text, or nil.
func wordsOf(text string) []string {
	return slices.Collect(strings.FieldsFuncSeq(text, func(r rune) bool { return !urltext.Word().Admits(string(r)) }))
}

// A writer and a reader that are wrong alike are a working pair, and each alone is not to be mended.

func (h *hints) hasDoubleDecoderFor(o *judge.Outcome) bool {
	own := writer(o)
	return slices.ContainsFunc(h.readers, func(p party) bool { return p.isDouble && p.mayTalkTo(own) })
}

func (h *hints) hasDoubleEncoderFor(o *judge.Outcome) bool {
	own := h.reader(o)
	return slices.ContainsFunc(h.writers, func(p party) bool { return p.isDouble && p.mayTalkTo(own) })
}

func (h *hints) hasMatchingEncoderFor(o *judge.Outcome) bool {
	own := h.reader(o)
	return slices.ContainsFunc(h.writers, func(p party) bool { return p.isUnusual() && p.mayTalkTo(own) })
}

// hasEncoderLike reports whether the package writes any URL in the way that a decoder reads it.
func (h *hints) hasEncoderLike(o *judge.Outcome) bool {
	own := h.reader(o)
	return slices.ContainsFunc(h.writers, func(p party) bool { return p.isUnusual() && p.side != neither && p.side == own.side })
}

// habitPlaces is how many places make a habit.
const habitPlaces = 3

// isHabit reports whether the package writes one side of its URLs unusually in several places, and never as usual.
func (h *hints) isHabit(s side) bool {
	places := map[ast.Node]bool{}
	for _, p := range h.writers {
		switch {
		case p.side != s || p.isDouble:
		case !p.isUnusual():
			return false
		default:
			places[p.place] = true
		}
	}
	return len(places) >= habitPlaces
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
		if h.isHabit(own.side) {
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

// hasNoSignedTwin reports whether the package signs no other copy of the text as part of a message, which the URL must match.
func (t *trial) hasNoSignedTwin(input ast.Node) bool {
	if t.finding.Outcome.Component == urltext.Signed {
		return true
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
// Text from a call is also that of each call in the function that is written alike.
func (t *trial) otherEnds(input ast.Node) []trace.Reached {
	ends := t.graph().Siblings(input).Ends
	for _, origin := range t.graph().Origins(input) {
		call, isCall := origin.Node.(*ast.CallExpr)
		if !isCall || t.finding.Outcome.Enclosing(call) == nil {
			continue
		}
		for n := range ast.Preorder(t.finding.Outcome.Enclosing(call)) {
			if twin, ok := n.(*ast.CallExpr); ok && twin != call && twin.End()-twin.Pos() == call.End()-call.Pos() && types.ExprString(twin) == types.ExprString(call) {
				ends = append(ends, t.graph().Forward(twin).Ends...)
			}
		}
	}
	return slices.DeleteFunc(ends, func(end trace.Reached) bool {
		isReplayed, _ := t.isReplayedAt(end)
		return isReplayed
	})
}
