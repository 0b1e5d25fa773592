package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

// writeProblems lists what could not be checked, wholly or in part.
func (s *score) writeProblems(w io.Writer) {
	var lines []string
	note := func(name string, o outcome, present bool) {
		switch {
		case !present:
			lines = append(lines, name+" is not in this run")
		case o.Failure != "":
			lines = append(lines, name+" did not load: "+firstLine(o.Failure))
		case len(o.Problems) > 0:
			lines = append(lines, fmt.Sprintf("%s is scored despite errors in %d of its packages: %s", name, len(o.Problems), firstLine(o.Problems[0])))
		}
	}
	for _, p := range s.projects {
		o, present := s.run.Projects[p.String()]
		note(p.String(), o, present)
	}
	for _, f := range s.fixes {
		o, present := s.run.Fixes[f.String()]
		note(fmt.Sprintf("%s, the parent of %s,", f.parent, f.commit), o, present)
	}
	writeList(w, "Problems", lines)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func (s *score) writeMissed(w io.Writer) {
	var missed, needStrict []string
	for _, a := range s.attempts {
		switch {
		case a.caught(byDefault):
		case a.caught(underStrict):
			needStrict = append(needStrict, s.fixLine(a.fix))
		default:
			missed = append(missed, s.fixLine(a.fix))
		}
	}
	writeList(w, "Fixes caught only with `-strict`", needStrict)
	writeList(w, "Fixes missed", missed)
}

func (s *score) writeFalse(w io.Writer) {
	var lines []string
	for _, l := range s.reported(byDefault) {
		if l.verdict == isFalse {
			lines = append(lines, s.findingLine(l))
		}
	}
	writeList(w, "False findings", lines)
}

func (s *score) fixLine(f *fix) string {
	at := f.places[0]
	return fmt.Sprintf("%s:%d: %s, reach %s: %s", checkoutOf(s.root, f.parent).path(at.File), at.Line, f.check, f.reach, f.summary)
}

func (s *score) findingLine(l labelled) string {
	line := fmt.Sprintf("%s:%d:%d: %s", checkoutOf(s.root, l.project.revision).path(l.File), l.Line, l.Column, l.Check)
	if l.Rule != "" {
		line += " by " + l.Rule
	}
	if l.verdict == "" {
		return line + ", unlabelled: " + l.Message
	}
	return fmt.Sprintf("%s, %s: %s", line, l.verdict, l.reason)
}

func writeList(w io.Writer, title string, lines []string) {
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(w, "\n### %s (%d)\n\n", title, len(lines))
	for _, line := range lines {
		fmt.Fprintln(w, "-", printable.Line(line))
	}
}
