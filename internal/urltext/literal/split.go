package literal

import "strings"

// A Component is the role of a [Part].
type Component uint8

// The components, in the order in which a URL has them.
const (
	Scheme Component = iota
	User
	Password
	Host   // with its port
	Opaque // what follows the scheme of a URL such as mailto:a@b
	Segment
	QueryKey
	QueryValue
	Fragment
)

// String returns the component's name as a manual would write it.
func (c Component) String() string {
	return [...]string{"scheme", "user", "password", "host", "opaque part", "path segment", "query key", "query value", "fragment"}[c]
}

// A Part is a span of text that a receiver decodes on its own.
type Part struct {
	Component  Component
	Start, End int
}

// Split cuts text where net/url would, but never refuses it. It leaves out
// empty parts. Of a DSN it returns the parameters.
func Split(text string, syntax Syntax) []Part {
	s := splitter{text: text, parts: make([]Part, 0, 16)}
	switch syntax {
	case URL:
		s.url()
	case Query, Form:
		s.query(0, len(text))
	case MySQLDSN:
		s.query(dsnParameters(text), len(text))
	}
	return s.parts
}

type splitter struct {
	text  string
	parts []Part
}

func (s *splitter) add(c Component, start, end int) {
	if start < end {
		s.parts = append(s.parts, Part{c, start, end})
	}
}

// find returns the offset of the first c in text[start:end], or end.
func (s *splitter) find(c byte, start, end int) int {
	if i := strings.IndexByte(s.text[start:end], c); i >= 0 {
		return start + i
	}
	return end
}

func (s *splitter) url() {
	hash := s.find('#', 0, len(s.text))
	question := s.find('?', 0, hash)
	at := 0
	scheme := SchemeOf(s.text)
	if scheme != "" {
		s.add(Scheme, 0, len(scheme))
		at = len(scheme) + 1
	}
	switch rest := s.text[at:question]; {
	case strings.HasPrefix(rest, "//"):
		path := s.find('/', at+2, question)
		s.authority(at+2, path)
		s.path(path, question)
	case scheme != "" && !strings.HasPrefix(rest, "/"):
		s.add(Opaque, at, question)
	default:
		s.path(at, question)
	}
	s.query(question+1, hash)
	s.add(Fragment, hash+1, len(s.text))
}

func (s *splitter) authority(start, end int) {
	if i := strings.LastIndexByte(s.text[start:end], '@'); i >= 0 {
		colon := s.find(':', start, start+i)
		s.add(User, start, colon)
		s.add(Password, colon+1, start+i)
		start += i + 1
	}
	s.add(Host, start, end)
}

func (s *splitter) path(start, end int) {
	for start < end {
		slash := s.find('/', start, end)
		s.add(Segment, start, slash)
		start = slash + 1
	}
}

func (s *splitter) query(start, end int) {
	for start < end {
		ampersand := s.find('&', start, end)
		equals := s.find('=', start, ampersand)
		s.add(QueryKey, start, equals)
		s.add(QueryValue, equals+1, ampersand)
		start = ampersand + 1
	}
}

// SchemeOf returns the scheme that text starts with, as it is written, or "".
func SchemeOf(text string) string {
	for i := range len(text) {
		switch c := text[i]; {
		case isLetter(c), i > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
		case c == ':':
			return text[:i]
		default:
			return ""
		}
	}
	return ""
}

// IsWeb reports whether a URL with this scheme is sent in an HTTP request line.
// A relative URL, whose scheme is "", counts.
func IsWeb(scheme string) bool {
	switch strings.ToLower(scheme) {
	case "", "http", "https", "ws", "wss":
		return true
	}
	return false
}

// Nested reports whether a part's decoded text is a URL or a query in its own
// right, which its reader decodes again. An escaper leaves none of these
// separators, so they tell such text from a value that was escaped twice.
func Nested(decoded string) (Syntax, bool) {
	switch {
	case strings.ContainsAny(decoded, "/?"):
		return URL, true
	case strings.Contains(strings.TrimRight(decoded, "="), "="): // base64 ends in "="
		return Query, true
	}
	switch strings.ToLower(SchemeOf(decoded)) {
	case "mailto", "data", "tel", "urn":
		return URL, true
	}
	return URL, false
}
