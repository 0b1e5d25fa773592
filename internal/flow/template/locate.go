package template

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Part is the stretch of a URL in which a template starts.
type Part uint8

// The parts. In the examples, ^ marks the start.
const (
	InURL   Part = iota // ^https://h/p
	InPath              // /a^
	InQuery             // ?^k=v
	InForm              // ^k=v, in a body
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
	Scheme      urltext.Scheme
	LiteralHost bool
	Places      []Place // one for each piece
}

// Locate splits the constant text of a template, and puts each piece in a component.
// If formQuery is set, a query is read as a form whatever the scheme.
func Locate(t Template, start Part, formQuery bool) Layout {
	l := locator{text: t.Skeleton(), value: urltext.QueryValue, wholeQuery: -1}
	l.begin(start)
	if l.scheme.KeepsPlus() && !formQuery {
		l.value = urltext.StrictValue
	}
	layout := Layout{Scheme: l.scheme, LiteralHost: l.hasLiteralHost(), Places: make([]Place, len(t))}
	offset := 0
	for i, piece := range t {
		l.seek(offset)
		place := l.place(offset, piece)
		place.Leading = i == 0 && start == InURL
		if i > 0 && piece.Hole != nil && isPrebuilt(t[i-1].Hole) {
			place.Glued = true
		}
		layout.Places[i] = place
		switch {
		case piece.isFrom(term.FromStructure) && l.part().Component != urltext.Fragment:
			l.loseTrack(offset+piece.Len(), t[i+1:])
		case piece.isFrom(term.FromQuery) && place.Component == urltext.QueryKey && start != InForm:
			l.wholeQuery = offset
		}
		offset += piece.Len()
	}
	return layout
}

// Scheme returns the scheme that a skeleton starts with, or "". A hole may be the scheme.
// Without "//" after it, most text before a ":" is a label or a host.
func Scheme(skeleton string) urltext.Scheme {
	name, rest, found := strings.Cut(skeleton, ":")
	if !found || urltext.SchemeOf(strings.ReplaceAll(name, HoleByte, "x")+":") == "" {
		return ""
	}
	scheme := urltext.Scheme(strings.ToLower(name))
	if strings.HasPrefix(rest, "//") || scheme == "file" || scheme.IsOpaque() && scheme.IsParsed() {
		return scheme
	}
	return ""
}

// isPrebuilt reports whether there is a hole, which may bring delimiters of its own.
func isPrebuilt(h *Hole) bool {
	return h != nil && !h.Has(urltext.Kind.Encodes) && h.Source.Alphabet.Admits("?")
}

// A locator walks the parts of a skeleton.
type locator struct {
	text   string
	scheme urltext.Scheme
	value  urltext.Component // how the value of a pair is read
	parts  []urltext.Part
	index  int // of the present part

	hasBase    bool // the first part is a hole that may be a whole URL
	lost       bool // unseen text came before, so a path may be anything
	wholeQuery int  // the offset of the last hole that is a query in itself
}

func (l *locator) begin(start Part) {
	switch start {
	case InURL:
		l.beginURL()
	case InPath:
		l.split(urltext.SplitPath, l.text, 0)
	case InQuery:
		l.split(urltext.SplitPath, "?"+l.text, -len("?"))
	case InForm:
		l.split(urltext.SplitQuery, l.text, 0)
		l.value = urltext.FormValue
	}
}

func (l *locator) beginURL() {
	l.scheme = Scheme(l.text)
	switch {
	case l.scheme == "file": // what follows file:// is as often a path as a host
		l.split(urltext.SplitPath, l.text[len("file:"):], len("file:"))
	case l.scheme != "", strings.HasPrefix(l.text, "//"):
		// To the splitter, a hole is no part of a scheme.
		l.split(urltext.SplitURL, strings.Repeat("x", len(l.scheme))+l.text[len(l.scheme):], 0)
	default:
		l.split(urltext.SplitPath, l.text, 0)
		l.hasBase = strings.HasPrefix(l.text, HoleByte)
	}
}

// loseTrack starts afresh at offset, after constant text that is not known.
func (l *locator) loseTrack(offset int, rest Template) {
	end := offset
	for _, piece := range rest {
		if piece.isFrom(term.FromStructure) {
			break
		}
		end += piece.Len()
	}
	l.split(urltext.SplitPath, l.text[offset:end], offset)
	l.lost = true
}

// split takes the parts of text, which starts at offset in the skeleton.
func (l *locator) split(split func(string) []urltext.Part, text string, offset int) {
	l.parts, l.index = split(text), 0
	if i := firstPair(text, l.parts); i >= 0 {
		l.parts = split(text[:i] + "?" + text[i+1:])
	}
	for i := range l.parts {
		l.parts[i].Start += offset
		l.parts[i].End += offset
	}
}

// firstPair returns the offset of an "&key=" before the query, which shows that a hole held the "?", or -1.
func firstPair(text string, parts []urltext.Part) int {
	const maxKey = 64
	for _, part := range parts {
		if part.Component != urltext.Host && part.Component != urltext.Segment {
			continue
		}
		for i := part.Start; i < part.End; i++ {
			if text[i] == '&' && StartsWithKey(text[i+1:min(i+maxKey, len(text))]) {
				return i
			}
		}
	}
	return -1
}

func (l *locator) hasLiteralHost() bool {
	for _, part := range l.parts {
		if part.Component == urltext.Host {
			return part.Start < part.End && !strings.Contains(l.text[:part.End], HoleByte)
		}
	}
	return false
}

// seek moves on to the part that text at offset continues.
func (l *locator) seek(offset int) {
	for l.index+1 < len(l.parts) && l.parts[l.index+1].Start <= offset {
		l.index++
	}
}

func (l *locator) part() urltext.Part { return l.parts[l.index] }

// previous returns the span of the part before the present one: a value's key, or a segment's parent.
func (l *locator) previous() urltext.Span {
	if l.index == 0 {
		return urltext.Span{}
	}
	return l.parts[l.index-1].Span
}

func (l *locator) place(offset int, piece Piece) Place {
	part := l.part()
	if offset < part.Start {
		return Place{}
	}
	sofar := l.text[part.Start:offset]
	switch part.Component {
	case urltext.User:
		// Alone before the "@", it may be a token, or user:password.
		return Place{Component: urltext.User, Glued: l.text[part.End] != ':'}
	case urltext.Password:
		return Place{Component: urltext.Password}
	case urltext.Host:
		startsLabel := sofar == "" || strings.HasSuffix(sofar, ".") || strings.HasSuffix(sofar, "-")
		return Place{Component: urltext.Host, Glued: !startsLabel}
	case urltext.Segment:
		return l.placeInPath(offset+piece.Len(), sofar)
	case urltext.QueryKey:
		return l.placeInPair(offset, part.Span)
	case urltext.QueryValue:
		return l.placeInPair(offset, l.previous())
	case urltext.Fragment:
		return l.placeInFragment(offset, sofar)
	case urltext.Payload:
		isDataBody := strings.Contains(sofar, ",") && !strings.Contains(sofar, ";base64,")
		if l.scheme != "data" || isDataBody {
			return Place{Component: urltext.Payload}
		}
	}
	return Place{}
}

func (l *locator) placeInPath(pieceEnd int, sofar string) Place {
	switch {
	case l.lost:
		return Place{}
	case l.hasBase && l.index == 0:
		return Place{Glued: sofar != ""}
	case strings.Contains(sofar, "="): // a matrix parameter
		return Place{}
	}
	const maxSegment = 256
	rest := l.text[pieceEnd:]
	next := strings.IndexAny(rest[:min(len(rest), maxSegment)], "/?#")
	last := next < 0 || rest[next] != '/' || next == len(rest)-1
	label := l.previous().In(l.text)
	if l.hasBase && l.index == 1 && len(label) > len(HoleByte) {
		label = strings.TrimPrefix(label, HoleByte) // a base that ends with its slash
	}
	return Place{Component: urltext.Segment, Label: label, Last: last}
}

func (l *locator) placeInPair(offset int, key urltext.Span) Place {
	value := Place{Component: l.value, InQuery: l.value != urltext.FormValue}
	switch {
	case key.Start <= l.wholeQuery: // the piece continues that query's last value
		value.Label, value.Value = HoleByte, l.text[l.wholeQuery:offset]
	case offset <= key.End:
		return Place{Component: urltext.QueryKey, InQuery: true}
	default:
		value.Label, value.Value = key.In(l.text), l.text[key.End+len("="):offset]
	}
	return value
}

// placeInFragment follows the fragment's own text: scripts read pairs as a form, and routes as they please.
func (l *locator) placeInFragment(offset int, sofar string) Place {
	pair := sofar[strings.LastIndexAny(sofar, "&?")+1:]
	if key, _, ok := strings.Cut(pair, "="); ok {
		return Place{Component: urltext.FormValue, Label: key}
	}
	if strings.ContainsAny(sofar, "/?&!") || strings.HasPrefix(l.text[min(offset+1, len(l.text)):], "=") {
		return Place{}
	}
	return Place{Component: urltext.Fragment}
}
