//urlenclint:ignore urlfield,doubleescape,escapeleak probes are sent through wrong steps on purpose

package judge

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// steps returns what is done to the hole's text once the edits are made.
func (p *placement) steps(edits plan) []urltext.Step {
	var steps []urltext.Step
	starts := map[ast.Node]int{}
	if site := p.leafSite(); site != nil && edits[site.Node].action == wrapLeaf {
		steps = append(steps, urltext.Step{Kind: urltext.EscapedPath})
	}
	for _, m := range p.hole.Trail {
		var e edit
		if m.Site != nil {
			e = edits[m.Site.Node]
		}
		switch {
		case m.Op == term.OpStep && e.action == recode:
			steps = append(steps, urltext.Step{Kind: e.kind})
		case m.Kind() == urltext.HTMLEscape && (m.Shared || urltext.Layers(steps) > 0 || p.hole.Source.Origin.IsLink() || p.hole.Source.State.IsEncoded()):
			// It is for the page that the URL is in.
		case m.Op == term.OpStep:
			steps = append(steps, *m.Step)
		case m.Site != nil && m.Site.Role == term.Wrapper && e.action == recode:
			steps = append(steps[:starts[m.Site.Input]], urltext.Step{Kind: e.kind})
		}
		if e.action == wrap && e.site == m.Site {
			steps = append(steps, e.step())
		}
		if m.Site != nil && edits != nil {
			starts[m.Site.Node] = len(steps)
		}
	}
	return steps
}

// A journey is the text that was meant, and what is done to it on the way to its reader.
type journey struct {
	probes []string
	steps  []urltext.Step
	// decoded says that the text is what a decoder returned.
	decoded bool
}

// journey starts at the last point where the text was plain.
func (p *placement) journey(edits plan) journey {
	source, steps := p.hole.Source, p.steps(edits)
	var j journey
	depth := 0
	switch state := stateOf(p.hole); {
	case p.nests():
		j.probes = linkProbes(source)
		if i := slices.IndexFunc(steps, func(s urltext.Step) bool { return s.Kind == urltext.FormEncode }); i >= 0 {
			steps = steps[i+1:]
		}
		steps = slices.DeleteFunc(steps, func(s urltext.Step) bool { return s.Kind == urltext.Keep || s.Kind.Splits() })
	case state.IsEncoded(), state == term.Mixed && (p.layers() > 0 || p.Component == urltext.Verbatim):
		j.steps, depth = []urltext.Step{{Kind: spelling(state)}}, 1
		if j.probes = probesOf(term.Source{Alphabet: source.Alphabet}, p); state == term.Mixed {
			j.probes = []string{"a/b", "a&b", "a@b"}
			j.steps[0].Kind = urltext.QueryEscape
		}
	default:
		j.probes = probesOf(source, p)
	}
	for _, step := range steps {
		j.steps = append(j.steps, step)
		if step.Kind.Encodes() {
			depth++
		} else if step.Kind.Decodes() {
			if depth--; depth <= 0 {
				j, depth = journey{probes: probesOf(term.Source{Alphabet: urltext.Anything()}, p), decoded: true}, 0
				if source.State == term.Plain || source.State == term.Unstated && p.layers() > 0 {
					j.probes = probesOf(source, p)
				}
			}
		}
	}
	return j
}

// stateOf returns the state in which the hole's text starts out.
func stateOf(h *template.Hole) term.State {
	state, inURL := h.Source.State, false
	for _, m := range h.Trail {
		switch {
		case m.Kind().Codes():
			return state
		case m.Op != term.OpStep:
		case state != term.Unstated && state != term.Encoded:
		case strings.HasPrefix(m.Step.Text, "file:"):
			state = term.PathEncoded
		case strings.HasSuffix(m.Step.Text, "://") && m.Kind() != urltext.Before:
			inURL = urltext.Scheme(strings.TrimSuffix(m.Step.Text, "://")).IsParsed()
		case !inURL && state == term.Unstated:
		case m.Kind() == urltext.Before && (m.Step.Text == "?" || m.Step.Text == "@"), m.Kind() == urltext.Base && h.Source.Origin.IsLink():
			state = term.PathEncoded
		case m.Kind() == urltext.After && m.Step.Text == "?", m.Kind().Splits() && m.Step.Text == "&":
			state = term.QueryEncoded
		}
	}
	return state
}

// spelling returns the encoder whose output is typical of text in this state.
func spelling(state term.State) urltext.Kind {
	switch state {
	case term.PathEncoded, term.Mixed:
		return urltext.PathEscape
	case term.QueryEncoded:
		return urltext.QueryEscape
	}
	return urltext.StrictEscape
}

func probesOf(source term.Source, p *placement) []string {
	if source.Sample != "" {
		return []string{source.Sample}
	}
	probes := urltext.FreeText()
	switch {
	case source.Origin == term.FromBase64:
		probes = []string{"ab+c/d=="}
	case p.Component == urltext.Host, p.use.Sink == term.ToHost:
		probes = []string{"bücher.example", "h:80"}
	case p.named(names.IsPhone) || names.IsPhone(p.Label):
		probes = slices.Insert(probes, 0, "+4712345678")
	case p.named(isEmail) || isEmail(p.Label):
		probes = slices.Insert(probes, 0, "a+b@example.com")
	}
	return slices.DeleteFunc(probes, func(probe string) bool { return !source.Alphabet.Admits(probe) })
}

func isEmail(name string) bool { return strings.HasSuffix(strings.ToLower(name), "email") }

func linkProbes(source term.Source) []string {
	switch {
	case source.Sample != "":
		return []string{source.Sample}
	case source.Origin == term.FromQuery:
		return []string{"a=1&b=2"}
	case source.Origin == term.FromURL:
		return []string{"https://example.com/?a=1&b=2"}
	case source.Origin == term.FromRequestURL:
		return []string{"/p?a=1&b=2"}
	}
	return []string{"/a+b", "/a%2Fb"}
}

// replay sends probes along the placement's journey, as it is after the edits.
func (j *judge) replay(p *placement, edits plan) outcome {
	c := p.Component
	if asIs := c == urltext.Verbatim || c == urltext.Format ||
		c == urltext.Unknown; asIs && edits == nil && !p.hole.Has(urltext.Kind.Codes) && stateOf(p.hole) <= term.Plain {
		return outcome{}
	}
	trip := p.journey(edits)
	if c == urltext.Unknown {
		// Whatever the reader, it removes one layer at the most.
		last := urltext.Step{Kind: urltext.PathUnescape}
		for _, step := range trip.steps {
			if step.Kind == urltext.QueryEscape || step.Kind == urltext.FormEncode {
				last.Kind = urltext.QueryUnescape
			} else if step.Kind.Encodes() {
				last.Kind = urltext.PathUnescape
			}
		}
		if urltext.Layers(trip.steps) < 2 {
			return outcome{}
		}
		trip.steps, c = append(trip.steps, last), urltext.Verbatim
	}
	if c == urltext.Path && len(trip.steps) > 0 && trip.steps[0].Kind == urltext.PathEscape && stateOf(p.hole).IsEncoded() && !trip.decoded {
		trip.steps[0].Kind = urltext.EscapedPath
	}
	if c == urltext.Format {
		// What is meant is the encoded text, and only the doubling of "%" is for fmt to undo.
		doubling := slices.IndexFunc(trip.steps, func(s urltext.Step) bool { return s.Kind == urltext.Replace && strings.HasSuffix(s.Text, "%%") })
		if doubling < 0 {
			doubling = len(trip.steps)
		}
		for i, probe := range trip.probes {
			trip.probes[i], _ = urltext.Run(trip.steps[:doubling], probe)
		}
		trip.steps = trip.steps[doubling:]
	}
	key := uint64(c)
	for _, probe := range trip.probes {
		key = term.Mix(key, term.HashText(probe))
	}
	for _, step := range trip.steps {
		key = term.Mix(key, term.HashStep(step))
	}
	result, ok := j.replays[key]
	if !ok {
		result.witness, result.broken = urltext.Replay(trip.probes, trip.steps, urltext.Reader{Component: c})
		j.replays[key] = result
	}
	return result
}
