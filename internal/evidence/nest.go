package evidence

import (
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Nests reports whether the operand is a link that is one value here. Its own escapes
// are then part of its text, and it must be escaped once more as a whole.
func (o *Operand) Nests() bool {
	if !o.isLinkOrPath() {
		return false
	}
	source := o.Hole.Source
	switch {
	case o.Component.IsValue():
		return !o.IsWholeQuery()
	case o.Component == urltext.Signed:
		return source.State != term.Plain || o.Encoders() > 1
	case o.Sink == term.ToValue, o.Sink == term.ToEncoder:
		return true
	case o.Sink == term.ToFragment, o.Component == urltext.Fragment:
		return source.Origin != term.FromQuery
	case o.Sink == term.ToSegment, o.Sink == term.ToUserinfo:
		return source.Origin.IsLink()
	}
	return o.Component.InPath() && source.Origin.IsLink() && o.hidesSlashes() && source.State != term.Plain
}

// isLinkOrPath reports whether the operand is an encoded URL, query or path, and not a value cut from one.
func (o *Operand) isLinkOrPath() bool {
	switch source := o.Hole.Source; source.Origin {
	case term.FromQuery:
		return !o.Hole.Has(urltext.Kind.Splits)
	case term.FromURL, term.FromRequestURL:
		return source.State.IsEncoded() && !o.Took(urltext.Split, urltext.After, urltext.Base)
	case term.FromRoute:
		return false
	default:
		return source.State.IsEncoded() && o.IsWholePath()
	}
}
