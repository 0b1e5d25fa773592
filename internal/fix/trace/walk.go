package trace

import (
	"go/ast"
	"hash/maphash"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/scratch"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// Bounds on one walk. Past them it ends as if the value were lost.
const (
	maxVisits = 4000
	maxDepth  = 12
)

// A frame is a call that a walk has gone into, and will come out of.
type frame struct {
	call  *ast.CallExpr
	outer *frame
}

// frames makes equal stacks of calls one pointer. The empty stack is nil, and admits every caller.
type frames map[frame]*frame

// cross returns the stack beyond an edge that goes into one call or out of another, or false if no run takes that way.
func (f frames) cross(stack *frame, into, outOf *ast.CallExpr) (*frame, bool) {
	switch {
	case into != nil && stack.depth() == maxDepth:
		return nil, true
	case into != nil:
		key := frame{into, stack}
		if f[key] == nil {
			f[key] = &key
		}
		return f[key], true
	case outOf != nil && stack != nil:
		return stack.outer, stack.call == outOf
	}
	return stack, true
}

func (f *frame) depth() (n int) {
	for ; f != nil; f = f.outer {
		n++
	}
	return n
}

func (f *frame) holds(call *ast.CallExpr) bool {
	return f != nil && (f.call == call || f.outer.holds(call))
}

// A Setting says what a value has become part of.
type Setting uint8

// The settings, in the order in which a value gets into them.
const (
	Alone  Setting = iota
	InText         // it has been put together with other text
	InURL          // some of that text is constant, and has a URL's delimiters in it
)

// A Reach is all that becomes of a value.
type Reach struct {
	Ends []Reached
	// Expressions are those whose value it is, or is part of.
	Expressions []ast.Node
	// Joints are the operands through which the value gets its place in other text.
	Joints []ast.Node
	// Codings are the encoders and the replacements of escapes that it goes through.
	Codings []ast.Node
	// Decoded says that it goes through a decoder, and Cleaned that dot segments are resolved in it.
	Decoded, Cleaned bool
	// Altered says that it goes through a step whose meaning depends on its spelling.
	Altered bool

	decodedAsItIs bool    // a decoder gets the value itself
	printed       []*node // the URLs and queries that libraries print from it
}

// Reached is an end that a value gets to.
type Reached struct {
	*End
	Setting Setting
	// Coded says that the value went through an encoder on the way.
	Coded bool
	// whole is the text that the value has last been put into, and part the one before that. Both may be nil.
	whole, part *node
}

// HasTextOf reports whether the end gets the very text that another gets.
func (r Reached) HasTextOf(other Reached) bool { return r.whole == other.whole }

// Quotes reports whether the end gets the text that another gets, with more around it or not.
func (r Reached) Quotes(other Reached) bool {
	return r.HasTextOf(other) || other.whole != nil && r.part == other.whole
}

type forwardState struct {
	node        *node
	stack       *frame
	setting     Setting
	coded       bool
	whole, part *node
}

// forward follows values to their ends. Tests are not among those, unless they are asked for.
func (g *Graph) forward(from []*node, tests bool) Reach {
	var reach Reach
	var queue []forwardState
	stacks, seen, reached := frames{}, map[forwardState]bool{}, map[Reached]bool{}
	visit := func(s forwardState) {
		if s.node.isShared() {
			s.stack = nil
		}
		if !seen[s] {
			seen[s], queue = true, append(queue, s)
		}
	}
	for _, n := range from {
		visit(forwardState{node: n})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		// No known construct takes the value of such an expression.
		isUnaccounted := s.node.expr != nil && len(s.node.out) == 0 && len(s.node.ends) == 0
		if len(seen) > maxVisits || isUnaccounted {
			reach.Ends = append(reach.Ends, Reached{End: &End{Kind: Lost}})
			return reach
		}
		if s.node.expr != nil {
			reach.Expressions = append(reach.Expressions, s.node.expr)
		}
		for _, end := range s.node.ends {
			r := Reached{end, s.setting, s.coded, s.whole, s.part}
			counts := end.Kind != discarded && (tests || !end.InTest)
			isForOtherCaller := end.outside && s.stack != nil
			if counts && !isForOtherCaller && !reached[r] {
				reached[r], reach.Ends = true, append(reach.Ends, r)
			}
		}
		for _, e := range s.node.out {
			stack, ok := stacks.cross(s.stack, e.enters, e.leaves)
			switch next := s; {
			case !ok || e.passage == consulted || e.inTest && !tests:
			case e.passage == printed:
				reach.printed = append(reach.printed, e.to)
			default:
				next.node, next.stack = e.to, stack
				visit(reach.pass(e, next))
			}
		}
	}
	return reach
}

// pass notes what an edge does to a value, and returns the value's state beyond it.
func (r *Reach) pass(e *edge, s forwardState) forwardState {
	if (e.passage == joined || e.passage == placed || e.passage == listed) && s.whole != e.to {
		s.whole, s.part = e.to, s.whole
	}
	switch e.passage {
	case joined, placed:
		setting := InText
		if e.passage == placed {
			setting = InURL
		}
		if s.setting < setting && !slices.Contains(r.Joints, e.at) {
			r.Joints = append(r.Joints, e.at)
		}
		s.setting = max(s.setting, setting)
	case listed:
		s.setting = max(s.setting, InText)
	case encoded, respelled:
		s.coded = true
		r.Codings = append(r.Codings, e.at)
	case decoded:
		r.Decoded, r.decodedAsItIs = true, r.decodedAsItIs || s.setting == Alone && !s.coded
	case cleaned:
		r.Cleaned = true
	case tidied:
		r.Altered = r.Altered || s.setting == Alone
	case altered, formats:
		r.Altered = true
	case copied, folded, consulted, aliased, printed:
	}
	return s
}

// A past is all that a value can have been.
type past struct {
	origins   []Origin
	functions []*node
	cutShort  bool
}

type backwardState struct {
	node  *node
	stack *frame
	// same says that the value is the very text of the node, and inFormat that the node is part of a format.
	same, inFormat bool
	via            ast.Node
}

// before returns the state at the start of an edge.
func (s backwardState) before(e *edge, stack *frame) backwardState {
	if e.passage == consulted && s.via == nil {
		s.via = e.at
	}
	return backwardState{e.from, stack, s.same && e.passage == copied, s.inFormat || e.passage == formats, s.via}
}

// A search is the memory of a backward walk. Each walk reuses it, since every call of a function value takes several.
type search struct {
	seen  scratch.Map[backwardState, struct{}]
	queue []backwardState
}

var seed = maphash.MakeSeed()

func (s backwardState) hash() uint64 {
	type key struct {
		node  *node
		stack *frame
		via   ast.Node
	}
	if s.stack == nil && s.via == nil {
		return maphash.Comparable(seed, s.node)
	}
	return maphash.Comparable(seed, key{s.node, s.stack, s.via})
}

// backward follows values to their origins. Of what tests supply only encoded text counts, unless they are asked for.
func (g *Graph) backward(from []*node, tests bool) past {
	var found past
	stacks, search := frames{}, &g.search
	search.seen.Clear()
	search.queue = search.queue[:0]
	visit := func(s backwardState) {
		if s.node.isShared() {
			s.stack = nil
		}
		if search.seen.Set(s.hash(), s, struct{}{}) {
			search.queue = append(search.queue, s)
		}
	}
	for _, n := range from {
		visit(backwardState{node: n, same: true})
	}
	for i := 0; i < len(search.queue); i++ {
		s := search.queue[i]
		if len(search.queue) > maxVisits {
			found.origins, found.cutShort = append(found.origins, Origin{Kind: Hidden}), true
			return found
		}
		found.note(s, tests)
		for _, e := range s.node.in {
			if e.passage == encoded || e.passage == decoded || e.passage == folded || e.passage == aliased || e.passage == printed {
				continue // the node has an origin of its own
			}
			if e.leaves != nil && s.stack.holds(e.leaves) {
				found.origins = append(found.origins, Origin{Kind: Hidden}) // recursion
			} else if stack, ok := stacks.cross(s.stack, e.leaves, e.enters); ok {
				visit(s.before(e, stack))
			}
		}
	}
	return found
}

func (p *past) note(s backwardState, tests bool) {
	if s.node.names != nil {
		p.functions = append(p.functions, s.node)
	}
	for _, origin := range s.node.origins {
		isFromEncoder := origin.Kind == Encoded && origin.Source == term.FromAnywhere
		counts := tests || !origin.InTest || isFromEncoder
		isFromOtherCaller := origin.outside && s.stack != nil
		if !counts || isFromOtherCaller {
			continue
		}
		origin.Whole, origin.Via = s.same, s.via
		if s.inFormat {
			origin.Text, _ = readFormat(origin.Text)
		}
		p.origins = append(p.origins, origin)
	}
}
