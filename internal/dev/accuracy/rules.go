package main

import (
	"io"
	"slices"
)

// rules returns those whose absence changes a finding.
func (s *score) rules() []string {
	var rules []string
	for _, l := range s.findings {
		rules = append(rules, l.DependsOn...)
	}
	for _, a := range s.attempts {
		for _, f := range a.candidates {
			rules = append(rules, f.DependsOn...)
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// writeDeciders scores the findings by the rule that decided them.
func (s *score) writeDeciders(w io.Writer) {
	decided := where(s.findings, func(l labelled) bool { return l.Rule != "" })
	if len(decided) == 0 {
		return
	}
	t := newTable(w, "Findings by the rule that decided them",
		"rule", "wanted", "weighted", "unlabelled", "wanted, only with `-strict`", "unlabelled", "fixes caught", "only with `-strict`")
	usual, extra := s.reported(byDefault), s.reported(strictOnly)
	for _, rule := range distinct(decided, func(l labelled) string { return l.Rule }) {
		byRule := func(l labelled) bool { return l.Rule == rule }
		p, strict := precisionOf(usual, byRule), precisionOf(extra, byRule)
		caught := where(s.attempts, func(a attempt) bool {
			return a.caught(func(f finding) bool { return f.Default && f.Rule == rule })
		})
		caughtByStrict := where(s.attempts, func(a attempt) bool {
			return !a.caught(byDefault) && a.caught(func(f finding) bool { return f.Strict && f.Rule == rule })
		})
		t.row(asCode(rule), p.wanted.count(), p.weighted.percent(), unlessZero(p.unlabelled),
			strict.wanted.count(), unlessZero(strict.unlabelled), unlessZero(len(caught)), unlessZero(len(caughtByStrict)))
	}
}

// A change counts what appears and what disappears when a rule is switched off.
type change struct{ gained, lost int }

func (c *change) add(with, without bool) {
	switch {
	case without && !with:
		c.gained++
	case with && !without:
		c.lost++
	}
}

func (c change) String() string {
	gained, lost := "+"+unlessZero(c.gained), "−"+unlessZero(c.lost)
	switch {
	case c.gained > 0 && c.lost > 0:
		return gained + " " + lost
	case c.gained > 0:
		return gained
	case c.lost > 0:
		return lost
	}
	return ""
}

// writeRulesOff scores each rule by what the default would report without it.
func (s *score) writeRulesOff(w io.Writer) {
	if !s.run.RulesOff {
		return
	}
	t := newTable(w, "With one rule switched off", "rule", "wanted", "false", "unlabelled", "fixes caught", "weighted precision")
	for _, rule := range s.rules() {
		off := without(rule)
		var wanted, unwanted, unlabelled, caught change
		for _, l := range s.findings {
			switch l.verdict {
			case isTrue, isLatent:
				wanted.add(l.Default, off(l.finding))
			case isFalse:
				unwanted.add(l.Default, off(l.finding))
			default:
				unlabelled.add(l.Default, off(l.finding))
			}
		}
		for _, a := range s.attempts {
			caught.add(a.caught(byDefault), a.caught(off))
		}
		p := precisionOf(s.reported(off), func(labelled) bool { return true })
		t.row(asCode(rule), wanted.String(), unwanted.String(), unlabelled.String(), caught.String(), p.weighted.percent())
	}
}
