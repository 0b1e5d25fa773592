package template

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Part is a stretch of a URL. In the examples, ^ marks a place in it.
type Part uint8

// The parts. A template starts in one of InURL, InPath, InQuery and InForm.
const (
	InURL       Part = iota // ^https://h/p
	afterBase               // {base}^
	inUser                  // //^u:p@h
	inPassword              // //u:^p@h
	inHost                  // //^h
	InPath                  // /a^
	InQuery                 // ?^k=v
	inValue                 // ?k=^v
	InForm                  // ^k=v, in a body
	inFormValue             // k=^v, in a body
	inFragment              // #^
	inOpaque                // mailto:^
	lost                    // after text that is not known
)

// A Place is where a piece starts.
type Place struct {
	Component urltext.Component
	// Label is the key of a value, or the segment before a hole in a path.
	Label string
	// Leading marks the first piece of a URL, and Glued a piece that follows a host or a raw hole directly.
	Leading, Glued bool
	// Last marks a piece of a path that no further segment follows.
	Last bool
	// InQuery marks a piece that starts behind the "?", and Value is the constant text of its value so far.
	InQuery bool
	Value   string
}

// A Layout is a template seen as a URL.
type Layout struct {
	Scheme      string
	LiteralHost bool
	Places      []Place // one for each piece
}

// Locate walks the constant text of a template, and puts each piece in a component.
// If formQuery is set, a query is read as a form whatever the scheme.
func Locate(t Template, start Part, formQuery bool) Layout {
	m := machine{text: t.Skeleton(), part: start}
	if start == InURL {
		m.begin()
	}
	layout := Layout{Scheme: m.scheme, Places: make([]Place, len(t))}
	layout.LiteralHost = m.authorityEnd > m.skip && !strings.Contains(m.text[:m.authorityEnd], HoleByte)
	m.keepsPlus = model.KeepsPlus(m.scheme) && !formQuery
	offset := 0
	for i, piece := range t {
		place := m.place(offset, piece)
		place.Leading = i == 0 && start == InURL
		if i > 0 && t[i-1].Hole != nil && piece.Hole != nil && isPrebuilt(t[i-1].Hole) {
			place.Glued = true
		}
		layout.Places[i] = place
		for range piece.Len() {
			m.advance(offset)
			offset++
		}
		if piece.Hole != nil && piece.Hole.Source.Origin == term.FromStructure && m.part != inFragment {
			m.part = lost
		} else if piece.Hole != nil && piece.Hole.Source.Origin == term.FromQuery && m.part == InQuery {
			m.part, m.key, m.start = inValue, HoleByte, offset-1
		}
	}
	return layout
}

// isPrebuilt reports whether a hole may bring delimiters of its own.
func isPrebuilt(h *Hole) bool {
	return !h.Has(urltext.Kind.Encodes) && h.Source.Alphabet.Admits("?")
}

type machine struct {
	text      string
	part      Part
	scheme    string
	keepsPlus bool
	// skip is the length of the scheme and its delimiter.
	skip, authorityEnd, at int
	start                  int    // of the present segment, key, value or fragment
	key                    string // or the segment before the present one
}

func (m *machine) begin() {
	m.scheme = Scheme(m.text)
	if m.scheme != "" {
		m.skip = len(m.scheme) + len(":")
	}
	switch rest := m.text[m.skip:]; {
	case m.scheme == "file":
		m.part = InPath
	case strings.HasPrefix(rest, "//"):
		m.skip += len("//")
		m.authorityEnd = len(m.text)
		if i := strings.IndexAny(m.text[m.skip:], "/?#"); i >= 0 {
			m.authorityEnd = m.skip + i
		}
		m.part, m.at = inHost, strings.LastIndexByte(m.text[:m.authorityEnd], '@')
		if m.at >= 0 {
			m.part = inUser
		}
	case m.scheme != "":
		m.part = inOpaque
	case strings.HasPrefix(rest, HoleByte):
		m.part = afterBase
	default:
		m.part = InPath
	}
	m.start = m.skip
}

func (m *machine) enter(part Part, offset int) { m.part, m.start = part, offset+1 }

// advance takes the byte at offset.
func (m *machine) advance(offset int) {
	if offset < m.skip {
		return
	}
	c, beforeQuery := m.text[offset], m.part < InQuery || m.part >= inOpaque
	switch {
	case m.part == inFragment:
	case m.part == inUser && c == ':':
		m.enter(inPassword, offset)
	case m.part == inUser || m.part == inPassword:
		if offset == m.at {
			m.enter(inHost, offset)
		}
	case c == '#' && m.part != InForm && m.part != inFormValue:
		m.enter(inFragment, offset)
	case c == '?' && beforeQuery:
		m.enter(InQuery, offset)
	case c == '&' && (m.part == InForm || m.part == inFormValue):
		m.enter(InForm, offset)
	case c == '&' && (!beforeQuery || m.part != inOpaque && StartsWithKey(m.text[offset+1:min(offset+64, len(m.text))])):
		m.enter(InQuery, offset)
	case c == '=' && (m.part == InQuery || m.part == InForm):
		m.key = m.text[m.start:offset]
		m.enter(m.part+1, offset)
	case c == '/' && beforeQuery && m.part != lost && m.part != inOpaque:
		m.key = m.text[m.start:offset]
		m.enter(InPath, offset)
	}
}

func (m *machine) place(offset int, piece Piece) Place {
	if offset < m.skip {
		return Place{}
	}
	sofar := m.text[min(m.start, offset):offset]
	switch m.part {
	case afterBase:
		return Place{Glued: offset > 0}
	case inUser:
		if !strings.Contains(m.text[offset:m.at], ":") {
			return Place{Component: urltext.User, Glued: true} // it may be a token, or user:password
		}
		return Place{Component: urltext.User}
	case inPassword:
		return Place{Component: urltext.Password}
	case inHost:
		return Place{Component: urltext.Host, Glued: sofar != "" && !strings.HasSuffix(sofar, ".") && !strings.HasSuffix(sofar, "-")}
	case InPath:
		if strings.Contains(sofar, "=") {
			return Place{}
		}
		rest := m.text[offset+piece.Len():]
		next := strings.IndexAny(rest[:min(len(rest), 256)], "/?#")
		return Place{Component: urltext.Segment, Label: m.key, Last: next < 0 || rest[next] != '/' || next == len(rest)-1}
	case InQuery, InForm:
		return Place{Component: urltext.QueryKey, InQuery: true}
	case inValue:
		if m.keepsPlus {
			return Place{Component: urltext.StrictValue, Label: m.key, InQuery: true, Value: sofar}
		}
		return Place{Component: urltext.QueryValue, Label: m.key, InQuery: true, Value: sofar}
	case inFormValue:
		return Place{Component: urltext.FormValue, Label: m.key, Value: sofar}
	case inFragment:
		return m.placeInFragment(offset, sofar)
	case inOpaque:
		if m.scheme != "data" || strings.Contains(sofar, ",") && !strings.Contains(sofar, ";base64,") {
			return Place{Component: urltext.Payload}
		}
	}
	return Place{}
}

// placeInFragment follows the fragment's own text: scripts read pairs as a form, and routes as they please.
func (m *machine) placeInFragment(offset int, sofar string) Place {
	pair := sofar[strings.LastIndexAny(sofar, "&?")+1:]
	if key, _, ok := strings.Cut(pair, "="); ok {
		return Place{Component: urltext.FormValue, Label: key}
	}
	if strings.ContainsAny(sofar, "/?&!") || strings.HasPrefix(m.text[min(offset+1, len(m.text)):], "=") {
		return Place{}
	}
	return Place{Component: urltext.Fragment}
}
