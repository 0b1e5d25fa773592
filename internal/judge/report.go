package judge

import (
	"cmp"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// reportOutcomes makes one finding of each cause. The operand that shows a cause best comes first, and words it.
func (j *judge) reportOutcomes() {
	broken := slices.DeleteFunc(slices.Clone(j.Outcomes), func(o *Outcome) bool { return o.Status != Broken })
	// Doubts come first, so that a doubtful use does not take the place of a sure one with the same cause.
	for _, o := range broken {
		o.StrictOnly = o.StrictOnly || j.isDoubtful(o)
	}
	slices.SortStableFunc(broken, func(a, b *Outcome) int { return cmp.Compare(a.precedence(), b.precedence()) })
	for _, o := range broken {
		o.Status = j.report(o)
	}
}

func (o *Outcome) precedence() int {
	switch {
	case o.StrictOnly, o.Use.InTest:
		return 5
	case o.Sink == term.ToEncoder:
		return 4
	case o.blamesDecoder():
		return 0
	case o.Component == urltext.Unknown:
		return 3
	case o.Kind == fault.EscapedTwice:
		return 1
	}
	return 2
}

func (j *judge) report(o *Outcome) Status {
	if o.Finding = j.sameCause(o); o.Finding != nil {
		o.Finding.alsoAffects(o)
		return Covered
	}
	if o.Sink == term.ToEncoder && j.hasReaderInView(o) {
		return Unchecked
	}
	node := j.locate(o)
	if node == nil || o.hasAttr(term.Claimed) || o.Use.InTest && !j.InTest(node.Pos()) {
		return Elsewhere
	}
	if o.Finding = j.findingAt[node]; o.Finding != nil {
		o.Finding.alsoAffects(o)
		return Covered
	}
	if o.StrictOnly && o.hasAttr(term.ClaimedStrict) {
		return Elsewhere
	}
	o.Finding = &Finding{Fault: o.describe(node), Outcome: o, Text: o.Text}
	j.add(o.Finding)
	for _, m := range o.faultySteps() {
		j.causes[stepKey(m)] = o.Finding
	}
	return Reported
}

// add keeps a finding at a node that has none.
func (j *judge) add(f *Finding) {
	f.InTestSupport = j.supportsTests() || j.isTestHelper(f.Node)
	j.findingAt[f.Node] = f
	j.Findings = append(j.Findings, f)
	if f.StrictOnly {
		j.Claimed[f.Node] |= term.ClaimedStrict
	} else {
		j.Claimed[f.Node] |= term.Claimed
	}
}

// supportsTests reports whether the package's name, or a folder within its module, says that it exists for tests.
func (p *Package) supportsTests() bool {
	names := []string{p.Pkg.Name()}
	if inModule, ok := strings.CutPrefix(p.Pkg.Path(), p.Module+"/"); ok {
		names = append(names, strings.Split(inModule, "/")...)
	}
	return slices.ContainsFunc(names, func(name string) bool { return words.Of(name).Has(words.TestSupport) })
}

// isTestHelper reports whether a node is in a file with a name such as api_test_common.go.
func (p *Package) isTestHelper(node ast.Node) bool {
	return strings.Contains(filepath.Base(p.Fset.File(node.Pos()).Name()), "_test_")
}

func (o *Outcome) hasAttr(attr term.Attr) bool {
	return slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Attr&attr != 0 })
}

// faultySteps returns the steps that would have to change to mend a reported operand.
func (o *Outcome) faultySteps() []template.Mark {
	if o.blamesDecoder() {
		// A dependency's decoder cannot change, so each call of it is a cause of its own.
		if decoder, _ := o.LastStep(urltext.Kind.Decodes); decoder.Attr&term.Dependency == 0 {
			return []template.Mark{decoder}
		}
		return nil
	}
	return slices.DeleteFunc(slices.Clone(o.Hole.Trail), func(m template.Mark) bool {
		return m.Site == nil || !m.Kind().Codes() || !gocode.Within(m.Site.Node, o.Finding.Node)
	})
}

// stepKey is the same for every value that takes one step of the code.
func stepKey(m template.Mark) uint64 {
	if m.Site == nil {
		return term.Mix(term.HashText(m.Text), term.HashStep(*m.Step))
	}
	return term.Mix(uint64(m.Site.Node.Pos()), uint64(m.Site.Node.End()))
}

// sameCause returns a finding on the operand's way that accounts for it, or nil.
func (j *judge) sameCause(o *Outcome) *Finding {
	if o.Index > 0 {
		// It is only in a value because of the constant before it.
		if f := j.findingAt[o.Pieces[o.Index-1].ConstNode()]; f != nil && f.Kind == fault.AppendedAfterQuery {
			return f
		}
	}
	for _, m := range o.Hole.Trail {
		var f *Finding
		switch {
		case m.Kind().Encodes() && !o.blamesDecoder(), m.Kind().Decodes() && o.blamesDecoder():
			f = j.causes[stepKey(m)]
		case m.Op == term.OpAt && m.Site != nil && !o.blamesDecoder():
			f = j.findingAt[m.Site.Node]
		}
		if f != nil && (!f.StrictOnly || o.StrictOnly) {
			return f
		}
	}
	return nil
}

// hasReaderInView reports whether an encoder's result has a use that knows better than the bare fact of two layers.
func (j *judge) hasReaderInView(o *Outcome) bool {
	last, _ := o.LastStep(urltext.Kind.Encodes)
	return last.Site != nil && slices.ContainsFunc(j.Through(last.Site.Node), func(other *Outcome) bool {
		return other.Status != Unread && other.Hole.Leaf.Hash() == o.Hole.Leaf.Hash()
	})
}

// maxStops bounds the steps of one finding.
const maxStops = 8

// alsoAffects adds a step for another use that suffers from the same cause.
func (f *Finding) alsoAffects(o *Outcome) {
	node := o.Use.Site.Node
	if o.Sink == term.ToEncoder || o.Use.InTest || o.StrictOnly && !f.StrictOnly || len(f.Trail) >= maxStops || gocode.Within(f.Node, node) {
		return
	}
	if !slices.ContainsFunc(f.Trail, func(s fault.Stop) bool { return s.Node == node }) {
		f.Trail = append(f.Trail, fault.Stop{Node: node, Note: "the same fault shows here"})
	}
}
