package judge

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// A use is a use of text, with all its variants read.
type use struct {
	*evidence.Use
	texts    []*text
	operands []*evidence.Operand
}

// A text is a text as its sink reads it.
type text struct {
	*evidence.Text
	// syntax is how its constant pieces are read, if isURLText is set.
	syntax    literal.Syntax
	isURLText bool
}

// A reader finds the operands in one variant of a use.
type reader struct {
	*Package
	use     *use
	variant *template.Variant
	sink    term.Sink
	reading evidence.Reading
	nested  bool
}

func (p *Package) read(of *evidence.Use) *use {
	constants := p.Constants
	if of.InTest {
		// Tests pass awkward constants on purpose, which says nothing of what other callers pass.
		constants = template.Constants{}
	}
	u := &use{Use: of}
	variants := p.coverageOf(of).Expand(of.Term, constants)
	for i := range variants {
		if t := variants[i].Template; len(t) > 0 {
			reader{Package: p, use: u, variant: &variants[i], sink: of.Sink}.bySink(t)
		}
	}
	return u
}

// A readership is the uses whose branches need not all be tried in each.
type readership struct {
	sink   term.Sink
	node   ast.Node // nil if the sink does not lay its text out as a URL
	inTest bool
}

func (p *Package) coverageOf(u *evidence.Use) *template.Coverage {
	key := readership{sink: u.Sink, inTest: u.InTest}
	if u.Sink <= term.ToOutside && u.Sink != term.ToHash {
		key.node = u.Site.Node
	}
	if p.coverage[key] == nil {
		p.coverage[key] = &template.Coverage{Sparing: u.Sink == term.ToHash}
	}
	return p.coverage[key]
}

// bySink reads a template as the sink would.
func (r reader) bySink(t template.Template) {
	switch r.sink {
	case term.ToURL, term.ToRequest, term.ToRedirect:
		r.asURL(t, template.InURL)
	case term.ToOutside:
		r.presuming().asOutgoing(t)
	case term.ToQuery, term.ToRawQuery:
		r.asQuery(t)
	case term.ToBody:
		r.asBody(t)
	case term.ToRawPath:
		r.asURL(t, template.InPath)
	case term.ToOpaque:
		r.asOpaque(t)
	case term.ToJoinPath:
		r.all(t, urltext.JoinedSegment)
	case term.ToCopySource:
		r.all(t, urltext.CopySource)
	case term.ToDSN:
		r.asDSN(t)
	case term.ToDisposition:
		r.asDisposition(t)
	case term.ToHash:
		r.asSigned(t)
	case term.ToFormat:
		r.all(t, urltext.Format)
	case term.ToPathField, term.ToPath:
		r.asPlainPath(t)
	case term.ToValue, term.ToFragment:
		r.asValue(t)
	case term.ToEncoder:
		if len(t) == 1 {
			r.all(t, urltext.Unknown)
		}
	case term.ToDecoder, term.ToSplit, term.ToBase64, term.ToDotDotTest:
		r.all(t, urltext.Unknown)
	default:
		r.all(t, urltext.Verbatim)
	}
}

func (r reader) presuming() reader {
	r.reading = evidence.Presumed
	return r
}

func (r reader) newText(t template.Template, layout template.Layout) *text {
	layout.LiteralHost = layout.LiteralHost && !r.variant.FromStores
	made := &text{Text: &evidence.Text{
		Surroundings: r.Surroundings, Use: r.use.Use, Variant: r.variant,
		Pieces: t, Layout: layout, Sink: r.sink, Reading: r.reading, Nested: r.nested,
	}}
	r.use.texts = append(r.use.texts, made)
	return made
}

// place makes an operand of piece i of a text, if that is a value.
func (r reader) place(t *text, i int, place template.Place) {
	h := t.Pieces[i].Hole
	if h == nil || h.Source.Origin == term.FromStructure {
		return
	}
	o := t.Operand(i, place)
	if h.Inner != nil && r.sink != term.ToEncoder && r.sink != term.ToFormat && r.sink != term.ToDecoder {
		r.asNested(h.Inner, o.Component == urltext.Signed)
	}
	r.use.operands = append(r.use.operands, o)
	r.Add(o)
}

// all puts every value in the same component.
func (r reader) all(t template.Template, c urltext.Component) *text {
	made := r.newText(t, template.Layout{})
	for i := range t {
		r.place(made, i, template.Place{Component: c, Last: i == len(t)-1})
	}
	return made
}

// unread records the values of a text whose reader is not known.
func (r reader) unread(t template.Template) {
	r.reading = evidence.Unread
	r.all(t, urltext.Unknown)
}

func (r reader) asURL(t template.Template, start template.Part) {
	// Where Go code parses the URL, that code is the reader, and it reads a query as a form.
	made := r.newText(t, template.Locate(t, start, r.sink == term.ToURL))
	made.syntax, made.isURLText = syntaxFrom[start]
	for i, place := range made.Layout.Places {
		r.place(made, i, place)
	}
}

var syntaxFrom = map[template.Part]literal.Syntax{template.InURL: literal.URL, template.InQuery: literal.Query, template.InForm: literal.Form}

func (r reader) asQuery(t template.Template) {
	switch {
	case template.Scheme(t.Skeleton()).KeepsPlus():
		r.asURL(t, template.InURL)
	case r.sink == term.ToQuery:
		r.asURL(t, template.InForm)
	default:
		r.asURL(t, template.InQuery)
	}
}

// asOpaque reads URL.Opaque as a path, unless it is the base64 of a data: URL.
func (r reader) asOpaque(t template.Template) {
	if strings.Contains(t.Skeleton(), ";base64,") {
		r.unread(t)
	} else {
		r.presuming().asURL(t, template.InPath)
	}
}

func isForm(skeleton string) bool {
	return template.StartsWithKey(skeleton) && !strings.ContainsAny(skeleton, " \n{")
}

func (r reader) asBody(t template.Template) {
	if isForm(t.Skeleton()) {
		r.asURL(t, template.InForm)
	} else {
		r.unread(t)
	}
}

// asPlainPath reads a path that a library escapes. If it has a query, what is meant by its values is anyone's guess.
func (r reader) asPlainPath(t template.Template) {
	if _, hasQuery := constantQuery(t); hasQuery {
		r.unread(t)
	} else {
		r.all(t, urltext.Verbatim)
	}
}

// asValue reads text that a library escapes as one value.
func (r reader) asValue(t template.Template) {
	switch isValue := r.sink == term.ToValue; {
	case len(t) > 1 && t.IsLink() && (isValue || !template.StartsWithKey(t.Skeleton())):
		r.asNested(t, false)
	case isValue && t.IsPacked():
		r.unread(t)
	default:
		r.all(t, urltext.Verbatim)
	}
}

// asNested reads a template that becomes one value of another.
func (r reader) asNested(t template.Template, signed bool) {
	r.nested = true
	switch hasPairs := template.StartsWithKey(t.Skeleton()); {
	case r.reading == evidence.Unread:
		r.unread(t)
	case hasPairs && signed:
		r.signedValues(t)
	case hasPairs:
		r.presuming().asURL(t, template.InForm)
	case t.IsLink():
		r.reading = evidence.Modelled
		r.asURL(t, template.InURL)
	default:
		r.unread(t)
	}
}

// asOutgoing reads text that is not seen again by its shape.
func (r reader) asOutgoing(t template.Template) {
	skeleton, sure := t.Skeleton(), r
	sure.reading = evidence.Modelled
	path, query, _ := strings.Cut(skeleton, "?")
	switch {
	case strings.Contains(skeleton, "@tcp("):
		sure.asMySQL(t)
	case strings.Contains(skeleton, "filename*="), strings.HasPrefix(skeleton, "attachment;"):
		sure.asDisposition(t)
	case linkAttribute().MatchString(skeleton):
		sure.asHTML(t)
	case strings.ContainsAny(path, " \n\t\x1b\"<"), strings.ContainsAny(query, "\n\t<"), strings.Contains(skeleton, "{{"):
		r.unread(t) // prose, or a template
	case isForm(skeleton) && query == "":
		r.asURL(t, template.InForm)
	default:
		r.asURL(t, template.InURL)
	}
}

// constantQuery returns the constant piece in which a query starts.
func constantQuery(t template.Template) (template.Piece, bool) {
	for i, piece := range t {
		_, query, ok := strings.Cut(piece.Text, "?")
		endsWithMark := ok && query == "" && i+1 < len(t)
		if endsWithMark || ok && template.StartsWithKey(query+t[i+1:min(i+3, len(t))].Skeleton()) {
			return piece, true
		}
	}
	return template.Piece{}, false
}

// withoutStep returns a copy of t in which each value's trail ends before its first step of a kind.
func withoutStep(t template.Template, kind urltext.Kind) template.Template {
	t = slices.Clone(t)
	for i, piece := range t {
		if piece.Hole == nil {
			continue
		}
		if at := slices.IndexFunc(piece.Hole.Trail, func(m template.Mark) bool { return m.Kind() == kind }); at >= 0 {
			h := *piece.Hole
			h.Trail = h.Trail[:at]
			t[i].Hole = &h
		}
	}
	return t
}
