package judge

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

type accusation struct {
	*placement
	fault.Fault
}

// blameSuspects turns the placements that broke into faults, surest first, since the first fault at a node keeps it.
func (j *judge) blameSuspects() {
	var accused []accusation
	for _, p := range j.suspects {
		if f, ok := j.accuse(p); ok && !j.excuses(p, f) {
			accused = append(accused, accusation{p, f})
		}
	}
	rank := func(a accusation) int {
		switch {
		case a.StrictOnly:
			return 4
		case a.use.Sink == term.ToEncoder:
			return 3
		case a.placement.Component == urltext.Unknown:
			return 2
		case a.Kind == fault.EscapedTwice:
			return 0
		}
		return 1
	}
	slices.SortStableFunc(accused, func(a, b accusation) int { return cmp.Compare(rank(a), rank(b)) })
	accusedOf := map[*placement]bool{}
	for _, a := range accused {
		accusedOf[a.placement] = !a.StrictOnly
	}
	uses := map[int][]*occasion{}
	for _, a := range accused {
		if j.isCovered(a.placement) {
			continue
		}
		j.repair(a.placement, &a.Fault, accusedOf)
		if a.Node == nil || a.use.InTest && !j.pkg.InTest(a.Node.Pos()) || j.taken[a.Node] {
			continue
		}
		a.use.unrepaired = a.use.unrepaired || a.Repair == nil && !a.StrictOnly
		uses[len(j.faults)] = append(uses[len(j.faults)], a.use)
		j.claim(a)
		j.report(a.Fault)
	}
	// Half a repair leaves a URL that looks mended and is not.
	for i, occasions := range uses {
		if slices.ContainsFunc(occasions, func(o *occasion) bool { return o.unrepaired }) {
			j.faults[i].Repair, j.faults[i].Fallback = nil, nil
		}
	}
}

// isCovered reports whether another fault accounts for the placement.
func (j *judge) isCovered(p *placement) bool {
	for _, m := range p.hole.Trail {
		if m.Site == nil {
			continue
		}
		if _, edited := j.plan[m.Site.Node]; edited && (!p.broken || !j.replay(p, j.plan).broken) ||
			m.Kind().Encodes() && (j.taken[m.Site.Node] || j.layered[m.Site.Node] && p.use.Sink.TakesPlain()) {
			return true
		}
	}
	if p.use.Sink != term.ToEncoder {
		// A finding on a place that the hole shares with others covers it too.
		return slices.ContainsFunc(p.hole.Trail, func(m template.Mark) bool {
			return m.Op == term.OpAt && m.Site != nil && j.taken[m.Site.Node] && !p.hole.Has(urltext.Kind.Encodes)
		})
	}
	// A use that is in view knows better than the bare fact of two layers.
	last := p.hole.Trail[len(p.hole.Trail)-1]
	return last.Site != nil && (j.decoders.reads[last.Site.Node] || slices.ContainsFunc(j.through[last.Site.Node], func(other *placement) bool {
		return !other.frozen && !other.broken && other.hole.Leaf.Hash() == p.hole.Leaf.Hash()
	}))
}

func (j *judge) claim(a accusation) {
	attr := term.Claimed
	if a.StrictOnly {
		attr = term.ClaimedStrict
	}
	j.claims[a.Node] |= attr
	for _, m := range a.hole.Trail {
		if a.Kind == fault.EscapedTwice && m.Site != nil && m.Kind().Encodes() {
			j.layered[m.Site.Node] = true
		}
	}
	for _, change := range a.Repair {
		j.claims[change.Node] |= attr
	}
}

// nearestName reports whether one of the hole's names is of a kind, and none says that it is free text.
func (p *placement) nearestName(is func(string) bool) bool {
	return p.named(is) && !p.named(func(name string) bool { return !is(name) && names.IsFreeInPath(name) })
}

// localNode returns the last place in this package that the hole passes through, among the marks that are wanted.
func (p *placement) localNode(wanted func(template.Mark) bool) ast.Node {
	for _, m := range slices.Backward(p.hole.Trail) {
		if m.Site != nil && wanted(m) {
			return m.Site.Node
		}
	}
	return nil
}

func (p *placement) lastLocalNode() ast.Node {
	return p.localNode(func(template.Mark) bool { return true })
}
