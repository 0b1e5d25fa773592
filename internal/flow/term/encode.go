package term

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/scratch"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Encode serialises t, without its sites. Equal terms give equal bytes.
// It returns nil if they would be more than limit.
func Encode(t *Term, limit int) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.numbers.Clear()
	clear(e.owners)
	e.out, e.limit = e.out[:0], limit
	if e.term(t); len(e.out) > limit {
		return nil
	}
	return slices.Clone(e.out)
}

var encoders = sync.Pool{New: func() any { return &encoder{owners: map[int32]int{}} }}

type encoder struct {
	out     []byte
	limit   int
	numbers scratch.ByHash[int]
	owners  map[int32]int
}

// term writes t after its parts, and returns its number.
func (e *encoder) term(t *Term) int {
	if n, ok := e.numbers.Get(t.hash); ok || len(e.out) > e.limit {
		return n
	}
	args := make([]int, 0, 4)
	for _, arg := range t.Args {
		args = append(args, e.term(arg))
	}
	e.ints(int(t.Op), int(t.Sink), int(t.Attr), e.owner(t.Owner), int(t.Index), len(args))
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
	var terms, args []*Term
	known := memories.Get().(*memory) // by hash alone
	defer release(known)
	owners := map[int]int32{0: 0}
	for len(d.rest) > 0 && !d.corrupt {
		t := Term{Op: Op(d.int()), Sink: Sink(d.int()), Attr: Attr(d.int())}
		owner := d.int()
		if _, ok := owners[owner]; !ok {
			owners[owner] = fresh()
		}
		t.Owner, t.Index = owners[owner], int32(d.int())
		args = args[:0]
		for range min(d.int(), len(d.rest)) {
			n := d.int()
			if n >= len(terms) {
				return nil, errCorrupt
			}
			args = append(args, terms[n])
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
