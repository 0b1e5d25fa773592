package main

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

// Worksheets are rows for labels.tsv and catches.tsv with the last two cells left to fill.
// They never name a rule, since whoever labels must not know which one spoke.

func (s *score) writeUnlabelled(w io.Writer) {
	s.writeLabelRows(w, s.reported(byDefault))
}

// writeSilenced lists what some rule keeps out of the default.
func (s *score) writeSilenced(w io.Writer) {
	s.writeLabelRows(w, s.reported(silenced))
}

func silenced(f finding) bool { return !f.Default && len(f.DependsOn) > 0 }

// writeSample lists up to size unlabelled findings of each rule, among those that need -strict.
func (s *score) writeSample(w io.Writer, size int, seed uint64) {
	findings := where(s.reported(strictOnly), func(l labelled) bool { return l.verdict == "" })
	taken := map[string]int{}
	var chosen []int
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(findings)) {
		if rule := findings[i].Rule; taken[rule] < size {
			taken[rule]++
			chosen = append(chosen, i)
		}
	}
	slices.Sort(chosen)
	var sample []labelled
	for _, i := range chosen {
		sample = append(sample, findings[i])
	}
	s.writeLabelRows(w, sample)
}

func (s *score) writeLabelRows(w io.Writer, findings []labelled) {
	batch := ""
	for _, l := range findings {
		if l.verdict != "" {
			continue
		}
		if l.project.batch != batch {
			batch = l.project.batch
			fmt.Fprintf(w, "\n## For %s/labels.tsv\n", batch)
		}
		fmt.Fprintln(w)
		describe(w, checkoutOf(s.root, l.project.revision), l.finding)
		for _, at := range slices.SortedFunc(maps.Keys(l.project.labels), spot.compare) {
			if other := l.project.labels[at]; at.place == l.place {
				comment(w, "on this line, %s at column %d is %s: %s", at.Check, at.Column, other.verdict, other.reason)
			}
		}
		blankRow(w, l.project.revision, l.spot)
	}
}

func (s *score) writeUnjudged(w io.Writer) {
	settings := []setting{byDefault, underStrict}
	for _, rule := range s.rules() {
		settings = append(settings, without(rule))
	}
	for _, a := range s.attempts {
		var pending []finding
		for _, reports := range settings {
			pending = append(pending, a.pending(reports)...)
		}
		if len(pending) == 0 {
			continue
		}
		fmt.Fprintf(w, "\n## For %s/catches.tsv: %s:%d: %s\n", a.batch, a.places[0].File, a.places[0].Line, a.summary)
		for _, f := range mergeSpots(pending) {
			describe(w, checkoutOf(s.root, a.parent), f)
			blankRow(w, a.revision, f.spot)
		}
	}
}

func describe(w io.Writer, in checkout, f finding) {
	comment(w, "%s:%d: %s", in.path(f.File), f.Line, in.code(f.place))
	if f.Message != "" {
		comment(w, "%s", f.Message)
	}
	for _, step := range slices.Compact(slices.Clone(f.Steps)) {
		if step != f.place {
			comment(w, "  by %s:%d: %s", step.File, step.Line, in.code(step))
		}
	}
}

func comment(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, "#", printable.Line(strings.ReplaceAll(fmt.Sprintf(format, args...), "\t", " ")))
}

func blankRow(w io.Writer, in revision, at spot) {
	fmt.Fprintf(w, "%s\t%s\t%s\t%d\t%d\t%s\t\t\n", in.repo, in.commit, at.File, at.Line, at.Column, at.Check)
}
