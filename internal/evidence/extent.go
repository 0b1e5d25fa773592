package evidence

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules say which of an operand's delimiters are meant as such. With no claim, it is one value.

// escapesSlashes reports whether the operand's steps, taken together, escape a slash.
func (o *Operand) escapesSlashes() bool {
	var steps []urltext.Step
	for _, m := range o.Hole.Trail {
		if m.Kind().Codes() {
			steps = append(steps, *m.Step)
		}
	}
	wire, _ := urltext.Run(steps, "/")
	return wire != "/"
}

var _ = register(Rule{
	Name:     "encoder-keeps-slashes",
	Doc:      "Slashes that the author's encoder spares, or that are put back, separate segments.",
	Question: AskExtent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isEscaped := o.Encoders() > 0 || o.Took(urltext.Replace)
		return claimIf(o.Component.InPath() && isEscaped && !o.escapesSlashes(), Segments, "its encoder keeps them")
	},
})

var _ = register(Rule{
	Name:     "whole-path",
	Doc:      "The slashes of a URL's path, a file's path, a cleaned path or a date separate segments, where nothing escapes them.",
	Question: AskExtent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if !o.Component.InPath() || o.escapesSlashes() {
			return nil
		}
		isFilePath := o.Origin() == term.FromFilePath || o.Layout.Scheme == "file"
		return claimIf(o.IsWholePath() || isFilePath || o.Took(urltext.Clean) || o.Origin() == term.FromTime, Segments, "it is a path")
	},
})

var _ = register(Rule{
	Name:     "escaped-path",
	Doc:      "Text that the code itself makes as a path has several segments at the end of a URL's path, even if it is escaped as one.",
	Question: AskExtent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if !o.Component.InPath() || !o.Last || !o.hidesSlashes() || o.Took(urltext.Base, urltext.Split) {
			return nil
		}
		h := o.Hole
		if h.Inner != nil {
			return claimIf(strings.HasPrefix(h.Source.Sample, "/") && !strings.Contains(h.Source.Sample, "?"), Segments, "it is built as a path")
		}
		joined := h.Slashed && !o.Hole.IsStored() && h.Leaf.Op != term.OpField
		cleaned := o.Took(urltext.Clean) && h.Leaf.Op == term.OpParam
		return claimIf(joined || cleaned || o.IsWholePath(), Segments, "it is built as a path")
	},
})

var _ = register(Rule{
	Name:     "escaped-path-name",
	Doc:      "What is only called a path may have several segments there too, though many APIs want it as one.",
	Question: AskExtent, Rank: Guessed, Strict: true,
	Claim: func(o *Operand) *Claim {
		if !o.Component.InPath() || !o.Last || !o.Took(urltext.PathEscape) || o.Took(urltext.Base, urltext.Split) || !o.nearName().kinds.Has(words.Path) {
			return nil
		}
		return o.byName(words.Path, Segments, "a path")
	},
})

var _ = register(Rule{
	Name:     "one-segment-elsewhere",
	Doc:      "A value whose slashes the package escapes elsewhere, after the same segment, is one segment.",
	Question: AskExtent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		sibling := o.escapedSibling()
		if !o.Component.InPath() || sibling == nil || !sibling.escapesSlashes() {
			return nil
		}
		return claim(OneValue, "this package escapes its slashes elsewhere").at(sibling.Expression())
	},
})

// isRawInPath reports whether the operand stands in a path, with nothing to say what becomes of its slashes.
func (o *Operand) isRawInPath() bool { return o.Component.InPath() && !o.escapesSlashes() }

// endsRoute reports whether no constant segment comes after the operand.
func (o *Operand) endsRoute() bool { return o.Last || len(o.TextAfter()) <= len("/") }

var _ = register(Rule{
	Name:     "path-name",
	Doc:      "What is called a path has several segments, and so has an object's key after its bucket.",
	Question: AskExtent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		switch {
		case !o.isRawInPath() && (o.Sink != term.ToSegment || o.Hole.Has(urltext.Kind.Codes)):
			return nil
		case o.followsBucket():
			return claim(Segments, "it follows a bucket")
		}
		return o.byName(words.Path, Segments, "a path")
	},
})

func (o *Operand) followsBucket() bool {
	if !o.Last || o.Index < 2 || o.Pieces[o.Index-2].Hole == nil {
		return false
	}
	return slices.ContainsFunc(o.Pieces[o.Index-2].Hole.Names(), func(name string) bool { return o.kindsOf(name).Has(words.Bucket) })
}

var _ = register(Rule{
	Name:     "key-name",
	Doc:      "What is called a file, an object or a key, at the end of a route, has several segments.",
	Question: AskExtent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.isRawInPath() || !o.endsRoute() {
			return nil
		}
		return o.byName(words.File|words.Key, Segments, "an object's key")
	},
})

var _ = register(Rule{
	Name:     "ref-name",
	Doc:      "Some servers want the slashes of a ref at the end of a route escaped, and some do not.",
	Question: AskExtent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.isRawInPath() || !o.endsRoute() {
			return nil
		}
		return o.byName(words.Ref|words.Tag, SegmentsOrOne, "a git ref")
	},
})

var _ = register(Rule{
	Name:     "starts-request",
	Doc:      "What starts the URL of a request is a whole URL, and so is a URL that a library gave.",
	Question: AskExtent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		switch {
		case !o.Leading || o.Hole.Has(urltext.Kind.Splits):
			return nil
		case o.Origin().IsLink():
			return claim(WholeURL, "it is "+o.Origin().String())
		}
		return claimIf(o.startsRequest(), WholeURL, "a request's URL starts with it")
	},
})

func (o *Operand) startsRequest() bool {
	// Requests are also made with a joined path alone, and given their host later.
	mayBePath := o.Pieces[0].Join != nil && (o.Origin() != term.FromAnywhere || !o.IsCalled(words.Server))
	return o.Leading && o.Sink == term.ToRequest && !mayBePath
}

// field returns the name of the field that the operand is read from, untouched.
func (o *Operand) field() (string, bool) {
	return o.Hole.Leaf.Text, o.Hole.Leaf.Op == term.OpField && !o.Hole.Has(urltext.Kind.Splits)
}

var requestedFields = &index[string]{func(o *Operand) (string, bool) {
	name, isField := o.field()
	return name, isField && o.startsRequest()
}}

var _ = register(Rule{
	Name:     "requested-elsewhere",
	Doc:      "A field that starts the URL of a request elsewhere in the package is a whole URL.",
	Question: AskExtent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		name, isField := o.field()
		if !o.Leading || !isField {
			return nil
		}
		other := requestedFields.find(o.Surroundings, name)
		if other == nil {
			return nil
		}
		return claim(WholeURL, "a request's URL starts with it elsewhere").at(other.Use.Site.Node)
	},
})

var _ = register(Rule{
	Name:     "redirect-target",
	Doc:      "What starts a URL and is called one is a whole URL, and so is all of a redirect's target, unless it is called a file, a name or a title.",
	Question: AskExtent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		switch {
		case !o.Leading || o.Hole.Has(urltext.Kind.Splits):
			return nil
		case o.IsCalled(words.URL):
			return o.byName(words.URL, WholeURL, "a URL")
		}
		isSegment := o.IsCalled(typedKinds | words.Name | words.Member | words.Tag)
		return claimIf(o.Sink == term.ToRedirect && o.IsAlone() && !isSegment, WholeURL, "it is all of a redirect's target")
	},
})
