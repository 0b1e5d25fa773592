package evidence

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

var _ = register(Rule{
	Name:     "declared-receiver",
	Doc:      "A receiver directive on a URL's base, or on the code that builds or sends it, says how its server reads it.",
	Question: AskQuirks, Rank: Declared,
	Claim: func(o *Operand) *Claim {
		quirks := o.declaredQuirks() &^ o.quirksBesideThePoint()
		return claimIf(quirks != 0, Quirks(quirks), "its receiver is declared "+quirks.String())
	},
})

// declaredQuirks returns the quirks of the nearest directive.
func (o *Operand) declaredQuirks() urltext.Quirks {
	scheme := o.Layout.Scheme
	if !scheme.IsWeb() && !strings.Contains(string(scheme), template.HoleByte) || !isReadByServer(o.Sink) {
		return 0
	}
	// A URL inside another is for its own server, whoever passes it on.
	if o.Nested {
		return o.baseQuirks()
	}
	code := o.Pieces[o.Index].Receiver
	return o.baseQuirks().Over(code.Function).Over(code.Package)
}

func isReadByServer(sink term.Sink) bool {
	switch sink {
	case term.ToURL, term.ToRequest, term.ToRedirect, term.ToOutside, term.ToEncoder,
		term.ToRawQuery, term.ToBody, term.ToRawPath, term.ToJoinPath, term.ToOpaque:
		return true
	}
	return sink.IsEscaped()
}

// baseQuirks returns the quirks of the text that starts the URL, or that is its host.
func (o *Operand) baseQuirks() urltext.Quirks {
	for i, piece := range o.Pieces[:o.Index] {
		if i > 0 && (i >= len(o.Layout.Places) || o.Layout.Places[i].Component.InPath() || o.Layout.Places[i].InQuery) {
			break
		}
		if piece.Receiver.Base != 0 {
			return piece.Receiver.Base
		}
	}
	return 0
}

// quirksBesideThePoint returns the quirks that say nothing of this operand, though its server may have them.
func (o *Operand) quirksBesideThePoint() urltext.Quirks {
	switch {
	case o.Origin() == term.FromQuery && o.Took(urltext.FormEncode):
		return urltext.DecodesTwice // each value is judged where it is set
	case !o.isSegment(), o.IsWholePath():
		return urltext.EscapedSlashes | urltext.PlainSlashes
	case o.escapesSlashes() && !o.IsCalled(words.Ref|words.Tag|words.Key|words.File|words.Path) && o.Origin() != term.FromFilePath:
		return urltext.PlainSlashes // beside its refs and keys, a server has names that are one segment
	}
	return 0
}

// libraryFallsShort reports whether a library escapes the operand once, for a server that decodes it twice.
func (o *Operand) libraryFallsShort() bool {
	return o.Sink.IsEscaped() && o.declaredQuirks().Has(urltext.DecodesTwice)
}

var _ = register(Rule{
	Name:     "declared-slashes",
	Doc:      "For a server that is declared to want slashes escaped, what is called a ref, a key or a file has some.",
	Question: AskContent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if !o.isSegment() || !o.declaredQuirks().Has(urltext.EscapedSlashes) || !o.isRawInPath() {
			return nil
		}
		slashed := Content{Name: "a name with slashes", Alphabet: wordsAnd("/"), Sample: "a/b"}
		return o.byName(words.Ref|words.Tag|words.Key|words.File, slashed, "a ref or a key")
	},
})
