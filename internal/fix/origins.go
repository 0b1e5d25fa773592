package fix

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// This file proves what a value can have been.

// origins returns where an expression's text can come from, with what the engine knows of routers and directives.
func (t *trial) origins(n ast.Node) []trace.Origin {
	// Text may come from a call that it also goes into, as an iterator's does.
	if t.traced[n] {
		return nil
	}
	if t.traced == nil {
		t.traced = map[ast.Node]bool{}
		defer func() { t.traced = nil }()
	}
	t.traced[n] = true
	origins := t.graph().Origins(n)
	// A model says all there is to say of a library's result, whatever it was given.
	origins = slices.DeleteFunc(origins, func(origin trace.Origin) bool {
		state, _ := t.stateAt(origin.Via)
		return state != term.Unstated
	})
	if len(origins) == 0 {
		return []trace.Origin{{Kind: trace.Importer}} // whatever supplies it is not in view
	}
	through := t.Verdict.Through(n)
	isDeclared := len(through) > 0 && every(through, func(o *judge.Outcome) bool { return o.Origin() == term.FromDeclaration })
	var given []trace.Origin
	for i, origin := range origins {
		if inner := entryOf(origin, through); origin.Kind == trace.Opaque && inner != nil {
			given = append(given, t.origins(inner)...)
		}
		switch state, source := t.stateAt(origin.Node); {
		case origin.Kind != trace.Opaque && origin.Kind != trace.Importer:
		case state == term.Plain, isDeclared:
			origins[i].Kind, origins[i].Source = trace.Plain, source
		case state != term.Unstated:
			origins[i].Kind, origins[i].Source = trace.Encoded, source
		case origin.Kind == trace.Opaque && !isSeenThrough(origin, through) && !isBoundInput(through) && t.graph().LeaksEncoded():
			origins[i].Kind = trace.Hidden
		}
		if origins[i].Kind == trace.Plain && t.graph().SuppliesEncoded(origins[i].Source) {
			origins[i].Kind = trace.Hidden
		}
		if origins[i].Kind == trace.Plain && origins[i].Source.IsURLPath() && t.hints().makesRequests {
			origins[i].Kind = trace.Opaque
		}
	}
	return append(origins, given...)
}

// entryOf returns the operand through which the engine saw text go into the call that is an origin, or nil.
func entryOf(origin trace.Origin, operands []*judge.Outcome) ast.Node {
	for _, o := range operands {
		for _, m := range slices.Backward(o.Hole.Trail) {
			if isOperand(m) && isInside(m, origin) {
				return m.Site.Node
			}
		}
	}
	return nil
}

// isSeenThrough reports whether the engine followed each operand into the call that is an origin, and out again.
// What comes out is then what went in, and not some other text that the package gave away.
func isSeenThrough(origin trace.Origin, operands []*judge.Outcome) bool {
	return len(operands) > 0 && every(operands, func(o *judge.Outcome) bool {
		return !o.Took(urltext.Lose, urltext.Vet) && slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return isInside(m, origin) })
	})
}

// isInside reports whether a mark is on a part of the expression that is an origin.
func isInside(m template.Mark, origin trace.Origin) bool {
	return m.Site != nil && origin.Node != nil && m.Site.Node != origin.Node && gocode.Within(m.Site.Node, origin.Node)
}

// isBoundInput reports whether each operand is a constant, or a request's body or a flag, which a library stores through a pointer.
func isBoundInput(operands []*judge.Outcome) bool {
	return len(operands) > 0 && every(operands, func(o *judge.Outcome) bool {
		return !o.Took(urltext.Lose) && slices.Contains([]term.Origin{term.FromBody, term.FromFlag, term.FromConstant}, o.Origin())
	})
}

// stateAt returns what the engine's models say of the text that a library yields at n.
func (t *trial) stateAt(n ast.Node) (term.State, term.Origin) {
	for _, o := range t.Verdict.Through(n) {
		if site := o.LeafSite(); site != nil && site.Node == n {
			return o.Hole.Source.State, o.Origin()
		}
	}
	return term.Unstated, term.FromAnywhere
}

// isPlain reports whether text may be taken as plain, which is on trust if it comes from out of view.
// A constant is, unless it has a character that the author may have meant as syntax and that the step would change.
func (t *trial) isPlain(origin trace.Origin, step urltext.Step) bool {
	switch origin.Kind {
	case trace.Plain, trace.Number:
		return true
	case trace.Constant:
		syntax := "%+/?#&=;"
		if c := t.finding.Outcome.Component; c == urltext.User || c == urltext.Password {
			syntax += ":@"
		}
		return !strings.ContainsFunc(origin.Text, func(r rune) bool {
			spelled, _ := step.Apply(string(r))
			return strings.ContainsRune(syntax, r) && spelled != string(r)
		})
	case trace.Importer:
		return t.assume(assumesPlainCallers)
	case trace.Opaque:
		return t.assume(assumesPlainSource)
	}
	return false
}

// isPlainLink is isPlain for a URL that is to become one value of another. Its own parts are rightly encoded.
func (t *trial) isPlainLink(origin trace.Origin, step urltext.Step) bool {
	switch isBuilt := t.finding.Outcome.Hole.Inner != nil; {
	case origin.Kind == trace.Hidden:
		return false
	case origin.Whole && origin.Kind == trace.Encoded && (origin.Source.IsLink() || origin.Source.IsURLPath()):
		return true
	case isBuilt && (!origin.Whole || origin.Kind == trace.Constant && strings.ContainsAny(origin.Text, "/?")):
		return t.assume(assumesOneLink)
	}
	return t.isPlain(origin, step)
}

// isEncoded reports whether text needs no encoder: it has been through one, or has nothing to escape but some delimiters.
func isEncoded(origin trace.Origin, delimiters string) bool {
	switch origin.Kind {
	case trace.Encoded, trace.Respelled, trace.Number:
		return true
	case trace.Constant:
		return urltext.Word().Union(urltext.AlphabetOf(delimiters)).Admits(origin.Text)
	}
	return false
}
