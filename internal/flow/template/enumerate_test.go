package template

import (
	"fmt"
	"testing"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

func TestSampleTakesEachWay(t *testing.T) {
	const count = 200
	want := map[string]bool{}
	text := func(stem string, i int) *term.Term {
		want[fmt.Sprint(stem, i)] = true
		return term.Const(fmt.Sprint(stem, i), nil)
	}
	chain, listed := text("/last", 0), make([]*term.Term, count)
	for i := range count {
		inner := term.Choice(term.Opaque(uint64(10+count+i)), text("/then", i), text("/else", i))
		chain = term.Choice(term.Opaque(uint64(10+i)), inner, chain)
		listed[i] = text("/listed", i)
	}
	variants := Expand(term.Concat(chain, term.Either(0, listed...)), term.True, Constants{})
	if len(variants) > len(want) {
		t.Errorf("%d variants for %d texts", len(variants), len(want))
	}
	for _, variant := range variants {
		if !variant.Sampled {
			t.Fatal("a variant does not say that it is of a sample")
		}
		for _, piece := range variant.Template {
			delete(want, piece.Text)
		}
	}
	if len(want) > 0 {
		t.Errorf("no variant has %v", want)
	}
}
