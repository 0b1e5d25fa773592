package main

import (
	"fmt"
	"io"
	"strings"
)

// A markdownTable has names in its first column, and figures in the others.
type markdownTable struct{ w io.Writer }

func newTable(w io.Writer, title string, columns ...string) markdownTable {
	fmt.Fprintf(w, "\n### %s\n\n", title)
	t := markdownTable{w}
	t.row(columns...)
	fmt.Fprintf(w, "|---|%s\n", strings.Repeat("--:|", len(columns)-1))
	return t
}

func (t markdownTable) row(cells ...string) {
	fmt.Fprintf(t.w, "| %s |\n", strings.Join(cells, " | "))
}

func asCode(name string) string { return "`" + name + "`" }

// unlessZero leaves a cell empty, so that the figures which matter stand out.
func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}
