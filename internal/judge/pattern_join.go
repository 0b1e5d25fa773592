package judge

import (
	"go/ast"
	"iter"
	"path"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These patterns find what path.Join and filepath.Join do to a URL.

// joinedPieces yields the pieces of a URL's text that a join in this package put there.
func joinedPieces(t *text) iter.Seq2[int, template.Piece] {
	return func(yield func(int, template.Piece) bool) {
		if t.Layout.Places == nil && t.Sink != term.ToPathField && t.Sink != term.ToPath || t.Reading == evidence.Unread {
			return
		}
		for i, piece := range t.Pieces {
			inFileURL := t.Layout.Scheme == "file" && i > 0
			if piece.Join != nil && piece.Join.Site != nil && !inFileURL && !yield(i, piece) {
				return
			}
		}
	}
}

func joinName(join *term.Term) string {
	if join.Attr&term.FileJoined != 0 {
		return "filepath.Join"
	}
	return "path.Join"
}

func describeJoinedURL(join *term.Term) func(*fault.Fault) {
	return func(f *fault.Fault) {
		const sent = "https://host/a"
		f.Detail, f.Witness = joinName(join), urltext.Witness{Sent: sent, Got: path.Join(sent)}
	}
}

// wholeURLRank returns the rank of the claim that a text starts with a whole URL which a join has cleaned, or 0.
func (m matcher) wholeURLRank(t *text) evidence.Rank {
	first := t.Pieces[0]
	switch {
	case first.Join == nil || first.Join.Site == nil || t.Layout.Places == nil || !t.Layout.Places[0].Leading:
		return 0
	case first.Hole == nil && strings.Contains(first.Text, "://") && t.Layout.Scheme != "file":
		return evidence.Observed
	case first.Hole == nil, first.Hole.Source.Origin == term.FromRequestURL:
		return 0
	case first.Hole.Source.Origin == term.FromURL && (first.Hole.Leaf.Site == nil || first.Hole.IsStored() || first.Join.Attr&term.FileJoined != 0):
		return 0 // it may be a URL with a path alone
	}
	h := hearing{judge: m.judge, Outcome: &Outcome{Operand: t.Operand(0, t.Layout.Places[0])}, claims: new(askedClaims)}
	if h.ask(evidence.AskExtent) != evidence.WholeURL {
		return 0
	}
	return h.Winner(evidence.AskExtent).Rule.Rank
}

var _ = register(Pattern{
	Name: "joined-url",
	Doc:  "A path is joined to a whole URL, whose \"//\" is then cleaned.",
	inText: func(m matcher, t *text) {
		if join := t.Pieces[0].Join; m.wholeURLRank(t) > evidence.Guessed {
			m.foundInAny(t, fault.JoinedURL, join.Site.Node, describeJoinedURL(join))
		}
	},
})

var _ = register(Pattern{
	Name: "joined-url-setting",
	Doc:  "A path is joined to a field that is called a URL, and that the package does not fill itself.",
	inText: func(m matcher, t *text) {
		if m.wholeURLRank(t) != evidence.Guessed {
			return
		}
		first := t.Pieces[0]
		_, isField := t.Operand(0, template.Place{}).Expression().(*ast.SelectorExpr)
		if isField && first.Hole.Leaf.Op == term.OpField && !first.Hole.IsStored() {
			m.foundIn(t, fault.JoinedURL, first.Join.Site.Node, describeJoinedURL(first.Join))
		}
	},
})

var _ = register(Pattern{
	Name:   "joined-url-by-name",
	Doc:    "A path is joined to anything else that is only called a URL, and is often a path too.",
	Strict: true,
	inText: func(m matcher, t *text) {
		if join := t.Pieces[0].Join; m.wholeURLRank(t) == evidence.Guessed {
			m.foundIn(t, fault.JoinedURL, join.Site.Node, describeJoinedURL(join))
		}
	},
})

var _ = register(Pattern{
	Name: "dropped-slash",
	Doc:  "A join drops a trailing slash that is written in its last element, and nothing follows in the same function.",
	inText: func(m matcher, t *text) {
		for i, piece := range joinedPieces(t) {
			node := piece.Join.Site.Node
			endsPath := i+1 == len(t.Pieces) || strings.HasPrefix(t.Pieces[i+1].Text, "?")
			// A helper that is handed a plain path may go on to add to it.
			isSent := t.Layout.Places != nil || m.Enclosing(node) == m.Enclosing(t.Use.Site.Node) && !t.Use.InCallee()
			if piece.LostSlash && endsPath && isSent && piece.ConstNode() != nil && m.Enclosing(piece.ConstNode()) == m.Enclosing(node) && !m.TestsFor(node, "/") {
				m.foundIn(t, fault.DroppedSlash, node, func(f *fault.Fault) {
					f.Detail, f.Witness = joinName(piece.Join), urltext.Witness{Sent: "a/b/", Got: path.Join("a", "b/")}
				})
			}
		}
	},
})

var _ = register(Pattern{
	Name: "file-joined-path",
	Doc:  "filepath.Join makes the path of a web URL.",
	inText: func(m matcher, t *text) {
		for i, piece := range joinedPieces(t) {
			startsJoin := i == 0 || t.Pieces[i-1].Join != piece.Join
			// Further from its use, a file's path has mostly been taken for a URL by mistake.
			isNear := !t.Use.InCallee() && m.Enclosing(piece.Join.Site.Node) == m.Enclosing(t.Use.Site.Node) || piece.ConstNode() != nil && strings.HasPrefix(piece.Text, "/")
			if startsJoin && isNear && piece.Join.Attr&term.FileJoined != 0 && isWebPath(t, i) && (i > 0 || m.wholeURLRank(t) <= evidence.Guessed) {
				m.foundIn(t, fault.FileJoinedPath, piece.Join.Site.Node, func(f *fault.Fault) {
					f.Detail, f.Witness = joinName(piece.Join), urltext.Witness{Sent: "a/b", Got: `a\b`}
				})
			}
		}
	},
})

// isWebPath reports whether piece i starts a web URL's path, and not a local file's.
func isWebPath(t *text, i int) bool {
	if t.Layout.Places == nil {
		return t.Sink == term.ToPathField && t.Pieces[i].Hole != nil && t.Pieces[i].Hole.Source.Origin.IsURLPath()
	}
	place := t.Layout.Places[i]
	// A local file's path may be called a URL too, as a database's is.
	mayBeLocal := t.Sink == term.ToDSN || words.Of(t.Use.Text).Has(words.DSN) || t.Reading == evidence.Presumed && t.Layout.Scheme == "" && !strings.HasPrefix(t.Pieces[0].Text, "/")
	return (place.Component.InPath() || place.Glued) && !mayBeLocal && (t.Sink == term.ToRequest || t.Sink == term.ToRedirect || t.Layout.Scheme.IsWeb())
}
