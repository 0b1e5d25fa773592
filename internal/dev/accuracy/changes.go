package main

import (
	"fmt"
	"io"
)

// writeChanges compares a run with an earlier one, on the checkouts that both loaded.
func writeChanges(w io.Writer, current *score, earlier *run) {
	common := &corpus{
		projects: where(current.projects, func(p *project) bool {
			return checked(earlier.Projects, p.revision) && checked(current.run.Projects, p.revision)
		}),
		fixes: where(current.fixes, func(f *fix) bool {
			return checked(earlier.Fixes, f.revision) && checked(current.run.Fixes, f.revision)
		}),
	}
	before, now := newScore(common, earlier, current.root), newScore(common, current.run, current.root)

	title := fmt.Sprintf("Changes in %d projects and %d fixes", len(common.projects), len(common.fixes))
	t := newTable(w, title, "run", "wanted", "weighted", "unweighted", "unlabelled", "caught", "with `-strict`")
	row := func(name string, s *score) {
		p := precisionOf(s.reported(byDefault), func(labelled) bool { return true })
		t.row(name, p.wanted.count(), p.weighted.percent(), p.wanted.percent(), unlessZero(p.unlabelled),
			recallOf(s.attempts, byDefault).count(), recallOf(s.attempts, underStrict).count())
	}
	row("before", before)
	row("now", now)

	wanted := func(v verdict) bool { return v.wanted() }
	unwanted := func(v verdict) bool { return v == isFalse }
	unlabelled := func(v verdict) bool { return v == "" }
	writeList(w, "Wanted findings lost", before.findingsBeyond(now, wanted))
	writeList(w, "False findings gained", now.findingsBeyond(before, unwanted))
	writeList(w, "Fixes lost", before.fixesBeyond(now, byDefault))
	writeList(w, "Fixes lost with `-strict`", before.fixesBeyond(now, underStrict))
	writeList(w, "Wanted findings gained", now.findingsBeyond(before, wanted))
	writeList(w, "False findings lost", before.findingsBeyond(now, unwanted))
	writeList(w, "Fixes gained", now.fixesBeyond(before, byDefault))
	writeList(w, "Fixes gained with `-strict`", now.fixesBeyond(before, underStrict))
	writeList(w, "Unlabelled findings gained", now.findingsBeyond(before, unlabelled))
	writeList(w, "Unlabelled findings lost", before.findingsBeyond(now, unlabelled))
}

// findingsBeyond describes the default findings that s has and other lacks.
func (s *score) findingsBeyond(other *score, include func(verdict) bool) []string {
	type key struct {
		*project
		spot
	}
	shared := map[key]bool{}
	for _, l := range other.reported(byDefault) {
		shared[key{l.project, l.spot}] = true
	}
	var lines []string
	for _, l := range s.reported(byDefault) {
		if !shared[key{l.project, l.spot}] && include(l.verdict) {
			lines = append(lines, s.findingLine(l))
		}
	}
	return lines
}

// fixesBeyond describes the fixes that s catches and other does not. Both must have attempted the same ones.
func (s *score) fixesBeyond(other *score, reports setting) []string {
	var lines []string
	for i, a := range s.attempts {
		theirs := other.attempts[i]
		if !a.caught(reports) || theirs.caught(reports) {
			continue
		}
		line := s.fixLine(a.fix)
		if len(theirs.pending(reports)) > 0 {
			line += " (the other run has an unjudged candidate)"
		}
		lines = append(lines, line)
	}
	return lines
}
