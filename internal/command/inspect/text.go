package inspect

import (
	"strconv"

	"github.com/urlenclint/urlenclint/internal/command/terminal"
)

const labelWidth = len("repaired  ")

// AppendText appends the report as people read it, and a blank line.
func (r Report) AppendText(text []byte, t terminal.Terminal) []byte {
	row := func(style terminal.Style, label string, values ...string) {
		text = append(append(text, "  "...), t.Paint(style, label)...)
		for range labelWidth - len(label) {
			text = append(text, ' ')
		}
		for _, value := range values {
			text = append(text, value...)
		}
		text = append(text, '\n')
	}
	if r.Line > 0 {
		text = append(text, t.Paint(terminal.Faint, "line "+strconv.Itoa(r.Line)+": ")...)
	}
	text = append(append(text, t.Paint(terminal.Bold, r.URL)...), '\n')
	for _, c := range r.Components {
		row(terminal.Cyan, c.Name, c.Raw)
		for i, decoded := range c.Decoded {
			aside := ""
			if i == 0 && c.Nested {
				aside = "  (a nested URL, which rightly has a layer of its own)"
			}
			row(terminal.Faint, " layer "+strconv.Itoa(i+1), decoded, t.Paint(terminal.Faint, aside))
		}
	}
	for _, fault := range r.Faults {
		row(terminal.Red, "fault", fault.Message, " (", fault.Kind, ")")
	}
	for _, note := range r.Notes {
		row(terminal.Yellow, "note", note.Message, " (", note.Kind, ")")
	}
	if r.Repaired != "" {
		row(terminal.Green, "repaired", r.Repaired)
	}
	return append(text, '\n')
}
