// Package trace says where the value of an expression can go, and where it can come from.
//
// It errs the other way from the interpreter, and shares nothing with it but the library models.
// The interpreter shows what some run does, and passes over what it cannot read. A trace covers every
// run: each construct that it does not know is an end of kind [Lost], or an origin that is not plain.
package trace

import (
	"go/ast"
	"go/types"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Graph is the ways that text and function values can take through one package.
type Graph struct {
	files     []*ast.File
	pass      *analysis.Pass
	info      *types.Info
	elsewhere *Elsewhere
	promises  Promises
	// alone says that the graph is of one function, so that no field or package variable has all its mentions in it.
	alone bool

	// values holds the node of each expression that can hold text or a function.
	values map[ast.Expr]*node
	// cells holds the variables, constants and fields whose every store may reach every read.
	cells     map[cellKey]*node
	anonymous map[*types.Var]bool // the fields of struct types that have no name
	reflected map[types.Type]bool

	functions map[*types.Func]*function
	methods   map[string][]*function
	// implementations holds what a call of each interface method may call.
	implementations map[*types.Func][]*function
	// functionValues are the places where a function is named or written without being called.
	functionValues []*node
	pending        []*call // the calls of function values
	// mentioned are the methods that a method expression, or a method value of an interface, may stand for.
	mentioned []*function
	// applied holds the calls that a mention of an encoder or a decoder turns out to make.
	applied map[ast.Expr][]*call

	consumed        []*node        // the nodes that have ends
	encoded         []*node        // the values that start out encoded
	leaked          func() []*node // those of them that get out of view
	plusReaders     []ast.Node     // the replacements of "+" by a space
	fromOtherBuilds []*node        // the parameters that other build configurations may fill
	// supplied holds what the package puts where libraries find the text of each source.
	supplied        map[term.Origin][]*node
	suppliesEncoded map[term.Origin]bool

	position
}

// position is where the graph's builder is.
type position struct {
	inTest   bool
	function *function
	loops    []loop
	// scope is the code that the statement in hand is sure to have run before, or nil.
	scope  ast.Node
	locals *locals
	// assignedTo is the variable that the statement in hand assigns to, or nil.
	assignedTo types.Object
}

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

// New builds the graph of a package. Of its test files it reads those that can code text, or all if asked to.
func New(pass *analysis.Pass, elsewhere *Elsewhere, promises Promises, allTests bool) *Graph {
	g := newGraph(pass, elsewhere, promises)
	for _, file := range pass.Files {
		if !g.isInTest(file) || allTests || ReadsTest(file) {
			g.files = append(g.files, file)
		}
	}
	for _, file := range g.files {
		g.inTest = g.isInTest(file)
		g.declareAll(file)
	}
	for _, file := range g.files {
		for _, decl := range file.Decls {
			g.follow(decl, g.isInTest(file))
		}
	}
	g.resolveFunctionValues()
	g.leaked = sync.OnceValue(g.findLeaks)
	return g
}

// Files returns those that the graph was built from.
func (g *Graph) Files() []*ast.File { return g.files }

func (g *Graph) follow(decl ast.Decl, inTest bool) {
	g.position = position{inTest: inTest, locals: newLocals()}
	g.locals.shared = g.sharedHolders(decl)
	g.declaration(decl)
	g.connectLocals()
	g.position = position{}
}

func newGraph(pass *analysis.Pass, elsewhere *Elsewhere, promises Promises) *Graph {
	return &Graph{
		promises:        promises,
		pass:            pass,
		info:            pass.TypesInfo,
		elsewhere:       elsewhere,
		values:          map[ast.Expr]*node{},
		cells:           map[cellKey]*node{},
		anonymous:       map[*types.Var]bool{},
		reflected:       map[types.Type]bool{},
		functions:       map[*types.Func]*function{},
		methods:         map[string][]*function{},
		implementations: map[*types.Func][]*function{},
		applied:         map[ast.Expr][]*call{},
		supplied:        map[term.Origin][]*node{},
		suppliesEncoded: map[term.Origin]bool{},
	}
}

func (g *Graph) isInTest(n ast.Node) bool { return gocode.InTest(g.pass.Fset, n.Pos()) }

// outsideTests makes what is recorded hold for all the code, even if a test is the first to need it.
func (g *Graph) outsideTests() (restore func()) {
	inTest := g.inTest
	g.inTest = false
	return func() { g.inTest = inTest }
}

// ReadsTest reports whether a test file, of which the imports are enough, can bear on the fixes outside the tests.
func ReadsTest(file *ast.File) bool {
	for _, spec := range file.Imports {
		if spec.Path.Value == `"net/url"` {
			return true
		}
	}
	return false
}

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
		e.inTest = g.inTest
		e.from.out = append(e.from.out, &e)
		e.to.in = append(e.to.in, &e)
	}
}

// maxNesting bounds the containers within containers that are followed, since a type may contain itself.
const maxNesting = 4

// end records a way in which the node's values are consumed.
func (g *Graph) end(n *node, end End) {
	end.InTest = g.inTest
	for range maxNesting {
		if n == nil {
			return
		}
		if n.box == nil {
			if n.ends == nil {
				g.consumed = append(g.consumed, n)
			}
			n.ends = append(n.ends, &end)
			return
		}
		if isValues(n.typ) {
			return // what is stored in it has reached its end already
		}
		if n = g.contents(n); end.Kind.hands() && n != nil {
			// Whoever has the container can fill it, at any time.
			end.outside = false
			g.fill(n, Origin{Kind: Opaque})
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

func (g *Graph) fill(n *node, origin Origin) {
	origin.InTest = g.inTest
	for range maxNesting {
		if n == nil {
			return
		}
		if n.box == nil {
			if n.origins = append(n.origins, origin); !g.inTest && origin.isEscapedValue() {
				g.encoded = append(g.encoded, n)
			}
			return
		}
		n = g.contents(n)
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
