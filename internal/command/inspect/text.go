package inspect

import (
	"fmt"
	"strconv"
	"strings"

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
		text = append(text, t.Paint(terminal.Faint, r.prefix())...)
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
		row(terminal.Red, "fault", fault.Message, " (", string(fault.Kind), ")")
	}
	for _, note := range r.Notes {
		row(terminal.Yellow, "note", note.Message, " (", string(note.Kind), ")")
	}
	if r.Repaired != "" {
		row(terminal.Green, "repaired", r.Repaired)
	}
	return append(text, '\n')
}

// Text returns the summary as people read it.
func (s *Summary) Text(t terminal.Terminal) string {
	var text strings.Builder
	groups := s.Groups()
	for _, g := range groups {
		width := len(strconv.Itoa(groups[0].Count))
		indent := strings.Repeat(" ", width+2)
		fmt.Fprintf(&text, "%*d  %s  %s\n", width, g.Count, t.Paint(terminal.Red, string(g.Kind)), t.Paint(terminal.Bold, g.Route))
		fmt.Fprintf(&text, "%s%s%s\n", indent, t.Paint(terminal.Faint, g.Example.prefix()), g.Example.URL)
		fmt.Fprintf(&text, "%s%s\n\n", indent, g.Example.Message)
	}
	fmt.Fprintf(&text, "%s, %d with a fault\n", count(s.URLs, "URL"), s.Faulty)
	return text.String()
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
