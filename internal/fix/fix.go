// Package fix proposes edits for faults, and lets through those that it can show to be harmless.
package fix

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Fix is the edits that repair a finding. It has none if the gate let nothing through.
type Fix struct {
	Edits []analysis.TextEdit
	// Assumption is a clause that says what an unsafe fix takes on trust. A safe fix has none.
	Assumption string
	// Instead is a verb phrase for the edits, if they are not the remedy that the finding names.
	Instead string
}

// A Request is a package with the findings to repair.
type Request struct {
	Pass    *analysis.Pass
	Verdict *judge.Verdict
	// Findings are those that are reported. Silenced ones are meant to stay as they are.
	Findings, Silenced []*judge.Finding
	// Promises gives what the functions of other packages do with text.
	Promises trace.Promises
	// Editable says which files may change.
	Editable func(*ast.File) bool
	// Unsafe asks for the unsafe fixes too. The safe ones are the same either way.
	Unsafe bool
}

// A repair is changes that have passed the gate.
type repair struct {
	changes    []rewrite.Change
	assumption string
}

func (p *repair) fix(edits []analysis.TextEdit) Fix {
	f := Fix{Edits: edits, Assumption: p.assumption}
	switch first := p.changes[0]; {
	case first.Action == rewrite.Wrap && first.Step == urltext.Replace:
		f.Instead = fmt.Sprintf("replace %q by %q in the escaped text", first.Old, first.New)
	case slices.ContainsFunc(p.changes, func(c rewrite.Change) bool { return c.Action == rewrite.SetRawTwin }):
		f.Instead = "store the escaped text in the Raw field, and the plain text beside it"
	}
	return f
}

// For returns a fix for each finding. Any subset of them compiles, and is right.
func For(r Request) []Fix {
	fixes := make([]Fix, len(r.Findings))
	if len(fixes) == 0 {
		return nil
	}
	covered := coverage(r.Verdict)
	proposals := make([][]proposal, len(r.Findings))
	for i, f := range r.Findings {
		proposals[i] = propose(r.Verdict, subjectOf(r.Verdict, f), covered(f))
	}
	if !slices.ContainsFunc(proposals, func(p []proposal) bool { return p != nil }) {
		return fixes
	}
	elsewhere := trace.ReadElsewhere(r.Pass)
	writer := rewrite.NewWriter(r.Pass, r.Editable, elsewhere.Declares)
	g := newGate(r, elsewhere, covered)
	chosen := map[*judge.Finding]*repair{}
	// Constants come last: one that flows into a new encoder must stay plain.
	for _, constants := range []bool{false, true} {
		for i, f := range r.Findings {
			if constants == (f.Spellings != nil) {
				chosen[f] = g.choose(subjectOf(r.Verdict, f), proposals[i], writer)
			}
		}
	}
	g.keepPairs(chosen)
	repairs := wholeURLs(r, chosen)

	safe := write(writer, repairs, func(p *repair) bool { return p.assumption == "" })
	for i, edits := range safe {
		if edits != nil {
			fixes[i] = repairs[i].fix(edits)
		}
	}
	if !r.Unsafe || !slices.ContainsFunc(repairs, func(p *repair) bool { return p != nil && p.assumption != "" }) {
		return fixes
	}
	all := write(writer, repairs, func(*repair) bool { return true })
	fitsSafe := besideSafe(r.Pass, slices.Concat(safe...), slices.Concat(all...))
	for i, edits := range all {
		if edits != nil && repairs[i].assumption != "" && fitsSafe(edits) {
			fixes[i] = repairs[i].fix(edits)
		}
	}
	return fixes
}

// wholeURLs returns the repair of each finding at the level of the least sure one in its URL, and none if one
// of those has none. Half a repair leaves a URL that looks mended and is not.
func wholeURLs(r Request, chosen map[*judge.Finding]*repair) []*repair {
	inUse, at := map[*evidence.Use][]*judge.Finding{}, map[ast.Node]*judge.Finding{}
	for _, f := range r.Findings {
		at[f.Node] = f
		if f.Text != nil {
			inUse[f.Text.Use] = append(inUse[f.Text.Use], f)
		}
	}
	repairs := make([]*repair, len(r.Findings))
	for i, f := range r.Findings {
		repairs[i] = chosen[f]
		if repairs[i] == nil || f.Text == nil {
			continue
		}
		for _, peer := range slices.Concat(inUse[f.Text.Use], findingsOnTheWay(f, at)) {
			switch other := chosen[peer]; {
			case repairs[i] == nil, peer.StrictOnly && !f.StrictOnly:
			case other == nil:
				repairs[i] = nil
			case repairs[i].assumption == "" && other.assumption != "":
				repairs[i] = &repair{repairs[i].changes, other.assumption}
			}
		}
	}
	return repairs
}

// findingsOnTheWay returns the findings on the decoders that a finding's operand went through.
func findingsOnTheWay(f *judge.Finding, at map[ast.Node]*judge.Finding) []*judge.Finding {
	var found []*judge.Finding
	if f.Outcome != nil {
		for _, m := range f.Outcome.Hole.Trail {
			if m.Kind().Decodes() && m.Site != nil && at[m.Site.Node] != nil {
				found = append(found, at[m.Site.Node])
			}
		}
	}
	return found
}

// write returns the edits of the wanted repairs. Findings that share a repair share its edits.
func write(writer *rewrite.Writer, repairs []*repair, wanted func(*repair) bool) [][]analysis.TextEdit {
	var distinct [][]rewrite.Change
	// Repairs that differ only in their level have one list of changes, which its first element stands for.
	numbers := map[*rewrite.Change]int{}
	for _, p := range repairs {
		if p == nil || !wanted(p) {
			continue
		}
		if _, known := numbers[&p.changes[0]]; !known {
			numbers[&p.changes[0]], distinct = len(distinct), append(distinct, p.changes)
		}
	}
	written := writer.Write(distinct)
	edits := make([][]analysis.TextEdit, len(repairs))
	for i, p := range repairs {
		if p == nil || !wanted(p) {
			continue
		}
		if own := written[numbers[&p.changes[0]]]; !slices.ContainsFunc(own, quotesSecret) {
			edits[i] = own
		}
	}
	return edits
}

// quotesSecret reports whether an edit would put a password or a token into a report.
func quotesSecret(e analysis.TextEdit) bool { return len(urltext.Secrets(string(e.NewText))) > 0 }
