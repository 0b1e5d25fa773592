package term

import (
	"slices"
	"strconv"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

const (
	// fewPaths is how many alternatives are kept apart even if they are alike.
	fewPaths = 24
	// maxPaths bounds the alternatives of a value, and those that an operation is carried into.
	maxPaths = 1024
)

const tooManyPaths = "a value with too many alternatives"

// Choice returns then if cond holds, and otherwise els.
func Choice(cond, then, els *Term) *Term {
	if known, value := cond.Truth(); known {
		if value {
			return then
		}
		return els
	}
	if then.hash == els.hash {
		return then
	}
	if cond.Op == OpNot {
		return Choice(cond.Args[0], els, then)
	}
	if merged := mergeData(cond, then, els); merged != nil {
		return merged
	}
	return build(draft{Op: OpChoice}, cond, then, els)
}

// Either returns one of the alternatives, or with [Every], each of them in turn.
func Either(attr Attr, alternatives ...*Term) *Term {
	var kept []*Term
	var kinds map[uint64]bool
	for _, alt := range alternatives {
		if len(kept) < fewPaths {
			if !slices.ContainsFunc(kept, func(k *Term) bool { return k.hash == alt.hash }) {
				kept = append(kept, alt)
			}
			continue
		}
		if kinds == nil {
			kinds = map[uint64]bool{}
			for _, k := range kept {
				kinds[k.kind()] = true
			}
		}
		if kind := alt.kind(); !kinds[kind] {
			if kinds[kind] = true; len(kept) == maxPaths {
				kept = append(kept, Lose(Unknown, tooManyPaths))
				break
			}
			kept = append(kept, alt)
		}
	}
	switch len(kept) {
	case 0:
		return Zero
	case 1:
		return kept[0]
	}
	return build(draft{Op: OpEither, Attr: attr}, kept...)
}

// kind is equal for alternatives that fare alike in any URL, as most entries of a long table do.
func (t *Term) kind() uint64 {
	switch bare := t.Bare(); {
	case bare.Op == OpConst && bare.traits == 0:
		punctuation := urltext.AlphabetOf(bare.Text).Union(urltext.Word())
		return HashStep(urltext.Step{Alphabet: punctuation})
	case bare.Op == OpLeaf && bare.Source == &anyText:
		return Unknown.hash
	case bare.isLost() && bare.Args[0].Op == OpLeaf:
		return HashStep(*bare.Step)
	case bare.Op == OpStruct && bare.traits == 0:
		return HashText(bare.Text)
	}
	return t.hash
}

// Branches reports whether t is a [Choice] or an [Either].
func (t *Term) Branches() bool { return t.Op == OpChoice || t.Op == OpEither }

// Lift applies f to each alternative of x.
func Lift(x *Term, f func(*Term) *Term) *Term {
	if x = x.Bare(); x.Branches() {
		return lift(x, func(alt *Term) *Term { return Lift(alt, f) })
	}
	return f(x)
}

// MapAlternatives is like [Lift], but leaves the marks on x and its alternatives.
func MapAlternatives(x *Term, f func(*Term) *Term) *Term {
	if x.Branches() {
		return lift(x, func(alt *Term) *Term { return MapAlternatives(alt, f) })
	}
	return f(x)
}

// liftShared is [Lift] for an f with no effects. It is called once for an alternative that many branches lead to.
func liftShared(x *Term, f func(*Term) *Term) *Term {
	const fewToRemember = 8
	if x.paths <= fewToRemember {
		return Lift(x, f)
	}
	done := memories.Get().(*memory)
	var each func(*Term) *Term
	each = func(alt *Term) *Term {
		alt = alt.Bare()
		out, ok := done.Get(alt.address(), alt)
		switch {
		case ok:
			return out
		case alt.Branches():
			out = lift(alt, each)
		default:
			out = f(alt)
		}
		done.Set(alt.address(), alt, out)
		return out
	}
	out := each(x)
	release(done)
	return out
}

func lift(x *Term, f func(*Term) *Term) *Term {
	if x.paths > maxPaths+1 {
		return Lose(Opaque(x.hash), tooManyPaths)
	}
	if x.Op == OpChoice {
		return Choice(x.Args[0], f(x.Args[1]), f(x.Args[2]))
	}
	lifted := make([]*Term, len(x.Args))
	for i, alt := range x.Args {
		lifted[i] = f(alt)
	}
	return Either(x.Attr, lifted...)
}

// Truth returns the value of a condition, if it is known.
func (t *Term) Truth() (known, value bool) {
	t = t.Bare()
	return t.Op == OpZero || t.Op == OpConst, t.Op == OpConst && t.Text == "true"
}

func boolean(value bool) *Term {
	if value {
		return True
	}
	return False
}

// Condition turns a boolean value into a condition, which has no choices in it.
func Condition(x *Term) *Term {
	switch x = x.Bare(); {
	case x.Op == OpChoice && x.paths <= 4:
		return Or(And(x.Args[0], Condition(x.Args[1])), And(Not(x.Args[0]), Condition(x.Args[2])))
	case x.Branches() || x.weight > maxConstWeight:
		return Opaque(x.hash)
	}
	return x
}

// Not negates a condition.
func Not(x *Term) *Term {
	if known, value := x.Truth(); known {
		return boolean(!value)
	}
	if x.Op == OpNot {
		return x.Args[0]
	}
	return build(draft{Op: OpNot}, x)
}

// And returns the conjunction of two conditions.
func And(x, y *Term) *Term {
	if known, value := x.Truth(); known {
		if value {
			return y
		}
		return False
	}
	if known, _ := y.Truth(); known {
		return And(y, x)
	}
	if x.weight+y.weight > 4*maxConstWeight {
		return Opaque(Mix(x.hash, y.hash))
	}
	return build(draft{Op: OpAnd}, x, y)
}

// Or returns the disjunction of two conditions.
func Or(x, y *Term) *Term { return Not(And(Not(x), Not(y))) }

// Binary returns x op y for the operators ==, <, + and -, on operands that are no strings but for ==.
func Binary(op string, x, y *Term) *Term {
	x, y = x.Bare(), y.Bare()
	if found := comparePosition(op, x, y); found != nil {
		return found
	}
	if op == "==" {
		return equal(x, y)
	}
	a, aKnown := x.Int()
	b, bKnown := y.Int()
	switch {
	case !aKnown || !bKnown:
		return pending(op, x, y)
	case op == "<":
		return boolean(a < b)
	case op == "-":
		b = -b
	}
	return Literal(strconv.Itoa(a + b))
}

// Int returns the value of an integer constant.
func (t *Term) Int() (int, bool) {
	if t = t.Bare(); t.Op != OpConst || t.Attr&Number == 0 {
		return 0, t.Op == OpZero
	}
	n, err := strconv.Atoi(t.Text)
	return n, err == nil
}

func equal(x, y *Term) *Term {
	if x.Op == OpZero || x.Op == OpConst {
		x, y = y, x
	}
	if y.Op != OpZero && y.Op != OpConst {
		return pending("==", x, y)
	}
	switch x.Op {
	case OpZero, OpConst:
		return boolean(x.spelling() == y.spelling())
	case OpStruct, OpLambda, OpFunc:
		return False
	case OpChoice:
		if x.paths <= 4 && x.weight <= maxConstWeight {
			return Condition(lift(x, func(alt *Term) *Term { return equal(alt.Bare(), y) }))
		}
	}
	if y.spelling() == "" {
		y = Zero
	}
	return pending("==", x, y)
}

// spelling is the text of a constant, and empty for every zero value.
func (t *Term) spelling() string {
	if t.Attr&Number != 0 && (t.Text == "0" || t.Text == "false") {
		return ""
	}
	return t.Text
}

// pending keeps an operation only if a caller's constants could decide it.
func pending(op string, x, y *Term) *Term {
	if (x.HasParam() || y.HasParam()) && x.isPath() && y.isPath() {
		return build(draft{Op: OpBinary, Text: op}, x, y)
	}
	return Opaque(Mix(Mix(x.Identity(), y.Identity()), HashText(op)))
}

// isPath reports whether t is a constant, or a parameter or a part of one.
func (t *Term) isPath() bool {
	switch t.Op {
	case OpZero, OpConst, OpParam:
		return true
	case OpAt, OpField, OpLen, OpIndex, OpBinary:
		return t.weight < 8 && t.Args[0].isPath()
	}
	return false
}

// IsString returns the condition that the dynamic type of x is string.
func IsString(x *Term) *Term {
	for t := x; t.Op == OpAt; t = t.Args[0] {
		if t.Attr&IsText != 0 {
			return True
		}
	}
	switch bare := x.Bare(); {
	case bare.Op == OpConst:
		return boolean(bare.Attr&Number == 0)
	case bare.Op == OpStep || bare.Op == OpConcat:
		return True
	case bare.Op == OpLeaf && bare.Source.Origin == FromNumber:
		return False
	case bare.Op == OpEither:
		if first := IsString(bare.Args[0]); !slices.ContainsFunc(bare.Args, func(alt *Term) bool { return IsString(alt) != first }) {
			return first
		}
	case bare.HasParam() && bare.weight < 8:
		return build(draft{Op: OpIsString}, x)
	}
	return Opaque(Mix(x.hash, uint64(OpIsString)))
}

func alternatives(t *Term) []*Term {
	if t.Op == OpEither {
		return t.Args
	}
	return []*Term{t}
}
