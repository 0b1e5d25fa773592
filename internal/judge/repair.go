package judge

import (
	"go/ast"
	"maps"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A plan is a set of edits, by the node that each changes.
type plan map[ast.Node]edit

type edit struct {
	action action
	kind   urltext.Kind
	site   *term.Site
}

type action uint8

const (
	recode   action = iota + 1 // apply kind, or nothing, in place of the step or wrapper
	wrap                       // apply kind to the value
	wrapLeaf                   // read EscapedPath() in place of Path
)

// step returns what a wrapping edit does. Replace stands for turning "+" into "%20".
func (e edit) step() urltext.Step {
	if e.kind == urltext.Replace {
		return urltext.Replacement("+", "%20")
	}
	return urltext.Step{Kind: e.kind}
}

func (e edit) change() fault.Change {
	action := [...]fault.Action{recode: fault.Recode, wrap: fault.Wrap, wrapLeaf: fault.UseEscapedPath}[e.action]
	return fault.Change{Action: action, Node: e.site.Node, Input: e.site.Input, Step: e.kind}
}

// repair finds the node that should change, and the edits if they are certain.
func (j *judge) repair(p *placement, f *fault.Fault, accused map[*placement]bool) {
	var candidates [][]edit
	switch f.Kind {
	case fault.Unescaped, fault.DecodedPathInURL:
		j.repairRaw(p, f, accused)
		return
	case fault.DecodedBeforeSplit:
		j.repairEarlyDecode(p, f)
		return
	case fault.LeakedIntoFormat:
		if f.Node = p.use.Site.Node; !p.hasVerbs() {
			f.Repair = []fault.Change{{Action: fault.PrintVerbatim, Node: f.Node}}
		}
		return
	case fault.EscapedHost:
	default:
		candidates = j.recodings(p, f.Remedy)
	}
	if f.Node = j.culprit(p); !p.broken && f.Kind == fault.EscapedSlashes {
		f.Node = p.lastLocalNode()
	}
	if f.Kind == fault.LeakedAsPlain && p.hole.Source.Origin == term.FromUserinfo && p.leafSite() != nil {
		f.Repair = []fault.Change{{Action: fault.UsePlainUserinfo, Node: p.leafSite().Node}}
	}
	if p.Component == urltext.Verbatim && !p.hole.Has(urltext.Kind.Codes) && f.Repair == nil {
		if f.Repair = j.decodeAtSource(p); f.Repair != nil {
			return
		}
	}
	if f.Kind == fault.EscapedURL && !p.pairsAtKey() && p.hole.Inner == nil && !p.hole.Source.Origin.IsLink() && !p.named(names.IsURL) &&
		p.use.Sink != term.ToRequest {
		return
	}
	if (p.use.Sink == term.ToPathField || p.use.Sink == term.ToFragment) && f.Kind == fault.EscapedAgainByLibrary && j.repairTwin(p, f) {
		return
	}
	for _, edits := range candidates {
		if j.adopt(p, edits, f) {
			return
		}
	}
}

func (p *placement) hasVerbs() bool {
	return slices.ContainsFunc(p.whole, func(piece template.Piece) bool { _, ok := term.NextVerb(piece.Text); return ok })
}

// maxHandles bounds the steps of one value that a repair may change.
const maxHandles = 5

// recodings lists the ways to change the hole's steps, smallest first.
func (j *judge) recodings(p *placement, fit urltext.Kind) [][]edit {
	var handles [][]edit
	var last *term.Site
	for _, m := range slices.Backward(p.hole.Trail) {
		site := m.Site
		if m.Kind().Decodes() {
			break
		}
		if site == nil || j.plan[site.Node].action != 0 {
			continue
		}
		if last == nil && len(handles) == 0 && j.canWrap(m, urltext.Replacement("+", "%20")) {
			last = site
		}
		if !m.Kind().Codes() && (site.Role != term.Wrapper || m.Shared) || len(handles) == maxHandles {
			continue
		}
		var options []edit
		_, isCall := site.Node.(*ast.CallExpr)
		// Dropping a step also bares the constant text that it covers, which suits only some places.
		spared := m.Op == term.OpAt && !m.Shared || m.Op == term.OpStep && j.constants.Spared(site, *m.Step)
		if site.Input != nil && (spared || p.Component == urltext.Verbatim || p.Leading || p.Component == urltext.QueryKey) {
			options = append(options, edit{recode, urltext.None, site})
		}
		switch {
		case m.Kind() == urltext.FormEncode && isCall:
			options = append(options, edit{wrap, urltext.Replace, site})
		case fit != urltext.None && fit != m.Kind() && (site.Input != nil || !isCall && (fit == urltext.PathEscape || fit == urltext.QueryEscape)):
			options = append(options, edit{recode, fit, site})
		}
		if options != nil {
			handles = append(handles, options)
		}
	}
	candidates := [][]edit{nil}
	for _, options := range handles {
		for _, chosen := range candidates {
			for _, option := range options {
				candidates = append(candidates, append(slices.Clone(chosen), option))
			}
		}
	}
	cost := func(edits []edit) (n int) {
		for _, e := range edits {
			if n += 4; e.kind != urltext.None {
				n++
			}
			if e.site.Role == term.Wrapper {
				n += 2
			}
		}
		return n
	}
	slices.SortStableFunc(candidates, func(a, b []edit) int { return cost(a) - cost(b) })
	if last != nil && p.layers() > 0 {
		candidates = append(candidates, []edit{{wrap, urltext.Replace, last}})
	}
	return slices.DeleteFunc(candidates[1:], overlapping)
}

// overlapping reports whether two of the edits change the same code.
func overlapping(edits []edit) bool {
	return slices.ContainsFunc(edits, func(e edit) bool {
		return slices.ContainsFunc(edits, func(other edit) bool { return other != e && other.site.Node == e.site.Node })
	})
}

func (j *judge) canWrap(m template.Mark, step urltext.Step) bool {
	site := m.Site
	return m.Op == term.OpAt && !m.Shared && site != nil && (site.Role == term.Operand || site.Role == term.Argument) &&
		j.constants.Spared(site, step)
}

// adopt takes the edits as the fault's repair, if every value that they touch then arrives whole.
func (j *judge) adopt(p *placement, edits []edit, f *fault.Fault) bool {
	trial := plan{}
	for _, e := range edits {
		if p.use.InTest != j.pkg.InTest(e.site.Node.Pos()) || j.taken[e.site.Node] {
			return false
		}
		trial[e.site.Node] = e
	}
	touched := []*placement{p}
	for _, e := range edits {
		touched = append(touched, j.through[e.site.Node]...)
	}
	for _, other := range touched {
		for _, m := range other.hole.Trail {
			if m.Site != nil && j.plan[m.Site.Node].action != 0 {
				trial[m.Site.Node] = j.plan[m.Site.Node]
			}
		}
		if !j.survives(other, trial, other == p) {
			return false
		}
	}
	for _, e := range edits {
		if e.action == recode && j.decoders.reads[e.site.Node] {
			return false
		}
	}
	maps.Copy(j.plan, trial)
	f.Node, f.Repair = edits[0].site.Node, nil
	for _, e := range edits {
		f.Repair = append(f.Repair, e.change())
	}
	return true
}

// survives reports whether a placement is right after the edits.
func (j *judge) survives(p *placement, edits plan, accused bool) bool {
	after := p.journey(edits).steps
	switch {
	case p.frozen:
		return false
	case p.isEscapedURL():
		return urltext.Layers(p.steps(edits)) == p.layers()-1
	case p.Component == urltext.Unknown && (accused || p.broken):
		return urltext.Layers(after) == 1
	case p.Component == urltext.Unknown:
		return false
	}
	return !j.replay(p, edits).broken
}
