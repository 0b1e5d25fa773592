package term

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Encode serialises t, without its sites. Equal terms give equal bytes.
// It returns nil if they would be more than limit.
func Encode(t *Term, limit int) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	clear(e.numbers)
	clear(e.owners)
	e.out, e.limit, e.owners[0] = e.out[:0], limit, 0
	if e.term(t); len(e.out) > limit {
		return nil
	}
	return slices.Clone(e.out)
}

var encoders = sync.Pool{New: func() any { return &encoder{numbers: map[uint64]int{}, owners: map[int32]int{}} }}

type encoder struct {
	out     []byte
	limit   int
	numbers map[uint64]int // by hash
	owners  map[int32]int
}

// term writes t after its parts, and returns its number.
func (e *encoder) term(t *Term) int {
	if n, ok := e.numbers[t.hash]; ok || len(e.out) > e.limit {
		return n
	}
	args := make([]int, 0, 4)
	for _, arg := range t.Args {
		args = append(args, e.term(arg))
	}
	if _, ok := e.owners[t.Owner]; !ok {
		e.owners[t.Owner] = len(e.owners)
	}
	e.ints(int(t.Op), int(t.Sink), int(t.Attr), e.owners[t.Owner], int(t.Index), len(args))
	e.ints(args...)
	e.text(t.Text)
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
	e.numbers[t.hash] = len(e.numbers)
	return len(e.numbers) - 1
}

func (e *encoder) ints(values ...int) {
	for _, v := range values {
		e.out = binary.AppendUvarint(e.out, uint64(v))
	}
}

// alphabet writes the bytes left out, since there are mostly none.
func (e *encoder) alphabet(a urltext.Alphabet) {
	e.out = binary.AppendUvarint(binary.AppendUvarint(e.out, ^a[0]), ^a[1])
}

func (e *encoder) text(s string) {
	e.ints(len(s))
	e.out = append(e.out, s...)
}

var errCorrupt = errors.New("corrupt summary")

// Decode is the inverse of [Encode]. It takes new owners and identities from fresh, and forgets the dynamic
// types that are not in view. Constants and steps get the attributes of home, which is [Dependency] or 0.
func Decode(data []byte, home Attr, fresh func() int32, inView func(typeName string) bool) (*Term, error) {
	d := decoder{rest: data}
	var terms []*Term
	owners := map[int]int32{0: 0}
	for len(d.rest) > 0 && !d.corrupt {
		t := Term{Op: Op(d.int()), Sink: Sink(d.int()), Attr: Attr(d.int())}
		owner := d.int()
		if _, ok := owners[owner]; !ok {
			owners[owner] = fresh()
		}
		t.Owner, t.Index = owners[owner], int32(d.int())
		for range min(d.int(), len(d.rest)) {
			n := d.int()
			if n >= len(terms) {
				return nil, errCorrupt
			}
			t.Args = append(t.Args, terms[n])
		}
		t.Text = d.text()
		switch t.Op {
		case OpLeaf:
			t.Source = &Source{Origin: Origin(d.int()), State: State(d.int()), Alphabet: d.alphabet(), Sample: d.text()}
			t.hash = Mix(uint64(fresh()), uint64(OpLeaf))
		case OpStep, OpWithin:
			t.Step = &urltext.Step{Kind: urltext.Kind(d.int()), Alphabet: d.alphabet(), Text: d.text()}
		case OpStruct:
			if t.Text != "" && !inView(t.Text) {
				t.Text = ""
			}
		case OpAt:
			if len(t.Args) == 0 {
				return nil, errCorrupt
			}
		}
		if t.Op == OpAt || t.Op == OpStep {
			t.Attr |= Foreign
		}
		if t.Op == OpStep || t.Op == OpConst && textTraits(t.Text) != 0 {
			t.Attr |= home
		}
		terms = append(terms, build(t))
	}
	if d.corrupt || len(terms) == 0 {
		return nil, errCorrupt
	}
	return terms[len(terms)-1], nil
}

type decoder struct {
	rest    []byte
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
	n := d.int()
	if n > len(d.rest) {
		d.corrupt = true
		return ""
	}
	s := string(d.rest[:n])
	d.rest = d.rest[n:]
	return s
}
