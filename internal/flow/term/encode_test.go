package term

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

func counter() func() int32 {
	var n int32
	return func() int32 { n++; return n }
}

// randomTerm builds a term that may use its parts more than once.
func randomTerm(random *rand.Rand) *Term {
	terms := []*Term{
		Zero, True, Digits, Structure, Float, Const("/a?b=\x00\xff", nil), Param(7, 0, "a"), Param(9, 1, "b"), Global("g", nil),
		Leaf(&Source{Origin: FromRequest, State: Plain, Alphabet: urltext.AlphabetOf("+/~"), Sample: "a+b"}, 99, nil),
	}
	part := func() *Term { return terms[random.IntN(len(terms))] }
	makers := []func() *Term{
		func() *Term { return Concat(part(), part(), part()) },
		func() *Term { return At(part(), "name", IsText|Claimed, nil) },
		func() *Term { return Apply(urltext.Step{Kind: urltext.PathEscape}, part(), nil) },
		func() *Term { return Apply(urltext.Step{Kind: urltext.Keep, Alphabet: urltext.Word()}, part(), nil) },
		func() *Term { return Replace(part(), Const("+", nil), Const("%20", nil), nil) },
		func() *Term { return Join(List(part(), part()), part(), PathJoined, nil) },
		func() *Term { return Either(Stored, part(), part()) },
		func() *Term { return Format(Param(7, 0, "a"), List(part())) },
		func() *Term { return Call(part(), "Method", []*Term{part()}, nil) },
		func() *Term { return Use(ToDSN, "mysql", ErrorDropped, part(), True, nil) },
		func() *Term { return Lambda(7, Pure, []*Term{part()}, nil, []*Term{part()}, nil) },
	}
	for range 12 {
		terms = append(terms, makers[random.IntN(len(makers))]())
	}
	return List(terms[len(terms)-3:]...)
}

// alike reports whether two terms are the same but for their identities, the numbering of their owners, and being Foreign.
func alike(a, b *Term, owners map[int32]int32) bool {
	if _, ok := owners[a.Owner]; !ok {
		owners[a.Owner] = b.Owner
	}
	x, y := *a, *b
	y.Attr &^= Foreign
	x.hash, x.Args, x.Owner = y.hash, nil, owners[a.Owner]
	if y.Args = nil; len(a.Args) != len(b.Args) || !reflect.DeepEqual(x, y) {
		return false
	}
	for i := range a.Args {
		if !alike(a.Args[i], b.Args[i], owners) {
			return false
		}
	}
	return true
}

// plainSize returns the bytes that a term of under 128 parts takes with every field written out.
func plainSize(t *Term, seen map[uint64]bool) int {
	if seen[t.hash] {
		return 0
	}
	seen[t.hash] = true
	const owner = 1
	numbers := []uint64{uint64(t.Op), uint64(t.Sink), uint64(t.Attr), owner, uint64(t.Index), uint64(len(t.Args)), uint64(len(t.Text))}
	size := len(t.Text) + len(t.Args)
	if s := t.Source; s != nil {
		numbers, size = append(numbers, uint64(s.Origin), uint64(s.State), ^s.Alphabet[0], ^s.Alphabet[1], uint64(len(s.Sample))), size+len(s.Sample)
	}
	if s := t.Step; s != nil {
		numbers, size = append(numbers, uint64(s.Kind), ^s.Alphabet[0], ^s.Alphabet[1], uint64(len(s.Text))), size+len(s.Text)
	}
	for _, n := range numbers {
		size += len(binary.AppendUvarint(nil, n))
	}
	for _, arg := range t.Args {
		size += plainSize(arg, seen)
	}
	return size
}

func TestEncodeRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		want := randomTerm(random)
		encoded := Encode(want, math.MaxInt)
		if size := plainSize(want, map[uint64]bool{}); Encode(want, size) == nil || Encode(want, size-1) != nil {
			t.Fatal("the limit is not kept to the byte")
		}
		if len(encoded) >= plainSize(want, map[uint64]bool{}) {
			t.Fatalf("term %d is no shorter for what is left out", i)
		}
		got, err := Decode(encoded, 0, counter(), allInView)
		if err != nil || !alike(want, got, map[int32]int32{0: 0}) {
			t.Fatalf("term %d does not come back from %q: %v", i, encoded, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte{})
	f.Add(Encode(randomTerm(rand.New(rand.NewPCG(1, 2))), math.MaxInt))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := Decode(data, 0, counter(), allInView); err == nil {
			if _, err := Decode(Encode(got, math.MaxInt), 0, counter(), allInView); err != nil {
				t.Errorf("it decodes, but its encoding does not: %v", err)
			}
		}
	})
}

func allInView(string) bool { return true }
