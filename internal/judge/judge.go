package judge

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Verdict is the faults of one package.
type Verdict struct {
	// Faults are in source order, and no two are at the same node.
	Faults []fault.Fault
	// Claims are the sites that the faults' repairs may change.
	Claims map[ast.Node]term.Attr
}

type judge struct {
	pkg       *flow.Package
	constants template.Constants
	// through lists the placements whose text passes through each node.
	through  map[ast.Node][]*placement
	suspects []*placement
	siblings map[sibling]bool
	decoders decoders
	parsed   map[uint64]bool // the leaves that are parsed as whole URLs
	replays  map[uint64]outcome
	plan     plan
	// usesQueryEscape says that the package writes form-encoded text, so may well read it.
	usesQueryEscape bool

	faults  []fault.Fault
	layered map[ast.Node]bool // the encoders of values that are reported as escaped twice
	taken   map[ast.Node]bool
	claims  map[ast.Node]term.Attr
}

// Package judges a package that has been run.
func Package(pkg *flow.Package) Verdict {
	j := &judge{
		pkg: pkg, constants: template.Constants{}, through: map[ast.Node][]*placement{}, siblings: map[sibling]bool{},
		replays: map[uint64]outcome{}, parsed: map[uint64]bool{}, plan: plan{}, taken: map[ast.Node]bool{}, layered: map[ast.Node]bool{}, claims: map[ast.Node]term.Attr{},
	}
	for order, use := range pkg.Uses() {
		j.examine(&occasion{Use: use, order: order})
	}
	j.blameDecoders()
	j.blameSuspects()
	for _, f := range pkg.Faults() {
		j.report(f)
	}
	slices.SortStableFunc(j.faults, func(a, b fault.Fault) int { return cmp.Compare(a.Node.Pos(), b.Node.Pos()) })
	return Verdict{j.faults, j.claims}
}

// An occasion is one use, in the order in which its function makes them.
type occasion struct {
	flow.Use
	order int
	// unrepaired says that one of the use's faults has no repair.
	unrepaired bool
}

func (j *judge) examine(use *occasion) {
	constants := j.constants
	if use.InTest {
		// Tests pass awkward constants on purpose, which says nothing of what other callers pass.
		constants = template.Constants{}
	}
	worlds := template.Expand(use.Args[0], use.Args[1], constants)
	switch use.Sink {
	case term.ToDecoder:
		j.examineDecoder(use, worlds)
	case term.ToDotDotTest:
		j.noteTest(use, worlds)
	case term.ToSplit, term.ToBase64:
		j.examineDecoded(use, worlds)
	default:
		scenes := make([]*scene, len(worlds))
		for i, world := range worlds {
			scenes[i] = &scene{judge: j, use: use, world: world}
			scenes[i].read()
		}
		j.weigh(scenes)
	}
}

// report keeps a fault, unless its node already has one.
func (j *judge) report(f fault.Fault) {
	if f.Node != nil && !j.taken[f.Node] {
		j.taken[f.Node] = true
		f.InTestSupport = j.pkg.SupportsTests(f.Node)
		j.faults = append(j.faults, f)
	}
}

// reportFor reports a fault found in a use. What only a test does to other code is not that code's fault.
func (j *judge) reportFor(use *occasion, f fault.Fault) {
	if f.Node != nil && (!use.InTest || j.pkg.InTest(f.Node.Pos())) {
		j.report(f)
	}
}

// describe starts a fault about a hole.
func describe(kind fault.Kind, use *occasion, h *template.Hole) fault.Fault {
	f := fault.Fault{Kind: kind, Origin: h.Source.Origin, Sink: use.Sink, Consumer: use.Text}
	if site := h.Leaf.Site; h.Leaf.Op == term.OpLeaf && site != nil && site.Node != nil {
		f.Trail = append(f.Trail, fault.Stop{Node: site.Node})
	}
	for _, m := range h.Trail {
		if m.Kind().Codes() {
			f.Steps = append(f.Steps, m.Kind())
			if m.Site != nil {
				f.Trail = append(f.Trail, fault.Stop{Node: m.Site.Node, Step: m.Kind()})
			}
		}
		if m.Op == term.OpAt && m.Site != nil && !m.Shared && (f.Value == nil || len(f.Steps) == 0 && !h.Has(urltext.Kind.Codes)) {
			f.Value, _ = m.Site.Node.(ast.Expr)
		}
	}
	if use.Sink != term.ToDecoder && use.Sink != term.ToEncoder {
		f.Trail = append(f.Trail, fault.Stop{Node: use.Site.Node, Use: true})
	}
	return f
}
