package inspect

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// A Component is a piece of a URL: its whole path, one pair of its query, and so on.
type Component struct {
	Name    string   `json:"name"`
	Raw     string   `json:"raw"`
	Layers  int      `json:"layers"`
	Decoded []string `json:"decoded,omitempty"` // after each layer
	Nested  bool     `json:"nested,omitempty"`  // it holds a URL or a query, which has a layer of its own
}

func components(text string, parts []urltext.Part) []Component {
	list := make([]Component, 0, len(parts))
	for len(parts) > 0 {
		first, n := parts[0], 1
		name, start := first.Component.Noun(), first.Start
		switch first.Component {
		case urltext.Segment:
			for n < len(parts) && parts[n].Component == urltext.Segment {
				n++
			}
			name, start = "path", len(strings.TrimRight(text[:start], "/"))
		case urltext.QueryKey, urltext.QueryValue:
			if len(parts) > 1 && parts[1].Component == urltext.QueryValue && parts[1].Start == first.End+1 && text[first.End] == '=' {
				n++
			}
			name = "query"
		case urltext.Payload:
			name = "opaque"
		default:
		}
		end := parts[n-1].End
		if first.Component == urltext.Segment {
			end = len(text) - len(strings.TrimLeft(text[end:], "/"))
		}
		c := Component{Name: name, Raw: printable.Line(text[start:end])}
		for _, part := range parts[:n] {
			c.Nested = c.Nested || holdsURL(text[part.Start:part.End])
		}
		for _, layer := range urltext.Peel(text[start:end]) {
			c.Decoded, c.Layers = append(c.Decoded, printable.Line(layer)), c.Layers+1
		}
		list, parts = append(list, c), parts[n:]
	}
	return list
}

// holdsURL reports whether raw is an encoded URL, or something like one with a layer of its own.
func holdsURL(raw string) bool {
	decoded := urltext.Unescape(raw)
	_, nested := literal.Nested(decoded)
	return nested && decoded != raw && (strings.Contains(decoded, "://") || urltext.Unescape(decoded) != decoded)
}
