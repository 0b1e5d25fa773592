package inspect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

const (
	// maxGroups bounds the memory of a summary. Routes that come later are counted as otherRoutes.
	maxGroups   = 10_000
	otherRoutes = "(other routes)"
	wildcard    = "*"
)

// A Summary counts faults by kind and route. The zero value is empty.
type Summary struct {
	URLs, Faulty int
	groups       map[groupKey]*Group
}

type groupKey struct {
	kind  Kind
	route string
}

// A Group is the URLs of one route that have one kind of fault.
type Group struct {
	Kind    Kind    `json:"kind"`
	Route   string  `json:"route"`
	Count   int     `json:"count"`
	Example Example `json:"example"`
}

// An Example is the first URL of a group, with its fault.
type Example struct {
	Position
	URL     string `json:"url"`
	Message string `json:"message"`
}

// Add counts a URL once for each kind of fault that it has.
func (s *Summary) Add(r Report) {
	s.URLs++
	if len(r.Faults) == 0 {
		return
	}
	s.Faulty++
	route, counted := routeOf(r.masked), map[Kind]bool{}
	for _, fault := range r.Faults {
		if !counted[fault.Kind] {
			counted[fault.Kind] = true
			s.group(groupKey{fault.Kind, route}, Example{r.Position, r.URL, fault.Message}).Count++
		}
	}
}

func (s *Summary) group(key groupKey, example Example) *Group {
	if s.groups == nil {
		s.groups = map[groupKey]*Group{}
	}
	if s.groups[key] == nil && len(s.groups) >= maxGroups {
		key.route = otherRoutes
	}
	if s.groups[key] == nil {
		example.URL = strings.Clone(example.URL) // or it would keep its whole line
		s.groups[key] = &Group{Kind: key.kind, Route: key.route, Example: example}
	}
	return s.groups[key]
}

// Groups returns the groups, largest first.
func (s *Summary) Groups() []*Group {
	return slices.SortedFunc(maps.Values(s.groups), func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Route, b.Route))
	})
}

// routeOf returns the host and path of a URL, with a wildcard for each segment that looks like a value.
func routeOf(url string) string {
	if question := escapedQuestion().FindStringIndex(url); question != nil {
		url = url[:question[0]]
	}
	var pieces []string
	for _, part := range urltext.SplitURL(url) {
		switch text := part.In(url); {
		case part.Component == urltext.Payload:
			return string(urltext.SchemeOf(url)) + ":" + wildcard
		case part.Component == urltext.Host:
			pieces = append(pieces, strings.ToLower(text))
		case part.Component == urltext.Segment && isValue(text):
			pieces = append(pieces, wildcard)
		case part.Component == urltext.Segment:
			pieces = append(pieces, text)
		}
	}
	return printable.Line(strings.Join(pieces, "/"))
}

// isValue tells "1234", a hash or "a%20b" from "users", "v2" and "oauth2".
func isValue(segment string) bool {
	digits := 0
	for _, r := range segment {
		if '0' <= r && r <= '9' {
			digits++
		}
	}
	return digits > 2 || digits > 0 && digits == len(segment) || !urltext.Word().Admits(segment)
}
