package evidence

import (
	"path"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules see a reader that wants what would otherwise be wrong. A reader in view overrides convention.

// claimWithPeer makes a claim if the operand is one end of a pair, and the package has the other end under the same key.
func claimWithPeer[K comparable](o *Operand, one, other *index[K], answer Answer, basis string) *Claim {
	var peer *Operand
	if key, ok := one.keyOf(o); ok {
		peer = other.find(o.Surroundings, key)
	} else if key, ok := other.keyOf(o); ok {
		peer = one.find(o.Surroundings, key)
	}
	if peer == nil {
		return nil
	}
	return claim(answer, basis).at(peer.Use.Site.Node)
}

// hasSpareLayer reports whether the operand is escaped once more than a standard reader needs.
func (o *Operand) hasSpareLayer() bool {
	if o.Sink.TakesPlain() {
		return o.Encoders() == 1
	}
	return o.Encoders() == 2
}

func (o *Operand) isInValues() bool {
	return o.Sink == term.ToValue && strings.HasPrefix(o.Use.Text, "url.Values")
}

// sentKey returns the key under which the operand is sent, or "".
func (o *Operand) sentKey() string {
	if o.Component.IsValue() {
		return o.Label
	}
	// The interpreter marks a value with the key that it is set under. What a client library sends goes to another program.
	if trail := o.Hole.Trail; o.isInValues() && len(trail) > 0 && trail[len(trail)-1].Site == nil {
		return trail[len(trail)-1].Text
	}
	return ""
}

var (
	keysEscapedTwice = &index[string]{func(o *Operand) (string, bool) { return o.sentKey(), o.sentKey() != "" && o.hasSpareLayer() }}
	keysDecodedTwice = &index[string]{func(o *Operand) (string, bool) {
		return o.Key(), o.Sink == term.ToDecoder && o.Origin() == term.FromRequest
	}}
)

var _ = register(Rule{
	Name:     "matched-pair",
	Doc:      "A writer and a reader that both code twice under one key are a working pair.",
	Question: AskQuirks, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimWithPeer(o, keysDecodedTwice, keysEscapedTwice, Quirks(urltext.DecodesTwice), "the other end codes it twice too")
	},
})

var _ = register(Rule{
	Name:     "stored-name",
	Doc:      "A first layer that makes the name of a stored file is part of the value, and needs a second.",
	Question: AskQuirks, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if !o.hasSpareLayer() {
			return nil
		}
		file := o.sharingFirstEncoder(func(other *Operand) bool {
			return (other.Sink == term.ToFile || other.Sink == term.ToObjectKey) && other.Encoders() == 1
		})
		if file == nil {
			return nil
		}
		return claim(Quirks(urltext.DecodesTwice), "its first layer makes a file's name").at(file.Use.Site.Node)
	},
})

var (
	formEncodedSegments = &index[string]{func(o *Operand) (string, bool) {
		return o.Label, o.Component.InPath() && o.Label != "" && o.Took(urltext.QueryEscape)
	}}
	formDecodedSegments = &index[string]{func(o *Operand) (string, bool) {
		if o.Sink != term.ToDecoder || !o.Took(urltext.QueryUnescape) || !o.Hole.Source.State.IsEncoded() {
			return "", false
		}
		i := slices.IndexFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Op == term.OpStep && strings.HasSuffix(m.Step.Text, "/") })
		if i < 0 {
			return "", false
		}
		return path.Base(o.Hole.Trail[i].Step.Text), true
	}}
)

var _ = register(Rule{
	Name:     "form-coded-segment",
	Doc:      "A writer and a reader that both use a form's rules after one segment are a working pair.",
	Question: AskQuirks, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimWithPeer(o, formDecodedSegments, formEncodedSegments, Quirks(urltext.FormPaths), "the other end uses a form's rules too")
	},
})

var _ = register(Rule{
	Name:     "mailto-test",
	Doc:      "A function that tests for a scheme such as mailto: decodes a query whose \"+\" is a plus.",
	Question: AskQuirks, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		isStrict := o.Sink == term.ToDecoder && o.Took(urltext.PathUnescape) && o.TestsFor(o.Use.Site.Node, "mailto", "mailto:", "otpauth", "sms")
		return claimIf(isStrict, Quirks(urltext.KeepsPlus), "its function tests for a scheme that keeps \"+\"")
	},
})

var (
	escapedValues = &index[struct{}]{func(o *Operand) (struct{}, bool) {
		return struct{}{}, o.isInValues() && o.hasSpareLayer()
	}}
	undoneQueries = &index[struct{}]{func(o *Operand) (struct{}, bool) { return struct{}{}, o.undoesEncode() }}
)

// writesValuesRaw reports whether a loop writes the operand out of url.Values as it is.
func (o *Operand) writesValuesRaw() bool {
	return o.Origin() == term.FromRequest && o.Component.IsValue() && o.Label == template.HoleByte && !o.Hole.Has(urltext.Kind.Codes)
}

var rawValueWriters = &index[struct{}]{func(o *Operand) (struct{}, bool) { return struct{}{}, o.writesValuesRaw() }}

var _ = register(Rule{
	Name:     "values-written-raw",
	Doc:      "A package that escapes what it puts in url.Values, and writes the pairs out itself, sends one layer.",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		return claimWithPeer(o, rawValueWriters, escapedValues, noReader, "the package keeps escaped text in url.Values, and writes it out as it is")
	},
})

// undoesEncode reports whether the operand is a query from Values.Encode that is decoded whole.
func (o *Operand) undoesEncode() bool {
	first, _ := o.FirstStep(urltext.Kind.Codes)
	return first.Term != nil && first.Kind() == urltext.FormEncode && o.Hole.Has(urltext.Kind.Decodes) && !o.Hole.Has(urltext.Kind.Splits)
}

var _ = register(Rule{
	Name:     "encode-undone",
	Doc:      "A package that escapes values before url.Values does, and decodes the encoded query, sends one layer.",
	Question: AskQuirks, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		return claimWithPeer(o, undoneQueries, escapedValues, Quirks(urltext.DecodesTwice), "the package adds a layer in one place, and removes it in another")
	},
})

var _ = register(Rule{
	Name:     "json-with-two-layers",
	Doc:      "JSON with a spare layer would never parse, so code that sends it to a server has a reader that wants it so.",
	Question: AskQuirks, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromJSON && o.Sink == term.ToValue && o.hasSpareLayer(), Quirks(urltext.DecodesTwice), "it would never parse otherwise")
	},
})
