package term

import "github.com/urlenclint/urlenclint/internal/urltext"

// A Receiver is what directives say of the server that some text is for.
type Receiver struct {
	// Base holds for a URL that starts with the text.
	Base urltext.Quirks
	// Function and Package are those of the code that built or sent it.
	Function, Package urltext.Quirks
}

// Within returns what holds of text that is part of some text for outer. The more particular
// function is the one that made the part, but the package that knows the server is the one that sends it.
func (r Receiver) Within(outer Receiver) Receiver {
	return Receiver{r.Base.Over(outer.Base), r.Function.Over(outer.Function), outer.Package.Over(r.Package)}
}

// For marks x as text for a receiver. The mark is an [OpAt] with no site and no name.
func For(x *Term, r Receiver) *Term {
	if r == (Receiver{}) || x.Op == OpZero || x.Receiver() == r {
		return x
	}
	return build(draft{Op: OpAt, Index: int32(r.Base) | int32(r.Function)<<8 | int32(r.Package)<<16}, x)
}

// Receiver returns the receiver that t marks, if [For] made it.
func (t *Term) Receiver() Receiver {
	if t.Op != OpAt {
		return Receiver{}
	}
	return Receiver{urltext.Quirks(t.Index), urltext.Quirks(t.Index >> 8), urltext.Quirks(t.Index >> 16)}
}

// MarksReceiver reports whether [For] made t.
func (t *Term) MarksReceiver() bool { return t.Op == OpAt && t.Index != 0 }

// leadingReceiver returns the receiver that the start of t is marked with.
func (t *Term) leadingReceiver() Receiver {
	var r Receiver
	for ; t.Has(Quirky) && (t.Op == OpAt || t.Op == OpConcat); t = t.Args[0] {
		r = t.Receiver().Within(r)
	}
	return r
}
