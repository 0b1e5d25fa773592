// Package printable keeps text from files and logs from acting on a terminal.
package printable

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Line returns s with Go escapes in place of control characters, invisible
// characters and bytes that are not UTF-8.
func Line(s string) string {
	var escaped strings.Builder
	done := 0
	for i := 0; i < len(s); {
		if ' ' <= s[i] && s[i] <= '~' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if !strconv.IsPrint(r) || r == utf8.RuneError && size == 1 {
			escaped.WriteString(s[done:i])
			escaped.WriteString(strings.Trim(strconv.Quote(s[i:i+size]), `"`))
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return s
	}
	return escaped.String() + s[done:]
}

// Text is like [Line], but keeps line feeds and tabs, and drops the CR of a CRLF.
func Text(s string) string {
	lines := strings.Split(strings.ReplaceAll(s, "\r\n", "\n"), "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j, cell := range cells {
			cells[j] = Line(cell)
		}
		lines[i] = strings.Join(cells, "\t")
	}
	return strings.Join(lines, "\n")
}
