package flow

import (
	"go/types"

	"github.com/urlenclint/urlenclint/internal/flow/scratch"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A cell holds a variable, an object that pointers share, or what tests have shown of a value.
type cell = int32

// state is the memory of one function and its closures. Branches are run one
// after the other, and the log undoes each before the next.
type state struct {
	values    []*term.Term
	variables map[types.Object]cell
	bounds    map[uint64]cell // by term identity; the cell holds a Keep or Vet step
	isBound   map[cell]bool
	log       []change
	*writes
}

// writes is the room in which changes are sorted out. All of a package's states share it.
type writes struct {
	counts scratch.Map[cell, int]
	byExit scratch.Map[write, *term.Term]
}

type write struct {
	cell cell
	exit int32
}

func (w write) hash() uint64 { return uint64(w.cell)<<32 | uint64(w.exit) }

// count notes a write to a cell, and reports whether it is the first.
func (w *writes) count(c cell) bool {
	n, _ := w.counts.Get(uint64(c), c)
	return w.counts.Set(uint64(c), c, n+1)
}

type change struct {
	cell  cell
	value *term.Term
}

func (s *state) allocate() cell {
	s.values = append(s.values, nil)
	return cell(len(s.values) - 1)
}

func (s *state) set(c cell, value *term.Term) {
	if s.values[c] != value {
		s.log = append(s.log, change{c, s.values[c]})
		s.values[c] = value
	}
}

// box returns a pointer to a new cell that holds value.
func (s *state) box(value *term.Term) *term.Term {
	c := s.allocate()
	s.set(c, value)
	return term.Ref(c, "")
}

func (s *state) mark() int { return len(s.log) }

func (s *state) undo(mark int) {
	for i := len(s.log) - 1; i >= mark; i-- {
		s.values[s.log[i].cell] = s.log[i].value
	}
	s.log = s.log[:mark]
}

// changesSince returns the present value of each cell written since mark.
func (s *state) changesSince(mark int) []change {
	if mark == len(s.log) {
		return nil
	}
	changes := make([]change, 0, len(s.log)-mark)
	s.counts.Clear()
	for _, entry := range s.log[mark:] {
		if s.count(entry.cell) {
			changes = append(changes, change{entry.cell, s.values[entry.cell]})
		}
	}
	return changes
}

// narrow records a step that admits only some text, which the value with this identity has passed.
func (s *state) narrow(identity uint64, step urltext.Step) {
	c, ok := s.bounds[identity]
	if !ok {
		c = s.allocate()
		s.bounds[identity], s.isBound[c] = c, true
	}
	if known := s.values[c]; known != nil {
		if known.Step.Kind == urltext.Vet {
			return
		}
		step.Alphabet = step.Alphabet.Intersect(known.Step.Alphabet)
	}
	s.set(c, term.Apply(step, term.Zero, nil))
}

// narrowed returns value with what the tests so far have shown of it.
func (s *state) narrowed(value *term.Term) *term.Term {
	if len(s.bounds) > 0 {
		if c, ok := s.bounds[value.Identity()]; ok {
			return withBound(value, s.values[c])
		}
	}
	return value
}

func withBound(value, bound *term.Term) *term.Term {
	if bare := value.Bare(); bound == nil || bare.Op == term.OpConst || bare.Op == term.OpZero ||
		bare.Op == term.OpStep && *bare.Step == *bound.Step {
		return value
	}
	return term.Apply(*bound.Step, value, nil)
}

// An exit is one way of reaching the end of a statement.
type exit struct {
	cond    *term.Term // given that no earlier exit was taken
	guard   *term.Term
	changes []change
}

const (
	// fewExits is how many ways out of a statement are told apart by their conditions, whatever their values.
	fewExits = 32
	// maxExits is how many are if they build or encode text. Past it, the value is any of theirs.
	maxExits = 256
)

// merge takes a state that was undone to before the exits, and makes it their join.
func (s *state) merge(exits []exit) {
	if len(exits) == 1 {
		for _, c := range exits[0].changes {
			s.set(c.cell, c.value)
		}
		return
	}
	var order []change // the first to each cell
	s.counts.Clear()
	s.byExit.Clear()
	for i, e := range exits {
		for _, c := range e.changes {
			if s.count(c.cell) {
				order = append(order, c)
			}
			w := write{c.cell, int32(i)}
			s.byExit.Set(w.hash(), w, c.value)
		}
	}
	at := func(c cell, exit int) *term.Term {
		w := write{c, int32(exit)}
		if value, ok := s.byExit.Get(w.hash(), w); ok {
			return value
		}
		return s.values[c]
	}
	joined := make([]*term.Term, len(order))
	for i, first := range order {
		c := first.cell
		switch count, _ := s.counts.Get(uint64(c), c); {
		case s.isBound[c]:
			joined[i] = joinBounds(len(exits), func(exit int) *term.Term { return at(c, exit) })
		case s.values[c] == nil && count == 1:
			joined[i] = first.value
		default:
			joined[i] = joinValues(exits, func(exit int) *term.Term {
				value := at(c, exit)
				if value != nil {
					if bound, ok := s.bounds[value.Identity()]; ok {
						return withBound(value, at(bound, exit))
					}
				}
				return value
			})
		}
	}
	for i, first := range order {
		s.set(first.cell, joined[i])
	}
}

func joinValues(exits []exit, at func(exit int) *term.Term) *term.Term {
	if len(exits) > fewExits {
		var many []*term.Term
		matters := false
		for i := range exits {
			if value := at(i); value != nil {
				many, matters = append(many, value), matters || value.Has(telling|term.Template)
			}
		}
		if many != nil && (!matters || len(exits) > maxExits) {
			return term.Either(0, many...)
		}
	}
	var joined *term.Term
	for i := len(exits) - 1; i >= 0; i-- {
		switch value := at(i); {
		case value == nil:
		case joined == nil:
			joined = value
		default:
			joined = term.Choice(exits[i].cond, value, joined)
		}
	}
	return joined
}

func joinBounds(exits int, at func(exit int) *term.Term) *term.Term {
	step := urltext.Step{Kind: urltext.Keep}
	for i := range exits {
		bound := at(i)
		if bound == nil {
			return nil
		}
		step.Kind, step.Alphabet = max(step.Kind, bound.Step.Kind), step.Alphabet.Union(bound.Step.Alphabet)
	}
	return term.Apply(step, term.Zero, nil)
}
