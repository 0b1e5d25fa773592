package flow

import (
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A ballot is what one implementation of a method does with text, in terms that others can agree with.
type ballot struct {
	args    []treatment // of each argument; none if it reaches no URL
	results []recipe
}

// A treatment is the set of ways in which text is put in URLs.
type treatment uint8

const (
	inPath treatment = 1 << iota // as it stands, before any "?"
	inQuery
	escaped
	lostOnTheWay
)

// A recipe is how a result is made. It is zero if it is no URL text and no input, and no argument and no coding step goes into it.
type recipe struct {
	args         treatment
	steps        uint64 // a bit for each kind of coding step
	readsRequest bool   // it is a request's parameter
	buildsURL    bool   // it joins a parameter, or a field of one, to a path or a query
}

// usesURL reports whether the implementation puts any argument in a URL.
func (b *ballot) usesURL() bool {
	return slices.ContainsFunc(b.args, func(t treatment) bool { return t != 0 })
}

func (b *ballot) isBlank() bool {
	return !b.usesURL() && !slices.ContainsFunc(b.results, func(r recipe) bool { return r != recipe{} })
}

// ballotOf returns nil for a method that is being summarised, as a decorator is when it calls what it wraps.
func (p *Package) ballotOf(method *types.Func) *ballot {
	summary, rows := p.summaryOf(method), p.calleeOf(method).rows
	switch {
	case summary == nil && p.functions[method] != nil:
		p.interfaces.unready++
		return nil
	case summary != nil && rows == nil:
		return p.ballotOfSummary(summary, method.Signature())
	}
	b := blankBallot(method.Signature())
	for _, row := range rows {
		if row.Arg < len(b.args) && row.Sink != term.ToBody {
			b.args[row.Arg] |= treatmentBy(row.Sink)
		}
	}
	return b
}

func blankBallot(signature *types.Signature) *ballot {
	return &ballot{make([]treatment, signature.Params().Len()), make([]recipe, signature.Results().Len())}
}

func (p *Package) ballotOfSummary(summary *term.Term, signature *types.Signature) *ballot {
	b := p.interfaces.ballots[summary]
	if b == nil {
		b = blankBallot(signature)
		b.read(summary, signature)
		if p.interfaces.ballots == nil {
			p.interfaces.ballots = map[*term.Term]*ballot{}
		}
		p.interfaces.ballots[summary] = b
	}
	return b
}

func treatmentBy(sink term.Sink) treatment {
	switch sink {
	case term.ToURL, term.ToRequest, term.ToRedirect, term.ToRawPath, term.ToJoinPath, term.ToOpaque, term.ToCopySource, term.ToDSN, term.ToOutside:
		return inPath
	case term.ToQuery, term.ToRawQuery, term.ToBody:
		return inQuery
	case term.ToValue, term.ToSegment, term.ToPath, term.ToPathField, term.ToFragment, term.ToUserinfo:
		return escaped
	}
	return 0
}

func (b *ballot) read(summary *term.Term, signature *types.Signature) {
	results, _, uses := summary.Parts()
	r := &treatmentReader{owner: summary.Owner, args: b.args, seen: map[treatedTerm]bool{}}
	for _, use := range uses {
		value := use.Args[0]
		if use.Sink == term.ToOutside && !value.Has(term.Scheme|term.Question) || use.Sink == term.ToBody && !value.Has(term.Equal) {
			continue
		}
		if as := treatmentBy(use.Sink); as != 0 {
			r.read(value, as)
		}
	}
	for i := range min(len(results), len(b.results)) {
		if !holdsText(signature.Results().At(i).Type()) {
			continue
		}
		r = &treatmentReader{owner: summary.Owner, args: make([]treatment, len(b.args)), seen: map[treatedTerm]bool{}}
		r.read(results[i], inPath)
		b.results[i].steps = r.steps
		b.results[i].readsRequest = results[i].Origin() == term.FromRequest || results[i].Origin() == term.FromRoute
		b.results[i].buildsURL = results[i].HasParam() && results[i].HasTemplate() && results[i].Has(term.Slash|term.Question)
		for _, as := range r.args {
			b.results[i].args |= as
		}
	}
}

type treatedTerm struct {
	term *term.Term
	as   treatment
}

// A treatmentReader finds where a method's parameters are in its terms.
type treatmentReader struct {
	owner int32
	args  []treatment
	steps uint64
	seen  map[treatedTerm]bool
}

func (r *treatmentReader) read(t *term.Term, as treatment) {
	if !t.HasParam() && !t.HasCoding() || r.seen[treatedTerm{t, as}] {
		return
	}
	r.seen[treatedTerm{t, as}] = true
	parts := t.Args
	switch t.Op {
	case term.OpParam:
		// Parameter 0 is the receiver.
		if i := int(t.Index) - 1; t.Owner == r.owner && 0 <= i && i < len(r.args) {
			r.args[i] |= as
		}
	case term.OpStep:
		as = r.step(t.Step.Kind, as)
	case term.OpChoice:
		parts = parts[1:]
	case term.OpIndex:
		parts = parts[:1]
	case term.OpCall:
		return // the alternative beside it says what the implementations in view do
	}
	for _, part := range parts {
		r.read(part, as)
		if t.Op == term.OpConcat && as == inPath && part.Has(term.Question) {
			as = inQuery
		}
	}
}

// step returns the treatment of a step's input, given that of its output.
func (r *treatmentReader) step(kind urltext.Kind, as treatment) treatment {
	if kind.Codes() {
		r.steps |= 1 << kind
	}
	switch {
	case kind == urltext.Lose || as == lostOnTheWay:
		return lostOnTheWay
	case kind.Encodes() || kind == urltext.Replace:
		return escaped
	}
	return as
}
