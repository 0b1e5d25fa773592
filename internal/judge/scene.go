package judge

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// A scene is one world of one use, as its receiver reads it.
type scene struct {
	*judge
	use        *occasion
	world      template.World
	placements []*placement
	// shapes are the faults of the constant text, and sound the nodes of that text which have none.
	shapes []fault.Fault
	sound  []*term.Site
}

// read places the holes of the world as the use's sink would.
func (s *scene) read() {
	t := s.world.Template
	if len(t) == 0 {
		return
	}
	skeleton := t.Skeleton()
	switch s.use.Sink {
	case term.ToURL:
		s.asURL(t, template.InURL)
		s.checkParses(t)
		s.noteParsed(t)
	case term.ToRequest, term.ToRedirect:
		s.asURL(t, template.InURL)
	case term.ToHost:
		s.checkHost(t)
		s.all(t, urltext.Verbatim)
	case term.ToOutside:
		s.asOutgoing(t, skeleton)
	case term.ToQuery, term.ToRawQuery:
		s.asQuery(t, skeleton)
	case term.ToBody:
		if template.StartsWithKey(skeleton) && !strings.ContainsAny(skeleton, " \n{") {
			s.asURL(t, template.InForm)
		} else {
			s.needed(t)
		}
	case term.ToRawPath, term.ToOpaque:
		s.asURL(t, template.InPath)
	case term.ToJoinPath:
		s.checkQueryInPath(t, fault.QueryInJoinPath)
		s.all(t, urltext.JoinedSegment)
	case term.ToCopySource:
		s.all(t, urltext.CopySource)
	case term.ToDSN:
		s.asDSN(t, skeleton)
	case term.ToDisposition:
		s.asDisposition(t, skeleton)
	case term.ToHash:
		s.asSigned(t, skeleton)
	case term.ToFormat:
		s.checkFormat(t)
		s.all(t, urltext.Format)
	case term.ToPathField, term.ToPath:
		if s.checkQueryInPath(t, fault.QueryInPath); len(s.shapes) > 0 {
			s.needed(t)
			return
		}
		s.checkReference(t)
		s.checkJoins(t, template.Locate(t, template.InPath, false))
		s.checkEscapedConstant(t)
		s.all(t, urltext.Verbatim)
	case term.ToEncoder:
		s.usesQueryEscape = s.usesQueryEscape || s.use.Args[0].Op == term.OpStep && s.use.Args[0].Step.Kind == urltext.QueryEscape
		if len(t) == 1 {
			s.all(t, urltext.Unknown)
		}
	case term.ToValue, term.ToFragment:
		s.asValue(t, skeleton)
	default:
		s.all(t, urltext.Verbatim)
	}
}

func (s *scene) noteParsed(t template.Template) {
	if h := t[0].Hole; len(t) == 1 && h != nil && !h.Has(urltext.Kind.Splits) && !h.Has(urltext.Kind.Codes) && h.Leaf != term.Unknown {
		s.parsed[h.Leaf.Hash()] = true
	}
}

// all puts every hole in the same component.
func (s *scene) all(t template.Template, c urltext.Component) {
	for i, piece := range t {
		if piece.Hole != nil {
			s.place(t, i, template.Place{Component: c, Last: i == len(t)-1}, template.Layout{})
		}
	}
}

// needed keeps repairs from changing text whose reader is unknown.
func (s *scene) needed(t template.Template) {
	for _, piece := range t {
		if piece.Hole != nil {
			s.index(&placement{hole: piece.Hole, use: s.use, frozen: true})
		}
	}
}

func (s *scene) asURL(t template.Template, start template.Part) {
	// Where Go code parses the URL, that code is the reader, and it reads a query as a form.
	layout := template.Locate(t, start, s.use.Sink == term.ToURL)
	layout.LiteralHost = layout.LiteralHost && !s.world.FromStores
	for i, piece := range t {
		if piece.Hole != nil {
			s.place(t, i, layout.Places[i], layout)
		}
	}
	s.checkJoins(t, layout)
	s.checkAppended(t, layout)
	switch start {
	case template.InURL:
		s.checkLiteral(t, literal.URL)
	case template.InQuery:
		s.checkLiteral(t, literal.Query)
	case template.InForm:
		s.checkLiteral(t, literal.Form)
	}
}

func (s *scene) asQuery(t template.Template, skeleton string) {
	switch {
	case template.Scheme(skeleton).KeepsPlus():
		s.asURL(t, template.InURL)
	case s.use.Sink == term.ToQuery:
		s.noteParsed(t)
		s.checkLeadingMark(t)
		s.asURL(t, template.InForm)
	default:
		s.checkLeadingMark(t)
		s.asURL(t, template.InQuery)
	}
}

// asValue reads text that a library escapes as one value.
func (s *scene) asValue(t template.Template, skeleton string) {
	switch isValue := s.use.Sink == term.ToValue; {
	case len(t) > 1 && t.IsLink() && (isValue || !template.StartsWithKey(skeleton)):
		s.asNested(t, false)
	case isValue && t.IsPacked():
		s.needed(t)
	default:
		s.checkEscapedConstant(t)
		s.all(t, urltext.Verbatim)
	}
}

// asNested reads a template that becomes one value of another.
func (s *scene) asNested(t template.Template, signed bool) {
	switch first := len(s.placements); {
	case signed && template.StartsWithKey(t.Skeleton()):
		s.signedHoles(t)
	case template.StartsWithKey(t.Skeleton()):
		// Filters and state are written key=value too, with rules of their own.
		s.asURL(t, template.InForm)
		for _, p := range s.placements[first:] {
			p.unsure = true
		}
	case t.IsLink():
		s.asURL(t, template.InURL)
	default:
		s.needed(t)
	}
}

// asOutgoing reads text that is not seen again, if it is surely a URL.
func (s *scene) asOutgoing(t template.Template, skeleton string) {
	scheme, named := template.Scheme(skeleton), names.IsURL(s.use.Text)
	path, query, _ := strings.Cut(skeleton, "?")
	switch {
	case strings.Contains(skeleton, "@tcp("):
		s.asMySQL(t, skeleton)
	case strings.Contains(skeleton, "filename*="):
		s.asDisposition(t, skeleton)
	case linkAttribute().MatchString(skeleton):
		s.asHTML(t, skeleton)
	case len(t) == 1 && t[0].Hole != nil && t[0].Hole.Inner != nil:
		// Whether the whole should have been escaped is not known, so mending its parts may mend nothing.
		s.use.unrepaired = true
		s.asNested(t[0].Hole.Inner, false)
	case strings.ContainsAny(path, " \n\t\x1b\"<") || strings.ContainsAny(query, "\n\t<") || strings.Contains(skeleton, "{{"):
		s.needed(t)
	case scheme != "":
		if isSureScheme(scheme, skeleton, named) {
			s.asURL(t, template.InURL)
		}
	case named && (len(t) > 1 || names.IsLink(s.use.Text) || t[0].Join != nil):
		s.asURL(t, template.InURL)
	case names.IsQuery(s.use.Text) && template.StartsWithKey(skeleton) && strings.Contains(skeleton, "&"):
		s.asURL(t, template.InForm)
	case template.StartsWithKey(query) && (strings.Contains(path, "/") || path == template.HoleByte):
		s.asURL(t, template.InURL)
	}
}

// isSureScheme reports whether text that starts with this scheme will be parsed as a URL.
func isSureScheme(scheme urltext.Scheme, skeleton string, named bool) bool {
	path, query, _ := strings.Cut(skeleton, "?")
	switch {
	case template.StartsWithKey(query), named && strings.Contains(path, "@"):
		return true
	case scheme == "file":
		return strings.HasPrefix(skeleton, "file://")
	case scheme == "data":
		return strings.Contains(skeleton, ",")
	case scheme == template.HoleByte:
		return named || strings.Contains(skeleton, "@")
	}
	return scheme.IsParsed()
}
