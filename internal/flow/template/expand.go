package template

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/scratch"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Bounds on one variant. A larger one is not judged.
const (
	maxVisits = 100000
	maxTrail  = 200
	maxShared = 16 // pieces that are marked with a place that they share
)

// An expander writes out one variant.
type expander struct {
	out         Template
	constants   Constants
	pick        picker
	decisions   []decision
	testedEmpty *term.Term // while a comparison with "" is being decided
	choosing    *term.Term // the last branch met
	tests       int        // made for it so far
	marks       int        // that the present term is under
	settled     scratch.ByHash[int]
	round       uint64
	fromStores  bool
	reshaped    bool
	visits      int
	// The holes of out and their trails are cut from these.
	holes  []Hole
	trails []Mark
}

// reset starts a new variant, in the memory of the last.
func (e *expander) reset() {
	clear(e.out)
	clear(e.decisions)
	clear(e.holes)
	clear(e.trails)
	e.settled.Clear()
	*e = expander{constants: e.constants, settled: e.settled, out: e.out[:0], decisions: e.decisions[:0], holes: e.holes[:0], trails: e.trails[:0]}
}

func (e *expander) expand(t *term.Term) {
	if e.visits++; e.visits > maxVisits {
		return
	}
	start := len(e.out)
	switch t.Op {
	case term.OpZero:
	case term.OpConst:
		if t.Text != "" {
			e.out = append(e.out, Piece{Text: t.Text, Const: t})
		}
	case term.OpConcat:
		for _, part := range t.Args {
			e.expand(part)
		}
	case term.OpChoice, term.OpEither:
		e.expand(e.choose(t))
	case term.OpList, term.OpMap:
		e.expand(term.Elem(t))
	case term.OpAt:
		e.expandMarked(t.Args[0])
		if t.MarksReceiver() {
			e.markReceiver(start, t.Receiver())
			return
		}
		e.markPlace(start, t)
		e.fromStores = e.fromStores || t.Attr&term.Stored != 0
	case term.OpStep:
		e.expandMarked(t.Args[0])
		e.applyStep(start, t)
	case term.OpJoin:
		e.join(t)
	case term.OpFill:
		e.fill(t)
	case term.OpLeaf:
		e.addHole(t, t.Source)
	default:
		e.addHole(t, term.Unknown.Source)
		if t.Op == term.OpIndex && t.Args[0].Op == term.OpCall && len(t.Args[0].Args) > 1 {
			// A function that stayed unknown may well have escaped its argument.
			e.mark(start, term.Lose(t, "a call of an unknown function"))
		}
	}
}

func (e *expander) expandMarked(t *term.Term) {
	e.marks++
	e.expand(t)
	e.marks--
}

func (e *expander) addHole(leaf *term.Term, source *term.Source) {
	start := len(e.trails)
	end := start + min(e.marks, maxTrail)
	e.trails = slices.Grow(e.trails, end-start)[:end]
	e.holes = append(e.holes, Hole{Leaf: leaf, Source: *source, Trail: e.trails[start:start:end]})
	e.out = append(e.out, Piece{Hole: &e.holes[len(e.holes)-1]})
}

// lostHole stands for text of any shape that is lost for this reason.
func lostHole(reason string) *Hole {
	return &Hole{Leaf: term.Structure, Source: *term.Structure.Source, Trail: []Mark{{Term: term.Lose(term.Structure, reason)}}}
}

func (e *expander) mark(start int, t *term.Term) {
	pieces := e.out[start:]
	e.visits += len(pieces)
	for _, piece := range pieces {
		if h := piece.Hole; h != nil {
			if len(h.Trail) == maxTrail {
				*h = *lostHole("too long a series of steps")
			}
			h.Trail = append(h.Trail, Mark{t, len(pieces) > 1})
		}
	}
}

func (e *expander) markReceiver(start int, receiver term.Receiver) {
	e.visits += len(e.out) - start
	for i := start; i < len(e.out); i++ {
		e.out[i].Receiver = e.out[i].Receiver.Within(receiver)
	}
}

func (e *expander) markPlace(start int, t *term.Term) {
	pieces := e.out[start:]
	if len(pieces) == 0 {
		return
	}
	if e.startsValue(start) && (len(pieces) > 1 || pieces[0].Hole == nil) && strings.Contains(pieces.Skeleton(), "?") && pieces.IsLink() {
		e.nest(start, t)
	}
	switch pieces = e.out[start:]; {
	case len(pieces) == 1 && pieces[0].Hole != nil:
		e.mark(start, t)
	case t.Site == nil && t.Attr&(term.Claimed|term.ClaimedStrict|term.Stored) == 0:
	case len(pieces) > maxShared:
		if t.Site != nil {
			e.constants[t.Site] = urltext.Anything()
		}
	default:
		e.noteConstants(pieces, t.Site)
		e.mark(start, t)
	}
}

func (e *expander) noteConstants(pieces Template, site *term.Site) {
	for _, piece := range pieces {
		if site != nil && piece.Text != "" {
			e.constants[site] = e.constants[site].Union(urltext.AlphabetOf(piece.Text))
		}
	}
}

// startsValue reports whether the text at start is the value of a pair in a query.
func (e *expander) startsValue(start int) bool {
	return start > 0 && strings.HasSuffix(e.out[start-1].Text, "=") &&
		slices.ContainsFunc(e.out[max(0, start-8):start], func(p Piece) bool { return strings.ContainsAny(p.Text, "?&") })
}

// nest makes one hole of the pieces from start.
func (e *expander) nest(start int, t *term.Term) {
	inner := slices.Clone(e.out[start:])
	source := term.Source{Origin: term.FromURL, State: term.Encoded, Alphabet: urltext.Anything(), Sample: inner.sample()}
	if StartsWithKey(inner.Skeleton()) {
		source.Origin = term.FromQuery
	}
	e.out = append(e.out[:start], Piece{Hole: &Hole{Leaf: term.Opaque(t.Args[0].Identity()), Source: source, Inner: inner}})
}

func (e *expander) applyStep(start int, t *term.Term) {
	pieces, step := e.out[start:], *t.Step
	if len(pieces) == 0 {
		return
	}
	whole := len(pieces) > 1 || pieces[0].Hole == nil
	cuts := step.Kind.Splits() && !DropsQuery(step) || step.Kind == urltext.Trim && len(step.Text) > 1 && !strings.HasPrefix(pieces[0].Text, step.Text)
	if cuts && whole {
		e.reshape(start)
	}
	hides := step.Kind == urltext.QueryEscape || step.Kind == urltext.PathEscape
	switch {
	case whole && hides && (pieces.IsLink() || pieces.IsPacked()):
		e.nest(start, t)
	case whole && step.Kind.Encodes() && !strings.Contains(pieces.Skeleton(), HoleByte):
		// Only the constant's alphabet is kept, since its text may be a secret.
		source := term.Source{Origin: term.FromConstant, Alphabet: urltext.AlphabetOf(pieces.Skeleton())}
		e.out = append(e.out[:start], Piece{Hole: &Hole{Leaf: term.Opaque(t.Args[0].Identity()), Source: source}})
	case whole && (step.Kind.Splits() || step.Kind == urltext.Base):
		e.cut(start, t)
	case whole && step.Kind.Codes():
		e.recode(pieces, t)
	case step.Kind == urltext.Trim && step.Text != "":
		pieces[0].Text = strings.TrimPrefix(pieces[0].Text, step.Text)
	case step.Kind == urltext.Keep && !step.Alphabet.Admits(`\`):
		for i := range pieces {
			if pieces[i].Join != nil && pieces[i].Join.Attr&term.FileJoined != 0 {
				pieces[i].Join = nil // its separators are slashes again
			}
		}
	}
	e.mark(start, t)
}

// reshape notes that the text from start has been cut.
func (e *expander) reshape(start int) {
	from := start
	if !e.reshaped {
		from = 0
	}
	for i := from; i < len(e.out); i++ {
		if hole := e.out[i].Hole; hole != nil {
			hole.BeforeCut = i < start
		}
	}
	e.reshaped = true
}

// recode applies a coding step to the constant pieces of a template.
func (e *expander) recode(pieces Template, t *term.Term) {
	e.noteConstants(pieces, t.Site)
	// Slashes between holes alone may be part of one name, as in owner/repository.
	slashed := strings.Contains(pieces.Skeleton(), "/") && strings.Trim(pieces.Skeleton(), "/"+HoleByte) != "" ||
		strings.HasPrefix(pieces[0].Text, "/")
	for i, piece := range pieces {
		if text, outcome := t.Step.Apply(piece.Text); piece.Hole == nil && outcome == urltext.Passed && text != piece.Text {
			pieces[i].Text, pieces[i].Const = text, nil
		}
	}
	for _, piece := range pieces {
		if piece.Hole != nil {
			piece.Hole.Slashed = piece.Hole.Slashed ||
				slashed && (piece.Join == nil || piece.Join.Attr&term.FileJoined == 0) && t.Step.Kind.Encodes() && t.Step.Kind != urltext.EscapedPath
		}
	}
}

// cut keeps a piece of the template from start.
func (e *expander) cut(start int, t *term.Term) {
	pieces, step := e.out[start:], t.Step
	at := slices.IndexFunc(pieces, func(p Piece) bool { return step.Text != "" && strings.Contains(p.Text, step.Text) })
	switch {
	case step.Kind == urltext.Before && at >= 0:
		pieces[at].Text, _, _ = strings.Cut(pieces[at].Text, step.Text)
		e.out = e.out[:start+at+1]
	case step.Kind == urltext.After && at >= 0:
		_, pieces[at].Text, _ = strings.Cut(pieces[at].Text, step.Text)
		e.out = slices.Delete(e.out, start, start+at)
	case step.Kind == urltext.Before:
	default:
		holes := slices.DeleteFunc(slices.Clone(pieces), func(p Piece) bool { return p.Hole == nil })
		e.out = e.out[:start]
		if len(holes) == 0 || step.Text == "" && step.Kind == urltext.Split && len(pieces) > 1 {
			e.expand(term.Lose(term.Opaque(t.Hash()), "a cut of joined text"))
			return
		}
		e.choosing, e.tests = t, 0
		e.out = append(e.out, holes[e.decide(t.Hash(), len(holes))])
	}
}

// items returns the elements of a list in this variant. One element stands for an unknown list.
func (e *expander) items(list *term.Term, items []*term.Term) []*term.Term {
	for list = list.Bare(); list.Branches(); {
		list = e.choose(list).Bare()
	}
	if e.visits++; list.Op == term.OpZero || e.visits > maxVisits {
		return items
	}
	if list.Op != term.OpList {
		return append(items, term.Elem(list))
	}
	for _, item := range list.Args {
		if item.Op == term.OpSpread {
			items = e.items(item.Args[0], items)
		} else {
			items = append(items, item)
		}
	}
	return items
}

func (e *expander) join(t *term.Term) {
	start, cleans := len(e.out), t.Attr&(term.PathJoined|term.FileJoined) != 0
	items := e.items(t.Args[0], nil)
	if separator, _ := t.Args[1].ConstText(); len(items) == 1 && separator != "/" && separator != "" && !term.IsExact(t.Args[0]) {
		items = append(items, items[0]) // so that the separator shows
	}
	lastItem := start
	for i, item := range items {
		if i > 0 && (!cleans || len(e.out) > start && !strings.HasSuffix(e.out[len(e.out)-1].Text, "/")) {
			e.expand(t.Args[1])
		}
		lastItem = len(e.out)
		if e.expand(item); cleans && lastItem > start && lastItem < len(e.out) {
			e.out[lastItem].Text = strings.TrimPrefix(e.out[lastItem].Text, "/")
		}
	}
	if !cleans || len(e.out) == start {
		return
	}
	e.visits += len(e.out) - start
	for i := start; i < len(e.out); i++ {
		e.out[i].Join = t
	}
	last := &e.out[len(e.out)-1]
	if lastItem < len(e.out) && last.Const != nil && len(last.Const.Text) > 1 && strings.HasSuffix(last.Text, "/") &&
		endsWithConst(items[len(items)-1]) {
		last.Text, last.LostSlash = strings.TrimSuffix(last.Text, "/"), true
	}
}

// endsWithConst reports whether t ends with constant text in every variant.
func endsWithConst(t *term.Term) bool {
	if t = t.Bare(); t.Op == term.OpConcat {
		return endsWithConst(t.Args[len(t.Args)-1])
	}
	return t.Op == term.OpConst
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}/]+\}`) })

// fill puts a value in place of a placeholder.
func (e *expander) fill(t *term.Term) {
	start := len(e.out)
	e.expand(t.Args[1])
	name := e.out[start:].Skeleton()
	e.out = e.out[:start]
	e.expand(t.Args[0])
	pieces := slices.Clone(e.out[start:])
	e.out = e.out[:start]
	e.visits += len(pieces)
	known, filled := name != "" && !strings.Contains(name, HoleByte), false
	for _, piece := range pieces {
		parts := []string{piece.Text}
		if known {
			parts = strings.Split(piece.Text, name)
		} else if strings.HasPrefix(name, "{") {
			parts = placeholder().Split(piece.Text, -1)
		}
		if piece.Hole != nil || len(parts) < 2 {
			e.out = append(e.out, piece)
			continue
		}
		for i, part := range parts {
			if i > 0 {
				e.expand(term.At(t.Args[2], strings.Trim(name, "{}:$<>"+HoleByte), 0, nil))
			}
			if piece.Text = part; part != "" {
				e.out = append(e.out, piece)
			}
		}
		filled = true
	}
	if _, isConst := t.Args[2].ConstText(); !filled && !isConst && (!known || strings.Contains(pieces.Skeleton(), HoleByte)) {
		e.expand(term.Concat(term.Structure, t.Args[2], term.Structure))
	}
}
