package apply

import (
	"maps"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// A round finds the harmless part of a batch of fixes, all computed from the same code.
type round struct {
	*planner
	before  *codefile.Files
	earlier earlier

	accepted []finding.Finding
	last     trial // of the accepted fixes
}

// A trial is the code with some fixes applied.
type trial struct {
	overlay map[string][]byte
	watched driver.Result
	result  driver.Result
	harms   []harm
}

// A harm is a compile error or a finding that the code did not have.
type harm struct {
	pkg      string
	reason   string
	finding  *finding.Finding // nil for a compile error
	mentions map[string]bool  // names in the finding's code
}

// applyHarmless applies as much of batch as it can, and records why not the rest.
func (p *planner) applyHarmless(batch []finding.Finding) error {
	r := round{planner: p, before: p.files()}
	r.earlier = earlier{files: r.before, watch: func(only []string) (driver.Result, error) { return p.Watch(p.overlay, editedFiles(batch), only) }}
	r.earlier.learn(slices.Concat(p.result.Findings, p.watched))
	candidates, err := candidatesOf(r.before, batch)
	if err != nil {
		return err
	}
	if err := r.sift(candidates); err != nil {
		return err
	}
	if len(r.accepted) > 0 {
		p.overlay, p.result, p.watched = r.last.overlay, r.last.result, r.last.watched.Findings
		p.fixed += len(r.accepted)
	}
	return nil
}

// sift accepts all the candidates at once if it can, and otherwise splits them until each harm has one cause.
func (r *round) sift(candidates []candidate) error {
	fixes := make([]finding.Finding, len(candidates))
	for i, c := range candidates {
		fixes[i] = c.Finding
	}
	t, err := r.try(fixes)
	if err != nil {
		return err
	}
	if len(t.harms) == 0 {
		r.accepted, r.last = append(r.accepted, fixes...), t
		return nil
	}
	if harms := ownHarms(candidates, t.harms); harms != nil {
		for i, f := range fixes {
			r.refuse(f, harms[i])
		}
		return nil
	}
	for _, part := range split(candidates, t.harms, t.watched.Imports) {
		if err := r.sift(part); err != nil {
			return err
		}
	}
	return nil
}

func (r *round) refuse(f finding.Finding, h harm) {
	// Two fixes can each be right and together orphan an import. The next round computes this one afresh.
	if h.finding == nil && slices.Contains(editedFiles(r.accepted), f.File) {
		return
	}
	r.refused[keyOf(r.before, f)] = Refusal{Reason: h.reason, Brings: h.finding}
}

// try applies the candidates on top of the accepted fixes.
func (r *round) try(candidates []finding.Finding) (trial, error) {
	edited, err := edit(r.before, slices.Concat(r.accepted, candidates))
	if err != nil {
		return trial{}, err
	}
	t := trial{overlay: maps.Clone(r.overlay)}
	maps.Copy(t.overlay, edited)
	after := r.disk.With(t.overlay)

	if t.watched, err = r.Watch(t.overlay, editedFiles(candidates), nil); err != nil {
		return trial{}, err
	}
	if t.harms, err = r.earlier.newErrors(t.watched); err != nil || len(t.harms) > 0 {
		return t, err
	}
	brought, err := r.earlier.newFindings(after, t.watched.Findings)
	if err != nil {
		return trial{}, err
	}
	if t.harms, err = harmsOf(after, brought); err != nil || len(t.harms) > 0 {
		return t, err
	}

	// A fix can also be the evidence for a finding that only -strict showed. That is no harm if the next round mends it.
	if t.result, err = r.Check(t.overlay); err != nil {
		return trial{}, err
	}
	if brought, err = newFindings(r.before, after, r.result.Findings, t.result.Findings); err != nil {
		return trial{}, err
	}
	t.harms, err = harmsOf(after, slices.DeleteFunc(brought, r.wants))
	t.harms = append(t.harms, newErrors(r.broken, t.result)...)
	return t, err
}

func editedFiles(batch []finding.Finding) []string {
	files := map[string]bool{}
	for _, f := range batch {
		for _, edit := range f.Fix.Edits {
			files[edit.File] = true
		}
	}
	return slices.Sorted(maps.Keys(files))
}

// failing returns the packages that have errors.
func failing(result driver.Result) map[string]bool {
	packages := map[string]bool{}
	for _, e := range result.Errors {
		packages[e.Package] = true
	}
	return packages
}

func newErrors(failedBefore map[string]bool, result driver.Result) []harm {
	var harms []harm
	for _, e := range result.Errors {
		if !failedBefore[e.Package] {
			harms = append(harms, harm{pkg: e.Package, reason: "the result does not compile: " + e.Problems[0].Message})
		}
	}
	return harms
}
