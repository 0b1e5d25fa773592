package evidence

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// These rules see free text in what a client or an operator supplies. Most input is keywords and IDs,
// so the default needs a second sign.

// typedKinds are the names of what a person types.
const typedKinds = words.Ref | words.File | words.Prose | words.Message | words.Search

// valueKinds are the names of input that is more than a keyword, though seldom with a byte that breaks a path.
const valueKinds = typedKinds | words.Path | words.Email | words.Password

// inputBasis says where input comes from, as the basis of a claim. It is empty for anything else.
func (o *Operand) inputBasis() string {
	switch o.Origin() {
	case term.FromRequest:
		return "it is a query or form value"
	case term.FromRoute:
		return "it is a route parameter"
	case term.FromBody:
		return "it comes from the request's body"
	case term.FromFlag, term.FromArgument:
		return "it comes from the command line"
	}
	return ""
}

func (o *Operand) isInput() bool { return o.inputBasis() != "" }

// isCalledSimple reports whether the operand has the name of an ID or a handle, or is the value of the key "id".
func (o *Operand) isCalledSimple() bool {
	return o.IsCalled(words.Identifier|words.Handle) || o.isValueOfID()
}

func (o *Operand) isValueOfID() bool { return o.isWholeValue() && strings.EqualFold(o.Label, "id") }

// isTarget reports whether the operand is called a URL or a return address, and is all of a path.
func (o *Operand) isTarget() bool {
	return o.Component.InPath() && o.Last && (o.Label == "" || o.Label == template.HoleByte) && o.IsCalled(words.URL|words.ReturnAddress)
}

// isJustName reports whether the operand or its key is called "name" and no more. The names of users and the like follow rules.
func (o *Operand) isJustName() bool {
	return strings.EqualFold(o.nearName().text, "name") || o.isWholeValue() && strings.EqualFold(o.Label, "name")
}

// isEchoedState reports whether a client's own state goes back to it in a redirect, as in OAuth. Any other "state" is a keyword.
func (o *Operand) isEchoedState() bool {
	return o.Origin() == term.FromRequest && o.Sink == term.ToRedirect && o.IsCalled(words.Opaque)
}

var _ = register(Rule{
	Name:     "typed-input",
	Doc:      "Input from a request or the command line can hold anything if it is called a title or a branch or, as a query value, anything that a person types.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if !o.isInput() || o.Sink == term.ToDecoder || o.isCalledSimple() || o.isTarget() {
			return nil
		}
		if o.Component.IsValue() {
			isTyped := o.IsCalled(valueKinds) || o.isWholeValue() && o.kindsOf(o.Label).Has(valueKinds)
			// A name that goes back into a redirect has mostly come from the program's own links.
			return claimIf(isTyped || o.isJustName() && o.Sink != term.ToRedirect || o.isEchoedState(), FreeText, o.inputBasis())
		}
		return claimIf(o.IsCalled(words.Ref|words.Prose), FreeText, o.inputBasis())
	},
})

var _ = register(Rule{
	Name:     "encoded-parameter",
	Doc:      "A route parameter that the router leaves encoded can hold escapes where plain text is due, unless it is called an ID.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isMistaken := o.Origin() == term.FromRoute && o.Hole.Source.State > term.Plain && o.Sink.TakesPlain()
		return claimIf(isMistaken && !o.isCalledSimple(), FreeText, o.inputBasis())
	},
})

var _ = register(Rule{
	Name:     "any-input",
	Doc:      "Any other input can hold anything too, though it is mostly a keyword or an ID.",
	Question: AskContent, Rank: Observed, Strict: true,
	Claim: func(o *Operand) *Claim { return claimIf(o.isInput(), FreeText, o.inputBasis()) },
})
