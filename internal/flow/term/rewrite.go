package term

import (
	"hash/maphash"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/scratch"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Rewriter rebuilds terms with some of their parts replaced, simplifying as it goes.
type Rewriter struct {
	// Enter says whether a term can hold anything to replace.
	Enter func(*Term) bool
	// Replace returns what to put in place of a term, or nil to rebuild it from its parts.
	Replace func(*Term) *Term
	// Call makes a call whose function may have become known, and returns its results as a list.
	Call func(call *Term) *Term
	// Final says that no more will be learned: loops and formats are expanded as best they can be.
	Final bool

	done  *memory
	spent int
}

type memory = scratch.Map[*Term, *Term]

// address is the hash of a term in a memory. Its own would not do: thousands of terms may be equal.
func (t *Term) address() uint64 { return maphash.Comparable(seed, t) }

var memories = sync.Pool{New: func() any { return new(memory) }}

func release(m *memory) {
	// Most terms are small, and would be scattered over a large table.
	const maxKept = 2048
	if m.Len() <= maxKept {
		m.Clear()
		memories.Put(m)
	}
}

// Release forgets what has been rewritten, so that another rewriter can use the memory.
func (r *Rewriter) Release() {
	if r.done != nil {
		release(r.done)
		r.done = nil
	}
}

// maxRewrites bounds the work on one term. What is left is lost.
const maxRewrites = 20000

// Substitution returns a rewriter that replaces the parameters of owner by args.
func Substitution(owner int32, args []*Term) *Rewriter {
	return &Rewriter{
		Enter: (*Term).HasParam,
		Replace: func(t *Term) *Term {
			switch {
			case t.Op != OpParam || t.Owner != owner:
				return nil
			case int(t.Index) < len(args):
				return args[t.Index]
			}
			return Unknown
		},
	}
}

// Rewrite returns t rewritten. Parts shared with earlier terms are rewritten only once.
func (r *Rewriter) Rewrite(t *Term) *Term {
	r.spent = 0
	return r.Part(t)
}

// Part is Rewrite for use inside Replace.
func (r *Rewriter) Part(t *Term) *Term {
	if !r.Enter(t) {
		return t
	}
	// A small term is quicker to rebuild than to remember, unless it makes a call.
	remember := t.weight > 4 || t.Has(hasOpen) && len(t.Args) > 0
	if remember && r.done != nil {
		if out, ok := r.done.Get(t.address(), t); ok {
			return out
		}
	}
	if r.spent++; r.spent > maxRewrites && t.Op != OpEntry && t.Op != OpList && t.Op != OpUse {
		return Lose(Structure, "a value too large to rebuild")
	}
	out := r.Replace(t)
	if out == nil {
		out = r.Parts(t)
	}
	if remember {
		if r.done == nil {
			r.done = memories.Get().(*memory)
		}
		r.done.Set(t.address(), t, out)
	}
	return out
}

// Parts returns t rebuilt from its rewritten parts.
func (r *Rewriter) Parts(t *Term) *Term {
	if t.Op == OpChoice {
		// Calls in a branch that is not taken must not be made.
		if known, value := Condition(r.Part(t.Args[0])).Truth(); known && value {
			return r.Part(t.Args[1])
		} else if known {
			return r.Part(t.Args[2])
		}
	}
	if t.Op == OpHasType && r.Final {
		return False
	}
	if t.Op == OpFold && r.Final {
		// The body is not final until its variables are bound.
		return r.Part(fold(t.Owner, r.Part(t.Args[0]), r.Part(t.Args[1]), t.Args[2], true))
	}
	if call := r.Call; t.Op == OpLambda && call != nil {
		// A closure's calls are made when it is.
		r.Call = nil
		defer func() { r.Call = call }()
	}
	args, changed := make([]*Term, 0, 8), false
	for _, arg := range t.Args {
		part := r.Part(arg)
		args, changed = append(args, part), changed || part != arg
	}
	if !changed && (!r.Final || t.Op != OpFormat && t.Op != OpIndex && t.Op != OpSetIndex && t.Op != OpCall) {
		return t
	}
	return r.rebuild(t, args)
}

func (r *Rewriter) rebuild(t *Term, a []*Term) *Term {
	switch t.Op {
	case OpZero, OpConst, OpLeaf, OpParam, OpGlobal, OpRef:
		return t
	case OpAt:
		if t.MarksReceiver() {
			return For(a[0], t.Receiver())
		}
		if takesMarks(a[0]) && !hasManyMarks(a[0]) {
			break
		}
		return At(a[0], t.Text, t.Attr, t.Site)
	case OpStep:
		if *t.Step == enumerated {
			return Enumerated(a[0])
		}
	case OpConcat:
		return Concat(a...)
	case OpFormat:
		if r.Final {
			return Lift(a[0], func(format *Term) *Term { return expandFormat(format, a[1]) })
		}
		return Format(a[0], a[1])
	case OpFill:
		return Replace(a[0], a[1], a[2], t.Site)
	case OpChoice:
		return Choice(Condition(a[0]), a[1], a[2])
	case OpEither:
		return Either(t.Attr, a...)
	case OpStruct, OpMap:
		return overlay(t, a)
	case OpList:
		return list(t.Attr, a)
	case OpSpread:
		return Spread(a[0])
	case OpField:
		if len(a) > 1 {
			t = t.with(a...)
		}
		return field(a[0], t)
	case OpIndex:
		if r.Final && a[1].HasParam() {
			return elements(a[0], 0)
		}
		return Index(a[0], a[1])
	case OpSetIndex:
		if r.Final && (a[0].HasParam() || a[1].HasParam()) && a[1].Op != OpKey {
			return Some(Either(0, elements(a[0], 0), a[2]))
		}
		return SetIndex(a[0], a[1], a[2])
	case OpElem:
		return elements(a[0], t.Attr)
	case OpKey:
		return Key(a[0])
	case OpLen:
		return Len(a[0])
	case OpCall:
		if r.Call != nil {
			return r.Call(t.with(a...))
		}
	case OpFold:
		return fold(t.Owner, a[0], a[1], a[2], false)
	case OpNot:
		return Not(Condition(a[0]))
	case OpAnd:
		return And(Condition(a[0]), Condition(a[1]))
	case OpBinary:
		return Binary(t.Text, a[0], a[1])
	case OpWithin:
		if t.Step.Kind == urltext.Vet {
			return Vetted(a[0], t.hash)
		}
		if len(a) == 1 {
			return Within(a[0], t.Step.Alphabet, t.hash)
		}
		if known, _ := a[1].Truth(); known {
			return a[1]
		}
		return Equals(Condition(a[1]), a[0], t.Step.Alphabet)
	case OpIsString:
		return IsString(a[0])
	case OpDecoded:
		return Decoded(a[0], t.Site)
	case OpHasType:
		return HasType(a[0])
	}
	return t.with(a...)
}

// overlay sets a struct's or map's entries again on its rewritten base.
func overlay(t *Term, args []*Term) *Term {
	out := args[0].Bare()
	if out.Op != t.Op {
		return t.with(args...)
	}
	if t.Text != "" {
		out = Typed(out, t.Text)
	}
	if t.Op == OpStruct {
		return setFields(out, args[1:]...)
	}
	for _, entry := range args[1:] {
		out = SetKey(out, entry.Args[1], entry.Args[0])
	}
	return out
}

// The variables of a [Fold]: the key, the element, and then the values that the loop carries.
const (
	FoldKey = iota
	FoldElem
	FoldCarried
)

// MaxUnrolled bounds the passes of a loop that are followed one by one.
const MaxUnrolled = 12

// Fold returns the values that a loop over x leaves, as a list.
// Body gives their values after one pass, in terms of the parameters of owner.
func Fold(owner int32, x *Term, initial, body []*Term) *Term {
	return fold(owner, x, List(initial...), List(body...), false)
}

func fold(owner int32, x, values, body *Term, final bool) *Term {
	items, exact := Items(x)
	if exact = exact && len(items) <= MaxUnrolled; !exact {
		if bare := x.Bare(); !final && x.HasParam() && bare.Op != OpList && bare.Op != OpMap {
			return build(draft{Op: OpFold, Owner: owner}, x, values, body)
		}
		items = []Item{{Key(x), Elem(x)}}
	}
	for _, item := range items {
		pass := Substitution(owner, append([]*Term{item.Key, item.Value}, values.Args...))
		values = pass.Rewrite(body)
		pass.Release()
	}
	if exact {
		return values
	}
	loose := make([]*Term, len(values.Args))
	for i, value := range values.Args {
		loose[i] = Loosen(value)
	}
	return List(loose...)
}

// WithDefault returns a field selection that falls back on value where the struct is not known.
func (t *Term) WithDefault(value *Term) *Term { return t.with(t.Args[0], value) }
