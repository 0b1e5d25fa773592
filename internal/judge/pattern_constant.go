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

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// These patterns find constants that are wrong as they are written.

// spelling returns the change of old to replacement in a constant piece, as the source has them.
func spelling(piece template.Piece, old, replacement string) fault.Spelling {
	if piece.Const.Attr&term.InFormat != 0 {
		old, replacement = strings.ReplaceAll(old, "%", "%%"), strings.ReplaceAll(replacement, "%", "%%")
	}
	return fault.Spelling{Old: old, New: replacement}
}

var _ = register(Pattern{
	Name:   "bad-constant",
	Doc:    "The constant text of a URL has a bad or doubled escape, a raw space in a query that this package sends as it is, or is not UTF-8.",
	inText: findBadConstants,
})

// A constantFault is the problems in the pieces that one constant makes.
type constantFault struct {
	first     literal.Problem
	spellings []fault.Spelling
	uncertain bool
}

func findBadConstants(m matcher, t *text) {
	if !t.isURLText || !slices.ContainsFunc(t.Pieces, func(p template.Piece) bool { return p.ConstNode() != nil }) {
		return
	}
	skeleton := t.Pieces.Skeleton()
	text := strings.ReplaceAll(skeleton, template.HoleByte, "x")
	// A constant with verbs in it may be a format somewhere else.
	mayBeFormat := strings.Contains(text, "%s") || strings.Contains(text, "%v")
	var nodes []ast.Node
	faults := map[ast.Node]*constantFault{}
	i, end := -1, 0
	harmful := map[literal.Kind]bool{} // in piece i, which may be long and have many problems
	for _, problem := range literal.Check(text, t.syntax) {
		for i+1 < len(t.Pieces) && end <= problem.Start {
			i++
			clear(harmful)
			end += t.Pieces[i].Len()
		}
		piece := t.Pieces[i]
		node := piece.ConstNode()
		if _, known := harmful[problem.Kind]; !known {
			harmful[problem.Kind] = node != nil && isOwnProblem(t, piece, problem.Kind)
		}
		escape := skeleton[problem.Start:min(problem.Start+len("%XX"), len(skeleton))]
		if !harmful[problem.Kind] || problem.Kind == literal.BadEscape && strings.Contains(escape, template.HoleByte) {
			continue
		}
		if faults[node] == nil {
			faults[node], nodes = &constantFault{first: problem}, append(nodes, node)
		}
		found := faults[node]
		found.spellings = append(found.spellings, spelling(piece, text[problem.Start:problem.End], problem.Repair))
		found.uncertain = found.uncertain || !problem.Certain || mayBeFormat || problem.Kind == literal.RawSpace && isStray(text, problem)
	}
	for _, node := range nodes {
		m.foundIn(t, fault.BadLiteral, node, func(f *fault.Fault) {
			found := faults[node]
			if f.Detail, f.Advice = found.first.Detail, found.first.Repair; !found.uncertain {
				f.Spellings = found.spellings
			}
		})
	}
}

// percentPlaceholder matches %name%, which something else replaces.
var percentPlaceholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[A-Za-z_.]{3,}%([^0-9A-Fa-f]|$)`) })

// isOwnProblem reports whether a kind of problem lies in one constant piece alone, and harms the text's reader.
func isOwnProblem(t *text, piece template.Piece, kind literal.Kind) bool {
	if strings.Contains(piece.Text, "\n") && (len(t.Pieces) > 1 || t.Sink == term.ToOutside) {
		return false // it is a document, or part of a value that should be escaped whole
	}
	// Prose may start with a URL, and a stored constant may be a pattern.
	mayBeProse := t.Sink == term.ToOutside && !words.Of(t.Use.Text).Has(words.URL)
	switch kind {
	case literal.BadEscape:
		return !mayBeProse && !percentPlaceholder().MatchString(piece.Text) && !t.Variant.FromStores
	case literal.RawSpace:
		// A browser writes %20 itself, and so may a client's helper, or whoever is handed a link.
		mayBeMended := t.Sink == term.ToRedirect || t.Sink == term.ToOutside || t.Use.InCallee() ||
			t.Sink == term.ToURL && t.Enclosing(piece.ConstNode()) != t.Enclosing(t.Use.Site.Node)
		// What a variable starts with is often a placeholder, for the linker to replace.
		return !mayBeMended && !t.Variant.FromStores
	case literal.EncodedHost:
		return strings.Contains(piece.Text, "//") && strings.Contains(piece.Text, "%") && !t.Dialect().MayDecodeHost()
	}
	return true
}

// isStray reports whether a space may be a slip of the keyboard, since it does not stand between two words.
func isStray(text string, space literal.Problem) bool {
	before := urltext.Unescape(text[max(space.Start-len("%XX"), 0):space.Start])
	if before == "" || space.End == len(text) {
		return true
	}
	return strings.ContainsAny(before[len(before)-1:]+text[space.End:space.End+1], ",&=?")
}

var _ = register(Pattern{
	Name: "refused-constant",
	Doc:  "A constant that url.Parse is given has an escape that it refuses, though other parsers take it.",
	inText: func(m matcher, t *text) {
		piece := t.Pieces[0]
		if t.Sink != term.ToURL || len(t.Pieces) != 1 || piece.ConstNode() == nil || strings.Contains(piece.Text, "{") || !strings.Contains(piece.Text, "/") {
			return
		}
		var refused url.EscapeError
		if _, err := url.Parse(piece.Text); errors.As(err, &refused) && urltext.Mask(piece.Text) == piece.Text {
			m.foundIn(t, fault.BadLiteral, piece.ConstNode(), func(f *fault.Fault) {
				f.Detail = fmt.Sprintf("url.Parse refuses the escape %q, so the URL does not arrive", string(refused))
			})
		}
	},
})

var _ = register(Pattern{
	Name: "unicode-host",
	Doc:  "A constant in URL.Host has letters that net/url will percent-encode.",
	inText: func(m matcher, t *text) {
		if t.Sink != term.ToHost {
			return
		}
		for _, piece := range t.Pieces {
			if strings.ContainsFunc(piece.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
				m.foundIn(t, fault.EscapedHost, piece.ConstNode(), func(f *fault.Fault) {
					f.Origin = term.FromConstant
					f.Witness = urltext.Witness{Sent: piece.Text, Got: strings.TrimPrefix((&url.URL{Host: piece.Text}).String(), "//")}
				})
			}
		}
	},
})

var percentEscape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%(%|[2-7][0-9A-F]|[2-7][a-c]|[C-F][0-9A-F]%[89AB][0-9A-F])`)
})

var _ = register(Pattern{
	Name: "escape-in-format",
	Doc:  "A printf format with too few operands has an escape, which fmt takes for a verb.",
	inText: func(m matcher, t *text) {
		if t.Sink != term.ToFormat || t.Use.Attr&term.Mistyped == 0 {
			return
		}
		for _, piece := range t.Pieces {
			escapes := slices.DeleteFunc(percentEscape().FindAllString(piece.Text, -1), func(escape string) bool { return escape == "%%" })
			if len(escapes) == 0 {
				continue
			}
			m.foundIn(t, fault.LeakedIntoFormat, piece.ConstNode(), func(f *fault.Fault) {
				got, _ := urltext.Format.Read(escapes[0])
				f.Detail, f.Witness = escapes[0], urltext.Witness{Sent: escapes[0], Got: got}
				f.Spellings = []fault.Spelling{{Old: piece.Text, New: percentEscape().ReplaceAllStringFunc(piece.Text, doublePercents)}}
			})
		}
	},
})

func doublePercents(escape string) string {
	if escape == "%%" {
		return escape
	}
	return strings.ReplaceAll(escape, "%", "%%")
}

var _ = register(Pattern{
	Name: "escaped-constant",
	Doc:  "A constant with escapes in it is given to a library that escapes it again.",
	inText: func(m matcher, t *text) {
		takesPlain := t.Sink == term.ToPathField || t.Sink == term.ToPath || t.Sink == term.ToValue || t.Sink == term.ToFragment
		if !takesPlain || t.Reading != evidence.Modelled || t.Nested {
			return
		}
		for _, piece := range t.Pieces {
			i := slices.IndexFunc(commonEscapes, func(escape string) bool { return strings.Contains(piece.Text, escape) })
			if i < 0 || strings.Contains(piece.Text, " ") || t.Pieces.IsLink() {
				continue
			}
			m.foundIn(t, fault.EscapedAgainByLibrary, piece.ConstNode(), func(f *fault.Fault) {
				f.Origin, f.Witness = term.FromConstant, urltext.Witness{Sent: urltext.Unescape(commonEscapes[i]), Got: commonEscapes[i]}
			})
		}
	},
})

var commonEscapes = []string{"%20", "%2F", "%2f", "%3A", "%40"}
