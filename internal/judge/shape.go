package judge

import (
	"errors"
	"fmt"
	"go/ast"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// constNode returns where this package wrote a constant piece, or nil.
func constNode(piece template.Piece) ast.Node {
	if piece.Const == nil || piece.Const.Site == nil {
		return nil
	}
	return piece.Const.Site.Node
}

// respelling returns the edit that writes replacement for old in a constant piece.
func respelling(piece template.Piece, old, replacement string) []fault.Change {
	if piece.Const.Attr&term.InFormat != 0 {
		old, replacement = strings.ReplaceAll(old, "%", "%%"), strings.ReplaceAll(replacement, "%", "%%")
	}
	return []fault.Change{{Action: fault.Respell, Node: constNode(piece), Old: old, New: replacement}}
}

// checkLiteral looks for faults in the constant text of a URL.
func (s *scene) checkLiteral(t template.Template, syntax literal.Syntax) {
	if !slices.ContainsFunc(t, func(p template.Piece) bool { return constNode(p) != nil }) {
		return
	}
	skeleton := t.Skeleton()
	text := strings.ReplaceAll(skeleton, template.HoleByte, "x")
	problems := literal.Check(text, syntax)
	byNode := map[ast.Node]int{}
	// A constant with verbs in it may be a format somewhere else.
	mayBeFormat := strings.Contains(text, "%s") || strings.Contains(text, "%v")
	piece, end := -1, 0
	for _, problem := range problems {
		for piece+1 < len(t) && end <= problem.Start {
			piece++
			end += t[piece].Len()
		}
		node := constNode(t[piece])
		// The problem must lie in constant text alone, and a host in the same text as its scheme.
		if problem.Kind == literal.BadEscape && s.world.FromStores ||
			problem.Kind == literal.BadEscape && strings.Contains(skeleton[problem.Start:min(problem.Start+3, len(text))], template.HoleByte) ||
			problem.Kind == literal.EncodedHost && (!strings.Contains(t[piece].Text, "//") || !strings.Contains(t[piece].Text, "%")) {
			continue
		}
		// Prose may start with a URL, and a stored constant may be a pattern.
		if node == nil || s.use.Sink == term.ToOutside && (problem.Kind == literal.RawSpace || problem.Kind == literal.BadEscape) &&
			!names.IsURL(s.use.Text) {
			continue
		}
		var repair []fault.Change
		if problem.Certain && !mayBeFormat && (problem.Kind != literal.RawSpace || !isStray(text, problem)) {
			repair = respelling(t[piece], text[problem.Start:problem.End], problem.Repair)
		}
		if i, ok := byNode[node]; ok {
			if repair != nil && s.shapes[i].Repair != nil {
				repair = append(s.shapes[i].Repair, repair...)
			}
			s.shapes[i].Repair = repair
			continue
		}
		byNode[node] = len(s.shapes)
		s.shapes = append(s.shapes, fault.Fault{Kind: fault.BadLiteral, Node: node, Detail: problem.Detail, Advice: problem.Repair, Repair: repair})
	}
}

// isStray reports whether a space may be a slip of the keyboard, since it does not stand between two words.
func isStray(text string, space literal.Problem) bool {
	before := urltext.Unescape(text[max(space.Start-3, 0):space.Start])
	return before == "" || space.End == len(text) || strings.ContainsAny(before[len(before)-1:]+text[space.End:space.End+1], ",&=?")
}

// checkParses looks for a constant with an escape that url.Parse refuses, though other parsers take it.
func (s *scene) checkParses(t template.Template) {
	if len(t) != 1 || constNode(t[0]) == nil || len(s.shapes) > 0 || strings.Contains(t[0].Text, "{") {
		return
	}
	var refused url.EscapeError
	if _, err := url.Parse(t[0].Text); errors.As(err, &refused) {
		s.shapes = append(s.shapes, fault.Fault{Kind: fault.BadLiteral, Node: constNode(t[0]), Detail: fmt.Sprintf("url.Parse refuses the escape %q, so the URL does not arrive", string(refused))})
	}
}

// checkHost looks for a constant host that net/url will percent-encode.
func (s *scene) checkHost(t template.Template) {
	for _, piece := range t {
		if got := strings.TrimPrefix((&url.URL{Host: piece.Text}).String(), "//"); constNode(piece) != nil &&
			strings.ContainsFunc(piece.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
			s.shapes = append(s.shapes, fault.Fault{Kind: fault.EscapedHost, Node: constNode(piece), Value: constNode(piece).(ast.Expr), Witness: urltext.Witness{Sent: piece.Text, Got: got}})
		}
	}
}

// checkReference looks for text that is parsed as a URL in one place, and joined to a URL's path in another.
func (s *scene) checkReference(t template.Template) {
	for i, piece := range t {
		if h := piece.Hole; i > 0 && h != nil && t[0].Hole != nil && t[0].Hole.Source.Origin.IsURLPath() && s.parsed[h.Leaf.Hash()] && !h.Has(func(k urltext.Kind) bool { return k == urltext.Keep }) &&
			!h.Has(urltext.Kind.Splits) && !h.Has(urltext.Kind.Codes) && s.use.Site.Role != term.Result {
			s.shapes = append(s.shapes, fault.Fault{Kind: fault.QueryInPath, Node: s.use.Site.Node, Witness: urltext.Witness{Sent: "p?a=1", Got: "p%3Fa=1"}})
		}
	}
}

var percentEscape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%(%|[2-7][0-9A-F]|[2-7][a-c]|[C-F][0-9A-F]%[89AB][0-9A-F])`)
})

// checkFormat looks for escapes written in a printf format, which fmt takes for verbs.
func (s *scene) checkFormat(t template.Template) {
	if s.use.Attr&term.Mistyped == 0 {
		return
	}
	for _, piece := range t {
		node := constNode(piece)
		if node == nil {
			continue
		}
		first := ""
		doubled := percentEscape().ReplaceAllStringFunc(piece.Text, func(escape string) string {
			if escape == "%%" {
				return escape
			}
			if first == "" {
				first = escape
			}
			return strings.ReplaceAll(escape, "%", "%%")
		})
		if first != "" {
			got, _ := urltext.Format.Read(first)
			s.shapes = append(s.shapes, fault.Fault{
				Kind: fault.LeakedIntoFormat, Node: node, Detail: first, Witness: urltext.Witness{Sent: first, Got: got},
				Repair: []fault.Change{{Action: fault.Respell, Node: node, Old: piece.Text, New: doubled}},
			})
		}
	}
}

// checkEscapedConstant looks for a constant with escapes in it where plain text belongs.
func (s *scene) checkEscapedConstant(t template.Template) {
	for _, piece := range t {
		escape := ""
		for _, common := range [...]string{"%20", "%2F", "%2f", "%3A", "%40"} {
			if strings.Contains(piece.Text, common) {
				escape = common
			}
		}
		if node := constNode(piece); node != nil && escape != "" && !t.IsLink() && !strings.Contains(piece.Text, " ") {
			s.shapes = append(s.shapes, fault.Fault{
				Kind: fault.EscapedAgainByLibrary, Node: node, Value: node.(ast.Expr),
				Witness: urltext.Witness{Sent: urltext.Unescape(escape), Got: escape},
			})
		}
	}
}

// checkQueryInPath looks for a query in text that will have its "?" escaped.
func (s *scene) checkQueryInPath(t template.Template, kind fault.Kind) {
	for i, piece := range t {
		_, query, ok := strings.Cut(piece.Text, "?")
		if !ok || !template.StartsWithKey(query+t[i+1:min(i+3, len(t))].Skeleton()) && (query != "" || i+1 == len(t)) {
			continue
		}
		node := constNode(piece)
		if node == nil && s.use.Site.Role == term.Result {
			continue
		}
		if s.use.Site.Role != term.Result {
			node = s.use.Site.Node
		}
		s.shapes = append(s.shapes, fault.Fault{Kind: kind, Node: node, Witness: urltext.Witness{Sent: "/p?a=1", Got: "/p%3Fa=1"}})
		return
	}
}

// checkLeadingMark looks for a query that starts with its own "?".
func (s *scene) checkLeadingMark(t template.Template) {
	if node := constNode(t[0]); node != nil && strings.HasPrefix(t[0].Text, "?") {
		s.shapes = append(s.shapes, fault.Fault{
			Kind: fault.MarkInRawQuery, Node: node, Witness: urltext.Witness{Sent: "a", Got: "?a"},
			Repair: respelling(t[0], t[0].Text, t[0].Text[1:]),
		})
	}
}

// checkAppended looks for a path or a second "?" after a query.
func (s *scene) checkAppended(t template.Template, layout template.Layout) {
	for i, piece := range t {
		node := constNode(piece)
		if node == nil || i == 0 || piece.Text == "" || piece.Text[0] != '?' && piece.Text[0] != '/' {
			continue
		}
		place, before := layout.Places[i], t[i-1]
		afterQuery := place.InQuery && place.Value != "" && !strings.Contains(place.Value, "/") && !names.IsReturnAddress(place.Label)
		if piece.Text[0] == '/' {
			// A value may hold slashes, so only a finished query is sure to be in the way.
			afterQuery = afterQuery && (before.Hole == nil && constNode(before) != node ||
				before.Hole != nil && before.Hole.Source.Origin == term.FromQuery)
		}
		if !afterQuery || s.pkg.TestsFor(node, "?") {
			s.sound = append(s.sound, piece.Const.Site)
			continue
		}
		f := fault.Fault{Kind: fault.AppendedAfterQuery, Node: node, Detail: piece.Text[:1], Witness: urltext.Witness{Sent: "1", Got: "1" + piece.Text}}
		if piece.Text[0] == '?' {
			f.Repair = respelling(piece, piece.Text, "&"+piece.Text[1:])
		}
		s.shapes = append(s.shapes, f)
	}
}

// checkJoins looks at what path.Join and filepath.Join did to a URL.
func (s *scene) checkJoins(t template.Template, layout template.Layout) {
	for i, piece := range t {
		join := piece.Join
		if join == nil || join.Site == nil || i > 0 && t[i-1].Join == join && !piece.LostSlash {
			continue
		}
		f := fault.Fault{Node: join.Site.Node, Detail: "path.Join"}
		if join.Attr&term.FileJoined != 0 {
			f.Detail = "filepath.Join"
		}
		switch {
		case layout.Scheme == "file" && i > 0:
			continue
		case i == 0 && s.joinsWholeURL(t):
			f.Kind, f.Witness = fault.JoinedURL, urltext.Witness{Sent: "https://host/a", Got: "https:/host/a"}
			f.Repair = []fault.Change{{Action: fault.UseURLJoin, Node: f.Node}}
		case piece.LostSlash && (i+1 == len(t) || strings.HasPrefix(t[i+1].Text, "?")) && constNode(piece) != nil && !s.pkg.TestsFor(f.Node, "/"):
			f.Kind, f.Witness = fault.DroppedSlash, urltext.Witness{Sent: piece.Text + "/", Got: piece.Text}
		case join.Attr&term.FileJoined != 0 && s.joinsURLPath(t, i, layout):
			f.Kind, f.Witness = fault.FileJoinedPath, urltext.Witness{Sent: "a/b", Got: `a\b`}
			if join.Site != nil {
				f.Repair = []fault.Change{{Action: fault.UsePathJoin, Node: f.Node}}
			}
		default:
			continue
		}
		s.shapes = append(s.shapes, f)
	}
}

func (s *scene) joinsWholeURL(t template.Template) bool {
	h := t[0].Hole
	switch {
	case s.use.Sink == term.ToPathField || s.use.Sink == term.ToPath || s.use.Sink == term.ToRawPath:
		return false
	case h == nil:
		return strings.Contains(t[0].Text, "://") && !strings.HasPrefix(t[0].Text, "file:")
	case h.Source.Origin == term.FromURL && !h.Has(urltext.Kind.Splits):
		return h.Leaf.Site != nil && !s.world.FromStores && t[0].Join.Attr&term.FileJoined == 0
	case h.Source.Origin != term.FromAnywhere:
		return false
	case s.use.Sink == term.ToRequest:
		return slices.ContainsFunc(h.Names(), names.IsAddress)
	}
	// A "base URL" is often only a path prefix, so the result must be called a URL too.
	return s.use.Sink == term.ToOutside && names.IsURL(s.use.Text) && !h.Has(urltext.Kind.Splits) &&
		(slices.ContainsFunc(h.Names(), names.IsURL) || len(t) == 1 && h.Leaf.Op == term.OpElem && h.Leaf.Args[0].Op == term.OpParam)
}

// joinsURLPath reports whether the call of filepath.Join at piece i makes a URL's path, and not a local file's.
func (s *scene) joinsURLPath(t template.Template, i int, layout template.Layout) bool {
	if s.use.Sink == term.ToPathField {
		return t[i].Hole != nil && t[i].Hole.Source.Origin.IsURLPath()
	}
	return (layout.Places[i].Component.InPath() || layout.Places[i].Glued) &&
		(s.use.Sink == term.ToRequest || s.use.Sink == term.ToRedirect || strings.HasPrefix(string(layout.Scheme), "http"))
}
