package trace

import (
	"go/ast"
	"go/types"
	"iter"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A node is a value, or a place that holds values.
type node struct {
	typ  types.Type
	expr ast.Expr // nil for a place
	// shared says that what one call of a function puts here, another may take out.
	shared bool
	// box is set if the value refers to others: it is a slice, an array, a map or a buffer.
	box *container
	// within is set if the node stands for the contents of a container.
	within *container

	in, out []*edge
	ends    []*End
	origins []Origin
	names   *functionValue
}

// An edge is a way from one node to another.
type edge struct {
	from, to *node
	passage  passage
	// at is the operand of a join, or the call or function that codes the text.
	at ast.Node
	// enters or leaves is the call through which the edge goes into a function, or out of one.
	enters, leaves *ast.CallExpr
	inTest         bool
}

// A passage is what happens to a value along an edge.
type passage uint8

const (
	copied    passage = iota
	folded            // a named constant becomes part of a constant expression
	joined            // put together with other text
	placed            // put together with constant text that has a URL's delimiters in it
	listed            // put together with other text, by code in which it is no operand of its own
	encoded           // by an encoder of net/url
	decoded           // by a decoder of net/url
	respelled         // by a replacement that reads or writes percent escapes
	tidied            // delimiters are trimmed off its ends, or its placeholders are filled
	cleaned           // dot segments are resolved
	altered           // cut, or changed in any other known way
	formats           // it is the format of the other value
	consulted         // given to code out of view, which returned the other value
	aliased           // the other value is the same field of what may be the same URL
	printed           // a library prints the URL or the query that it is stored in
)

// newNode returns nil for a type that holds neither text nor a function, or holds them only in fields.
// Every operation on nodes accepts nil.
func newNode(t types.Type) *node {
	if !isFollowed(t) {
		return nil
	}
	n := &node{typ: t}
	if elementOf(t) != nil {
		n.box = &container{}
	}
	return n
}

// copy lets the values of one node reach another.
func (g *Graph) copy(from, to *node) { g.connect(edge{from: from, to: to}) }

// derive makes the values of one node from those of another.
func (g *Graph) derive(from, to *node, p passage, at ast.Node) {
	g.connect(edge{from: from, to: to, passage: p, at: at})
}

func (g *Graph) connect(e edge) {
	switch {
	case e.from == nil || e.to == nil || (e.from.box == nil) != (e.to.box == nil):
		// The value changes its shape here, as a slice does that becomes an interface.
		g.lose(e.from)
		g.start(e.to, Origin{Kind: Opaque})
	case e.from.box != nil:
		g.unify(e.from, e.to, e.enters != nil || e.leaves != nil)
	default:
		kept := e // a copy, so that the other cases allocate nothing
		kept.inTest = g.inTest
		e.from.out = append(e.from.out, &kept)
		e.to.in = append(e.to.in, &kept)
	}
}

// maxNesting bounds the containers within containers that are followed, since a type may contain itself.
const maxNesting = 4

// layers yields a node and, for a container, its contents, and theirs.
func (g *Graph) layers(n *node) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for range maxNesting {
			if n == nil || !yield(n) || n.box == nil {
				return
			}
			n = g.contents(n)
		}
	}
}

// end records a way in which the node's values are consumed.
func (g *Graph) end(value *node, end End) {
	end.InTest = g.inTest
	for n := range g.layers(value) {
		switch {
		case n.box == nil:
			if n.ends == nil {
				g.consumed = append(g.consumed, n)
			}
			kept := end // a copy, so that only an end which is recorded is allocated
			n.ends = append(n.ends, &kept)
		case isValues(n.typ):
			return // what is stored in it has reached its end already
		case end.Kind.hands():
			// Whoever has the container can fill it, at any time.
			end.outside = false
			g.fill(g.contents(n), Origin{Kind: Opaque})
		}
	}
}

// start records where some of the node's values come from.
func (g *Graph) start(n *node, origin Origin) {
	if n != nil && n.box != nil && origin.Kind.isOutOfView() {
		// Whoever supplies the container sees what is stored in it.
		g.end(g.contentsUnlessValues(n), End{Kind: Lost})
	}
	g.fill(n, origin)
}

func (g *Graph) fill(value *node, origin Origin) {
	origin.InTest = g.inTest
	for n := range g.layers(value) {
		if n.box == nil {
			n.origins = append(n.origins, origin)
			if !g.inTest && origin.isEscapedValue() {
				g.encoded = append(g.encoded, n)
			}
		}
	}
}

func (g *Graph) lose(n *node) { g.end(n, End{Kind: Lost}) }

// expose hands a place to code that is not followed, to read and to write.
func (g *Graph) expose(n *node, kind OriginKind) {
	g.lose(n)
	g.start(n, Origin{Kind: kind})
}

// encode makes result the text of input after an encoder.
func (g *Graph) encode(input, result *node, kind urltext.Kind, at ast.Node) {
	if result == nil {
		g.lose(input)
		return
	}
	g.derive(input, result, encoded, at)
	g.start(result, Origin{Kind: Encoded, Step: kind, Node: at})
}

// consult records that code out of view had one value at hand when it made another, in a call that may be nil.
func (g *Graph) consult(given, made *node, call ast.Node) {
	given, made = g.innermost(given), g.innermost(made)
	if given != nil && made != nil {
		// Through a place of its own, so that no call is matched with a return.
		between := shareNode(newNode(given.typ))
		g.derive(given, between, consulted, nil)
		g.derive(between, made, consulted, call)
	}
}

// innermost returns the place of the text in a value, which may be a container.
func (g *Graph) innermost(n *node) *node {
	for n != nil && n.box != nil {
		n = g.contents(n)
	}
	return n
}
