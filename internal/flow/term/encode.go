package term

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/scratch"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Encode serialises t, without its sites. Equal terms give equal bytes.
// It returns nil if they would be more than limit with nothing left out or shared, which is what decoding costs.
func Encode(t *Term, limit int) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.numbers.Clear()
	clear(e.owners)
	e.texts.Clear()
	e.out, e.room = e.out[:0], limit
	if e.term(t); e.room < 0 {
		return nil
	}
	return slices.Clone(e.out)
}

var encoders = sync.Pool{New: func() any { return &encoder{owners: map[int32]int{}} }}

type encoder struct {
	out     []byte
	room    int // what is left of the limit
	numbers scratch.ByHash[int]
	texts   scratch.Map[string, int]
	owners  map[int32]int
}

// A term starts with its kind and a byte with a bit for each of these fields that is not zero, and so follows.
// Facts are kept small because a host decodes those of all a package's imports, however few are used.
const (
	sinkField = iota
	attrField
	ownerField
	indexField
	argsField
	textField
)

// term writes t after its parts, and returns its number.
func (e *encoder) term(t *Term) int {
	if n, ok := e.numbers.Get(t.hash); ok || e.room < 0 {
		return n
	}
	args := make([]int, 0, 4)
	for _, arg := range t.Args {
		args = append(args, e.term(arg))
	}
	e.ints(int(t.Op))
	present := len(e.out)
	e.out = append(e.out, 0)
	for field, value := range [...]int{
		sinkField: int(t.Sink), attrField: int(t.Attr), ownerField: e.owner(t.Owner), indexField: int(t.Index), argsField: len(args), textField: len(t.Text),
	} {
		if value == 0 {
			e.room--
			continue
		}
		e.out[present] |= 1 << field
		if field == textField {
			e.text(t.Text)
		} else {
			e.ints(value)
		}
	}
	for _, arg := range args {
		// Most parts were written just before.
		e.write(uint64(e.numbers.Len() - arg))
		e.charge(uint64(arg))
	}
	switch t.Op {
	case OpLeaf:
		e.ints(int(t.Source.Origin), int(t.Source.State))
		e.alphabet(t.Source.Alphabet)
		e.text(t.Source.Sample)
	case OpStep, OpWithin:
		e.ints(int(t.Step.Kind))
		e.alphabet(t.Step.Alphabet)
		e.text(t.Step.Text)
	}
	e.numbers.Set(t.hash, e.numbers.Len())
	return e.numbers.Len() - 1
}

// owner numbers the owners from 1, as they are met.
func (e *encoder) owner(owner int32) int {
	if owner == 0 {
		return 0
	}
	if e.owners[owner] == 0 {
		e.owners[owner] = len(e.owners) + 1
	}
	return e.owners[owner]
}

func (e *encoder) ints(values ...int) {
	for _, v := range values {
		e.uint(uint64(v))
	}
}

func (e *encoder) uint(v uint64) {
	e.write(v)
	e.charge(v)
}

func (e *encoder) write(v uint64) { e.out = binary.AppendUvarint(e.out, v) }

// charge takes from the room as many bytes as v is written in.
func (e *encoder) charge(v uint64) { e.room -= (bits.Len64(v|1) + 6) / 7 }

// alphabet writes the bytes left out, since there are mostly none.
func (e *encoder) alphabet(a urltext.Alphabet) {
	e.uint(^a[0])
	e.uint(^a[1])
}

// text writes twice the length of a new text and then the text, or else an odd number that refers to it.
func (e *encoder) text(s string) {
	e.charge(uint64(len(s)))
	e.room -= len(s)
	hash := HashText(s)
	if n, ok := e.texts.Get(hash, s); ok {
		e.write(uint64(2*n + 1))
		return
	}
	e.texts.Set(hash, s, e.texts.Len())
	e.write(uint64(2 * len(s)))
	e.out = append(e.out, s...)
}

var errCorrupt = errors.New("corrupt summary")

// Decode is the inverse of [Encode]. It takes new owners and identities from fresh, and forgets the dynamic
// types that are not in view. Constants and steps get the attributes of home, which is [Dependency] or 0.
func Decode(data []byte, home Attr, fresh func() int32, inView func(typeName string) bool) (*Term, error) {
	d := decoder{rest: data}
	var terms, args []*Term
	known := memories.Get().(*memory) // by hash alone
	defer release(known)
	owners := map[int]int32{0: 0}
	for len(d.rest) > 0 && !d.corrupt {
		op, present := Op(d.int()), d.int()
		var values [textField]int
		for field := range values {
			if present&(1<<field) != 0 {
				values[field] = d.int()
			}
		}
		t := draft{Op: op, Sink: Sink(values[sinkField]), Attr: Attr(values[attrField]), Index: int32(values[indexField])}
		if present&(1<<textField) != 0 {
			t.Text = d.text()
		}
		owner := values[ownerField]
		if _, ok := owners[owner]; !ok {
			owners[owner] = fresh()
		}
		t.Owner = owners[owner]
		args = args[:0]
		for range values[argsField] {
			back := d.int()
			if back == 0 || back > len(terms) {
				return nil, errCorrupt
			}
			args = append(args, terms[len(terms)-back])
		}
		switch t.Op {
		case OpLeaf:
			t.Source = &Source{Origin: Origin(d.int()), State: State(d.int()), Alphabet: d.alphabet(), Sample: d.text()}
			t.identity = Mix(uint64(fresh()), uint64(OpLeaf))
		case OpStep, OpWithin:
			t.Step = &urltext.Step{Kind: urltext.Kind(d.int()), Alphabet: d.alphabet(), Text: d.text()}
		case OpStruct:
			if t.Text != "" && !inView(t.Text) {
				t.Text = ""
			}
		case OpAt:
			if len(args) == 0 {
				return nil, errCorrupt
			}
		}
		if t.Op == OpAt || t.Op == OpStep {
			t.Attr |= Foreign
		}
		if t.Op == OpStep || t.Op == OpConst && textTraits(t.Text) != 0 {
			t.Attr |= home
		}
		// Without their sites many terms are equal, and callers rebuild only once what is shared.
		made := build(t, args...)
		if first, ok := known.Get(made.hash, nil); ok {
			made = first
		} else {
			known.Set(made.hash, nil, made)
		}
		terms = append(terms, made)
	}
	if d.corrupt || len(terms) == 0 {
		return nil, errCorrupt
	}
	return terms[len(terms)-1], nil
}

// WithDistinctUses returns a decoded summary with each of its uses once: some differed only in their sites.
func (t *Term) WithDistinctUses() *Term {
	if t.Op != OpLambda {
		return t
	}
	var uses []*Term
	for _, use := range t.Args[2].Args {
		if !slices.Contains(uses, use) {
			uses = append(uses, use)
		}
	}
	parts := slices.Clone(t.Args)
	parts[2] = List(uses...)
	return t.with(parts...)
}

type decoder struct {
	rest    []byte
	texts   []string
	corrupt bool
}

func (d *decoder) uint() uint64 {
	v, n := binary.Uvarint(d.rest)
	if n <= 0 {
		d.corrupt = true
		return 0
	}
	d.rest = d.rest[n:]
	return v
}

func (d *decoder) int() int { return int(d.uint() & (1<<31 - 1)) }

func (d *decoder) alphabet() urltext.Alphabet { return urltext.Alphabet{^d.uint(), ^d.uint()} }

func (d *decoder) text() string {
	code := d.int()
	switch n, isNew := code/2, code%2 == 0; {
	case isNew && n <= len(d.rest):
		s := string(d.rest[:n])
		d.rest, d.texts = d.rest[n:], append(d.texts, s)
		return s
	case !isNew && n < len(d.texts):
		return d.texts[n]
	}
	d.corrupt = true
	return ""
}
