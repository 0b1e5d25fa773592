package judge

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

// maxCallers bounds the callers that get a finding each for passing URL text to a helper that escapes it.
// With more, it is the helper that departs from the habit, and one finding stands for them all.
const maxCallers = 8

// A habit is one way of misusing one helper: a use in this package, or a consumer in another.
type habit struct {
	kind     fault.Kind
	strict   bool
	use      ast.Node
	consumer string
}

func habitOf(f *Finding) (habit, bool) {
	if f.Kind != fault.EscapedAgainByLibrary && f.Kind != fault.QueryInPath || f.Text == nil || f.Text.Use.InTest {
		return habit{}, false
	}
	h := habit{kind: f.Kind, strict: f.StrictOnly}
	if pkg, _, inCallee := strings.Cut(f.Callee, "."); inCallee {
		h.consumer = pkg + " " + f.Consumer
	} else {
		h.use = f.Text.Use.Site.Node
	}
	return h, true
}

// mergeHabits leaves the first finding of each habit, with the others as its steps.
func (j *judge) mergeHabits() {
	groups := map[habit][]*Finding{}
	for _, f := range j.Findings {
		if h, ok := habitOf(f); ok {
			groups[h] = append(groups[h], f)
		}
	}
	mergedInto := map[*Finding]*Finding{}
	for _, group := range groups {
		if len(group) <= maxCallers {
			continue
		}
		first := group[0]
		for _, f := range group[1:] {
			mergedInto[f] = first
			first.Trail = append(first.Trail, fault.Stop{Node: f.Node, Note: fmt.Sprintf("one of %d more places that do the same", len(group)-1)})
		}
	}
	j.Findings = slices.DeleteFunc(j.Findings, func(f *Finding) bool { return mergedInto[f] != nil })
	for _, o := range j.Outcomes {
		if first := mergedInto[o.Finding]; first != nil {
			o.Status, o.Finding = Covered, first
		}
	}
}
