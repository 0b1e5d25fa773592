package judge

import (
	"regexp"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// This file reads the formats that hold URL text: markup, headers and signing text.

var linkAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<[^<>]* (?:href|src|action)=["']([^"'{]+)["']`)
})

// asHTML reads the links in markup, whose HTML escaping the browser undoes first.
func (r reader) asHTML(t template.Template) {
	r.sink = term.ToRedirect
	for _, match := range linkAttribute().FindAllStringSubmatchIndex(t.Skeleton(), -1) {
		r.asURL(withoutStep(t.Slice(match[2], match[3]), urltext.HTMLEscape), template.InURL)
	}
}

// asDisposition reads a Content-Disposition header. Only filename*= needs escapes, but browsers decode those of filename= too.
func (r reader) asDisposition(t template.Template) {
	skeleton, offset := t.Skeleton(), 0
	made := r.newText(t, template.Layout{})
	for i, piece := range t {
		switch before := skeleton[:offset]; {
		case piece.Hole == nil:
		case strings.HasSuffix(before, "''") && strings.Contains(before, "*="):
			r.place(made, i, template.Place{Component: urltext.ExtValue})
		case strings.HasSuffix(strings.TrimSuffix(before, `"`), "filename=") && piece.Hole.Has(urltext.Kind.Encodes) && !strings.Contains(skeleton, "*="):
			r.place(made, i, template.Place{Component: urltext.FileName})
		default:
			r.unread(t[i : i+1])
		}
		offset += piece.Len()
	}
}

// oauth1 matches the skeleton of a base string, METHOD&url&parameters, or of a signing key.
var oauth1 = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(([A-Z]+|\x00)&(\x00|%2F|https?%3A[^&]*)&\x00|\x00&\x00?)$`)
})

// canonicalLines is the least number of line breaks in a SigV4 canonical request, whose third line is its query.
const canonicalLines = 5

func (r reader) asSigned(t template.Template) {
	switch skeleton := t.Skeleton(); {
	case oauth1().MatchString(skeleton):
		r.signedValues(t)
	case strings.Count(skeleton, "\n") >= canonicalLines:
		lines := 0
		for i, piece := range t {
			if lines += strings.Count(piece.Text, "\n"); lines == 2 {
				r.signedValues(t[i : i+1])
			} else {
				r.unread(t[i : i+1])
			}
		}
	default:
		r.unread(t)
	}
}

func (r reader) signedValues(t template.Template) {
	made := r.newText(t, template.Layout{})
	for i, piece := range t {
		switch {
		case piece.Hole == nil:
		case piece.Hole.Has(urltext.Kind.Encodes):
			r.place(made, i, template.Place{Component: urltext.Signed})
		default:
			r.unread(t[i : i+1])
		}
	}
}
