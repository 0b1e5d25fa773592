package judge

import (
	"go/ast"

	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// fewUses is how many uses at one place are read without asking whether they are alike.
const fewUses = 8

// withoutRepeats leaves out the uses that would be read just as an earlier one. A thousand callers may bring the same text to one place.
func withoutRepeats(uses []flow.Use) []flow.Use {
	type reading struct {
		use, text uint64
		inTest    bool
	}
	var kept []flow.Use
	var fingerprints template.Fingerprinter
	count, seen := map[ast.Node]int{}, map[reading]bool{}
	for _, u := range uses {
		if count[u.Site.Node]++; count[u.Site.Node] > fewUses {
			if text, ok := fingerprints.Of(u.Args[0], u.Args[1]); ok {
				key := reading{term.Mix(u.OwnHash(), uint64(u.Site.Role)), text, u.InTest}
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
