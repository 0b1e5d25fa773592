package judge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/codec"
	"github.com/urlenclint/urlenclint/internal/fault"
	"github.com/urlenclint/urlenclint/internal/literal"
	"github.com/urlenclint/urlenclint/internal/model"
	"github.com/urlenclint/urlenclint/internal/names"
	"github.com/urlenclint/urlenclint/internal/template"
	"github.com/urlenclint/urlenclint/internal/term"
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
		s.all(t, codec.Verbatim)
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
		s.all(t, codec.JoinedSegment)
	case term.ToCopySource:
		s.all(t, codec.CopySource)
	case term.ToDSN:
		s.asDSN(t, skeleton)
	case term.ToDisposition:
		s.asDisposition(t, skeleton)
	case term.ToHash:
		s.asSigned(t, skeleton)
	case term.ToFormat:
		s.checkFormat(t)
		s.all(t, codec.Format)
	case term.ToPathField, term.ToPath:
		if s.checkQueryInPath(t, fault.QueryInPath); len(s.shapes) > 0 {
			s.needed(t)
			return
		}
		s.checkReference(t)
		s.checkJoins(t, template.Locate(t, template.InPath, false))
		s.checkEscapedConstant(t)
		s.all(t, codec.Verbatim)
	case term.ToEncoder:
		s.usesQueryEscape = s.usesQueryEscape || s.use.Args[0].Op == term.OpStep && s.use.Args[0].Step.Kind == codec.QueryEscape
		if len(t) == 1 {
			s.all(t, codec.Unknown)
		}
	case term.ToValue, term.ToFragment:
		s.asValue(t, skeleton)
	default:
		s.all(t, codec.Verbatim)
	}
}

func (s *scene) noteParsed(t template.Template) {
	if h := t[0].Hole; len(t) == 1 && h != nil && !h.Has(codec.Kind.Splits) && !h.Has(codec.Kind.Codes) && h.Leaf != term.Unknown {
		s.parsed[h.Leaf.Hash()] = true
	}
}

// all puts every hole in the same component.
func (s *scene) all(t template.Template, c codec.Component) {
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
	case model.KeepsPlus(template.Scheme(skeleton)):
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
		s.all(t, codec.Verbatim)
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
	case strings.ContainsAny(path, " \n\t\"<") || strings.ContainsAny(query, "\n\t<") || strings.Contains(skeleton, "{{"):
		s.needed(t)
	case scheme != "":
		if model.IsURLScheme(scheme) && scheme != "data" && scheme != "file" || strings.HasPrefix(skeleton, "file://") ||
			scheme == "data" && strings.Contains(skeleton, ",") || scheme == template.HoleByte && (named || strings.Contains(skeleton, "@")) ||
			template.StartsWithKey(query) || named && strings.Contains(path, "@") {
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

var linkAttribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^<>]* (?:href|src|action)=["']([^"'{]+)["']`) })

// asHTML reads the links in markup, whose HTML escaping the browser undoes first.
func (s *scene) asHTML(t template.Template, skeleton string) {
	for _, match := range linkAttribute().FindAllStringSubmatchIndex(skeleton, -1) {
		link := t.Slice(match[2], match[3])
		for i, piece := range link {
			if piece.Hole != nil {
				h := *piece.Hole
				if at := slices.IndexFunc(h.Trail, func(m template.Mark) bool { return m.Kind() == codec.HTMLEscape }); at >= 0 {
					h.Trail = h.Trail[:at]
				}
				link[i].Hole = &h
			}
		}
		use := *s.use
		use.Term = term.Use(term.ToRedirect, "a link", 0, term.Zero, term.True, s.use.Site)
		inner := scene{judge: s.judge, use: &use}
		inner.asURL(link, template.InURL)
		s.placements, s.shapes = append(s.placements, inner.placements...), append(s.shapes, inner.shapes...)
	}
}

func (s *scene) asDSN(t template.Template, skeleton string) {
	switch driver := s.use.Text; {
	case driver == "mysql":
		s.asMySQL(t, skeleton)
	case template.Scheme(skeleton) != "":
		s.asURL(t, template.InURL)
	case strings.Contains(strings.ToLower(skeleton), "password=") && !strings.ContainsAny(skeleton, "?&"):
		s.all(t, codec.Verbatim)
	case strings.HasPrefix(driver, "sqlite") && len(t) == 1:
		s.all(t, codec.Verbatim)
	}
}

// asMySQL reads user:password@tcp(host)/name?parameters, whose credentials are never decoded.
func (s *scene) asMySQL(t template.Template, skeleton string) {
	at, offset := strings.LastIndexByte(skeleton, '@'), 0
	layout := template.Locate(t, template.InPath, false)
	for i, piece := range t {
		switch place := layout.Places[i]; {
		case piece.Hole == nil:
		case offset < at && template.Scheme(skeleton) == "":
			s.place(t, i, template.Place{Component: codec.Verbatim}, layout)
		case place.InQuery:
			s.place(t, i, place, layout)
		}
		offset += piece.Len()
	}
	s.checkLiteral(t, literal.MySQLDSN)
}

// asDisposition reads a Content-Disposition header, where only filename*= is decoded.
func (s *scene) asDisposition(t template.Template, skeleton string) {
	offset := 0
	for i, piece := range t {
		if piece.Hole != nil {
			if before := skeleton[:offset]; strings.HasSuffix(before, "''") && strings.Contains(before, "*=") {
				s.place(t, i, template.Place{Component: codec.ExtValue}, template.Layout{})
			} else {
				s.needed(t[i : i+1])
			}
		}
		offset += piece.Len()
	}
}

// oauth1 matches the skeleton of a base string, METHOD&url&parameters, or of a signing key.
var oauth1 = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(([A-Z]+|\x00)&(\x00|%2F)&\x00|\x00&\x00?)$`) })

func (s *scene) asSigned(t template.Template, skeleton string) {
	switch {
	case oauth1().MatchString(skeleton):
		s.signedHoles(t)
	case strings.Count(skeleton, "\n") >= 5:
		// The third line of a canonical request is its query.
		lines := 0
		for i, piece := range t {
			if lines += strings.Count(piece.Text, "\n"); lines == 2 {
				s.signedHoles(t[i : i+1])
			} else {
				s.needed(t[i : i+1])
			}
		}
	case !strings.ContainsAny(skeleton, "?") && template.Scheme(skeleton) == "":
		s.needed(t)
	}
}

func (s *scene) signedHoles(t template.Template) {
	for i, piece := range t {
		if piece.Hole != nil && slices.ContainsFunc(piece.Hole.Trail, func(m template.Mark) bool { return m.Kind().Encodes() }) {
			s.place(t, i, template.Place{Component: codec.Signed}, template.Layout{})
		} else {
			s.needed(t[i : i+1])
		}
	}
}
