package term

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

var decodedBody = Source{Origin: FromBody, State: Plain, Alphabet: urltext.Anything()}

// BoundValue returns a value that is filled from a request at site. It stands for each of its fields and elements.
func BoundValue(identity uint64, site *Site) *Term {
	return Leaf(&decodedBody, Mix(identity, uint64(OpDecoded)), site)
}

// Decoded returns the value that JSON or the like in x is decoded into at site.
func Decoded(x *Term, site *Site) *Term {
	switch origin := x.Origin(); {
	case origin == FromBody || origin == FromRequest:
		return BoundValue(x.Identity(), site)
	case x.Bare().Op == OpParam:
		return build(draft{Op: OpDecoded, Site: site}, x.Bare())
	}
	return Opaque(Mix(x.hash, uint64(OpDecoded)))
}

// IsBound reports whether t is a request's body, or a value filled from one.
func (t *Term) IsBound() bool {
	t = t.Bare()
	return t.Op == OpLeaf && t.Source.Origin == FromBody
}

// BoundAt returns x as filled by the call at node, if it is a bound value that another package has filled.
func BoundAt(x *Term, node ast.Node) *Term {
	if !x.IsBound() || x.Bare().Site != nil || node == nil {
		return x
	}
	here := *x.Bare() // a leaf's hash does not cover its site
	here.Site = &Site{Node: node}
	return &here
}

// boundField returns the field of the bound value x that like selects, or nil if no decoder can set it.
func boundField(x, like *Term) *Term {
	settable := token.IsExported(like.Text)
	if like.Site != nil {
		field, ok := like.Site.Object.(*types.Var)
		settable = settable || ok && field.Embedded()
	}
	if !settable {
		return nil
	}
	return At(Leaf(x.Source, Mix(x.hash, HashText(like.Text)), x.Site), like.Text, 0, nil)
}

// orFlag returns the flag that is bound to the field which like selects, if value can only be the flag's default.
func orFlag(value, like *Term) *Term {
	if len(like.Args) < 2 || like.Args[1].Origin() != FromFlag {
		return value
	}
	if _, isConst := value.ConstText(); isConst {
		return like.Args[1]
	}
	return value
}
