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
)

// A Graph is the ways that text and function values can take through one package.
type Graph struct {
	files     []*ast.File
	pass      *analysis.Pass
	info      *types.Info
	elsewhere *Elsewhere
	promises  Promises
	promised  map[*types.Func]*Promise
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

	search search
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
	g.position = position{inTest: inTest, locals: newLocals(decl)}
	g.declaration(decl)
	g.connectLocals()
	g.position = position{}
}

func newGraph(pass *analysis.Pass, elsewhere *Elsewhere, promises Promises) *Graph {
	return &Graph{
		promises:        promises,
		promised:        map[*types.Func]*Promise{},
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
