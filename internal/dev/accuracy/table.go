package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A row is one line of a table. Its getters remember the first bad cell.
type row struct {
	columns, cells []string
	err            error
}

// readTable calls each for every row below the header. A table that does not exist has none.
func readTable(path string, columns []string, each func(*row)) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	sawHeader := false
	for i, line := range strings.Split(strings.TrimPrefix(string(content), "\uFEFF"), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		r := row{columns: columns, cells: strings.Split(strings.TrimSuffix(line, "\r"), "\t")}
		switch {
		case !sawHeader && !slices.Equal(r.cells, columns):
			r.failf("the header must be %q", strings.Join(columns, " "))
		case !sawHeader:
			sawHeader = true
		case len(r.cells) > len(columns):
			r.failf("%d cells, but only %d columns", len(r.cells), len(columns))
		default:
			each(&r)
		}
		if r.err != nil {
			return fmt.Errorf("%s:%d: %w", path, i+1, r.err)
		}
	}
	return nil
}

func (r *row) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// optional allows for editors that trim the tabs before empty last cells.
func (r *row) optional(column string) string {
	if i := slices.Index(r.columns, column); i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r *row) text(column string) string {
	cell := r.optional(column)
	if cell == "" {
		r.failf("%s is empty", column)
	}
	return cell
}

func (r *row) oneOf(column string, allowed ...string) string {
	cell := r.optional(column)
	if !slices.Contains(allowed, cell) {
		r.failf("%s is %q, but must be one of: %s", column, cell, strings.Join(allowed, ", "))
	}
	return cell
}

// number reads the text of a line or column number.
func (r *row) number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		r.failf("%q is not a line or column number", text)
	}
	return n
}

var commitPattern = regexp.MustCompile(`^[0-9a-f]{12,}$`)

// revision reads the row's repository, and the commit in column.
func (r *row) revision(column string) revision {
	repo, commit := r.text("repo"), r.text(column)
	if !commitPattern.MatchString(commit) {
		r.failf("%s is %q, but must be at least 12 hexadecimal digits", column, commit)
		return revision{}
	}
	return revision{repo, commit[:12]}
}

func (r *row) place() place {
	return place{r.text("file"), r.number(r.optional("line"))}
}

// places reads a list of file:line.
func (r *row) places(column string) []place {
	var places []place
	for field := range strings.FieldsSeq(r.optional(column)) {
		file, line, _ := strings.Cut(field, ":")
		places = append(places, place{file, r.number(line)})
	}
	return places
}

func (r *row) spot() spot {
	return spot{r.place(), r.number(r.optional("column")), r.text("check")}
}
