package template

import (
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// An identifier tells which variants of one use, or of several at one place, would be judged alike.
type identifier struct {
	place uint64
	// exact says that it matters whose field a hole is, or which unknown value.
	exact   bool
	isCoded bool
}

func identifierOf(use *term.Term) identifier {
	id := identifier{
		place: use.OwnHash(),
		// A test for ".." is matched with the decoders of the very same value.
		exact:   use.Sink == term.ToDotDotTest || use.Sink == term.ToDecoder,
		isCoded: use.Args[0].Has(term.Coding | term.EncodedText),
	}
	if use.Site != nil {
		id.place = term.Mix(id.place, uint64(use.Site.Role))
	}
	return id
}

// of covers all of the variant that has just been written, but its decisions.
func (id identifier) of(x *expander) uint64 {
	h := term.Mix(id.place, bits(x.fromStores, x.reshaped))
	if id.isCoded {
		h = term.Mix(h, x.round)
	}
	return id.template(h, x.out)
}

func (id identifier) template(h uint64, t Template) uint64 {
	for i := range t {
		piece := &t[i]
		r := piece.Receiver
		h = term.Mix(h, uint64(r.Base)<<8|uint64(r.Function)<<16|uint64(r.Package)<<24|bits(piece.LostSlash, piece.Hole == nil))
		if piece.Join != nil {
			h = term.Mix(h, piece.Join.OwnHash())
		}
		if piece.Const != nil {
			h = term.Mix(h, placed(piece.Const))
		}
		if piece.Hole != nil {
			h = id.hole(h, piece.Hole)
		} else if piece.Const == nil || piece.Text != piece.Const.Text {
			h = term.Mix(h, term.HashText(piece.Text))
		}
	}
	return h
}

func (id identifier) hole(h uint64, hole *Hole) uint64 {
	leaf := id.appearance(hole.Leaf)
	if leaf == 0 || hole.Source.Origin == term.FromConstant {
		leaf = placed(hole.Leaf)
	}
	h = term.Mix(term.Mix(h, leaf), uint64(hole.Source.Origin)<<8|bits(hole.BeforeCut, false)<<2|bits(hole.Slashed, hole.Inner == nil))
	for _, m := range hole.Trail {
		h = term.Mix(h, m.OwnHash()+bits(m.Shared, false))
	}
	return term.Mix(id.template(h, hole.Inner), uint64(len(hole.Inner)))
}

// appearance covers all that can be asked of a hole's leaf but which value it is. It is 0 if only its hash does.
func (id identifier) appearance(leaf *term.Term) uint64 {
	if id.exact {
		return 0
	}
	switch leaf.Op {
	case term.OpLeaf:
		if source := leaf.Source; source.Origin <= term.FromNumber && source.State == term.Unstated && source.Sample == "" {
			return term.Mix(uint64(source.Origin), term.Mix(source.Alphabet[0], source.Alphabet[1]))
		}
	case term.OpField:
		if leaf.Site != nil { // which tells apart the package's fields of one name
			return term.Mix(leaf.OwnHash(), uint64(leaf.Site.Object.Pos()))
		}
		return leaf.OwnHash()
	case term.OpCall:
		return term.Mix(leaf.OwnHash(), uint64(len(leaf.Args)))
	case term.OpElem, term.OpKey, term.OpIndex:
		if whole := id.appearance(leaf.Args[0]); whole != 0 {
			if key := leaf.Args[len(leaf.Args)-1]; key.Op == term.OpConst {
				whole = term.Mix(whole, key.Hash())
			}
			return term.Mix(whole, leaf.OwnHash())
		}
	}
	return 0
}

// placed is the hash of a constant or a leaf, with where it is written.
func placed(t *term.Term) uint64 {
	if t.Site == nil || t.Site.Node == nil {
		return t.Hash()
	}
	return term.Mix(t.Hash(), uint64(t.Site.Node.Pos()))
}

func bits(a, b bool) (n uint64) {
	if a {
		n = 1
	}
	if b {
		n |= 2
	}
	return n
}
