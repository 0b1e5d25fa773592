package judge

import (
	"go/ast"
	"net/url"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These patterns find a query in the wrong place.

func queryInPathWitness() urltext.Witness {
	const sent = "/p?a=1"
	return urltext.Witness{Sent: sent, Got: (&url.URL{Path: sent}).String()}
}

// queryValue returns what net/url reads as the value of "a" in a query.
func queryValue(query string) string {
	values, _ := url.ParseQuery(query) // the queries are constants that parse
	return values.Get("a")
}

var _ = register(Pattern{
	Name: "query-in-path",
	Doc:  "A constant query is in text whose \"?\" a library will escape, in a function that does not look for one, and a package that never undoes that.",
	inText: func(m matcher, t *text) {
		kind := fault.QueryInPath
		switch t.Sink {
		case term.ToPathField, term.ToPath:
		case term.ToJoinPath:
			kind = fault.QueryInJoinPath
		default:
			return
		}
		piece, ok := constantQuery(t.Pieces)
		// A dependency that is given a whole URL stores it in Path only if it does not parse.
		if !ok || t.Use.InCallee() && strings.Contains(t.Pieces[0].Text, "://") || m.UndoesPathEscaping() || m.keepsQueriesApart(t) {
			return
		}
		// A helper may serve many callers, and it is the one that writes the query who should change.
		node := piece.ConstNode()
		if use := t.Use.Site.Node; !t.Use.InCallee() && (node == nil || m.Enclosing(node) == m.Enclosing(use)) {
			node = use
		}
		m.foundIn(t, kind, node, func(f *fault.Fault) { f.Witness = queryInPathWitness() })
	},
})

// keepsQueriesApart reports whether the function that uses a text as a path has another way for one with a query.
func (m matcher) keepsQueriesApart(t *text) bool {
	fn := m.Enclosing(t.Use.Site.Node)
	return fn != nil && !t.Use.InCallee() && (m.TestsFor(fn, "?") || evidence.Mentions(fn, "ResolveReference") && evidence.Mentions(fn, "Parse"))
}

var _ = register(Pattern{
	Name: "reference-in-path",
	Doc:  "Text that a function parses as a URL is also joined to the folder of a URL's path there, as if to resolve it.",
	inText: func(m matcher, t *text) {
		base := t.Pieces[0].Hole
		if t.Sink != term.ToPathField && t.Sink != term.ToPath || t.Use.InCallee() || base == nil || !base.Source.Origin.IsURLPath() {
			return
		}
		// What is joined to a whole base path is mostly a plain route.
		if !t.Operand(0, template.Place{}).Took(urltext.Clean) {
			return
		}
		for i, piece := range t.Pieces[1:] {
			if piece.Hole == nil {
				continue
			}
			o := t.Operand(i+1, template.Place{})
			whole := o.ParsedWhole()
			isParsedHere := whole != nil && !whole.Use.InCallee() && m.Enclosing(whole.Use.Site.Node) == m.Enclosing(t.Use.Site.Node)
			if isParsedHere && !m.keepsQueriesApart(t) && !o.Took(urltext.Keep) && !o.Hole.Has(urltext.Kind.Splits) && !o.Hole.Has(urltext.Kind.Codes) {
				m.foundIn(t, fault.QueryInPath, t.Use.Site.Node, func(f *fault.Fault) { f.Witness = queryInPathWitness() })
			}
		}
	},
})

var _ = register(Pattern{
	Name: "mark-in-query",
	Doc:  "A query starts with its own \"?\".",
	inText: func(m matcher, t *text) {
		first := t.Pieces[0]
		if t.Sink != term.ToQuery && t.Sink != term.ToRawQuery || t.Nested || !strings.HasPrefix(first.Text, "?") {
			return
		}
		m.foundIn(t, fault.MarkInRawQuery, first.ConstNode(), func(f *fault.Fault) {
			f.Witness = urltext.Witness{Sent: "a", Got: "?a"}
			f.Spellings = []fault.Spelling{spelling(first, first.Text, first.Text[1:])}
		})
	},
})

var _ = register(Pattern{
	Name: "appended-after-query",
	Doc:  "A path or a second \"?\" follows a query, in every variant of a text.",
	inText: func(m matcher, t *text) {
		for i, piece := range t.Pieces {
			node := piece.ConstNode()
			if node == nil || !followsQuery(t, i) || t.Variant.FromStores && len(piece.Text) == 1 && piece.Text != "?" || m.TestsFor(node, "?") || m.use.hasSoundVariant(node) {
				continue
			}
			m.foundIn(t, fault.AppendedAfterQuery, node, func(f *fault.Fault) {
				f.Detail = piece.Text[:1]
				f.Witness = urltext.Witness{Sent: "1", Got: queryValue("a=1" + appendedSample[f.Detail])}
				if f.Detail == "?" {
					f.Spellings = []fault.Spelling{spelling(piece, piece.Text, "&"+piece.Text[1:])}
				}
			})
		}
	},
})

var appendedSample = map[string]string{"?": "?b=2", "/": "/p"}

func startsPathOrQuery(t *text, i int) bool {
	text := t.Pieces[i].Text
	return i > 0 && t.Layout.Places != nil && (strings.HasPrefix(text, "?") || strings.HasPrefix(text, "/"))
}

// followsQuery reports whether piece i starts a path or a query where a query has begun already.
func followsQuery(t *text, i int) bool {
	if !startsPathOrQuery(t, i) {
		return false
	}
	piece, place, before := t.Pieces[i], t.Layout.Places[i], t.Pieces[i-1]
	switch {
	case !place.InQuery || place.Value == "":
		return false
	case strings.Contains(place.Value, "/") || words.Of(place.Label).Has(words.ReturnAddress):
		return false // the value is a link, with a query of its own
	case piece.Text[0] == '?':
		return true
	case before.Hole == nil:
		return before.ConstNode() != piece.ConstNode()
	}
	// A value may hold slashes, so only a finished query is sure to be in the way.
	return before.Hole.Source.Origin == term.FromQuery
}

// hasSoundVariant reports whether the constant at node starts a path or a query in the right place in some variant.
func (u *use) hasSoundVariant(node ast.Node) bool {
	return slices.ContainsFunc(u.texts, func(t *text) bool {
		for i, piece := range t.Pieces {
			if piece.ConstNode() == node && startsPathOrQuery(t, i) && !followsQuery(t, i) {
				return true
			}
		}
		return false
	})
}

var _ = register(Pattern{
	Name: "query-after-foreign-url",
	Doc:  "A \"?\" is put after a URL that the client chose, which may have a query.",
	inText: func(m matcher, t *text) {
		if t.Sink != term.ToRedirect && t.Sink != term.ToOutside || len(t.Pieces) < 2 || !strings.HasPrefix(t.Pieces[1].Text, "?") {
			return
		}
		h, node := t.Pieces[0].Hole, t.Pieces[1].ConstNode()
		if h == nil || node == nil || h.Has(urltext.Kind.Splits) || m.TestsFor(node, "?") {
			return
		}
		if o := t.Operand(0, template.Place{}); !isChosenByClient(o) || o.Took(urltext.Keep, urltext.Vet, urltext.Lose) || o.Hole.Has(urltext.Kind.Codes) {
			return
		}
		m.foundIn(t, fault.QueryAfterForeignURL, node, func(f *fault.Fault) {
			f.Witness = urltext.Witness{Sent: "1", Got: queryValue("a=1?b=2")}
		})
	},
})

// isChosenByClient reports whether a URL comes from the request, or is a parameter with the name that OAuth gives such a URL.
func isChosenByClient(o *evidence.Operand) bool {
	if o.Origin() == term.FromRequest {
		return o.Sink == term.ToRedirect
	}
	return o.Hole.Leaf.Op == term.OpParam && strings.EqualFold(o.Key(), "redirectURI")
}

var _ = register(Pattern{
	Name:   "undecoded-pairs",
	Doc:    "A function splits text at \"&\" and \"=\", and neither decodes the pieces nor joins them again.",
	Strict: true,
	inPackage: func(m matcher) {
		for _, fields := range m.URLFields() {
			fn := fields.Function
			if len(fields.PairSplits) > 0 && splitsAt(fn, `"="`) && !evidence.Mentions(fn, "QueryUnescape", "PathUnescape", "ParseQuery", "Join", "WriteString") {
				m.found(&Finding{Fault: fault.Fault{Kind: fault.PairsNeverDecoded, Node: fields.PairSplits[0], Witness: urltext.Witness{Sent: "a b", Got: "a+b"}}})
			}
		}
	},
})

// splitsAt reports whether a function passes a literal as the second argument of a call, as in strings.Cut(pair, "=").
func splitsAt(function ast.Node, literal string) bool {
	for n := range ast.Preorder(function) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) > 1 {
			if separator, ok := call.Args[1].(*ast.BasicLit); ok && separator.Value == literal {
				return true
			}
		}
	}
	return false
}
