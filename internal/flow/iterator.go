package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// An iterator's value is the list of what it yields or, if it yields pairs, the map.

// collector stands for a loop's body while an iterator is run.
var collector = term.Func("yield", nil)

func (t intrinsicTable) defineIterators() {
	t[collector.Text] = func(w *walker, c *call) *term.Term {
		w.yielded = append(w.yielded, term.Item{Key: c.arg(0), Value: c.arg(len(c.args) - 1)})
		return w.opaque()
	}
	t.define("maps", "All Collect", firstArgument)
	t.define("slices", "All Backward", func(w *walker, c *call) *term.Term {
		return term.List(term.SetKey(term.Map(), w.opaque(), term.Elem(c.arg(0))))
	})
	t.define("slices", "AppendSeq", func(_ *walker, c *call) *term.Term {
		return term.List(term.List(term.Spread(c.arg(0)), term.Spread(c.arg(1))))
	})
	t.define("iter", "Pull", func(w *walker, c *call) *term.Term {
		next := term.Lambda(w.fresh(), term.Pure, []*term.Term{term.Index(c.arg(0), term.Unknown), w.opaque()}, nil, nil, nil)
		return term.List(next, w.opaque())
	})
}

// yieldOf returns the type of the function that an iterator of type t is called with, or nil if t is no iterator.
func yieldOf(t types.Type) *types.Signature {
	iterator, ok := core(t).(*types.Signature)
	if !ok || iterator.Params().Len() != 1 || iterator.Results().Len() != 0 {
		return nil
	}
	yield, ok := core(iterator.Params().At(0).Type()).(*types.Signature)
	if !ok || yield.Params().Len() > 2 || yield.Results().Len() != 1 || !isBasic(yield.Results().At(0).Type(), types.IsBoolean) {
		return nil
	}
	return yield
}

// asIterator returns what fn, the value of e, yields if it is an iterator, and otherwise fn.
func (w *walker) asIterator(fn *term.Term, e ast.Expr) *term.Term {
	yield := yieldOf(w.typeOf(e))
	if yield == nil {
		return fn
	}
	outer := w.yielded
	w.yielded = nil
	w.apply(fn, &call{args: []*term.Term{collector}, node: e})
	items := w.yielded
	w.yielded = outer
	if len(items) == 0 {
		unknown := w.opaque()
		if takesText(yield) {
			unknown = w.lost("an iterator whose code is out of view")
		}
		items = []term.Item{{Key: unknown, Value: unknown}}
	}
	if yield.Params().Len() == 2 {
		pairs := term.Map()
		for _, item := range items {
			pairs = term.SetKey(pairs, item.Key, item.Value)
		}
		return pairs
	}
	var values []*term.Term
	for _, item := range items {
		if !slices.ContainsFunc(values, func(v *term.Term) bool { return v.Hash() == item.Value.Hash() }) {
			values = append(values, item.Value)
		}
	}
	return term.Some(term.Either(term.Every, values...))
}

// runIterator interprets a call of an iterator, which hands its elements to the call's argument.
func (w *walker) runIterator(elements *term.Term, c *call) *term.Term {
	args := []*term.Term{term.Elem(elements)}
	if elements.Op == term.OpMap {
		args = []*term.Term{term.Key(elements), args[0]}
	}
	w.apply(c.arg(0), &call{args: args, node: c.node})
	return term.List()
}
