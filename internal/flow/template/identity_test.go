package template

import (
	"testing"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

func TestAlikeTextsAreListedOnce(t *testing.T) {
	field := func(owner int32, name string) *term.Term { return term.Field(term.Param(owner, 0, "c"), name, nil) }
	request := &term.Source{Origin: term.FromRequest, State: term.Plain, Alphabet: urltext.Anything()}
	escaped := func(x *term.Term) *term.Term { return term.Apply(urltext.Step{Kind: urltext.PathEscape}, x, nil) }
	for _, test := range []struct {
		name string
		sink term.Sink
		a, b *term.Term
		// inOne is how many variants a choice between a and b has, and inTwo how many a use of each has.
		inOne, inTwo int
	}{
		{"unknown values", term.ToURL, term.Opaque(10), term.Opaque(11), 1, 1},
		{"a field of two structs", term.ToURL, field(1, "host"), field(2, "host"), 1, 1},
		{"two fields", term.ToURL, field(1, "host"), field(1, "path"), 2, 2},
		{"two parameters", term.ToURL, term.Param(1, 0, "s"), term.Param(2, 0, "s"), 2, 2},
		{"two inputs", term.ToURL, term.Leaf(request, 10, nil), term.Leaf(request, 11, nil), 2, 2},
		{"two names", term.ToURL, term.At(term.Unknown, "id", 0, nil), term.At(term.Unknown, "name", 0, nil), 2, 2},
		{"two constants", term.ToURL, term.Const("a", nil), term.Const("b", nil), 2, 2},
		{"raw and escaped", term.ToURL, term.Unknown, escaped(term.Unknown), 2, 2},
		{"escaped text, which can excuse others", term.ToURL, escaped(term.Opaque(10)), escaped(term.Opaque(11)), 1, 2},
		{"tests for dots", term.ToDotDotTest, field(1, "path"), field(2, "path"), 2, 2},
	} {
		t.Run(test.name, func(t *testing.T) {
			use := func(value *term.Term) *term.Term {
				return term.Use(test.sink, "", 0, term.Concat(term.Const("/", nil), value), term.True, nil)
			}
			if got := len(new(Coverage).Expand(use(term.Choice(term.Opaque(20), test.a, test.b)), Constants{})); got != test.inOne {
				t.Errorf("one use has %d variants, want %d", got, test.inOne)
			}
			var c Coverage
			if got := len(c.Expand(use(test.a), Constants{})) + len(c.Expand(use(test.b), Constants{})); got != test.inTwo {
				t.Errorf("two uses have %d variants, want %d", got, test.inTwo)
			}
		})
	}
}
