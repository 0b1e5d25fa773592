package judge

import (
	"go/ast"

	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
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
