package evidence

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Use is a place where text is consumed.
type Use struct {
	flow.Use
	// Order is its place among the package's uses. Those of one function come as it makes them.
	Order int
}

// InCallee reports whether the text is consumed inside another package's function, which Site calls.
func (u *Use) InCallee() bool { return u.Site.Role == term.Result }

// A Reading says how sure it is that some text has a reader.
type Reading uint8

// The readings.
const (
	Modelled Reading = iota // its sink reads it so
	Presumed                // it is laid out as a URL, and a rule must say that it is one
	Unread                  // whoever reads it does so by rules that are not known
)

// A Text is one variant of a use, or a part of one that has its own reader, such as a link in markup.
type Text struct {
	*Surroundings
	Use     *Use
	Variant *template.Variant
	Pieces  template.Template
	Layout  template.Layout
	Sink    term.Sink
	Reading Reading
	// Nested says that the text is one value of another.
	Nested bool
}

// An Operand is a value in a text.
type Operand struct {
	*Text
	// Place has the component that the constant text and the value's origin give.
	template.Place
	Hole *template.Hole
	// Index is the operand's place in Pieces.
	Index int

	inFragment bool
	names      []name
	named      bool
}

// Operand returns the operand for a piece, in a place. A constant piece gives one of which nothing is known.
func (t *Text) Operand(index int, place template.Place) *Operand {
	o := &Operand{Text: t, Place: place, Hole: t.Pieces[index].Hole, Index: index, inFragment: place.Component == urltext.Fragment}
	if o.Hole == nil {
		o.Hole = &template.Hole{Leaf: term.Unknown, Source: *term.Unknown.Source}
	}
	o.Component = o.component()
	return o
}

// component refines what the constant text says with what the value is.
func (o *Operand) component() urltext.Component {
	c, source := o.Component, o.Hole.Source
	followsBase := (o.Leading || o.Glued) && !o.InQuery && c != urltext.User && c != urltext.Fragment && c != urltext.FormValue
	switch {
	case followsBase && o.IsWholePath():
		return urltext.Path
	case o.Glued && source.Origin == term.FromQuery && o.Label == template.HoleByte:
		return urltext.Unknown // two queries are put together when one is empty
	case o.Glued && o.Hole.Slashed && (c == urltext.Host || c == urltext.Unknown) && strings.HasPrefix(o.TextBefore(), "%2F"):
		return urltext.Path
	case o.Glued && o.isEscapedSegment():
		return urltext.Segment
	case o.Leading, o.Glued && c == urltext.Host:
		return urltext.Unknown
	case o.Glued && c != urltext.User && !o.InQuery && o.Hole.Has(urltext.Kind.Codes):
		return urltext.Unknown // the text before it may have begun a query
	case source.Origin != term.FromQuery:
		return c
	case c.InPath() && o.Hole.Inner == nil && !o.Hole.Has(urltext.Kind.Splits):
		return urltext.Unknown
	case (c == urltext.QueryKey || c == urltext.Fragment) && source.State == term.Plain:
		return o.valueComponent() // the pairs of Values.Encode stand for their values
	}
	return c
}

// isEscapedSegment reports whether an escaped value that follows a base is in the path, since a join put it there or the path goes on.
func (o *Operand) isEscapedSegment() bool {
	goesOn := strings.HasPrefix(o.TextAfter(), "/") || strings.HasPrefix(o.TextAfter(), "?")
	inPath := o.Component == urltext.Unknown && o.Index == 1 || o.Component == urltext.Segment
	return inPath && o.hidesSlashes() && o.Hole.Inner == nil && !o.Origin().IsLink() && (goesOn || o.Pieces[o.Index].Join != nil)
}

func (o *Operand) valueComponent() urltext.Component {
	if o.Layout.Scheme.KeepsPlus() && o.Sink != term.ToURL {
		return urltext.StrictValue
	}
	return urltext.QueryValue
}

// In returns the operand as it is in another component than its text shows.
func (o *Operand) In(c urltext.Component) *Operand {
	moved := *o
	moved.Component, moved.Leading, moved.Glued, moved.Last = c, false, false, true
	return &moved
}

// Origin returns where the operand's text came from.
func (o *Operand) Origin() term.Origin { return o.Hole.Source.Origin }

// Took reports whether the text went through a step of any of the kinds.
func (o *Operand) Took(kinds ...urltext.Kind) bool {
	return o.Hole.Has(func(k urltext.Kind) bool { return slices.Contains(kinds, k) })
}

// Encoders counts the encoders that the text went through.
func (o *Operand) Encoders() int { return o.Hole.Count(urltext.Kind.Encodes) }

// FirstStep returns the first step of a wanted kind.
func (o *Operand) FirstStep(wanted func(urltext.Kind) bool) (template.Mark, bool) {
	for _, m := range o.Hole.Trail {
		if wanted(m.Kind()) {
			return m, true
		}
	}
	return template.Mark{}, false
}

// LastStep returns the last step of a wanted kind.
func (o *Operand) LastStep(wanted func(urltext.Kind) bool) (template.Mark, bool) {
	for _, m := range slices.Backward(o.Hole.Trail) {
		if wanted(m.Kind()) {
			return m, true
		}
	}
	return template.Mark{}, false
}

// LeafSite returns where this package reads the text from a library, or nil.
func (o *Operand) LeafSite() *term.Site {
	if site := o.Hole.Leaf.Site; o.Hole.Leaf.Op == term.OpLeaf && site != nil && site.Node != nil {
		return site
	}
	return nil
}

// Expression returns the last expression in this package that holds the operand alone, or nil.
func (o *Operand) Expression() ast.Node {
	for _, m := range slices.Backward(o.Hole.Trail) {
		if m.Site != nil && !m.Shared {
			return m.Site.Node
		}
	}
	return nil
}

// TextBefore returns the constant text directly before the operand.
func (o *Operand) TextBefore() string {
	if o.Index == 0 {
		return ""
	}
	return o.Pieces[o.Index-1].Text
}

// TextAfter returns the constant text directly after the operand.
func (o *Operand) TextAfter() string {
	if o.Index+1 == len(o.Pieces) {
		return ""
	}
	return o.Pieces[o.Index+1].Text
}

// IsAlone reports whether the operand is all of its text.
func (o *Operand) IsAlone() bool { return len(o.Pieces) == 1 }

// IsWholePath reports whether the operand is the path of a URL, or what is left of it after trimming.
func (o *Operand) IsWholePath() bool {
	isWildcard := o.Origin() == term.FromRoute && strings.HasPrefix(o.Key(), "*")
	return (o.Origin().IsURLPath() || isWildcard) && !o.Took(urltext.Base, urltext.Split, urltext.Before)
}

// IsWholeQuery reports whether the operand is a query, in the place of a query.
func (o *Operand) IsWholeQuery() bool {
	return o.Origin() == term.FromQuery && o.Label == "" && (o.InQuery || o.inFragment)
}

// isWholeValue reports whether the operand is all of the value of a pair.
func (o *Operand) isWholeValue() bool {
	after := o.TextAfter()
	ends := o.Index+1 == len(o.Pieces) || strings.HasPrefix(after, "&") || strings.HasPrefix(after, "#")
	return o.Component.IsValue() && o.Value == "" && ends
}

// isSegment reports whether the operand stands in a path, after a slash.
func (o *Operand) isSegment() bool { return o.Component.InPath() && !o.Glued }

// isReadHere reports whether this package itself hands the text to a known reader.
func (o *Operand) isReadHere() bool { return o.Reading == Modelled && !o.Use.InCallee() }

// isParameter reports whether the operand is what a caller passes, with no field on its way.
func (o *Operand) isParameter() bool { return o.Hole.Leaf.Op == term.OpParam && !o.Hole.IsStored() }

// isUntraced reports whether neither a model nor a step in view says how the text is spelled.
func (o *Operand) isUntraced() bool {
	return o.Hole.Source.State == term.Unstated && o.Origin() == term.FromAnywhere && !o.Hole.Has(urltext.Kind.Codes)
}

// hidesSlashes reports whether the text went through an encoder that escapes a slash.
func (o *Operand) hidesSlashes() bool {
	return o.Took(urltext.QueryEscape, urltext.PathEscape, urltext.UserEscape)
}

// IsInOwnText reports whether this package wrote any of the constant text around the operand.
func (o *Operand) IsInOwnText() bool {
	return slices.ContainsFunc(o.Pieces, func(p template.Piece) bool { return p.ConstNode() != nil })
}
