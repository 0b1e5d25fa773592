package judge

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

// A Pattern is a misuse that is known by its shape, and not by one operand's round trip.
// Like a rule, it can be switched off, is measured, and has a test of its name.
type Pattern struct {
	Name string
	// Doc is one sentence.
	Doc string
	// Strict patterns speak only under -strict.
	Strict bool

	// inText looks at each text, and inPackage at the package. A pattern with no function is asked by a hearing.
	inText    func(m matcher, t *text)
	inPackage func(m matcher)
	// doubts is set for a pattern that leaves the findings of others to -strict.
	doubts func(o *Outcome, cause ast.Node) bool
}

var patterns []*Pattern

func register(p Pattern) *Pattern {
	patterns = append(patterns, &p)
	return &p
}

// Patterns returns every pattern, by name.
func Patterns() []*Pattern {
	return slices.SortedFunc(slices.Values(patterns), func(a, b *Pattern) int { return cmp.Compare(a.Name, b.Name) })
}

// A matcher runs one pattern.
type matcher struct {
	*judge
	pattern *Pattern
	// use is the one whose texts are being looked at.
	use *use
}

func (j *judge) matchPatterns() {
	// The first finding at a node keeps it, so the default's come first.
	for _, strict := range [...]bool{false, true} {
		for _, p := range patterns {
			if p.Strict == strict {
				matcher{judge: j, pattern: p}.run()
			}
		}
	}
}

func (m matcher) run() {
	if m.pattern.inPackage != nil {
		m.pattern.inPackage(m)
	}
	if m.pattern.inText == nil {
		return
	}
	for _, m.use = range m.uses {
		for _, t := range m.use.texts {
			if !t.Variant.Reshaped {
				m.pattern.inText(m, t)
			}
		}
	}
}

// outcomeOfPiece returns what the rules make of a piece of a text, which need not be a value.
func (m matcher) outcomeOfPiece(t *text, i int) (o *Outcome, isRead bool) {
	place := template.Place{Leading: i == 0}
	if t.Layout.Places != nil {
		place = t.Layout.Places[i]
	}
	h := hearing{judge: m.judge, Outcome: &Outcome{Operand: t.Operand(i, place)}, claims: new(askedClaims)}
	if m.pattern.Strict {
		h.standard = allRules
	}
	return h.Outcome, h.askReader()
}

// foundIn reports a fault in a text, if that is read as its sink or its shape suggests.
func (m matcher) foundIn(t *text, kind fault.Kind, node ast.Node, fill func(*fault.Fault)) {
	if t.Reading == evidence.Presumed {
		if _, isRead := m.outcomeOfPiece(t, 0); !isRead {
			return
		}
	}
	m.foundInAny(t, kind, node, fill)
}

// foundInAny reports a fault in a text, whoever reads it.
func (m matcher) foundInAny(t *text, kind fault.Kind, node ast.Node, fill func(*fault.Fault)) {
	if node == nil || t.Use.InTest && !m.InTest(node.Pos()) {
		return
	}
	f := describeText(kind, t.Text, node)
	f.Trail = []fault.Stop{{Node: t.Use.Site.Node, Note: "the text is used here"}}
	fill(&f)
	m.found(&Finding{Fault: f, Text: t.Text})
}

func (m matcher) found(f *Finding) {
	if m.findingAt[f.Node] == nil && m.allows(m.pattern.Name) {
		f.Rule, f.StrictOnly = m.pattern.Name, m.pattern.Strict
		m.add(f)
	}
}
