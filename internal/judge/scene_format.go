package judge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

var linkAttribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^<>]* (?:href|src|action)=["']([^"'{]+)["']`) })

// asHTML reads the links in markup, whose HTML escaping the browser undoes first.
func (s *scene) asHTML(t template.Template, skeleton string) {
	for _, match := range linkAttribute().FindAllStringSubmatchIndex(skeleton, -1) {
		link := t.Slice(match[2], match[3])
		for i, piece := range link {
			if piece.Hole != nil {
				h := *piece.Hole
				if at := slices.IndexFunc(h.Trail, func(m template.Mark) bool { return m.Kind() == urltext.HTMLEscape }); at >= 0 {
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
		s.all(t, urltext.Verbatim)
	case strings.HasPrefix(driver, "sqlite") && len(t) == 1:
		s.all(t, urltext.Verbatim)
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
			s.place(t, i, template.Place{Component: urltext.Verbatim}, layout)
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
				s.place(t, i, template.Place{Component: urltext.ExtValue}, template.Layout{})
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
		if piece.Hole != nil && piece.Hole.Has(urltext.Kind.Encodes) {
			s.place(t, i, template.Place{Component: urltext.Signed}, template.Layout{})
		} else {
			s.needed(t[i : i+1])
		}
	}
}
