package evidence

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules see free text in where an operand came from, and in what was done to it.

var _ = register(Rule{
	Name:     "declared-free",
	Doc:      "A `text free` directive says that the text can hold anything.",
	Question: AskContent, Rank: Declared,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromDeclaration, FreeText, "a directive declares it free text")
	},
})

var _ = register(Rule{
	Name:     "own-coder",
	Doc:      "An encoder or a decoder is its author's own claim that the value needs one.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		// JSON and XML take no layer off, so the first decoder may be what the sender counts on.
		mayBeAgreed := o.Sink == term.ToDecoder && o.Origin() == term.FromBody && o.Hole.Source.State == term.Plain && o.Hole.Count(urltext.Kind.Decodes) == 1
		return claimIf(o.endsCoded() && !mayBeAgreed, o.AnyText(), "it is encoded or decoded here, as only such text needs")
	},
})

// AnyText is free text, less what the source cannot hold.
func (o *Operand) AnyText() Content {
	source := o.Hole.Source
	if source.Origin.IsLink() {
		return FreeText
	}
	return Content{Name: FreeText.Name, Alphabet: urltext.Word().Union(source.Alphabet), Sample: source.Sample, Fixed: source.Sample != ""}
}

var _ = register(Rule{
	Name:     "decoded",
	Doc:      "What a decoder returns can hold anything if it is escaped again or requested at once, unless the program takes it for an ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isDecoded := o.Hole.Has(urltext.Kind.Decodes) && !o.endsCoded() && !o.IsCalled(words.Identifier|words.Slug)
		return claimIf(isDecoded && (o.Encoders() > 0 || o.isInPlainForm()), FreeText, "it has been decoded")
	},
})

var _ = register(Rule{
	Name:     "home-made-escaper",
	Doc:      "A replacement that escapes some delimiters of one value shows that it can hold the others.",
	Question: AskContent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.HasHomeMadeEscaper() && !o.IsCalled(words.URL|words.Identifier), o.AnyText(), "its author escapes some of its bytes")
	},
})

// HasHomeMadeEscaper reports whether a replacement escapes delimiters in the operand. One that runs over a whole URL only tidies it.
func (o *Operand) HasHomeMadeEscaper() bool {
	if o.Origin().IsLink() || o.Component == urltext.QueryKey || o.Glued {
		return false
	}
	return slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool {
		// Text that leaves the program may have been escaped for a page, and not for a URL.
		forURL := m.Kind() == urltext.Replace || m.Kind() == urltext.HTMLEscape && (o.Sink != term.ToOutside || o.InQuery)
		if m.Shared || !forURL {
			return false
		}
		delimiters := " #?&"
		if o.IsCalled(words.Ref | words.File) {
			delimiters += "/" // elsewhere the slash joins two simple names
		}
		out, _ := m.Step.Apply(delimiters)
		return out != delimiters
	})
}

var _ = register(Rule{
	Name:     "url-text",
	Doc:      "A URL, a query, or a part of one that is still encoded can hold escapes and delimiters, unless the program takes it for an ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isEncoded := o.sourceState().IsEncoded() && o.Origin() != term.FromRoute
		isID := o.Encoders() == 0 && o.nearName().kinds.Has(words.Identifier)
		return claimIf((isEncoded || o.Origin().IsLink()) && !isID, FreeText, "it is "+o.Origin().String())
	},
})

var _ = register(Rule{
	Name:     "request-path",
	Doc:      "The decoded path of a request can hold anything in a proxy to any host or with the query, in URL.Opaque, in the links of a listing, in a folder's redirect to its slash, and where it is escaped.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		// One segment of it is more likely a keyword or an ID.
		if o.Origin() != term.FromRequestPath || o.isOneSegment() {
			return nil
		}
		isCoded := o.Hole.Has(urltext.Kind.Codes) || o.Sink.TakesPlain()
		return claimIf(isCoded || o.Component.InPath() && o.servesAnyPath(), FreeText, "it is the request's decoded path")
	},
})

// servesAnyPath reports whether a request's path goes where a program puts the paths of others, and not its own few routes.
func (o *Operand) servesAnyPath() bool {
	switch {
	case o.Nested:
		return false
	case o.Sink == term.ToRequest, o.Sink == term.ToURL && o.Layout.Scheme != "" && o.IsInOwnText():
		followsConstants := !slices.ContainsFunc(o.Pieces[:o.Index], func(p template.Piece) bool { return p.Hole != nil })
		isForOneService := o.Layout.LiteralHost || followsConstants && o.Layout.Scheme != ""
		// A mirror that sends no query upstream serves files with plain names.
		return !isForOneService && o.isReadHere() && (o.Layout.Scheme != "" || o.forwardsQuery())
	case o.Sink == term.ToRedirect:
		return len(o.Pieces) == 2 && o.TextAfter() == "/" && !o.Took(urltext.Trim, urltext.After)
	}
	return o.Sink == term.ToOpaque || o.Reading == Presumed && o.Pieces[o.Index:].HasHoleFrom(term.FromFileName)
}

// forwardsQuery reports whether the text has a whole query, or the function that supplies the operand handles one.
func (o *Operand) forwardsQuery() bool {
	if o.Pieces.HasHoleFrom(term.FromQuery) {
		return true
	}
	site := o.LeafSite()
	if site == nil {
		return false
	}
	fn := o.Enclosing(site.Node)
	return fn != nil && Mentions(fn, "RawQuery")
}

func (o *Operand) isOneSegment() bool {
	return o.Took(urltext.Base, urltext.Split) || o.nearName().kinds.Has(words.Identifier|words.Slug) ||
		slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Kind() == urltext.Before && m.Step.Text == "/" })
}

var _ = register(Rule{
	Name:     "any-path",
	Doc:      "Any other decoded path can hold anything too, though it is mostly one of the program's own routes.",
	Question: AskContent, Rank: Observed, Strict: true,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromRequestPath || o.Origin() == term.FromURLPath, FreeText, "it is a decoded path")
	},
})

var _ = register(Rule{
	Name:     "listed-name",
	Doc:      "The name of a file can hold anything where it starts a link, follows the request's path or goes to JoinPath, as in the listing of a folder.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		before := o.Pieces[:o.Index]
		followsRequestPath := before.HasHoleFrom(term.FromRequestPath) || before.HasHoleFrom(term.FromRequestURL)
		isListed := o.Index == 0 && o.Sink == term.ToRedirect || o.Sink == term.ToJoinPath || followsRequestPath
		return claimIf(o.Origin() == term.FromFileName && isListed, o.AnyText(), "it is a file's name")
	},
})

var _ = register(Rule{
	Name:     "file-system",
	Doc:      "Any other name or path of a file, or key of a stored object, can hold anything, though the program mostly made it itself.",
	Question: AskContent, Rank: Observed, Strict: true,
	Claim: func(o *Operand) *Claim {
		origin := o.Origin()
		return claimIf(origin == term.FromFileName || origin == term.FromFilePath || origin == term.FromObjectKey, o.AnyText(), "it is "+origin.String())
	},
})

var _ = register(Rule{
	Name:     "json-text",
	Doc:      "JSON can hold anything where this package hands it to a known reader.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromJSON && o.isReadHere(), FreeText, "it is JSON")
	},
})

var _ = register(Rule{
	Name:     "error-text",
	Doc:      "An error's text in a query can hold anything, though most is a fixed phrase.",
	Question: AskContent, Rank: Observed, Strict: true,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromError && o.Component.IsValue(), FreeText, "it is an error's text")
	},
})
