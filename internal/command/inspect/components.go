package inspect

import (
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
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

func components(text string, parts []literal.Part) []Component {
	list := make([]Component, 0, len(parts))
	for len(parts) > 0 {
		first, n := parts[0], 1
		name, start := first.Component.String(), first.Start
		switch first.Component {
		case literal.Segment:
			for n < len(parts) && parts[n].Component == literal.Segment {
				n++
			}
			name, start = "path", len(strings.TrimRight(text[:start], "/"))
		case literal.QueryKey, literal.QueryValue:
			if len(parts) > 1 && parts[1].Component == literal.QueryValue && parts[1].Start == first.End+1 && text[first.End] == '=' {
				n++
			}
			name = "query"
		case literal.Opaque:
			name = "opaque"
		default:
		}
		end := parts[n-1].End
		if first.Component == literal.Segment {
			end = len(text) - len(strings.TrimLeft(text[end:], "/"))
		}
		c := Component{Name: name, Raw: printable.Line(text[start:end])}
		for _, part := range parts[:n] {
			c.Nested = c.Nested || holdsURL(text[part.Start:part.End])
		}
		for _, layer := range peel(text[start:end]) {
			c.Decoded, c.Layers = append(c.Decoded, printable.Line(layer)), c.Layers+1
		}
		list, parts = append(list, c), parts[n:]
	}
	return list
}

// holdsURL reports whether raw is an encoded URL, or something like one with a layer of its own.
func holdsURL(raw string) bool {
	decoded := literal.Unescape(raw)
	_, nested := literal.Nested(decoded)
	return nested && decoded != raw && (strings.Contains(decoded, "://") || literal.Unescape(decoded) != decoded)
}

// peel returns raw after each layer of decoding. Below the first, it stops
// where a percent sign is evidently a real one.
func peel(raw string) []string {
	var layers []string
	for decoded := literal.Unescape(raw); decoded != raw; {
		layers, raw = append(layers, decoded), decoded
		if next, err := url.PathUnescape(raw); err == nil && utf8.ValidString(next) {
			decoded = next
		}
	}
	return layers
}
