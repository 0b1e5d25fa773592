package fix

import (
	"go/ast"
	"slices"
	"sync"

	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// The gate is what every change must pass. It says no, unless a proof for that kind of change says yes.
type gate struct {
	Request
	graph   func() *trace.Graph
	hints   func() *hints
	covered func(*judge.Finding) []*judge.Outcome
	// mended holds the repair that changes each operand. A second one could not know whether the first is applied.
	mended map[*judge.Outcome]*repair
	// edited are the expressions whose spelling a repair changes, and reached those that the new spelling gets to.
	edited, reached map[ast.Node]bool
}

func newGate(r Request, elsewhere *trace.Elsewhere, covered func(*judge.Finding) []*judge.Outcome) *gate {
	inTests := slices.ContainsFunc(r.Findings, func(f *judge.Finding) bool { return gocode.InTest(r.Pass.Fset, f.Node.Pos()) })
	graph := sync.OnceValue(func() *trace.Graph { return trace.New(r.Pass, elsewhere, r.Promises, inTests) })
	return &gate{
		Request: r,
		graph:   graph,
		covered: covered,
		hints:   sync.OnceValue(func() *hints { return readHints(r, graph()) }),
		mended:  map[*judge.Outcome]*repair{},
		edited:  map[ast.Node]bool{},
		reached: map[ast.Node]bool{},
	}
}

// choose returns the first proposal that passes and can be written, or nil.
func (g *gate) choose(f *judge.Finding, proposals []proposal, writer *rewrite.Writer) *repair {
	if earlier := g.mended[f.Outcome]; earlier != nil {
		return earlier
	}
	for _, changes := range proposals {
		t := &trial{gate: g, finding: f, changes: changes}
		if !t.passes() || !writer.CanWrite(changes) {
			continue
		}
		passed := &repair{changes, t.assumption}
		for _, o := range t.changed {
			g.mended[o] = passed
		}
		for _, n := range t.respelled {
			g.edited[n] = true
		}
		for _, n := range t.reaches {
			g.reached[n] = true
		}
		return passed
	}
	return nil
}

// A trial is one proposal at the gate.
type trial struct {
	*gate
	finding *judge.Finding
	changes proposal

	// assumption is the first thing that a proof took on trust.
	assumption string
	// replayed tells the operands that were replayed with the changes from those that could not be.
	replayed map[*judge.Outcome]bool
	// changed are the operands whose text changes.
	changed []*judge.Outcome
	// respelled are the expressions whose spelling changes, and reaches those that the new spelling gets to.
	respelled, reaches []ast.Node
	// traced holds the expressions that the present search for origins has met.
	traced map[ast.Node]bool
}

// assume makes the fix an unsafe one. It returns true, since that is no reason to refuse it.
func (t *trial) assume(assumption string) bool {
	if t.assumption == "" {
		t.assumption = assumption
	}
	return true
}

func (t *trial) passes() bool {
	if slices.ContainsFunc(t.changes, t.changesSpelling) && !t.replay() {
		return false
	}
	return every(t.changes, t.proves)
}

// changesSpelling reports whether a change adds, drops or swaps an encoder of the finding's operand.
func (t *trial) changesSpelling(c rewrite.Change) bool {
	switch c.Action {
	case rewrite.Wrap, rewrite.SetRawTwin:
		return true
	case rewrite.UseEscapedPath:
		return t.finding.Outcome != nil
	case rewrite.Recode:
		return !c.Step.Decodes()
	}
	return false
}

func (t *trial) proves(c rewrite.Change) bool {
	switch c.Action {
	case rewrite.Wrap:
		return t.provesWrap(c)
	case rewrite.Recode:
		switch {
		case c.Step.Decodes():
			return t.provesDecoderSwap(c)
		case c.Step == urltext.None:
			return t.provesDrop(c)
		}
		return t.provesSwap(c)
	case rewrite.UseEscapedPath:
		return t.provesEscapedPath(c)
	case rewrite.SetRawTwin:
		return t.provesRawTwin(c)
	case rewrite.DropDecode, rewrite.DecodeIfRaw:
		return t.provesDecoderDrop(c)
	case rewrite.DecodeVariable, rewrite.DecodeVariableIfRaw:
		return t.provesDecoding(c)
	case rewrite.UsePlainUserinfo:
		return t.hasOneUse(c.Node) && t.assume(assumesColon)
	case rewrite.PrintVerbatim:
		return t.provesVerbatim(c)
	case rewrite.Respell:
		return t.provesRespelling(c)
	case rewrite.UsePathJoin, rewrite.UseURLJoin:
		return t.provesJoin(c)
	case rewrite.MirrorRawPath:
		return t.provesTwinStore(c, "RawPath")
	case rewrite.SetPlainTwin:
		return t.provesTwinStore(c, c.New)
	case rewrite.StoreQuery:
		return t.provesStoreQuery(c)
	}
	return false
}

// every reports whether a test holds for all the items. It stops at the first that fails.
func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
