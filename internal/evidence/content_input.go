package evidence

import (
	"go/ast"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules see free text in what a client or an operator supplies. Much input is keywords and IDs,
// so each rule needs a second sign.

// typedKinds are the names of what a person types.
const typedKinds = words.Ref | words.File | words.Prose | words.Message | words.Search

// freeKinds are the names of any input that is more than a keyword.
const freeKinds = typedKinds | words.Path | words.Name | words.Member | words.Email | words.Password | words.Tag | words.ReturnAddress | words.Opaque

// isTelling reports whether input has a name or a key that suggests free text, or arrives under a key that says nothing.
func (o *Operand) isTelling() bool {
	isNameless := len(o.Key()) <= 1 || o.kindsOf(o.Key()).Has(words.Placeholder)
	if o.IsCalled(words.Identifier | words.Handle) {
		return isNameless && o.isReadHere()
	}
	return isNameless || o.IsCalled(freeKinds) || o.kindsOf(o.Label).Has(freeKinds)
}

// isInPlainSight reports whether one function reads the input, writes the start of the URL and uses it.
func (o *Operand) isInPlainSight() bool {
	read, start := o.LeafSite(), o.Pieces[0].ConstNode()
	if read == nil || start == nil || !o.isReadHere() {
		return false
	}
	fn := o.Enclosing(o.Use.Site.Node)
	return o.Enclosing(read.Node) == fn && (o.Enclosing(start) == fn || o.Enclosing(start) == nil)
}

// hasSimpleKey reports whether input arrives under a key such as "id" or "owner".
func (o *Operand) hasSimpleKey() bool {
	key := o.kindsOf(o.Key())
	if o.isValueOfID() {
		return true
	}
	// A route's {name} leaves it to the package to say of what.
	return key.Has(words.Identifier|words.Handle) || o.Origin() == term.FromRoute && key.Has(words.Name) && slugKeys.find(o.Surroundings, o.Key()) != nil
}

func (o *Operand) isValueOfID() bool { return o.isWholeValue() && strings.EqualFold(o.Label, "id") }

var slugKeys = &index[string]{func(o *Operand) (string, bool) {
	return o.Key(), o.Origin() == term.FromRoute && o.IsCalled(words.Slug)
}}

// isFreeRequestInput reports whether a request's value may be more than a keyword. Encoded text that is taken for plain needs no sign of that.
func (o *Operand) isFreeRequestInput() bool {
	return !o.hasSimpleKey() && (o.isTelling() || o.isInPlainSight() || o.Hole.Source.State > term.Plain && o.Sink.TakesPlain())
}

var _ = register(Rule{
	Name:     "request-value",
	Doc:      "A query or form value can hold anything, if it has a telling name, or one function reads it and makes the whole URL.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isFree := o.Origin() == term.FromRequest && o.isFreeRequestInput() && !o.isTarget()
		return claimIf(isFree && (!o.isFromOtherURL() || o.Component.IsValue() && o.isReadHere()), FreeText, "it is a query or form value")
	},
})

// isTarget reports whether the operand is called a URL or a return address, and is all of a path.
func (o *Operand) isTarget() bool {
	return o.Component.InPath() && o.Last && (o.Label == "" || o.Label == template.HoleByte) && o.IsCalled(words.URL|words.ReturnAddress)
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
	Name:     "route-value",
	Doc:      "A route parameter can hold anything, as a query value can. In the path of a link it takes a telling name, since the page has mostly found it as a slug.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if o.Origin() != term.FromRoute || !o.isFreeRequestInput() || o.isTarget() {
			return nil
		}
		isLink := o.Component.InPath() && (o.Sink == term.ToRedirect || o.Sink == term.ToOutside) && !o.Layout.LiteralHost
		return claimIf(!isLink || o.IsWholePath() || o.IsCalled(freeKinds&^words.Tag|words.Key), FreeText, "it is a route parameter")
	},
})

var _ = register(Rule{
	Name:     "request-identifier",
	Doc:      "Any other request input can hold anything too, though no honest client sends that.",
	Question: AskContent, Rank: Observed, Strict: true,
	Claim: func(o *Operand) *Claim {
		isInput := o.Origin() == term.FromRequest || o.Origin() == term.FromRoute || o.Origin() == term.FromBody
		return claimIf(isInput && !o.isFreeRequestInput(), FreeText, "it comes from the request")
	},
})

// mayBeTyped reports whether a field, a flag or an argument stands as one value that a person typed, and not as a part of the route.
func (o *Operand) mayBeTyped() bool {
	switch {
	case o.Reading != Modelled && !o.isTelling(), o.IsCalled(words.Identifier | words.Handle | words.Server | words.Key):
		return false
	case o.Component.IsValue() || o.IsCalled(typedKinds):
		return true
	}
	// What another package puts in a path is mostly an ID, and what goes into one with no reader is mostly a slug.
	return o.isReadHere() && (o.isSegment() || o.Component == urltext.Fragment) && !o.IsCalled(words.Path|words.URL|words.Email)
}

var _ = register(Rule{
	Name:     "request-body",
	Doc:      "A field of a request's body can hold anything, unless it is called an ID or stands for a part of the route.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromBody && o.Sink != term.ToDecoder && o.mayBeTyped(), FreeText, "it comes from the request's body")
	},
})

var _ = register(Rule{
	Name:     "flag",
	Doc:      "A command-line flag can hold anything, unless it is called an ID or stands for a part of the route.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		mayBeBase := o.Component.InPath() && o.Label == "" && !o.Layout.LiteralHost && !o.IsCalled(typedKinds)
		return claimIf(o.Origin() == term.FromFlag && o.mayBeTyped() && !mayBeBase, FreeText, "it comes from the command line")
	},
})

var _ = register(Rule{
	Name:     "argument",
	Doc:      "A command-line argument can hold anything, unless it is called an ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		mayBeAny := (o.isReadHere() || o.Layout.LiteralHost && o.IsCalled(words.Name|words.Member)) && !o.IsCalled(words.Identifier|words.Handle)
		return claimIf(o.Origin() == term.FromArgument && (o.mayBeTyped() || mayBeAny), FreeText, "it comes from the command line")
	},
})
