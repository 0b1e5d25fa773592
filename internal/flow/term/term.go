// Package term is the language in which the engine says what it knows of a value.
//
// A term is an immutable expression over constants, sources of unknown text and
// parameters. Constructors simplify as far as their operands allow, so a summary
// is applied by rebuilding it with arguments in place of parameters.
package term

import (
	"hash/maphash"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// An Op is the kind of a term. The comments list Args.
type Op uint8

// The kinds of term.
const (
	OpZero     Op = iota // the zero value of any type
	OpConst              // Text; numbers and booleans as Go prints them
	OpLeaf               // a value that Source describes
	OpParam              // parameter Index of the function or loop Owner
	OpGlobal             // a package variable that is assigned somewhere
	OpAt                 // x: x, written at Site and called Text there
	OpStep               // x: x after Step; in another package's term, Text names the function that takes the step
	OpConcat             // parts...
	OpFormat             // format, list: Sprintf with a format that is not known yet
	OpJoin               // list, separator
	OpFill               // text, placeholder, value
	OpChoice             // condition, then, else
	OpEither             // alternatives...
	OpStruct             // base, entries...: base with some fields set; Text is the type
	OpMap                // base, entries...
	OpEntry              // value (of field Text), or value, key
	OpList               // items...: a slice, an array or a tuple
	OpSpread             // list: an item that stands for all of another list's
	OpField              // x, and perhaps what the field holds in any x
	OpIndex              // x, key
	OpSetIndex           // x, key, value
	OpElem               // x: each element
	OpKey                // x: each key or index
	OpLen                // x
	OpRef                // a pointer into cell Index of the interpreter, at the field path Text
	OpLambda             // results, effects, uses, and perhaps methods: the summary of function Owner
	OpFunc               // the declared function at Site, or the modelled one called Text
	OpCall               // function or receiver (of method Text), arguments...
	OpFold               // list, initial values, body: a loop over a list that is not known yet
	OpUse                // value, guard: value reaches Sink, called Text, if guard holds
	OpNot                // condition
	OpAnd                // condition, condition
	OpBinary             // x, y: comparison or sum with the operator Text
	OpWithin             // x, and perhaps the test itself: if true, x is spelled in Step's alphabet
	OpIsString           // x: x's dynamic type is string
	OpHasType            // x: x's dynamic type is known
	OpDecoded            // x: what is decoded from x, which a caller may know to be a request's body
)

// Attr qualifies a term.
type Attr uint32

// The attributes.
const (
	Number         Attr = 1 << iota // Const: not a string
	Open                            // List: the items stand for an unknown number of elements
	Pieces                          // List: it is what Split or SplitN returns, so an index tells which piece
	Every                           // Either: all alternatives occur, one after another
	PathJoined                      // Join: by path.Join
	FileJoined                      // Join: by filepath.Join
	IsText                          // At: the expression's type is string
	Pure                            // Lambda: it only computes its result
	Foreign                         // At, Step: it is in another package
	Dependency                      // Const, Step: it is in another module
	Claimed                         // At, Step: another package has a finding here
	ClaimedStrict                   // At: likewise, under -strict
	ErrorDropped                    // Use of a decoder: its error is ignored
	OnlyTested                      // Use of a decoder: its result goes nowhere but into tests and logs
	WhenRawPath                     // Use of a decoder: perhaps only if the URL has a RawPath. Lambda: it tests that
	Twin                            // Use of a decoder: it derives Path or Fragment from the Raw field
	InFormat                        // Const: it is written in a printf format
	Mistyped                        // Use of a format: its verbs may not match its operands
	Stored                          // At: the value is any that a package stores in a field
	ViaStoredType                   // Use, At: it is reached through an interface, by the types that the package stores or passes
	ViaSearch                       // Use, At: likewise, by a search of the implementations in view
	DecodesSlashes                  // Use of a URL: the client turns %2F in its path back into "/"
	Reflected                       // Use: the text is in the fields of a struct whose type only a caller knows
	Trusted                         // At: it is converted to template.URL
)

// A Term must not be changed once built.
type Term struct {
	Op     Op
	Sink   Sink
	traits Trait
	Attr   Attr
	paths  uint16 // alternatives at the top, saturating
	weight int32  // nodes along the heaviest alternative, saturating
	hash   uint64
	Args   []*Term
	*Label
}

// A Label is the part of a term that its copies with other operands share. Most terms are such copies, or have a blank label.
type Label struct {
	Owner  int32
	Index  int32
	Text   string
	Site   *Site // nil in terms from other packages
	Source *Source
	Step   *urltext.Step
}

// A draft is a term and its label, without operands.
type draft struct {
	Op       Op
	Sink     Sink
	Attr     Attr
	Owner    int32
	Index    int32
	identity uint64
	Text     string
	Site     *Site
	Source   *Source
	Step     *urltext.Step
}

var blankLabel, opaqueLabel = Label{}, Label{Source: &anyText}

func (d *draft) label() *Label {
	if d.Site == nil && d.Text == "" && d.Owner == 0 && d.Index == 0 && d.Step == nil {
		switch d.Source {
		case blankLabel.Source:
			return &blankLabel
		case opaqueLabel.Source:
			return &opaqueLabel
		}
	}
	return &Label{d.Owner, d.Index, d.Text, d.Site, d.Source, d.Step}
}

// Weight estimates the term's size.
func (t *Term) Weight() int { return int(t.weight) }

// Hash is equal for terms that were built alike. It differs from run to run.
func (t *Term) Hash() uint64 { return t.hash }

var seed = maphash.MakeSeed()

// Mix combines hashes.
func Mix(a, b uint64) uint64 {
	h := (a ^ (b + 0x9e3779b97f4a7c15 + a<<6 + a>>2)) * 0xff51afd7ed558ccd
	return h ^ h>>32
}

// HashText hashes a string for [Mix].
func HashText(text string) uint64 { return maphash.String(seed, text) }

// HashStep hashes a step for [Mix].
func HashStep(s urltext.Step) uint64 {
	return Mix(HashText(s.Text)+uint64(s.Kind), Mix(s.Alphabet[0], s.Alphabet[1]))
}

const maxWeight = 1 << 20

// OwnHash is like [Term.Hash], but leaves out the operands, and the identity of a leaf.
func (t *Term) OwnHash() uint64 {
	if t.Op == OpLeaf || t.Op == OpWithin {
		return t.mixOwn(0)
	}
	// A hash is the sum of its two halves, so that a term can be rebuilt without reading its text and its site again.
	var operands uint64
	for _, arg := range t.Args {
		operands = Mix(operands, arg.hash)
	}
	return t.hash - operands
}

func (t *Term) mixOwn(h uint64) uint64 {
	h = Mix(h, uint64(t.Op)|uint64(t.Sink)<<8|uint64(t.Owner)<<32)
	h = Mix(h, uint64(uint32(t.Index))|uint64(t.Attr)<<32)
	if t.Text != "" {
		h = Mix(h, HashText(t.Text))
	}
	if t.Step != nil {
		h = Mix(h, HashStep(*t.Step))
	}
	if t.Site != nil && t.Site.Node != nil && t.Op != OpConst && t.Op != OpField && t.Op != OpLeaf {
		h = Mix(h, uint64(t.Site.Node.Pos())<<32|uint64(t.Site.Node.End()))
	}
	return h
}

// build returns the term with these operands, which it copies.
func build(d draft, args ...*Term) *Term {
	t := Term{Op: d.Op, Sink: d.Sink, Attr: d.Attr, Label: d.label()}
	return t.complete(t.mixOwn(d.identity), args)
}

// with returns a copy of t with other operands, unsimplified.
func (t *Term) with(args ...*Term) *Term { return t.complete(t.OwnHash(), args) }

// rehashed is [Term.with] for a t whose hash is not known.
func (t *Term) rehashed(args ...*Term) *Term { return t.complete(t.mixOwn(0), args) }

func (t *Term) complete(ownHash uint64, args []*Term) *Term {
	made, room := t.clone(len(args))
	made.Args = room
	var (
		operands uint64
		weight   int32
		paths    int
	)
	branches, traits := t.Branches(), t.ownTraits()
	for i, arg := range args {
		room[i] = arg
		operands = Mix(operands, arg.hash)
		traits |= arg.traits & t.inherits(i)
		if branches {
			weight = max(weight, arg.weight)
			if i > 0 || t.Op == OpEither {
				paths += int(arg.paths)
			}
		} else {
			weight = min(weight+arg.weight, maxWeight)
		}
	}
	if t.Op == OpAt || t.Op == OpStruct || t.Op == OpMap {
		paths = int(args[0].paths)
	}
	made.hash, made.traits, made.weight, made.paths = ownHash+operands, traits, weight+1, uint16(min(max(paths, 1), maxPaths+2))
	return made
}

// clone returns a copy of t and room for its operands, in one piece if they are few.
// Each case does its own copying: the nil check before a shared one would read a fresh page first, and so fault twice.
func (t *Term) clone(operands int) (*Term, []*Term) {
	switch {
	case operands == 0:
		return new(*t), nil
	case operands == 1:
		both := new(struct {
			Term
			room [1]*Term
		})
		both.Term = *t
		return &both.Term, both.room[:]
	case operands <= 3:
		both := new(struct {
			Term
			room [3]*Term
		})
		both.Term = *t
		return &both.Term, both.room[:operands:operands]
	}
	return new(*t), make([]*Term, operands)
}

// WithAttr returns a copy of t that also has attr.
func (t *Term) WithAttr(attr Attr) *Term {
	c := *t
	c.Attr |= attr
	return c.rehashed(t.Args...)
}

// WithText returns a copy of t with another text.
func (t *Term) WithText(text string) *Term {
	c, label := *t, *t.Label
	c.Label, label.Text = &label, text
	return c.rehashed(t.Args...)
}

var anyText = Source{Alphabet: urltext.Anything()}

// Terms with no parts.
var (
	Zero    = build(draft{Op: OpZero})
	True    = Literal("true")
	False   = Literal("false")
	NonNil  = build(draft{Op: OpStruct}, Unknown)
	Unknown = Leaf(&anyText, 0, nil)
	// Structure stands for constant text that the engine has lost.
	Structure = Leaf(&Source{Origin: FromStructure}, 1, nil)
	// Digits is a formatted number, or other text that needs no escaping.
	Digits = Leaf(&Source{Origin: FromNumber, Alphabet: urltext.Word()}, 2, nil)
)

// Const returns a string constant, written at site if that is not nil.
func Const(text string, site *Site) *Term { return build(draft{Op: OpConst, Text: text, Site: site}) }

// Literal returns a numeric or boolean constant.
func Literal(text string) *Term { return build(draft{Op: OpConst, Attr: Number, Text: text}) }

// Leaf returns text from source. Leaves with the same identity are the same value.
func Leaf(source *Source, identity uint64, site *Site) *Term {
	return build(draft{Op: OpLeaf, Source: source, identity: identity, Site: site})
}

// Opaque returns a value of which nothing is known but its identity.
func Opaque(identity uint64) *Term { return Leaf(&anyText, identity, nil) }

// Param returns a parameter of a function, or a variable of a [Fold].
func Param(owner int32, index int, name string) *Term {
	return build(draft{Op: OpParam, Owner: owner, Index: int32(index), Text: name})
}

// Global returns the value of the package variable at site.
func Global(name string, site *Site) *Term { return build(draft{Op: OpGlobal, Text: name, Site: site}) }

// Ref returns a pointer to the field at path, written ".A.B", in a cell.
func Ref(cell int32, path string) *Term { return build(draft{Op: OpRef, Index: cell, Text: path}) }

// Func returns a reference to a declared or modelled function, or to a method with its receiver.
func Func(name string, site *Site, receiver ...*Term) *Term {
	return build(draft{Op: OpFunc, Text: name, Site: site}, receiver...)
}

// Call returns the results of a call that cannot be made yet.
// If method is set, fn is the receiver.
func Call(fn *Term, method string, args []*Term, site *Site) *Term {
	return build(draft{Op: OpCall, Text: method, Site: site}, append([]*Term{fn}, args...)...)
}

// Lambda returns a function's summary. Its effects are the final values of its parameters.
func Lambda(owner int32, attr Attr, results, effects, uses []*Term, site *Site) *Term {
	return build(draft{Op: OpLambda, Owner: owner, Attr: attr, Site: site}, List(results...), List(effects...), List(uses...))
}

// Parts returns the parts of a [Lambda].
func (t *Term) Parts() (results, effects, uses []*Term) {
	return t.Args[0].Args, t.Args[1].Args, t.Args[2].Args
}

// Use returns the fact that value reaches a sink with this name, at site.
func Use(sink Sink, name string, attr Attr, value, guard *Term, site *Site) *Term {
	return build(draft{Op: OpUse, Sink: sink, Text: name, Attr: attr, Site: site}, value, guard)
}

// Bare returns t without the marks of where it was written.
func (t *Term) Bare() *Term {
	for t.Op == OpAt {
		t = t.Args[0]
	}
	return t
}

// Identity is equal for terms that hold the same text, whatever has been learned about it.
func (t *Term) Identity() uint64 {
	for t.Op == OpAt || t.Op == OpStep && (t.Step.Kind == urltext.Keep || t.Step.Kind == urltext.Vet) {
		t = t.Args[0]
	}
	return t.hash
}
