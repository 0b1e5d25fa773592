package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// urlFields is what one function does to the twin fields of url.URL values.
type urlFields struct {
	stores      []urlStore
	rawReads    []ast.Expr
	rawTests    bool
	lastWritten token.Pos // where a URL is last turned into text
}

type urlStore struct {
	url   *term.Term // before the store
	field string
	value *term.Term
	node  ast.Node
	lhs   *ast.SelectorExpr // nil in a literal
}

func (w *walker) noteRawPathTest(value *term.Term) {
	if len(w.rawPaths) > 0 && holdsLeaf(value, func(s *term.Source) bool { return s.Origin == term.FromRawPath }) {
		w.fn.outermost().urlFields.rawTests = true
	}
}

func holdsLeaf(t *term.Term, wanted func(*term.Source) bool) bool {
	found, _ := term.Search(t, func(t *term.Term) term.Verdict { return term.FoundIf(t.Op == term.OpLeaf && wanted(t.Source)) })
	return found
}

func (w *walker) checkURLFields(fn *function) {
	fields := fn.urlFields
	fn.urlFields = urlFields{}
	sets := func(name string) bool {
		return slices.ContainsFunc(fields.stores, func(s urlStore) bool { return s.field == name })
	}
	for _, s := range fields.stores {
		switch s.field {
		case "Path":
			if !w.mentionsRawPath(fn.syntax) {
				w.checkStale(s, fields.lastWritten > s.node.Pos())
			}
		case "RawPath", "RawFragment":
			if plain := s.field[len("Raw"):]; !sets(plain) {
				w.checkAlone(s, plain)
			}
		}
	}
	if !fields.rawTests && !sets("RawPath") {
		for _, read := range fields.rawReads {
			w.checkRawRead(read, fn.syntax)
		}
	}
}

// checkStale looks for an edit of Path that leaves the old RawPath, which net/url then ignores.
func (w *walker) checkStale(s urlStore, written bool) {
	if s.lhs == nil || setFields(s.url) != nil {
		return
	}
	origin := originOf(s.url)
	// It shows only when the URL is written out again, and on a configured base URL it seldom does.
	proxies := slices.ContainsFunc(w.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == "net/http/httputil" })
	matters := origin == term.FromRequestURL && (written || proxies) || written && w.mentionsRawPath(w.fileOf(s.node))
	if holdsLeaf(s.value, func(source *term.Source) bool { return source.Origin.IsURLPath() && source.State == term.Plain }) &&
		!holdsLeaf(s.value, func(source *term.Source) bool { return source.State.IsEncoded() }) && !s.value.HasCoding() {
		w.faults = append(w.faults, fault.Fault{
			Kind: fault.StaleRawPath, Node: s.node, Value: s.lhs, Origin: origin, StrictOnly: !matters,
			Witness: urltext.Witness{Sent: "/a%2Fb", Got: "/a/b"},
			Repair:  []fault.Change{{Action: fault.MirrorRawPath, Node: s.node}},
		})
	}
}

// checkAlone looks for new text in a Raw field whose plain twin keeps the old text.
func (w *walker) checkAlone(s urlStore, plain string) {
	if text, ok := s.value.ConstText(); ok && text == "" {
		return
	}
	fromPlain := holdsLeaf(s.value, func(source *term.Source) bool {
		return source.State == term.Plain && (source.Origin.IsURLPath() || source.Origin == term.FromURLPart)
	})
	madeHere := s.url.Op == term.OpZero || s.url.Op == term.OpStruct && s.url.Args[0].Op == term.OpZero
	// A new spelling of the same path needs no new Path.
	respelled := (!s.value.HasTemplate() || !s.value.Has(term.Slash)) &&
		holdsLeaf(s.value, func(source *term.Source) bool { return source.Origin.IsURLPath() })
	if fromPlain || !madeHere && (respelled || !s.value.HasCoding()) {
		return
	}
	w.faults = append(w.faults, fault.Fault{
		Kind: fault.RawPathAlone, Node: s.node, Detail: plain,
		Witness: urltext.Witness{Sent: "a%2Fb", Lost: true},
		Repair:  []fault.Change{{Action: fault.SetPlainTwin, Node: s.node, New: plain}},
	})
}

// checkRawRead looks for a read of RawPath that counts on its being set.
func (w *walker) checkRawRead(read ast.Expr, function ast.Node) {
	var statement ast.Node
	excused := false
	ast.Inspect(function, func(n ast.Node) bool {
		if n == nil || n.Pos() > read.Pos() || n.End() < read.End() {
			return false
		}
		switch n := n.(type) {
		case *ast.BlockStmt, *ast.CaseClause:
		case ast.Stmt:
			// An empty Opaque is ignored too, so there the hint does no harm.
			assign, _ := n.(*ast.AssignStmt)
			statement, excused = n, assign != nil && lastName(assign.Lhs[0]) == "Opaque"
		case *ast.CallExpr:
			excused = excused || names.IsLogging(lastName(n.Fun))
		case *ast.KeyValueExpr:
			excused = excused || lastName(n.Key) == "RawPath"
		case *ast.UnaryExpr:
			excused = excused || n.Op == token.AND && n.X == read
		}
		return true
	})
	if statement == nil || excused {
		return
	}
	// Code that reads both fields knows of the difference.
	for n := range ast.Preorder(statement) {
		if sel, ok := n.(*ast.SelectorExpr); ok && sel != read &&
			(sel.Sel.Name == "Path" || sel.Sel.Name == "EscapedPath" || sel.Sel.Name == "RawPath" && sel.End() < read.Pos()) {
			return
		}
	}
	w.faults = append(w.faults, fault.Fault{
		Kind: fault.RawPathRead, Node: read, Value: read,
		Witness: urltext.Witness{Sent: "/a%20b", Got: ""},
		Repair:  []fault.Change{{Action: fault.UseEscapedPath, Node: read}},
	})
}
