package judge

import (
	"cmp"
	"go/ast"
	"maps"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

// A Package is a package whose uses have been read, ready to be judged.
type Package struct {
	*evidence.Surroundings
	uses     []*use
	replays  map[replayKey]replayed
	coverage map[readership]*template.Coverage
}

// Read finds the operands of some uses in a package that has been run.
func Read(pkg *flow.Package, uses []flow.Use) *Package {
	p := &Package{
		Surroundings: evidence.NewSurroundings(pkg), replays: map[replayKey]replayed{}, coverage: map[readership]*template.Coverage{},
	}
	for order, u := range withoutRepeats(uses) {
		p.uses = append(p.uses, p.read(&evidence.Use{Use: u, Order: order}))
	}
	return p
}

// A Verdict is what the judge makes of a package.
type Verdict struct {
	// Findings are in source order, and no two are at the same node.
	Findings []*Finding
	// Outcomes has one for each operand, reported or not.
	Outcomes []*Outcome
	// Claimed are the places that have a finding, which importers must not report again.
	Claimed map[ast.Node]term.Attr

	pkg       *Package
	outcomeOf map[*evidence.Operand]*Outcome
	spoke     map[string]bool
}

// A Finding is a fault with what it was found in.
type Finding struct {
	fault.Fault
	// Outcome is that of the faulty operand. It is nil for a fault that a pattern found.
	Outcome *Outcome
	// Text is the text that the fault is in. It is nil for a misuse of a field or of a router.
	Text *evidence.Text
}

// Through returns the outcomes of the operands whose text passes through a node.
func (v *Verdict) Through(node ast.Node) []*Outcome {
	operands := v.pkg.Through(node)
	outcomes := make([]*Outcome, len(operands))
	for i, o := range operands {
		outcomes[i] = v.outcomeOf[o]
	}
	return outcomes
}

// Spoke returns the names of the rules and patterns that had a say.
func (v *Verdict) Spoke() []string { return slices.Sorted(maps.Keys(v.spoke)) }

type judge struct {
	*Package
	*Verdict
	// off names a rule or a pattern that is switched off.
	off       string
	findingAt map[ast.Node]*Finding
	// causes holds the finding for each coding step that is at fault, by the step's hash.
	causes map[uint64]*Finding
	// dotDotTests are the tests for "..", by the leaf that they test.
	dotDotTests map[uint64][]*evidence.Operand
	// served keeps what [judge.serves] has found.
	served map[ast.Node]bool
	// asked and stricter are what [judge.settle] uses again for each operand.
	asked    askedClaims
	stricter Outcome
}

// Judge returns the verdict on the package, without the rule or pattern that off names, if it names one.
func (p *Package) Judge(off string) *Verdict {
	v := &Verdict{pkg: p, Claimed: map[ast.Node]term.Attr{}, outcomeOf: map[*evidence.Operand]*Outcome{}, spoke: map[string]bool{}}
	j := &judge{
		Package: p, Verdict: v, off: off,
		findingAt: map[ast.Node]*Finding{}, causes: map[uint64]*Finding{}, dotDotTests: dotDotTests(p.Operands), served: map[ast.Node]bool{},
	}
	for _, u := range p.uses {
		first := len(v.Outcomes)
		for _, o := range u.operands {
			v.outcomeOf[o] = j.settle(o)
			v.Outcomes = append(v.Outcomes, v.outcomeOf[o])
		}
		excuseBranches(v.Outcomes[first:])
	}
	j.matchPatterns()
	j.reportOutcomes()
	slices.SortStableFunc(v.Findings, func(a, b *Finding) int { return cmp.Compare(a.Node.Pos(), b.Node.Pos()) })
	j.mergeHabits()
	return v
}

// allows reports whether a rule or a pattern is switched on, and notes that it had something to say.
func (j *judge) allows(name string) bool {
	j.spoke[name] = true
	return name != j.off
}
