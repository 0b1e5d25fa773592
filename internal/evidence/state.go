package evidence

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules say whether an operand is encoded before any step in view.

var _ = register(Rule{
	Name:     "modelled-state",
	Doc:      "A library's model or a directive says whether its text is encoded.",
	Question: AskState, Rank: Declared,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Hole.Source.State != term.Unstated, State(o.sourceState()), "it is "+o.Origin().String())
	},
})

var _ = register(Rule{
	Name:     "cut-from-url",
	Doc:      "Text that is cut from a URL by hand is still encoded.",
	Question: AskState, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		state := o.sourceState()
		return claimIf(o.Hole.Source.State == term.Unstated && state != term.Unstated, State(state), "it is cut from a URL")
	},
})

var _ = register(Rule{
	Name:     "default-router",
	Doc:      "A router that is built in another package has its default settings, though a handler that decodes suggests otherwise.",
	Question: AskState, Rank: Guessed, Strict: true,
	Claim: func(o *Operand) *Claim {
		if o.Origin() != term.FromRoute || o.Hole.Source.State != term.Unstated {
			return nil
		}
		state := o.DefaultRouteState()
		return claimIf(state != term.Unstated, State(state), "its router has it so by default")
	},
})

// sourceState returns the state of the source, as far as the cuts before the first coding step tell more of it.
func (o *Operand) sourceState() term.State {
	state, inURL := o.Hole.Source.State, false
	for _, m := range o.Hole.Trail {
		kind := m.Kind()
		switch {
		case kind.Codes():
			return state
		case m.Op != term.OpStep || kind == urltext.Lose:
		case state != term.Unstated && state != term.Encoded:
		case CutsFileScheme(m) && m.Site != nil:
			// Configuration often writes file:// before a plain path.
			if o.Origin() != term.FromAnywhere || o.IsCalled(words.URL) || o.kindsOf(o.functionName(m.Site.Node)).Has(words.AboutURL) {
				state = term.PathEncoded
			}
		case strings.HasSuffix(m.Step.Text, "://") && kind != urltext.Before:
			inURL = urltext.Scheme(strings.TrimSuffix(m.Step.Text, "://")).IsParsed()
		case !inURL && state == term.Unstated:
		case kind == urltext.Before && (m.Step.Text == "?" || m.Step.Text == "@"), kind == urltext.Base && o.Origin().IsLink():
			state = term.PathEncoded
		case kind == urltext.After && m.Step.Text == "?", kind.Splits() && m.Step.Text == "&":
			state = term.QueryEncoded
		}
	}
	return state
}

// CutsFileScheme reports whether the mark is a step that takes "file:" off one value.
func CutsFileScheme(m template.Mark) bool {
	return m.Op == term.OpStep && !m.Shared && strings.HasPrefix(m.Step.Text, "file:")
}

var _ = register(Rule{
	Name:     "callers-pass-url-text",
	Doc:      "A parameter to which a caller in view passes escaped text, or delimiters, takes URL text.",
	Question: AskState, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if op := o.Hole.Leaf.Op; !o.isUntraced() || op != term.OpParam && op != term.OpElem {
			return nil
		}
		// Past the first place where it is written, a site may be a helper's, which others use differently.
		for _, m := range o.Hole.Trail {
			if m.Op == term.OpAt && m.Site != nil && !m.Shared {
				return claimIf(o.CarriesURLText(m.Site), Prebuilt{}, "a caller passes URL text for it")
			}
		}
		return nil
	},
})

// CarriesURLText reports whether the site also carries text that is meant as part of a URL, where the operand is a value.
func (o *Operand) CarriesURLText(site *term.Site) bool {
	delimiters := "%?&"
	if o.Component == urltext.Segment || o.Component == urltext.JoinedSegment {
		if !o.IsCalled(words.Path | words.File | words.Ref | words.Tag) {
			delimiters += "/"
		}
	}
	return o.Constants.Has(site, delimiters) || carriesEscapedText.of(o.Surroundings, site)
}

var carriesEscapedText = &memo[*term.Site, bool]{func(s *Surroundings, site *term.Site) bool {
	return slices.ContainsFunc(s.Through(site.Node), func(other *Operand) bool {
		for _, m := range other.Hole.Trail {
			if m.Site == site {
				break
			}
			if m.Kind().Encodes() {
				return true
			}
		}
		return other.Hole.Source.State.IsEncoded() && !other.Hole.Has(urltext.Kind.Decodes) && !other.Nests()
	})
}}

var parsedLeaves = &index[uint64]{func(o *Operand) (uint64, bool) {
	isParsed := (o.Sink == term.ToURL || o.Sink == term.ToQuery) && o.IsAlone() && !o.Nested
	isWhole := !o.Hole.Has(urltext.Kind.Splits) && !o.Hole.Has(urltext.Kind.Codes) && o.Hole.Leaf != term.Unknown
	return o.Hole.Leaf.Hash(), isParsed && isWhole
}}

// ParsedWhole returns the operand as which the same value is parsed as a whole URL or query, or nil.
func (o *Operand) ParsedWhole() *Operand {
	return parsedLeaves.find(o.Surroundings, o.Hole.Leaf.Hash())
}

var _ = register(Rule{
	Name:     "parsed-whole",
	Doc:      "Text that one branch parses as a whole URL is URL text on the branch that gives it a scheme, too.",
	Question: AskState, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if !o.Component.InPath() || o.Index != 1 || o.Hole.Has(urltext.Kind.Codes) || o.Hole.Source.State != term.Unstated {
			return nil
		}
		whole := o.ParsedWhole()
		return claimIf(whole != nil && whole.Use == o.Use, Prebuilt{}, "another branch parses it as a whole URL")
	},
})

var _ = register(Rule{
	Name:     "encoded-name",
	Doc:      "What is called escaped, encoded or safe is URL text, if nothing shows where it came from.",
	Question: AskState, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.isUntraced() {
			return nil
		}
		return o.byName(words.Encoded, Prebuilt{}, "escaped text")
	},
})
