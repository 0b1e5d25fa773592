package urltext

import (
	"net/url"
	"unicode/utf8"
)

// Layers returns how many layers of percent-encoding the steps add, less those that they remove.
func Layers(steps []Step) int {
	layers := 0
	for _, step := range steps {
		layers += step.Kind.Layers()
	}
	return layers
}

// Peel returns finished text after each of its layers is removed. Below the
// first, it stops where a percent sign is evidently a real one.
func Peel(raw string) []string {
	var layers []string
	for decoded := Unescape(raw); decoded != raw; {
		layers, raw = append(layers, decoded), decoded
		if next, err := url.PathUnescape(raw); err == nil && utf8.ValidString(next) {
			decoded = next
		}
	}
	return layers
}
