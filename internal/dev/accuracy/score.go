package main

import (
	"slices"
)

// A score joins a run with the corpus's labels.
type score struct {
	*corpus
	run  *run
	root string // holds the checkouts

	findings []labelled // of the projects that were checked
	attempts []attempt  // the fixes whose parents were checked
}

// A labelled is a finding in a project, with its label if it has one.
type labelled struct {
	finding
	label
	project *project
}

// An attempt is a fix, with those findings in its parent that may describe its bug.
type attempt struct {
	*fix
	candidates []finding
}

func newScore(c *corpus, r *run, root string) *score {
	s := &score{corpus: c, run: r, root: root}
	for _, p := range c.projects {
		for _, f := range r.Projects[p.String()].Findings {
			s.findings = append(s.findings, labelled{f, p.labels[f.spot], p})
		}
	}
	for _, f := range c.fixes {
		if checked(r.Fixes, f.revision) {
			s.attempts = append(s.attempts, attempt{f, candidates(f, checkoutOf(root, f.parent), r.Fixes[f.String()].Findings)})
		}
	}
	return s
}

func checked(outcomes map[string]outcome, at revision) bool {
	o, present := outcomes[at.String()]
	return present && o.Failure == ""
}

// candidates returns the findings that touch the functions which a fix mended, or that are judged already.
func candidates(f *fix, parent checkout, findings []finding) []finding {
	var functions []extent
	for _, at := range f.places {
		functions = append(functions, parent.declarationAround(at))
	}
	mended := func(at place) bool {
		return slices.ContainsFunc(functions, func(e extent) bool { return e.holds(at) })
	}
	return where(findings, func(found finding) bool {
		_, judged := f.same[found.spot]
		return judged || mended(found.place) || slices.ContainsFunc(found.Steps, mended)
	})
}

func (a attempt) caught(reports setting) bool {
	return slices.ContainsFunc(a.candidates, func(f finding) bool { return reports(f) && a.same[f.spot] })
}

// pending returns the reported candidates whose judgement could make the fix a caught one.
func (a attempt) pending(reports setting) []finding {
	if a.caught(reports) {
		return nil
	}
	return where(a.candidates, func(f finding) bool {
		_, judged := a.same[f.spot]
		return reports(f) && !judged
	})
}

func (s *score) reported(reports setting) []labelled {
	return where(s.findings, func(l labelled) bool { return reports(l.finding) })
}

// precision counts some findings. The shares are of the labelled ones.
type precision struct {
	weighted, wanted, onlyTrue share
	unlabelled                 int
}

// projectWeight is the most that all the findings of one project weigh.
const projectWeight = 5

// precisionOf counts those of findings that are in a group. Weights come from all of them, so groups add up.
func precisionOf(findings []labelled, inGroup func(labelled) bool) precision {
	inProject := map[*project]float64{}
	for _, l := range findings {
		if l.verdict != "" {
			inProject[l.project]++
		}
	}
	var p precision
	for _, l := range where(findings, inGroup) {
		if l.verdict == "" {
			p.unlabelled++
			continue
		}
		p.weighted.add(min(1, projectWeight/inProject[l.project]), l.verdict.wanted())
		p.wanted.add(1, l.verdict.wanted())
		p.onlyTrue.add(1, l.verdict == isTrue)
	}
	return p
}

func recallOf(attempts []attempt, reports setting) share {
	var recall share
	for _, a := range attempts {
		recall.add(1, a.caught(reports))
	}
	return recall
}

func where[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}

// distinct returns the names that occur in a list, sorted.
func distinct[T any](list []T, name func(T) string) []string {
	var names []string
	for _, item := range list {
		names = append(names, name(item))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
