package apply

import (
	"slices"
	"strings"
	"unicode"

	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// Each trial checks whole packages, so finding the harmful fixes by halving
// alone would take minutes. What a new finding's code mentions is a good guess.

// A candidate is a finding whose fix is on trial.
type candidate struct {
	finding.Finding
	function string // the one that holds it, without a receiver
}

func candidatesOf(files *codefile.Files, findings []finding.Finding) ([]candidate, error) {
	entries, err := baseline.NewLocator("").Entries(files, findings)
	candidates := make([]candidate, len(entries))
	for i, entry := range entries {
		candidates[i] = candidate{findings[i], entry.Function[strings.LastIndexByte(entry.Function, '.')+1:]}
	}
	return candidates, err
}

// harmsOf describes new findings, each with the names on its lines and that of its function.
func harmsOf(files *codefile.Files, brought []finding.Finding) ([]harm, error) {
	located, err := candidatesOf(files, brought)
	harms := make([]harm, len(located))
	for i, c := range located {
		harms[i] = harm{pkg: c.Package, reason: "it would bring a new finding", finding: &c.Finding, mentions: map[string]bool{c.function: true}}
		for _, step := range append(slices.Clip(c.Related), finding.Step{Span: c.Span}) {
			before, after, _ := files.Around(step.File, step.Start.Offset) // without the line, the guess is only worse
			for name := range strings.FieldsFuncSeq(before+after, isNotInName) {
				harms[i].mentions[name] = true
			}
		}
	}
	return harms, err
}

func isNotInName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// ownHarms returns, for each candidate, a harm that points to it and to no other. It returns nil if one has none.
func ownHarms(candidates []candidate, harms []harm) []harm {
	if len(candidates) == 1 {
		return harms[:1]
	}
	own := make([]harm, len(candidates))
	for _, h := range harms {
		mentioned := func(c candidate) bool { return h.mentions[c.function] }
		if i := slices.IndexFunc(candidates, mentioned); i >= 0 && !slices.ContainsFunc(candidates[i+1:], mentioned) {
			own[i] = h
		}
	}
	if slices.ContainsFunc(own, func(h harm) bool { return h.finding == nil }) {
		return nil
	}
	return own
}

// split parts two or more candidates by the first test that tells some of them apart. The likelier culprits come second.
func split(candidates []candidate, harms []harm, imports driver.Imports) [2][]candidate {
	var harmed []string
	mentioned := map[string]bool{}
	for _, h := range harms {
		harmed = append(harmed, h.pkg)
		for name := range h.mentions {
			mentioned[name] = true
		}
	}
	imported := imports.Reach(harmed...)
	severalFunctions := candidates[0].function != candidates[len(candidates)-1].function
	for _, isSuspect := range []func(int) bool{
		func(i int) bool { return imported[candidates[i].Package] },
		func(i int) bool { return mentioned[candidates[i].function] },
		// One fix from each of the functions at a time, so that each harm has one suspect.
		func(i int) bool {
			return severalFunctions && i > 0 && candidates[i].function == candidates[i-1].function
		},
	} {
		var parts [2][]candidate
		for i, c := range candidates {
			if isSuspect(i) {
				parts[1] = append(parts[1], c)
			} else {
				parts[0] = append(parts[0], c)
			}
		}
		if len(parts[0]) > 0 && len(parts[1]) > 0 {
			return parts
		}
	}
	half := len(candidates) / 2
	return [2][]candidate{candidates[:half], candidates[half:]}
}
