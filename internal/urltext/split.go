package urltext

import "strings"

// A Span is text[Start:End].
type Span struct{ Start, End int }

// In returns the span's stretch of text.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// A Part is a span that a receiver decodes on its own. It is empty where two delimiters meet.
type Part struct {
	Component Component
	Span
}

// SplitURL cuts an absolute or relative URL where net/url would, but never refuses it.
// The parts are in order. A host comes with its port.
func SplitURL(text string) []Part {
	s := newSplitter(text)
	start, end := 0, indexAny(text, "?#")
	scheme := SchemeOf(text)
	if scheme != "" {
		s.add(SchemeName, 0, len(scheme))
		start = len(scheme) + len(":")
	}
	switch rest := text[start:end]; {
	case strings.HasPrefix(rest, "//"):
		start += len("//")
		slash := s.find('/', start, end)
		s.authority(start, slash)
		s.path(slash+1, end)
	case scheme != "" && !strings.HasPrefix(rest, "/"):
		s.add(Payload, start, end)
	default:
		s.path(start, end)
	}
	s.afterPath(end)
	return s.parts
}

// SplitPath is like [SplitURL] for text that starts in the path, whatever it looks like.
func SplitPath(text string) []Part {
	s := newSplitter(text)
	end := indexAny(text, "?#")
	s.path(0, end)
	s.afterPath(end)
	return s.parts
}

// SplitQuery cuts a query or a form into keys and values. A "#" is text like any other.
func SplitQuery(text string) []Part {
	s := newSplitter(text)
	s.query(0, len(text))
	return s.parts
}

type splitter struct {
	text  string
	parts []Part
}

func newSplitter(text string) splitter { return splitter{text, make([]Part, 0, 12)} }

// add takes no part whose opening delimiter is missing, and which therefore starts past its end.
func (s *splitter) add(c Component, start, end int) {
	if start <= end {
		s.parts = append(s.parts, Part{c, Span{start, end}})
	}
}

// find returns the offset of the first c in text[start:end], or end.
func (s *splitter) find(c byte, start, end int) int {
	if i := strings.IndexByte(s.text[start:end], c); i >= 0 {
		return start + i
	}
	return end
}

func (s *splitter) authority(start, end int) {
	if i := strings.LastIndexByte(s.text[start:end], '@'); i >= 0 {
		at := start + i
		colon := s.find(':', start, at)
		s.add(User, start, colon)
		s.add(Password, colon+1, at)
		start = at + 1
	}
	s.add(Host, start, end)
}

func (s *splitter) path(start, end int) {
	for start <= end {
		slash := s.find('/', start, end)
		s.add(Segment, start, slash)
		start = slash + 1
	}
}

func (s *splitter) afterPath(pathEnd int) {
	hash := s.find('#', pathEnd, len(s.text))
	s.query(pathEnd+1, hash)
	s.add(Fragment, hash+1, len(s.text))
}

func (s *splitter) query(start, end int) {
	for start <= end {
		ampersand := s.find('&', start, end)
		equals := s.find('=', start, ampersand)
		s.add(QueryKey, start, equals)
		s.add(QueryValue, equals+1, ampersand)
		start = ampersand + 1
	}
}

// indexAny returns the offset of the first of chars in text, or len(text).
func indexAny(text, chars string) int { return len(UpTo(text, chars)) }

// UpTo returns text as far as the first of the separators, or all of it.
func UpTo(text, separators string) string {
	if i := strings.IndexAny(text, separators); i >= 0 {
		return text[:i]
	}
	return text
}
