package template

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

const (
	// fewVariants is how many variants of a term are all listed. Of more, a sample is, which takes each branch each way.
	fewVariants = 32
	// maxVariants and maxTotalVisits bound the sample.
	maxVariants    = 1024
	maxTotalVisits = 32 * maxVisits
	// maxRepeated is how many variants a [Coverage] spends before it stops repeating itself.
	maxRepeated = 512
)

// A picker makes a variant's nth decision, which is between some options and is at the branch with this key.
type picker func(n int, key uint64, options int) int

// An enumerator lists the variants of one term.
type enumerator struct {
	value, guard *term.Term
	constants    Constants
	settled      map[uint64]int
	variants     []Variant
	visits       int
	sampling     bool
	// Each variant is written here, and then copied without room to spare.
	out       Template
	decisions []Decision
}

// Expand returns the variants of value in which guard may hold, and adds to constants.
func Expand(value, guard *term.Term, constants Constants) []Variant {
	return new(Coverage).Expand(value, guard, constants)
}

// A Coverage is shared by terms that are read alike. Hundreds of them may hold the same field, with hundreds
// of stores: once their samples have grown large, a way that one of them has taken is not sought again.
type Coverage struct {
	// Sparing says that from then on, a sample need not combine the ways at random either.
	Sparing bool

	variants int
	tried    map[uint64]int // by [Decision.branch]: the options below this count have been taken
}

// Expand is like the function [Expand], but may leave out what earlier calls have listed.
func (c *Coverage) Expand(value, guard *term.Term, constants Constants) []Variant {
	e := &enumerator{value: value, guard: guard, constants: constants, settled: map[uint64]int{}}
	if e.listAll() {
		return e.variants
	}
	e.variants = e.variants[:1]
	if !c.Sparing || c.variants < maxRepeated {
		e.sampling = true
		e.run(func(_ int, _ uint64, options int) int { return options - 1 })
		for sample := range uint64(fewVariants / 2) {
			e.run(func(n int, _ uint64, options int) int { return int(term.Mix(sample+1, uint64(n)) % uint64(options)) })
		}
		e.sampling = false
	}
	sampled := len(e.variants)
	e.takeEachWay(c)
	c.variants += len(e.variants) - sampled
	for i := range e.variants {
		e.variants[i].Sampled = true
	}
	return e.variants
}

// run adds the variant that pick leads to, and returns its decisions.
func (e *enumerator) run(pick picker) []Decision {
	clear(e.settled)
	x := expander{pick: pick, constants: e.constants, settled: e.settled, out: e.out[:0], decisions: e.decisions[:0]}
	x.assume(e.guard, true)
	if x.expand(e.value); x.visits > maxVisits {
		x.out = Template{{Hole: lostHole("a text too long to write out")}}
	}
	e.visits += x.visits + len(x.decisions)
	e.out, e.decisions = x.out, x.decisions
	// Where most ways end at once, most of a random sample is the same.
	if e.sampling {
		for _, v := range e.variants {
			if slices.Equal(v.Decisions, x.decisions) {
				return v.Decisions
			}
		}
	}
	e.variants = append(e.variants, Variant{slices.Clone(x.out), x.round, x.fromStores, x.reshaped, false, slices.Clone(x.decisions)})
	return e.variants[len(e.variants)-1].Decisions
}

// listAll counts through the decisions as an odometer does, and reports whether it got to the end.
func (e *enumerator) listAll() bool {
	var path []Decision
	for range fewVariants {
		path = slices.Clone(e.run(func(n int, _ uint64, _ int) int {
			if n < len(path) {
				return path[n].Taken
			}
			return 0
		}))
		atLeast := len(e.variants)
		for _, d := range path {
			atLeast += d.Options - 1 - d.Taken
		}
		if atLeast > fewVariants {
			return false
		}
		for len(path) > 0 && path[len(path)-1].Taken+1 == path[len(path)-1].Options {
			path = path[:len(path)-1]
		}
		if len(path) == 0 {
			return true
		}
		path[len(path)-1].Taken++
	}
	return false
}

// takeEachWay adds variants until each decision that one of them meets has gone each of its ways.
func (e *enumerator) takeEachWay(c *Coverage) {
	if c.tried == nil {
		c.tried = map[uint64]int{}
	}
	type way struct {
		key    uint64
		option int
	}
	taken := map[way]bool{}
	note := func(decisions []Decision) {
		for _, d := range decisions {
			taken[way{d.branch, d.Taken}] = true
		}
	}
	// The options of a decision below its count here have all been taken.
	tried := map[uint64]int{}
	untaken := func(key uint64, options int) (int, bool) {
		for tried[key] < options && taken[way{key, tried[key]}] {
			tried[key]++
		}
		return tried[key] % options, tried[key] < options
	}
	for _, v := range e.variants {
		note(v.Decisions)
	}
	for i := 0; i < len(e.variants); i++ {
		path := e.variants[i].Decisions
		for n, d := range path {
			option := tried[d.branch]
			if c.variants >= maxRepeated {
				option = max(option, c.tried[d.branch])
			}
			for ; option < d.Options; option++ {
				if !taken[way{d.branch, option}] {
					if len(e.variants) == maxVariants || e.visits > maxTotalVisits {
						return
					}
					note(e.run(func(m int, key uint64, options int) int {
						switch {
						case m < n:
							return path[m].Taken
						case m == n:
							return option
						}
						later, _ := untaken(key, options)
						return later
					}))
				}
				c.tried[d.branch] = max(c.tried[d.branch], option+1)
			}
			untaken(d.branch, d.Options) // so that the next variant starts past them
		}
	}
}
