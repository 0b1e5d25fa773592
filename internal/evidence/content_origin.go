package evidence

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow"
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
	Doc:      "What a decoder returns can hold anything, unless the program takes it for an ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Hole.Has(urltext.Kind.Decodes) && !o.endsCoded() && !o.IsCalled(words.Identifier|words.Slug), FreeText, "it has been decoded")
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
	Doc:      "A URL, a query, or a part of one that is still encoded can hold escapes and delimiters.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isEncoded := o.sourceState().IsEncoded() && o.Origin() != term.FromRoute
		return claimIf(isEncoded || o.Origin().IsLink(), FreeText, "it is "+o.Origin().String())
	},
})

// hasSimpleKey reports whether input arrives under a key such as "id" or "owner".
func (o *Operand) hasSimpleKey() bool {
	key := o.kindsOf(o.Key())
	if o.isWholeValue() && strings.EqualFold(o.Label, "id") {
		return true
	}
	// A route's {name} leaves it to the package to say of what.
	return key.Has(words.Identifier|words.Handle) || o.Origin() == term.FromRoute && key.Has(words.Name) && slugKeys.find(o.Surroundings, o.Key()) != nil
}

var slugKeys = &index[string]{func(o *Operand) (string, bool) {
	return o.Key(), o.Origin() == term.FromRoute && o.IsCalled(words.Slug)
}}

var _ = register(Rule{
	Name:     "request-value",
	Doc:      "A query or form value can hold anything.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromRequest && !o.hasSimpleKey() && !o.isFromOtherURL() && !o.isTarget(), FreeText, "it is a query or form value")
	},
})

// isTarget reports whether the operand is called a URL or a return address, and is all of a path.
func (o *Operand) isTarget() bool {
	return o.Component.InPath() && o.Label == "" && o.Last && o.IsCalled(words.URL|words.ReturnAddress)
}

// isFromOtherURL reports whether a value is read from url.Values in a function that has no request, as a setting or a link's parameter is.
func (o *Operand) isFromOtherURL() bool {
	site := o.LeafSite()
	if site == nil {
		return false
	}
	call, ok := site.Node.(*ast.CallExpr)
	fn := o.Enclosing(site.Node)
	return ok && fn != nil && flow.LastName(call.Fun) == "Get" && !mentionsRequest.of(o.Surroundings, fn)
}

var mentionsRequest = &memo[*ast.FuncDecl, bool]{func(_ *Surroundings, fn *ast.FuncDecl) bool { return Mentions(fn, "Request") }}

var _ = register(Rule{
	Name:     "link-value",
	Doc:      "A query value of a URL that is no request's can hold anything, if it is used as a query value again and is no ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromRequest && o.isFromOtherURL() && o.mayBeTyped(), FreeText, "it is a query value")
	},
})

var _ = register(Rule{
	Name:     "route-value",
	Doc:      "A route parameter can hold anything. In the path of a link it takes a telling name too, since the page has mostly found it as a slug.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isLink := o.Component.InPath() && (o.Sink == term.ToRedirect || o.Sink == term.ToOutside) && !o.Layout.LiteralHost
		mayBeSlug := isLink && !o.IsWholePath() && !o.IsCalled(typedKinds|words.Path|words.Key|words.Name|words.Member|words.Email)
		return claimIf(o.Origin() == term.FromRoute && !o.hasSimpleKey() && !mayBeSlug, FreeText, "it is a route parameter")
	},
})

var _ = register(Rule{
	Name:     "request-identifier",
	Doc:      "Request input that arrives under a key such as \"id\" can hold anything too, though no honest client sends that.",
	Question: AskContent, Rank: Observed, Strict: true,
	Claim: func(o *Operand) *Claim {
		isInput := o.Origin() == term.FromRequest || o.Origin() == term.FromRoute || o.Origin() == term.FromBody
		return claimIf(isInput && o.hasSimpleKey(), FreeText, "it comes from the request")
	},
})

var _ = register(Rule{
	Name:     "request-path",
	Doc:      "The decoded path of a request can hold anything.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		// One segment of it is more likely a keyword or an ID, and what is only called a URL may be shown and not followed.
		isFollowed := !o.leaves() || o.Layout.Scheme != "" || o.kindsOf(o.Use.Text).Has(words.Link)
		return claimIf(o.Origin() == term.FromRequestPath && isFollowed && !o.isOneSegment(), FreeText, "it is the request's decoded path")
	},
})

func (o *Operand) isOneSegment() bool {
	return o.Took(urltext.Base, urltext.Split) || o.nearName().kinds.Has(words.Identifier|words.Slug) ||
		slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Kind() == urltext.Before && m.Step.Text == "/" })
}

var _ = register(Rule{
	Name:     "url-path",
	Doc:      "The decoded path of any other URL can hold anything if a query follows it, or it ends a request or a redirect. One that more path follows is a base.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isSent := o.Sink == term.ToRequest || o.Sink == term.ToRedirect
		endsPath := isSent && o.Index+1 == len(o.Pieces) || strings.HasPrefix(o.TextAfter(), "?")
		isWhole := o.Origin() == term.FromURLPath && o.IsWholePath() && o.Component.InPath() && !o.Hole.IsStored()
		return claimIf(isWhole && endsPath && o.Reading == Modelled && !o.IsCalled(words.Identifier), FreeText, "it is a URL's decoded path")
	},
})

var _ = register(Rule{
	Name:     "url-part",
	Doc:      "The decoded password or fragment of a URL can hold anything. A user name is mostly a plain word.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromURLPart && !o.Component.InPath() && o.Component != urltext.User, FreeText, "it is a decoded part of a URL")
	},
})

var _ = register(Rule{
	Name:     "argument",
	Doc:      "A command-line argument can hold anything, unless the program takes it for an ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		// What another package puts in a path is mostly an ID, or a whole address.
		isOwn := !o.Use.InCallee() || o.Component.IsValue() || o.IsCalled(typedKinds) || o.Layout.LiteralHost && o.IsCalled(words.Name|words.Member)
		return claimIf(o.Origin() == term.FromArgument && isOwn && !o.IsCalled(words.Identifier|words.Handle), FreeText, "it comes from the command line")
	},
})

var _ = register(Rule{
	Name:     "file-system",
	Doc:      "The name or path of a file, or the key of a stored object, can hold anything.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if o.Hole.IsStored() {
			return nil
		}
		switch origin := o.Origin(); origin {
		case term.FromFileName, term.FromFilePath, term.FromObjectKey:
			return claim(o.AnyText(), "it is "+origin.String())
		}
		isBaseName := slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Kind() == urltext.Base && m.Step.Text != "" })
		return claimIf(isBaseName, o.AnyText(), "it is a file's name")
	},
})

var _ = register(Rule{
	Name:     "generated-prose",
	Doc:      "JSON, and an error's text in a query, can hold anything.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		origin := o.Origin()
		return claimIf(origin == term.FromJSON || origin == term.FromError && o.Component.IsValue(), FreeText, "it is "+origin.String())
	},
})

// mayBeTyped reports whether a field or a flag is likely to hold what a person typed, and not an ID.
func (o *Operand) mayBeTyped() bool {
	if o.IsCalled(words.Identifier | words.Handle | words.Server | words.Key) {
		return false
	}
	return o.Component.IsValue() || o.IsCalled(typedKinds)
}

// typedKinds are the names of what a person types.
const typedKinds = words.Ref | words.File | words.Prose | words.Message | words.Search

var _ = register(Rule{
	Name:     "request-body",
	Doc:      "A field of a request's body can hold anything, as a query value that is no ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromBody && o.Component.IsValue() && o.mayBeTyped(), FreeText, "it comes from the request's body")
	},
})

var _ = register(Rule{
	Name:     "flag",
	Doc:      "A command-line flag can hold anything, if it is a query value or has a telling name, and is no ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromFlag && o.mayBeTyped(), FreeText, "it comes from the command line")
	},
})

// isTypedSegment reports whether a field or a flag stands in a path or a fragment as one value, and not as an ID or a part of the route.
func (o *Operand) isTypedSegment() bool {
	if !o.isSegment() && o.Component != urltext.Fragment || o.IsCalled(words.Identifier|words.Handle|words.Server|words.Key|words.Path|words.URL) {
		return false
	}
	// A link that is made of such values mostly points to something that has them as its slug.
	return o.Reading == Modelled || !o.IsCalled(words.Name|words.Member) && o.Layout.LiteralHost || o.IsCalled(typedKinds)
}

var _ = register(Rule{
	Name:     "request-body-segment",
	Doc:      "A field of a request's body can hold anything, as a path segment or a fragment that is no ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromBody && o.isTypedSegment() && !o.IsCalled(words.Email), FreeText, "it comes from the request's body")
	},
})

var _ = register(Rule{
	Name:     "flag-segment",
	Doc:      "A command-line flag can hold anything, as a path segment or a fragment that is no ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isOwn := (!o.Use.InCallee() || o.IsInOwnText()) && (o.Label != "" || o.Layout.LiteralHost)
		return claimIf(o.Origin() == term.FromFlag && isOwn && o.isTypedSegment() && !o.mayBeTyped(), FreeText, "it comes from the command line")
	},
})
