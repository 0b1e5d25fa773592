package judge

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// decoders gathers what is known of the package's decoding calls.
type decoders struct {
	all []decoding
	// tests are the checks for "..", by the value that they test.
	tests map[uint64][]test
	// reads holds the encoders whose output a decoder in view reads.
	reads map[ast.Node]bool
	later []decoding // uses of decoded text that show it was decoded wrongly
}

// A decoding is one value at one decoding step.
type decoding struct {
	use  *occasion
	hole *template.Hole
	// fault is set if the step is wrong for this value.
	fault *fault.Fault
	// excused says that the value may also be one that the step is right for.
	excused bool
}

type test struct{ order, decodes int }

func (d decoding) step() template.Mark { return lastDecode(d.hole) }

func lastDecode(h *template.Hole) template.Mark {
	for _, m := range slices.Backward(h.Trail) {
		if m.Kind().Decodes() {
			return m
		}
	}
	return template.Mark{}
}

func holesOf(worlds []template.World) []*template.Hole {
	var holes []*template.Hole
	for _, world := range worlds {
		for _, piece := range world.Template {
			if piece.Hole != nil && piece.Hole.Source.Origin != term.FromStructure {
				holes = append(holes, piece.Hole)
			}
		}
	}
	return holes
}

func (j *judge) examineDecoder(use *occasion, worlds []template.World) {
	first := len(j.decoders.all)
	for _, h := range holesOf(worlds) {
		if h.Has(urltext.Kind.Decodes) {
			j.decoders.all = append(j.decoders.all, decoding{use: use, hole: h, fault: j.judgeDecoding(use, h)})
		}
	}
	if slices.ContainsFunc(worlds, func(w template.World) bool {
		return w.Reshaped || slices.ContainsFunc(holesOf([]template.World{w}), (*template.Hole).IsCutElsewhere)
	}) && use.Site.Role == term.Result {
		j.decoders.all = j.decoders.all[:first]
	}
	// What one store to a field holds says nothing of the others. And where a branch encodes, its test may know why.
	found := j.decoders.all[first:]
	if slices.ContainsFunc(worlds, func(w template.World) bool { return w.FromStores }) &&
		slices.ContainsFunc(found, func(d decoding) bool { return d.fault == nil }) ||
		slices.ContainsFunc(found, func(d decoding) bool {
			return d.fault == nil && (d.hole.Has(urltext.Kind.Encodes) || d.hole.Source.Origin == term.FromRawPath)
		}) {
		for i := range found {
			found[i].excused = true
		}
	}
}

// judgeDecoding judges the hole's last decoding step.
func (j *judge) judgeDecoding(use *occasion, h *template.Hole) *fault.Fault {
	state, last := stateOf(h), lastDecode(h)
	// layers holds, for each layer of encoding, the steps that made it.
	var layers [][]urltext.Step
	var makers []*term.Site
	if state.IsEncoded() || state == term.Mixed {
		layers, makers = [][]urltext.Step{{{Kind: spelling(state)}}}, []*term.Site{nil}
	}
	plain := state == term.Plain
	for _, m := range h.Trail {
		top := len(layers) - 1
		switch kind := m.Kind(); {
		case m.Term == last.Term:
			f := describe(fault.DecodedTwice, use, h)
			if top >= 0 {
				j.noteRead(makers)
			}
			if use.Attr&term.Twin != 0 && (top >= 0 || !plain || h.Source.Origin.IsURLPath()) {
				return nil
			}
			return j.judgeLayer(&f, use, h, layers, plain, state == term.Mixed && h.Count(urltext.Kind.Decodes) == 1 && top == 0)
		case kind.Encodes(), kind == urltext.Replace && top < 0 && strings.Contains(m.Step.Text, "%"):
			layers, makers = append(layers, []urltext.Step{*m.Step}), append(makers, m.Site)
		case kind.Decodes():
			layers, makers, plain = layers[:max(top, 0)], makers[:max(top, 0)], true
		case kind == urltext.Replace && top >= 0:
			layers[top] = append(layers[top], *m.Step)
		case kind.Splits() && m.Step.Text != "/" && top < 0:
			plain = false // the pieces of plain text may be encoded in their own right
		}
	}
	return nil
}

func (j *judge) noteRead(makers []*term.Site) {
	if j.decoders.reads == nil {
		j.decoders.reads = map[ast.Node]bool{}
	}
	if site := makers[len(makers)-1]; site != nil {
		j.decoders.reads[site.Node] = true
	}
}

func (j *judge) judgeLayer(f *fault.Fault, use *occasion, h *template.Hole, layers [][]urltext.Step, plain, mixed bool) *fault.Fault {
	last := lastDecode(h)
	probes := probesOf(h.Source, &placement{hole: h, use: use})
	if h.Source.State > term.Plain {
		// What is known of encoded text describes its spelling, not what it stands for.
		probes = urltext.FreeText()
	}
	replay := func(steps []urltext.Step, kind urltext.Kind) bool {
		var broken bool
		f.Witness, broken = urltext.Replay(probes, append(slices.Clone(steps), urltext.Step{Kind: kind}), urltext.Reader{Component: urltext.Verbatim})
		return broken
	}
	all := h.Names()
	isSlug := len(all) > 0 && names.IsSlug(all[len(all)-1])
	isToken := slices.ContainsFunc(all, names.IsToken) && h.Source.Origin == term.FromRoute
	switch {
	case len(layers) == 0 && plain:
		if h.Source.Origin == term.FromBase64 {
			f.Kind = fault.DecodedBase64
		}
		if !isToken && !isSlug && replay(nil, last.Kind()) {
			return f
		}
	case h.Source.Origin == term.FromRoute && h.Source.State == term.Unstated && len(layers) == 0 && last.Kind() == urltext.QueryUnescape:
		// Whether or not the router has decoded it, its "+" is a plus.
		if f.Kind, f.Remedy = fault.WrongDecoder, urltext.PathUnescape; !isToken && !h.Has(urltext.Kind.Splits) &&
			replay([]urltext.Step{{Kind: urltext.PathEscape}}, last.Kind()) {
			return f
		}
	case mixed && use.Attr&term.WhenRawPath == 0:
		if f.Kind = fault.DecodedSometimes; !isToken && replay(nil, urltext.PathUnescape) {
			return f
		}
	case len(layers) > 0 && (h.Inner == nil && !h.Source.Origin.IsLink() || h.Has(urltext.Kind.Splits) || stateOf(h) != term.Encoded && h.Inner == nil):
		top, other := layers[len(layers)-1], urltext.QueryUnescape+urltext.PathUnescape-last.Kind()
		if top[0].Kind != urltext.Replace && !isToken && (!isSlug || h.Has(urltext.Kind.Encodes)) && !replay(top, other) && replay(top, last.Kind()) {
			f.Kind, f.Remedy = fault.WrongDecoder, other
			return f
		}
	}
	if use.Attr&term.ErrorDropped != 0 && mayBeMalformed(h) {
		f.Kind, f.Witness = fault.DroppedError, urltext.Witness{Sent: "100%", Got: ""}
		return f
	}
	return nil
}

// mayBeMalformed reports whether the text comes from outside, with nothing to have checked its escapes.
func mayBeMalformed(h *template.Hole) bool {
	if h.Has(urltext.Kind.Encodes) || h.Count(urltext.Kind.Decodes) > 1 {
		return false
	}
	switch h.Source.Origin {
	case term.FromHeader, term.FromArgument, term.FromQuery, term.FromFileName, term.FromFilePath:
		return !slices.Contains(h.Names(), "Value")
	}
	return false
}

func (j *judge) blameDecoders() {
	at := map[ast.Node][]decoding{}
	for i := range j.decoders.all {
		d := &j.decoders.all[i]
		if (d.fault == nil || d.fault.Kind == fault.DroppedError) && j.isLate(*d) {
			f := describe(fault.DecodedAfterCheck, d.use, d.hole)
			f.Witness = urltext.Witness{Sent: "%2e%2e%2f", Got: "../"}
			d.fault = &f
		}
		if site := d.step().Site; site != nil {
			at[site.Node] = append(at[site.Node], *d)
		}
	}
	for _, d := range slices.Concat(j.decoders.all, j.decoders.later) {
		if d.fault == nil || d.excused || j.excusesDecoder(d) || d.step().Attr&term.Claimed != 0 ||
			d.fault.Kind == fault.DecodedBase64 && d.use.Sink == term.ToBase64 && j.usesQueryEscape {
			continue
		}
		f, site := *d.fault, d.step().Site
		if site == nil {
			f.Node = d.entryPoint()
			j.reportFor(d.use, f)
			continue
		}
		f.Node = site.Node
		agreed := !slices.ContainsFunc(at[site.Node], func(o decoding) bool { return !o.use.InTest && (o.fault == nil || o.fault.Kind != f.Kind) })
		switch {
		case f.Kind == fault.DecodedBase64 && d.use.Text == "base64", agreed && f.Kind == fault.WrongDecoder:
			f.Repair = []fault.Change{{Action: fault.Recode, Node: site.Node, Input: site.Input, Step: f.Remedy}}
		case !agreed || site.Input == nil:
		case f.Kind == fault.DecodedTwice, f.Kind == fault.DecodedBase64:
			f.Repair = []fault.Change{{Action: fault.DropDecode, Node: site.Node, Input: site.Input}}
		case f.Kind == fault.DecodedSometimes && d.hole.Leaf.Site != nil:
			f.Repair = []fault.Change{{Action: fault.DecodeIfRaw, Node: site.Node, Input: site.Input}}
		}
		j.claims[site.Node] |= term.Claimed
		j.reportFor(d.use, f)
	}
}

// entryPoint returns where this package hands the text to the package that decodes it, or nil.
func (d decoding) entryPoint() ast.Node {
	if d.fault.Kind == fault.DroppedError || d.fault.Kind == fault.DecodedBase64 || d.fault.Kind == fault.DecodedAfterCheck {
		return nil
	}
	var node ast.Node
	step := d.step()
	for _, m := range d.hole.Trail {
		if m.Term == step.Term {
			break
		}
		if m.Site != nil && !m.Shared {
			node = m.Site.Node
		}
	}
	return node
}
