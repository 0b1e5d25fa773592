package judge

import (
	"go/ast"

	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// withoutRepeats leaves out the uses that would be read just as an earlier one. A thousand callers may bring the same text to one place.
func withoutRepeats(uses []flow.Use) []flow.Use {
	type reading struct {
		use    uint64
		inTest bool
	}
	var kept []flow.Use
	var fingerprints template.Fingerprinter
	count, seen := map[ast.Node]int{}, map[reading]bool{}
	for _, u := range uses {
		count[u.Site.Node]++
	}
	for _, u := range uses {
		if count[u.Site.Node] > 1 {
			if fingerprint, ok := fingerprints.Of(u.Term); ok {
				key := reading{fingerprint, u.InTest}
				if seen[key] {
					continue
				}
				seen[key] = true
			}
		}
		kept = append(kept, u)
	}
	return kept
}

// fewUnread is how many texts with no known reader are kept for one place, whatever they hold.
const fewUnread = 128

// repeatsUnread reports whether a text with no known reader adds nothing. It can have no fault, and
// only shows that its values get to this place, which the texts before it have shown of every one.
func (r reader) repeatsUnread(t template.Template) bool {
	place := term.Mix(r.use.OwnHash(), uint64(r.use.Site.Role))
	r.unreadTexts[r.use.Site.Node]++
	if r.use.InTest || r.unreadTexts[r.use.Site.Node] <= fewUnread {
		return false
	}
	repeats := true
	for _, piece := range t {
		if piece.Hole == nil {
			continue
		}
		route := term.Mix(place, piece.Hole.Leaf.Hash())
		for _, m := range piece.Hole.Trail {
			route = term.Mix(route, m.OwnHash())
		}
		if !r.unreadValues[route] || piece.Hole.Inner != nil {
			r.unreadValues[route], repeats = true, false
		}
	}
	return repeats
}
