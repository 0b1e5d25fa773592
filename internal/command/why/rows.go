package why

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge"
)

// A row is one line of an explanation, about the code at a node if it has one.
type row struct {
	label, text string
	at          ast.Node
}

func (e explainer) rows(o *judge.Outcome) []row {
	rows := []row{origin(o)}
	for _, stop := range o.Codings() {
		rows = append(rows, row{"step", stop.Note, stop.Node})
	}
	if reason, lost := o.Loss(); lost {
		rows = append(rows, row{"lost", "in " + reason, nil})
	}
	if o.Variant.Sampled {
		rows = append(rows, row{"bound", "the text has too many variants, so a sample of them was judged", nil})
	}
	rows = append(rows, row{"use", place(o), o.Use.Site.Node})
	for _, c := range o.Claims {
		rows = append(rows, claimRow(o, c))
	}
	if o.Witness.Sent != "" && o.Status != judge.Intact {
		rows = append(rows, row{"replay", o.Witness.String(), nil})
	}
	if o.Finding != nil {
		rows = append(rows, row{"cause", fmt.Sprintf("decided by %s", o.Finding.Rule), o.Finding.Node})
		if quirk := o.ExplainingQuirk(); quirk != 0 {
			rows = append(rows, row{"hint", judge.QuirkHint(quirk), nil})
		}
	}
	return rows
}

func origin(o *judge.Outcome) row {
	r := row{label: "from", text: o.Origin().String()}
	switch leaf := o.Hole.Leaf; {
	case o.LeafSite() != nil:
		r.at = o.LeafSite().Node
	case leaf.Op == term.OpParam && leaf.Text != "":
		r.text = "the parameter " + leaf.Text + ", as a caller out of view may pass it"
	case leaf.Op == term.OpField:
		r.text = "the field " + leaf.Text
	case leaf.Op == term.OpGlobal:
		r.text = "the variable " + leaf.Text
	case leaf.Op == term.OpElem, leaf.Op == term.OpIndex, leaf.Op == term.OpKey:
		r.text = "a collection whose contents are not known"
	case o.Origin() == term.FromAnywhere:
		r.text = "code out of view"
	}
	if o.Hole.IsStored() {
		r.text += ", through one of the package's stores to a field or a variable"
	}
	return r
}

func claimRow(o *judge.Outcome, c *evidence.Claim) row {
	result := "lost"
	switch {
	case slices.Contains(o.Winners, c):
		result = "won"
	case o.Winner(c.Rule.Question) != nil && o.Winner(c.Rule.Question).Answer == c.Answer:
		result = "agrees"
	case c.Rule.Strict && !o.StrictOnly:
		result = "counts only under -strict"
	case o.StrictOnly && o.Winner(c.Rule.Question) == nil:
		result = "-strict takes only proof"
	}
	return row{c.Rule.Question.String(), fmt.Sprintf("%s: %s (%s, %s; %s)", c.Answer, c.Basis, c.Rule.Name, c.Rule.Rank, result), c.At}
}
