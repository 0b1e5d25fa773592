package output

import (
	"fmt"
	"strings"
)

// MaxStepSummary is the size beyond which GitHub drops the whole summary of a step.
const MaxStepSummary = 1 << 20

// StepSummary returns the whole report as Markdown of at most limit bytes, for
// the page of a GitHub Actions job, which shows only ten of a step's annotations.
func (r Report) StepSummary(limit int) string {
	head := fmt.Sprintf("### urlenclint\n\n%s\n\n", r.Tally())
	var body strings.Builder
	body.WriteString(r.ErrorText())
	const reserve = 100 // for the fences, and the line that counts the rest
	for i, f := range r.Findings {
		line := r.line(f) + "\n"
		if len(head)+body.Len()+len(line)+reserve > limit {
			fmt.Fprintf(&body, "and %d more, in the step's log\n", len(r.Findings)-i)
			break
		}
		body.WriteString(line)
	}
	if body.Len() == 0 {
		return head
	}
	// Only a fence at least as long could end the block, so all in it stays text.
	fence := "```"
	for strings.Contains(body.String(), fence) {
		fence += "`"
	}
	return head + fence + "text\n" + body.String() + fence + "\n\n"
}
