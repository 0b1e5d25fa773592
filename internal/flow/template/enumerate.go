package template

import (
	"slices"
	"sync"

	"github.com/urlenclint/urlenclint/internal/flow/scratch"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

const (
	// fewVariants is how many variants of a term are all listed. Of more, a sample is, which takes each branch each way.
	fewVariants = 32
	// maxVariants and maxTotalVisits bound the sample.
	maxVariants    = 1024
	maxTotalVisits = 32 * maxVisits
)

// A picker makes a variant's nth decision, which is between some options and is at the branch with this key.
type picker func(n int, key uint64, options int) int

// An enumerator lists the variants of one term. Most of them repeat an earlier one's text, so they are written in memory that is used again.
type enumerator struct {
	expander
	value, guard *term.Term
	variants     []Variant
	totalVisits  int
	// paths has the decisions of each variant, listed or not. They are cut from log.
	paths [][]decision
	log   []decision
	// listed has the texts of variants, and elsewhere those that other terms have listed, or nil.
	listed    scratch.ByHash[struct{}]
	elsewhere map[uint64]bool
	identity  identifier
	sought    scratch.ByHash[struct{}] // the branches whose ways have been looked for
	taken     scratch.ByHash[struct{}] // by [way]
	tried     scratch.ByHash[int]      // by branch: the options below this count have all been taken
}

var enumerators = sync.Pool{New: func() any { return new(enumerator) }}

// Expand returns the variants of value in which guard may hold, and adds to constants.
// Of variants that have the same text and the same marks, it returns the first.
func Expand(value, guard *term.Term, constants Constants) []Variant {
	return new(Coverage).Expand(term.Use(term.NoSink, "", 0, value, guard, nil), constants)
}

// Expand returns the variants of a use as the function [Expand] does, but may leave out what earlier calls have listed.
func (c *Coverage) Expand(use *term.Term, constants Constants) []Variant {
	e := enumerators.Get().(*enumerator)
	e.value, e.guard, e.constants, e.identity = use.Args[0], use.Args[1], constants, identifierOf(use)
	if !e.identity.isCoded {
		// Only coded text can excuse another variant of its use, so any other says the same in every use.
		e.elsewhere = c.listedTexts()
	}
	complete := e.listAll()
	if !complete {
		e.sample(c)
	}
	variants := e.variants
	for i := range variants {
		v := &variants[i]
		if v.Sampled = !complete; e.elsewhere != nil {
			e.elsewhere[v.identity] = true
		}
	}
	e.reset()
	enumerators.Put(e)
	return variants
}

// reset also lets go of the terms.
func (e *enumerator) reset() {
	e.expander.reset()
	e.forget()
	e.sought.Clear()
	e.taken.Clear()
	e.tried.Clear()
	e.value, e.guard, e.constants, e.elsewhere, e.totalVisits = nil, nil, nil, nil, 0
}

// forget drops the variants so far.
func (e *enumerator) forget() {
	clear(e.paths)
	clear(e.log)
	e.listed.Clear()
	e.variants, e.paths, e.log = nil, e.paths[:0], e.log[:0]
}

// run lists the variant that pick leads to, if its text is new, and returns its decisions.
func (e *enumerator) run(pick picker) []decision {
	x := &e.expander
	x.reset()
	x.pick = pick
	x.assume(e.guard, true)
	if x.expand(e.value); x.visits > maxVisits {
		x.out = append(x.out[:0], Piece{Hole: lostHole("a text too long to write out")})
	}
	e.totalVisits += x.visits + len(x.decisions)
	if identity := e.identity.of(x); e.listed.Set(identity, struct{}{}) && !e.elsewhere[identity] {
		e.variants = append(e.variants, x.variant(identity))
	}
	e.log = append(e.log, x.decisions...)
	path := slices.Clip(e.log[len(e.log)-len(x.decisions):])
	e.paths = append(e.paths, path)
	return path
}

// listAll counts through the decisions as an odometer does, and reports whether it got to the end.
func (e *enumerator) listAll() bool {
	var path []decision
	next := func(n int, _ uint64, _ int) int {
		switch last := len(path) - 1; {
		case n < last:
			return path[n].Taken
		case n == last:
			return path[n].Taken + 1
		}
		return 0
	}
	for range fewVariants {
		path = e.run(next)
		atLeast := len(e.paths)
		for _, d := range path {
			atLeast += d.options - 1 - d.Taken
		}
		if atLeast > fewVariants {
			return false
		}
		for len(path) > 0 && path[len(path)-1].Taken+1 == path[len(path)-1].options {
			path = path[:len(path)-1]
		}
		if len(path) == 0 {
			return true
		}
	}
	return false
}

// sample starts again, since the variants that listAll gave up on differ only towards their ends.
func (e *enumerator) sample(c *Coverage) {
	e.forget()
	e.run(func(int, uint64, int) int { return 0 })
	e.run(func(_ int, _ uint64, options int) int { return options - 1 })
	if !c.Sparing || !c.isLarge() {
		for sample := range uint64(fewVariants / 2) {
			e.run(func(n int, _ uint64, options int) int { return int(term.Mix(sample+1, uint64(n)) % uint64(options)) })
		}
	}
	e.takeEachWay(c)
	c.variants += len(e.paths)
}

func way(branch uint64, option int) uint64 { return term.Mix(branch, uint64(option)) }

func (e *enumerator) note(path []decision) {
	for i := range path {
		e.taken.Set(way(path[i].branch, path[i].Taken), struct{}{})
	}
}

func (e *enumerator) hasTaken(branch uint64, option int) bool {
	_, taken := e.taken.Get(way(branch, option))
	return taken
}

// untaken returns the first option of a branch that no variant has taken, or options if there is none.
func (e *enumerator) untaken(branch uint64, options int) int {
	before, _ := e.tried.Get(branch)
	option := before
	for option < options && e.hasTaken(branch, option) {
		option++
	}
	if option > before {
		e.tried.Set(branch, option)
	}
	return option
}

// takeEachWay adds variants until each decision that one of them meets has gone each of its ways.
func (e *enumerator) takeEachWay(c *Coverage) {
	for _, path := range e.paths {
		e.note(path)
	}
	for i := 0; i < len(e.paths); i++ {
		path := e.paths[i]
		for n := range path {
			d := &path[n]
			if !e.sought.Set(d.branch, struct{}{}) {
				continue
			}
			for option := c.claim(d); option < d.options; option++ {
				if e.hasTaken(d.branch, option) {
					continue
				}
				if len(e.paths) >= maxVariants || e.totalVisits > maxTotalVisits {
					return
				}
				e.note(e.run(func(m int, branch uint64, options int) int {
					switch {
					case m < n:
						return path[m].Taken
					case m == n:
						return option
					}
					return e.untaken(branch, options) % options
				}))
			}
		}
	}
}
