package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

// writeAnnotations writes the workflow commands of GitHub Actions. The runner
// decodes %25, %0A and %0D in them, which our messages are full of.
func (r Report) writeAnnotations(w io.Writer) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	file := func(path string) string { return property.Replace(printable.Line(r.slashPath(path))) }

	var text strings.Builder
	for _, f := range r.Findings {
		region, err := r.region(f.File, f.Start.Offset, f.End.Offset)
		if err != nil {
			return err
		}
		fmt.Fprintf(&text, "::error file=%s,line=%d,endLine=%d,", file(f.File), region.StartLine, region.EndLine)
		if region.StartLine == region.EndLine { // columns are allowed only then
			fmt.Fprintf(&text, "col=%d,endColumn=%d,", region.StartColumn, region.EndColumn)
		}
		// The log shows only the message, and beyond the tenth annotation there is only the log.
		message := r.line(f)
		for _, step := range f.Related {
			message += "\n" + r.Place(step.Span) + ": " + printable.Line(step.Message)
		}
		fmt.Fprintf(&text, "title=urlenclint (%s)::%s\n", f.Check, data.Replace(message))
	}
	for _, c := range r.causes() {
		for i, p := range c.problems[:min(len(c.problems), maxProblems)] {
			text.WriteString("::error ")
			if p.File != "" {
				fmt.Fprintf(&text, "file=%s,line=%d,", file(p.File), max(p.Line, 1))
			}
			fmt.Fprintf(&text, "title=urlenclint::%s\n", data.Replace(printable.Text(c.describe(i))))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
