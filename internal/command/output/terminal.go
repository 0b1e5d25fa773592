package output

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/width"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

const (
	maxFixLines = 12
	minColumns  = 20
	ellipsis    = "..."
)

// WriteTerminal writes each finding with its source line, steps and fix.
func (r Report) WriteTerminal(w io.Writer, t terminal.Terminal) error {
	p := page{Report: r, Terminal: t}
	for _, f := range r.Findings {
		fmt.Fprintf(&p.text, "%s %s %s\n", t.Paint(terminal.Bold, r.Place(f.Span)+":"), printable.Line(f.Message), t.Paint(terminal.Yellow, "("+f.Check+")"))
		p.excerpt(f.Span)
		for i, step := range f.Related {
			fmt.Fprintf(&p.text, "  %s %s %s\n", t.Paint(terminal.Cyan, strconv.Itoa(i+1)+"."), t.Paint(terminal.Faint, r.Place(step.Span)+":"), printable.Line(step.Message))
		}
		if f.Fix != nil {
			p.fix(f.Fix)
		}
		p.text.WriteString("\n")
	}
	_, err := io.WriteString(w, p.text.String())
	return err
}

type page struct {
	Report
	terminal.Terminal
	text strings.Builder
}

// excerpt shows the first line of span, and underlines it.
func (p *page) excerpt(span finding.Span) {
	before, after, err := p.Files.Around(span.File, span.Start.Offset)
	if err != nil {
		return // the finding stands without its line
	}
	length := min(max(span.End.Offset-span.Start.Offset, 0), len(after))
	gutter := fmt.Sprintf("  %d | ", span.Start.Line)
	secrets, at := p.Files.Secrets(span.File), span.Start.Offset
	before, marked, after := fit(
		secrets.Masked(at-len(before), at), secrets.Masked(at, at+length), secrets.Masked(at+length, at+len(after)), p.Columns-len(gutter))
	fmt.Fprintf(&p.text, "%s%s%s%s\n", p.Paint(terminal.Faint, gutter), before, p.Paint(terminal.Bold, marked), after)
	fmt.Fprintf(&p.text, "%s%*s%s\n", p.Paint(terminal.Faint, fmt.Sprintf("%*s", len(gutter), "| ")), cells(before), "",
		p.Paint(terminal.Red, strings.Repeat("^", max(cells(marked), 1))))
}

// fix shows the lines that a fix removes and adds.
func (p *page) fix(fix *finding.Fix) {
	if fix.Level() == finding.Safe {
		fmt.Fprintf(&p.text, "  %s %s\n", p.Paint(terminal.Green, "safe fix:"), printable.Line(fix.Remedy()))
	} else {
		fmt.Fprintf(&p.text, "  %s %s\n", p.Paint(terminal.Yellow, "unsafe fix:"), printable.Line(fix.Remedy()))
		fmt.Fprintf(&p.text, "    It assumes that %s.\n", printable.Line(fix.Assumption()))
	}
	var lines []string
	byFile := codefile.ByFile(fix.Edits)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		old, err := p.Files.Read(file)
		if err != nil {
			continue
		}
		fixed, err := codefile.Edited(old, byFile[file])
		if err != nil {
			continue
		}
		secrets, growth := codefile.SecretsOf(fixed), 0
		for _, edit := range udiff.Lines(old, fixed) {
			removed := p.Files.Secrets(file).Masked(edit.Start, edit.End)
			added := secrets.Masked(edit.Start+growth, edit.Start+growth+len(edit.New))
			growth += len(edit.New) - (edit.End - edit.Start)
			lines = slices.Concat(lines, p.changed(terminal.Red, "- ", removed, added), p.changed(terminal.Green, "+ ", added, removed))
		}
	}
	if len(lines) > maxFixLines {
		lines = append(lines[:maxFixLines], ellipsis)
	}
	for _, line := range lines {
		fmt.Fprintf(&p.text, "    %s\n", line)
	}
}

// changed formats one side of a change. Of a long line, it keeps where it departs from the other side.
func (p *page) changed(style terminal.Style, sign, side, otherSide string) []string {
	var lines []string
	for line := range strings.Lines(side) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) == "" || len(lines) > maxFixLines {
			continue
		}
		shared := 0
		for other := range strings.Lines(otherSide) {
			shared = max(shared, commonPrefix(line, other))
		}
		before, differing, _ := fit(line[:shared], line[shared:], "", p.Columns-len("    + "))
		lines = append(lines, p.Paint(style, sign+strings.TrimSpace(before+differing)))
	}
	return lines
}

func commonPrefix(a, b string) int {
	for i, r := range a {
		if !strings.HasPrefix(b[i:], string(r)) {
			return i
		}
	}
	return len(a)
}

// fit makes the three parts of a line printable, and shortens them to fit the columns, the middle one last.
func fit(before, middle, after string, columns int) (string, string, string) {
	show := func(s string) string { return printable.Line(strings.ReplaceAll(s, "\t", " ")) }
	before, middle, after = strings.TrimLeft(show(before), " "), show(middle), show(after)
	columns = max(columns, minColumns)
	if room := max(columns-cells(middle)-min(cells(after), len(ellipsis)), columns/3); cells(before) > room {
		before = reversed(clip(reversed(before), room))
	}
	middle = clip(middle, columns-cells(before))
	return before, middle, clip(after, columns-cells(before)-cells(middle))
}

// clip shortens s to the columns, with an ellipsis if there is room for one.
func clip(s string, columns int) string {
	if cells(s) <= columns {
		return s
	}
	used := len(ellipsis)
	for i, r := range s {
		if used += cells(string(r)); used > columns && columns >= len(ellipsis) {
			return s[:i] + ellipsis
		}
	}
	return ""
}

func reversed(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

// cells returns the width of printable text on a terminal.
func cells(s string) int {
	n := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// Tally returns the closing line: how many findings each check had, and how many have a fix of each level.
func (r Report) Tally() string {
	if len(r.Findings) == 0 && len(r.Errors) > 0 {
		return "No findings in what could be checked."
	}
	if len(r.Findings) == 0 {
		return fmt.Sprintf("No findings in %s.", Count(r.Packages, "package"))
	}
	counts := map[string]int{}
	for _, f := range r.Findings {
		counts[f.Check]++
	}
	checks := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	for i, check := range checks {
		checks[i] = fmt.Sprintf("%d %s", counts[check], check)
	}
	line := fmt.Sprintf("%s: %s.", Count(len(r.Findings), "finding"), strings.Join(checks, ", "))
	if safe, unsafe := r.Fixes(finding.Safe), r.Fixes(finding.Unsafe); safe+unsafe > 0 {
		line += fmt.Sprintf(" %s (-fix), %s (-fix -unsafe-fixes).", Count(safe, "safe fix"), Count(unsafe, "unsafe fix"))
	}
	return line
}

// Fixes counts the findings that have a fix of this level.
func (r Report) Fixes(level finding.Level) int {
	n := 0
	for _, f := range r.Findings {
		if f.Fix != nil && f.Fix.Level() == level {
			n++
		}
	}
	return n
}

// ColouredPatch prepares a unified diff for a terminal.
func ColouredPatch(patch string, t terminal.Terminal) string {
	styles := map[byte]terminal.Style{'-': terminal.Red, '+': terminal.Green, '@': terminal.Cyan}
	lines := strings.Split(printable.Text(patch), "\n")
	for i, line := range lines {
		if line != "" && styles[line[0]] != "" {
			lines[i] = t.Paint(styles[line[0]], line)
		}
	}
	return strings.Join(lines, "\n")
}
