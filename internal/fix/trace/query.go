package trace

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/gocode"
)

// nodesOf returns the values that change if the code at n does, or nil if they are not all known.
// For a mention of an encoder or a decoder, they are the results of its calls.
func (g *Graph) nodesOf(n ast.Node, ofCall func(*call) *node) []*node {
	e, _ := n.(ast.Expr)
	value := g.values[e]
	switch {
	case value == nil || value.box != nil:
		return nil
	case value.names == nil:
		return []*node{value}
	case value.names.escaped:
		return nil
	}
	var nodes []*node
	for _, c := range g.applied[e] {
		if value := ofCall(c); value != nil {
			nodes = append(nodes, value)
		}
	}
	return nodes
}

func lostReach() Reach { return Reach{Ends: []Reached{{End: &End{Kind: Lost}}}} }

// Forward returns what becomes of the value of an expression.
func (g *Graph) Forward(n ast.Node) Reach {
	nodes := g.nodesOf(n, (*call).result)
	if nodes == nil {
		return lostReach()
	}
	return g.forward(nodes, g.isInTest(n))
}

// Onward returns what becomes of each URL or query that a library prints from a value.
func (g *Graph) Onward(reach Reach) []Reach {
	var onward []Reach
	for _, text := range reach.printed {
		onward = append(onward, g.forward([]*node{text}, false))
	}
	return onward
}

// ForwardConstant returns what becomes of a constant expression, and of each named constant in it that holds some text.
func (g *Graph) ForwardConstant(e ast.Expr, holds func(value string) bool) Reach {
	nodes := g.nodesOf(e, (*call).result)
	if nodes == nil {
		return lostReach()
	}
	for i := 0; i < len(nodes); i++ {
		for _, in := range nodes[i].in {
			value, isExpression := g.constantText(in.from.expr)
			if (!isExpression || holds(value)) && g.holdsConstant(in.from, holds) && !slices.Contains(nodes, in.from) {
				nodes = append(nodes, in.from)
			}
		}
	}
	return g.forward(nodes, g.isInTest(e))
}

func (g *Graph) holdsConstant(n *node, holds func(string) bool) bool {
	return slices.ContainsFunc(g.backward([]*node{n}, true).origins, func(o Origin) bool { return o.Kind == Constant && holds(o.Text) })
}

// Origins returns where the text of an expression can come from.
// For a mention of an encoder or a decoder, that is the text which it is applied to.
func (g *Graph) Origins(n ast.Node) []Origin {
	nodes := g.nodesOf(n, func(c *call) *node { return c.arg(0) })
	if nodes == nil {
		return []Origin{{Kind: Hidden}}
	}
	return g.backward(nodes, g.isInTest(n)).origins
}

// Siblings returns what becomes of the text that an expression is made from, wherever else the package has it.
// Text from a call is also that of each call in the same declaration that is written alike.
func (g *Graph) Siblings(n ast.Node) Reach { return g.forward(g.sourcesOf(n, folded, printed), false) }

// IsDecodedElsewhere reports whether other code takes the text of an expression to be encoded.
func (g *Graph) IsDecodedElsewhere(n ast.Node) bool {
	return g.forward(g.sourcesOf(n, folded, printed, decoded, encoded, respelled, consulted), false).decodedAsItIs
}

// sourcesOf returns the values that an expression is made from, without going back through some passages.
func (g *Graph) sourcesOf(n ast.Node, without ...passage) []*node {
	sources := g.nodesOf(n, func(c *call) *node { return c.arg(0) })
	seen := map[*node]bool{}
	add := func(source *node) {
		if source != nil && !seen[source] && g.info.Types[source.expr].Value == nil {
			seen[source], sources = true, append(sources, source)
		}
	}
	for i := 0; i < len(sources) && i < maxVisits/4; i++ {
		for _, e := range sources[i].in {
			if !slices.Contains(without, e.passage) && !e.inTest {
				add(e.from)
			}
		}
		if call, ok := sources[i].expr.(*ast.CallExpr); ok && !slices.ContainsFunc(call.Args, g.isVariableText) {
			for _, twin := range g.twinsOf(call) {
				add(g.values[twin])
			}
		}
	}
	return sources
}

func (g *Graph) isVariableText(e ast.Expr) bool {
	return g.values[e] != nil && g.info.Types[e].Value == nil
}

func (g *Graph) twinsOf(call *ast.CallExpr) (twins []ast.Expr) {
	for n := range ast.Preorder(gocode.DeclarationAt(g.pass.Files, call.Pos())) {
		if twin, ok := n.(*ast.CallExpr); ok && twin.End()-twin.Pos() == call.End()-call.Pos() && types.ExprString(twin) == types.ExprString(call) {
			twins = append(twins, twin)
		}
	}
	return twins
}

// AlwaysFollows reports whether a mark is sure to stand before the text of e, wherever that is put.
func (g *Graph) AlwaysFollows(e ast.Expr, mark string) bool {
	for n := g.values[e]; n != nil && len(n.out) == 1; n = n.out[0].to {
		if p := n.out[0].passage; p != joined && p != placed || n.out[0].to.within != nil {
			return false
		}
		for _, in := range n.out[0].to.in {
			if in.from.expr != nil && in.from.expr.End() <= e.Pos() && alwaysHolds(in.from, mark, map[*node]bool{}) {
				return true
			}
		}
	}
	return false
}

// isAppended reports whether the edge is that of the left side of a +=.
func (e *edge) isAppended() bool {
	_, isAssignment := e.at.(*ast.AssignStmt)
	return isAssignment
}

// alwaysHolds reports whether every text that n can be has a mark in it. It answers no for a node that it meets twice.
func alwaysHolds(n *node, mark string, seen map[*node]bool) bool {
	if seen[n] || n.within != nil {
		return false
	}
	seen[n] = true
	isPart := func(e *edge) bool { return e.passage == joined || e.passage == placed || e.isAppended() }
	switch {
	case slices.ContainsFunc(n.origins, func(o Origin) bool { return o.Kind == Constant && strings.Contains(o.Text, mark) }):
		return true
	case slices.ContainsFunc(n.in, isPart):
		return slices.ContainsFunc(n.in, func(e *edge) bool { return isPart(e) && alwaysHolds(e.from, mark, seen) })
	}
	return len(n.in) > 0 && len(n.origins) == 0 && !n.shared &&
		!slices.ContainsFunc(n.in, func(e *edge) bool { return e.passage != copied || !alwaysHolds(e.from, mark, seen) })
}

// HasOtherMentions reports whether a constant expression names a constant that is used elsewhere too.
func (g *Graph) HasOtherMentions(e ast.Expr) bool {
	return slices.ContainsFunc(g.constantsIn(e), func(named *types.Const) bool {
		place := g.cell(named, nil)
		return len(place.out)+len(place.ends) > 1
	})
}
