package main

import (
	"io"
	"strconv"
)

func (s *score) writeTables(w io.Writer) {
	s.writePrecision(w)
	s.writeRecall(w)
	s.writeDeciders(w)
	s.writeRulesOff(w)
}

func (s *score) writePrecision(w io.Writer) {
	t := newTable(w, "Precision", "findings", "wanted", "weighted", "unweighted", "`true` alone", "unlabelled")
	findings := s.reported(byDefault)
	row := func(name string, inGroup func(labelled) bool) {
		p := precisionOf(findings, inGroup)
		t.row(name, p.wanted.count(), p.weighted.percent(), p.wanted.percent(), p.onlyTrue.percent(), unlessZero(p.unlabelled))
	}
	row("all", func(labelled) bool { return true })
	for _, batch := range distinct(findings, func(l labelled) string { return l.project.batch }) {
		row("batch "+batch, func(l labelled) bool { return l.project.batch == batch })
	}
	for _, check := range distinct(findings, func(l labelled) string { return l.Check }) {
		row(asCode(check), func(l labelled) bool { return l.Check == check })
	}
}

func (s *score) writeRecall(w io.Writer) {
	t := newTable(w, "Recall", "fixes", "caught", "share", "with `-strict`", "share", "unjudged", "not loaded")
	row := func(name string, inGroup func(*fix) bool) {
		attempts := where(s.attempts, func(a attempt) bool { return inGroup(a.fix) })
		unjudged := where(attempts, func(a attempt) bool { return len(a.pending(byDefault))+len(a.pending(underStrict)) > 0 })
		notLoaded := len(where(s.fixes, inGroup)) - len(attempts)
		usual, strict := recallOf(attempts, byDefault), recallOf(attempts, underStrict)
		t.row(name, usual.count(), usual.percent(), strict.count(), strict.percent(), unlessZero(len(unjudged)), unlessZero(notLoaded))
	}
	row("all", func(*fix) bool { return true })
	for _, batch := range distinct(s.fixes, func(f *fix) string { return f.batch }) {
		row("batch "+batch, func(f *fix) bool { return f.batch == batch })
	}
	for _, check := range distinct(s.fixes, func(f *fix) string { return f.check }) {
		row(asCode(check), func(f *fix) bool { return f.check == check })
	}
	for _, reach := range distinct(s.fixes, func(f *fix) string { return f.reach }) {
		row("reach "+asCode(reach), func(f *fix) bool { return f.reach == reach })
	}
}

func (s *score) writeProjects(w io.Writer) {
	t := newTable(w, "Projects", "project", "commit", "`true`", "`latent`", "`false`", "unlabelled", "only with `-strict`")
	for _, p := range s.projects {
		if !checked(s.run.Projects, p.revision) {
			continue
		}
		findings := where(s.findings, func(l labelled) bool { return l.project == p })
		cells := []string{p.repo, asCode(p.commit)}
		for _, v := range []verdict{isTrue, isLatent, isFalse, ""} {
			cells = append(cells, unlessZero(len(where(findings, func(l labelled) bool { return l.Default && l.verdict == v }))))
		}
		t.row(append(cells, strconv.Itoa(len(where(findings, func(l labelled) bool { return strictOnly(l.finding) }))))...)
	}
}
