package trace

import (
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// This file finds the encoded text that the package gives away, and may get back as if it were plain.

// isEscapedValue reports whether an origin is encoded text that can pass for a value: not a URL that was printed.
func (o Origin) isEscapedValue() bool {
	_, isField := o.Node.(*ast.SelectorExpr)
	return o.Kind == Respelled ||
		o.Kind == Encoded && (o.Source == term.FromAnywhere || o.Source.IsURLPath() || isField)
}

// LeaksEncoded reports whether the package hands an encoded value, outside any URL, to code that is not followed.
// If so, any text of [Opaque] origin may be that value coming back.
func (g *Graph) LeaksEncoded() bool { return len(g.leaked()) > 0 }

// findLeaks goes back from all the ways out at once, whatever the calls, so that it visits each node only once.
func (g *Graph) findLeaks() []*node {
	exits := slices.DeleteFunc(slices.Clone(g.consumed), func(n *node) bool { return !slices.ContainsFunc(n.ends, (*End).mayGiveBack) })
	return g.encodedThatReach(exits, placed, decoded, consulted, printed)
}

// encodedThatReach returns the encoded values that get to one of the nodes without any of some passages.
func (g *Graph) encodedThatReach(queue []*node, without ...passage) []*node {
	seen := map[*node]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil || seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for _, e := range queue[0].in {
			if !e.inTest && !slices.Contains(without, e.passage) {
				queue = append(queue, e.from)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(g.encoded), func(result *node) bool { return !seen[result] })
}

// mayGiveBack reports whether the package can get a value back from an end.
func (e *End) mayGiveBack() bool {
	switch {
	case e.InTest || e.outside:
		return false
	case e.Kind == Modelled:
		return e.Sink == term.ToHeader || e.Sink == term.ToBasicAuth || e.Sink == term.ToFile
	}
	return e.Kind.hands() || e.Kind == Read || e.Kind == Complained
}

// supply records that a library may later yield a value as its own text of some source.
func (g *Graph) supply(source term.Origin, value *node) {
	if !g.inTest {
		g.supplied[source] = append(g.supplied[source], value)
	}
}

// SuppliesEncoded reports whether the package puts encoded text where a library finds the plain text of a source:
// in a request's form or route, or in the name of a file.
func (g *Graph) SuppliesEncoded(source term.Origin) bool {
	if source == term.FromFilePath {
		source = term.FromFileName
	}
	supplies, known := g.suppliesEncoded[source]
	if !known {
		var values []*node
		for _, value := range g.supplied[source] {
			values = append(values, g.innermost(value))
		}
		supplies = len(g.encodedThatReach(values, decoded, consulted, printed)) > 0
		g.suppliesEncoded[source] = supplies
	}
	return supplies
}
