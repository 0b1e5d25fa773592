package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules cover the plain form of the bug, http.Get("https://host/users/" + name), where nothing out of view can
// have limited the value.

// isInPlainForm reports whether one function takes the value, puts it into a segment or a query value, and hands the text to a known reader.
func (o *Operand) isInPlainForm() bool {
	if !o.isReadHere() || o.Hole.IsStored() || o.Index == 0 || !o.isSegment() && !o.Component.IsValue() {
		return false
	}
	fn := o.Enclosing(o.Use.Site.Node)
	isElsewhere := func(site *term.Site) bool {
		return site != nil && site.Node != nil && o.Enclosing(site.Node) != nil && o.Enclosing(site.Node) != fn
	}
	return !isElsewhere(o.LeafSite()) && !slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return isElsewhere(m.Site) })
}

var _ = register(Rule{
	Name:     "plain-request",
	Doc:      "A request's value that does not arrive as an ID can hold anything, if the function that reads it requests it in a path or from a literal host. So can a field of its body, in a query.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isFromRequest := o.isInput() && !o.isFromCommandLine()
		if !isFromRequest || o.kindsOf(o.Key()).Has(words.Identifier|words.Handle) || o.isValueOfID() || o.isTarget() || !o.isInPlainForm() {
			return nil
		}
		if o.Origin() == term.FromBody {
			return claimIf(o.Component.IsValue(), FreeText, o.inputBasis())
		}
		// What goes back into a link has mostly come from the program's own links.
		// A query value for one's own service is mostly a keyword or a ticket.
		return claimIf(o.Sink == term.ToRequest && (o.isSegment() || o.Layout.LiteralHost), FreeText, o.inputBasis())
	},
})

var _ = register(Rule{
	Name:     "plain-argument",
	Doc:      "A flag or an argument that is not called an ID can hold anything, if the function that reads it requests it from a literal host.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.isFromCommandLine() && o.Layout.LiteralHost && !o.isCalledSimple() && o.isInPlainForm(), FreeText, o.inputBasis())
	},
})

func (o *Operand) isFromCommandLine() bool {
	return o.Origin() == term.FromFlag || o.Origin() == term.FromArgument
}

var _ = register(Rule{
	Name:     "plain-parameter",
	Doc:      "A parameter that is called just \"name\", or has a telling name, is free text if its function requests it from a literal host. So is any value of a key such as \"q\" there.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.Layout.LiteralHost || o.Hole.Has(urltext.Kind.Splits) || !o.isInPlainForm() {
			return nil
		}
		if !o.isParameter() {
			return o.byKey(words.Search, FreeText, "search text")
		}
		isName := strings.EqualFold(o.Key(), "name") && o.Sink != term.ToOutside
		return cmp.Or(claimIf(isName, FreeText, "its name suggests free text"), o.byTellingName(), o.byKey(words.Search, FreeText, "search text"))
	},
})
