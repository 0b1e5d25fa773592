package judge

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/codec"
	"github.com/urlenclint/urlenclint/internal/fault"
	"github.com/urlenclint/urlenclint/internal/names"
	"github.com/urlenclint/urlenclint/internal/template"
	"github.com/urlenclint/urlenclint/internal/term"
)

// A plan is a set of edits, by the node that each changes.
type plan map[ast.Node]edit

type edit struct {
	action action
	kind   codec.Kind
	site   *term.Site
}

type action uint8

const (
	recode   action = iota + 1 // apply kind, or nothing, in place of the step or wrapper
	wrap                       // apply kind to the value
	wrapLeaf                   // read EscapedPath() in place of Path
)

// step returns what a wrapping edit does. Replace stands for turning "+" into "%20".
func (e edit) step() codec.Step {
	if e.kind == codec.Replace {
		return codec.Replacement("+", "%20")
	}
	return codec.Step{Kind: e.kind}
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
		f.Node = p.localNode(func(template.Mark) bool { return true })
	}
	if f.Kind == fault.LeakedAsPlain && p.hole.Source.Origin == term.FromUserinfo && p.leafSite() != nil {
		f.Repair = []fault.Change{{Action: fault.UsePlainUserinfo, Node: p.leafSite().Node}}
	}
	if p.Component == codec.Verbatim && !p.hole.Has(codec.Kind.Codes) && f.Repair == nil {
		if f.Repair = j.decodeAtSource(p); f.Repair != nil {
			return
		}
	}
	if f.Kind == fault.EscapedURL && !p.pairsAtKey() && p.hole.Inner == nil && !p.hole.Source.Origin.IsLink() && !p.named(names.IsURL) && p.use.Sink != term.ToRequest {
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

// decodeAtSource returns the edit that decodes text where it is read, if all its uses want it plain.
func (j *judge) decodeAtSource(p *placement) []fault.Change {
	h, change := p.hole, fault.Change{Action: fault.DecodeVariable, Step: codec.PathUnescape, Node: p.localNode(cutsFileScheme)}
	switch origin := h.Source.Origin; {
	case change.Node != nil:
	case p.leafSite() == nil || origin != term.FromRoute && origin != term.FromRequestPath && origin != term.FromObjectKey:
		return nil
	case p.use.Sink == term.ToFile && !p.hasStep(codec.Clean) && !strings.HasPrefix(p.use.Text, "fs."):
		return nil // decoding would let "%2e%2e%2f" out of the folder
	case origin == term.FromRequestPath && p.use.Sink == term.ToPathField:
		return nil // an escaped slash must stay one
	default:
		change.Node = p.leafSite().Node
	}
	switch h.Source.State {
	case term.Mixed:
		change.Action = fault.DecodeVariableIfRaw
	case term.QueryEncoded:
		change.Step = codec.QueryUnescape
	}
	if j.plan[change.Node].action != 0 || slices.ContainsFunc(j.decoders.all, func(d decoding) bool { return d.hole.Leaf.Hash() == h.Leaf.Hash() }) ||
		slices.ContainsFunc(j.through[change.Node], func(o *placement) bool { return o.Component != codec.Verbatim || o.hole.Has(codec.Kind.Codes) }) {
		return nil
	}
	return []fault.Change{change}
}

func within(inner, outer ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

func (p *placement) hasVerbs() bool {
	return slices.ContainsFunc(p.whole, func(piece template.Piece) bool { _, ok := term.NextVerb(piece.Text); return ok })
}

// culprit returns the place in this package where a coding step went wrong, or nil if it is another package's doing.
func (j *judge) culprit(p *placement) ast.Node {
	if node := p.localNode(func(m template.Mark) bool { return m.Kind().Codes() && !m.Kind().Decodes() }); node != nil {
		return node
	}
	if node := p.localNode(cutsFileScheme); node != nil {
		return node
	}
	// The step is in another package: blame the call that brought its result here.
	stepped := !p.hole.Has(codec.Kind.Codes)
	for _, m := range p.hole.Trail {
		if stepped = stepped || m.Kind().Codes(); stepped && m.Site != nil && p.hole.Has(codec.Kind.Codes) && (!m.Shared || m.Site.Role == term.Result) {
			if m.Shared && p.isForeignURL() {
				return nil
			}
			return m.Site.Node
		}
	}
	if stateOf(p.hole) <= term.Plain {
		return nil
	}
	if p.fromStores && p.leafSite() != nil {
		return p.leafSite().Node // once, however many uses the field has
	}
	if node := p.localNode(func(m template.Mark) bool {
		return !m.Shared && within(m.Site.Node, p.use.Site.Node)
	}); node != nil {
		return node
	}
	if p.use.Site.Role == term.Result && p.localNode(func(template.Mark) bool { return true }) == nil {
		return nil
	}
	return p.use.Site.Node
}

func cutsFileScheme(m template.Mark) bool {
	return m.Op == term.OpStep && !m.Shared && strings.HasPrefix(m.Step.Text, "file:")
}

// isForeignURL reports whether another package wrote the start of the URL, and so could see the fault itself.
func (p *placement) isForeignURL() bool {
	first := p.whole[0]
	return p.layout.Scheme != "" && first.Const != nil && first.Const.Site == nil
}

// maxHandles bounds the steps of one value that a repair may change.
const maxHandles = 5

// recodings lists the ways to change the hole's steps, smallest first.
func (j *judge) recodings(p *placement, fit codec.Kind) [][]edit {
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
		if last == nil && len(handles) == 0 && j.canWrap(m, codec.Replacement("+", "%20")) {
			last = site
		}
		if site.Pinned || !m.Kind().Codes() && (site.Role != term.Wrapper || m.Shared) || len(handles) == maxHandles {
			continue
		}
		var options []edit
		_, isCall := site.Node.(*ast.CallExpr)
		if site.Input != nil && (m.Op == term.OpAt && !m.Shared || m.Op == term.OpStep && j.constants.Spared(site, *m.Step) || p.Component == codec.Verbatim || p.Leading || p.Component == codec.QueryKey) {
			options = append(options, edit{recode, codec.None, site})
		}
		switch {
		case m.Kind() == codec.FormEncode && isCall:
			options = append(options, edit{wrap, codec.Replace, site})
		case fit != codec.None && fit != m.Kind() && (site.Input != nil || !isCall && (fit == codec.PathEscape || fit == codec.QueryEscape)):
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
			if n += 4; e.kind != codec.None {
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
		candidates = append(candidates, []edit{{wrap, codec.Replace, last}})
	}
	return slices.DeleteFunc(candidates[1:], overlapping)
}

// overlapping reports whether edits both replace a wrapper and change a step that may be inside it.
func overlapping(edits []edit) bool {
	return slices.ContainsFunc(edits, func(e edit) bool {
		return slices.ContainsFunc(edits, func(other edit) bool { return other != e && other.site.Node == e.site.Node })
	})
}

func (j *judge) canWrap(m template.Mark, step codec.Step) bool {
	site := m.Site
	return m.Op == term.OpAt && !m.Shared && site != nil && (site.Role == term.Operand || site.Role == term.Argument) && !site.Pinned && j.constants.Spared(site, step)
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
		return countLayers(p.steps(edits)) == p.layers()-1
	case p.Component == codec.Unknown && (accused || p.broken):
		return countLayers(after) == 1
	case p.Component == codec.Unknown:
		return false
	}
	return !j.replay(p, edits).broken
}

func (j *judge) repairRaw(p *placement, f *fault.Fault, accused map[*placement]bool) {
	var candidates []edit
	if site := p.leafSite(); f.Kind == fault.DecodedPathInURL && site != nil && !site.Pinned && !p.hasStep(codec.Keep) {
		if sel, ok := site.Node.(*ast.SelectorExpr); ok && sel.Sel.Name == "Path" {
			candidates = append(candidates, edit{wrapLeaf, codec.EscapedPath, site})
		}
	}
	wrappable := true
	for _, m := range slices.Backward(p.hole.Trail) {
		if m.Op == term.OpStep && m.Kind() != codec.Keep && m.Kind() != codec.Vet && (m.Kind() != codec.Trim || !m.Shared) {
			wrappable = false
		}
		if m.Op != term.OpAt || m.Site == nil || m.Shared {
			continue
		}
		if j.carriesURLText(p, m.Site) {
			continue
		}
		if f.Node == nil {
			f.Node, f.Value = m.Site.Node, m.Site.Node.(ast.Expr)
		}
		if wrappable && j.canWrap(m, codec.Step{Kind: f.Remedy}) && j.wrapsOnlyAccused(p, m.Site, accused, f.StrictOnly) {
			candidates = append(candidates, edit{wrap, f.Remedy, m.Site})
		}
	}
	if j.taken[f.Node] {
		return
	}
	if p.dependsOnServer() {
		f.Remedy = codec.None
		return
	}
	for _, e := range candidates {
		if j.adopt(p, []edit{e}, f) {
			f.Value = e.site.Node.(ast.Expr)
			return
		}
	}
}

// wrapsOnlyAccused reports whether escaping at the site spares the parameters that callers out of view may have escaped.
func (j *judge) wrapsOnlyAccused(p *placement, site *term.Site, accused map[*placement]bool, strict bool) bool {
	return !slices.ContainsFunc(j.through[site.Node], func(other *placement) bool {
		sure, isAccused := accused[other]
		return other != p && other.broken && !sure && (!strict || !isAccused) && other.hole.Leaf.Op == term.OpParam && !other.use.InTest
	})
}

// dependsOnServer reports whether only the server can say if the value's slashes should be escaped.
func (p *placement) dependsOnServer() bool {
	if p.Component != codec.Path && p.Component != codec.JoinedPath {
		return false
	}
	if namesOneResource(p.Label, p.whole) {
		return true
	}
	return !p.isWholePath() && p.layout.Scheme != "file" && p.hole.Source.Origin != term.FromFilePath && !p.hasStep(codec.Clean) && !p.named(names.IsPath) && p.named(isRefLike)
}

func isRefLike(name string) bool { return names.MayKeepSlashes(name) && names.IsHandle(name) }

// repairEarlyDecode drops a decoder that runs before the URL is parsed.
func (j *judge) repairEarlyDecode(p *placement, f *fault.Fault) {
	for _, m := range slices.Backward(p.hole.Trail) {
		if m.Kind().Decodes() && m.Site != nil {
			f.Node = m.Site.Node
			others := j.through[f.Node]
			if !m.Site.Pinned && m.Site.Input != nil && !slices.ContainsFunc(others, func(o *placement) bool { return o.frozen || !o.isDecodedURL() }) {
				f.Repair = []fault.Change{{Action: fault.DropDecode, Node: f.Node, Input: m.Site.Input}}
			}
			return
		}
	}
}

// repairTwin handles escaped text in URL.Path or URL.Fragment where dropping the escaper would lose
// a slash or an ampersand that it protects. It reports whether it has settled the repair.
func (j *judge) repairTwin(p *placement, f *fault.Fault) bool {
	h := p.hole
	protects := p.use.Sink == term.ToPathField && (p.hasStep(codec.PathEscape) || p.hasStep(codec.QueryEscape)) &&
		h.Source.Alphabet.Admits("/") && !p.hasStep(codec.Base) && !p.hasStep(codec.Split) && !p.named(names.IsPath) && !h.Slashed && len(p.whole) > 1 ||
		p.use.Sink == term.ToFragment && (h.Source.Origin == term.FromQuery || template.StartsWithKey(p.whole.Skeleton())) ||
		p.layers() == 0 && h.Source.State == term.PathEncoded && h.Source.Origin != term.FromRoute
	if !protects {
		return false
	}
	store := p.use.Site
	if store.Role == term.Result {
		return p.named(names.MayKeepSlashes)
	}
	change := fault.Change{Action: fault.SetRawTwin, Node: store.Node}
	for _, piece := range p.whole {
		switch other := piece.Hole; {
		case other == nil:
			if !codec.Word().Union(codec.AlphabetOf("/=&:@,")).Admits(piece.Text) {
				return true
			}
		case other.Source.Origin == term.FromNumber:
		case other.Source.Origin.IsURLPath() && other.Source.State == term.Plain && !other.Has(codec.Kind.Codes) && other.Leaf.Site != nil && within(other.Leaf.Site.Node, store.Node):
			f.Repair = append(f.Repair, fault.Change{Action: fault.UseEscapedPath, Node: other.Leaf.Site.Node})
		default:
			// The store is right as encoded text only if each hole is.
			twin := &placement{Place: template.Place{Component: codec.Segment}, hole: other, use: p.use, whole: p.whole}
			if p.use.Sink == term.ToFragment {
				twin.Place = template.Place{Component: codec.QueryValue, InQuery: true}
				twin.use = &occasion{}
				twin.use.Term = term.Use(term.ToRawQuery, "", 0, term.Zero, term.True, store)
			}
			if j.replay(twin, nil).broken {
				f.Repair = nil
				return other != h
			}
		}
	}
	// Other callers may store plain text there.
	for _, m := range h.Trail {
		if m.Site != nil && within(m.Site.Node, store.Node) && slices.ContainsFunc(j.through[m.Site.Node], func(o *placement) bool { return o.use.Site.Node == store.Node && !o.broken }) {
			f.Repair = nil
			return p.named(names.MayKeepSlashes)
		}
	}
	f.Repair = append(f.Repair, change)
	f.Fallback = j.fallbackFor(p, f)
	return true
}

// fallbackFor returns the repair that merely drops the escaper, for a store that cannot be rewritten.
func (j *judge) fallbackFor(p *placement, f *fault.Fault) []fault.Change {
	if p.use.Sink == term.ToFragment || p.named(names.MayKeepSlashes) {
		return nil
	}
	for _, edits := range j.recodings(p, codec.None) {
		if trial := *f; j.adopt(p, edits, &trial) {
			return trial.Repair
		}
	}
	return nil
}
