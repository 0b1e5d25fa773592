package trace

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A call is a call expression whose operands have been followed.
type call struct {
	expr      *ast.CallExpr
	signature *types.Signature
	receiver  *node
	args      []*node // one for each argument as it is written
	results   []*node
	inTest    bool

	// For a call of a function value:
	callee           *node
	linked           []*node
	unseen, cutShort bool
}

func nth(nodes []*node, i int) *node {
	if i < len(nodes) {
		return nodes[i]
	}
	return nil
}

func (c *call) arg(i int) *node { return nth(c.args, i) }
func (c *call) result() *node   { return nth(c.results, 0) }

// argExpr returns the expression that gives an argument, which may give several.
func (c *call) argExpr(i int) ast.Expr {
	if len(c.expr.Args) == 0 {
		return c.expr
	}
	return c.expr.Args[min(i, len(c.expr.Args)-1)]
}

// isListed reports whether argument i is one of those that the callee gets as a list.
func (c *call) isListed(i int) bool {
	return c.signature.Variadic() && !c.expr.Ellipsis.IsValid() && i >= c.signature.Params().Len()-1
}

// paramType returns the type that argument i takes on, or nil.
func (c *call) paramType(signature *types.Signature, i int) types.Type {
	params := signature.Params()
	switch {
	case c.isListed(i) && params.Len() > 0:
		return elementOf(params.At(params.Len() - 1).Type())
	case i < params.Len():
		return params.At(i).Type()
	}
	return nil
}

func (g *Graph) call(e *ast.CallExpr, results []*node) {
	signature, isFunction := g.typeOf(e.Fun).Underlying().(*types.Signature)
	c := &call{expr: e, signature: signature, results: results, inTest: g.inTest}
	object, method := g.functionNamed(e.Fun)
	switch fun := g.info.Types[e.Fun]; {
	case fun.IsType() && len(e.Args) == 1:
		g.conversion(e, fun.Type, c.result())
	case fun.IsBuiltin():
		g.builtin(e, c.result())
	case !isFunction:
		g.loseOperands(e)
		for _, result := range results {
			g.start(result, Origin{Kind: Hidden, Node: e})
		}
	case object == nil || method != nil && g.info.Selections[method].Kind() == types.MethodExpr:
		c.callee = g.value(e.Fun)
		g.end(c.callee, End{Kind: called})
		g.arguments(c, signature)
		g.pending = append(g.pending, c)
	default:
		g.callNamed(c, object, method)
	}
}

// arguments follows a call's arguments, for the parameters as a signature declares them.
func (g *Graph) arguments(c *call, declared *types.Signature) {
	count := len(c.expr.Args)
	if count == 1 {
		if tuple, ok := g.typeOf(c.expr.Args[0]).(*types.Tuple); ok {
			count = tuple.Len()
		}
	}
	c.args = g.valuesAs(c.expr.Args, count, func(i int) types.Type { return c.paramType(declared, i) })
}

// receiverOf follows what a method is selected from.
func (g *Graph) receiverOf(method *ast.SelectorExpr, object *types.Func) *node {
	t, field := g.typeOf(method.X), embedding(g.info.Selections[method])
	if field != nil {
		t = field.Type()
	}
	receiver := object.Signature().Recv()
	byAddress := receiver != nil && isPointer(receiver.Type()) && !isPointer(t) && !isBuffer(t)
	switch {
	case field != nil:
		g.discard(method.X)
		if byAddress {
			g.expose(g.cell(field, nil), Opaque)
		}
		value := newNode(t)
		g.readMember(member{object: field, owner: g.typeOf(method.X)}, value, method.X)
		return value
	case byAddress:
		g.takeAddress(method.X)
		return nil
	}
	return g.value(method.X)
}

func (g *Graph) callNamed(c *call, object *types.Func, method *ast.SelectorExpr) {
	fn := g.functions[object]
	if fn == nil && (g.encodeInPlace(c, object, method) || g.log(c, object)) {
		return
	}
	if method != nil && !g.printURL(c, object, method) {
		c.receiver = g.receiverOf(method, object)
	}
	g.arguments(c, object.Signature())
	if fn != nil {
		g.link(c, fn)
		return
	}
	implemented := false
	if receiver := object.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
		implemented = g.dispatch(c, object)
	}
	switch {
	case g.library(c, object):
	case g.promiseOf(object) != nil:
		g.keep(c, g.promiseOf(object))
	case object.Pkg() == g.pass.Pkg && (g.alone || g.elsewhere.mentions(object)):
		g.unseen(c, Lost, Hidden)
	case implemented && !object.Exported():
	case implemented && object.Pkg() == g.pass.Pkg:
		g.unseen(c, Exported, Opaque)
	default:
		end, origin := g.unknownFunction(object)
		g.unseen(c, end, origin)
	}
}

// dispatch links a call through an interface to each of the package's methods that it may be, and reports whether there is one.
func (g *Graph) dispatch(c *call, abstract *types.Func) bool {
	targets, ok := g.implementations[abstract]
	if !ok {
		targets = g.implementationsOf(abstract)
		g.implementations[abstract] = targets
	}
	direct := *c
	// A receiver that is text was given up on when it became an interface.
	direct.receiver = nil
	g.end(c.receiver, End{Kind: discarded})
	for _, fn := range targets {
		g.link(&direct, fn)
	}
	return len(targets) > 0
}

// maxImplementations bounds the methods that each call of an interface's method is linked to by itself.
const maxImplementations = 8

// implementationsOf returns the package's methods of the same name and size or, if they are many, one function that stands for them all.
func (g *Graph) implementationsOf(abstract *types.Func) []*function {
	wanted := abstract.Signature()
	methods := slices.DeleteFunc(slices.Clone(g.methods[abstract.Name()]), func(fn *function) bool {
		return fn.signature.Params().Len() != wanted.Params().Len() || fn.signature.Results().Len() != wanted.Results().Len()
	})
	if len(methods) <= maxImplementations {
		return methods
	}
	defer g.outsideTests()()
	all := newFunction(wanted, nil)
	all.receiver = nil
	for _, fn := range methods {
		g.copy(nil, fn.receiver)
		for i, param := range all.params {
			g.copy(shareNode(param), fn.params[i])
		}
		for i, result := range all.results {
			g.copy(fn.results[i], shareNode(result))
		}
	}
	return []*function{all}
}

// link lets a call's arguments into a function, and its results out.
func (g *Graph) link(c *call, fn *function) {
	if c.callee == nil {
		g.connect(edge{from: c.receiver, to: fn.receiver, enters: c.expr})
	}
	for i, arg := range c.args {
		param := nth(fn.params, i)
		if c.isListed(i) && len(fn.params) > 0 {
			param = g.contents(fn.params[len(fn.params)-1])
		}
		g.connect(edge{from: arg, to: param, enters: c.expr})
	}
	for i, result := range c.results {
		if result != nil {
			g.connect(edge{from: nth(fn.results, i), to: result, leaves: c.expr})
		}
	}
}

// unseen makes a call of a function whose body is not in view.
func (g *Graph) unseen(c *call, end EndKind, origin OriginKind) {
	g.end(c.receiver, End{Kind: end, Nodes: []ast.Node{c.expr}})
	for i, arg := range c.args {
		g.end(arg, End{Kind: end, Nodes: []ast.Node{c.expr, c.argExpr(i)}, beside: c.args, final: origin != Hidden})
	}
	for _, result := range c.results {
		g.start(result, Origin{Kind: origin, Node: c.expr})
		for _, arg := range append(slices.Clip(c.args), c.receiver) {
			if g.mayComeOut(arg) {
				g.consult(arg, result, c.expr)
			}
		}
	}
}

// mayComeOut reports whether an argument of code out of view may be in the text that it yields.
// Most constants are keys and patterns, but not those that look like escapes.
func (g *Graph) mayComeOut(arg *node) bool {
	if arg == nil {
		return false
	}
	if text, isConstant := g.constantText(arg.expr); isConstant {
		return text == "+" || strings.Contains(text, "%2")
	}
	return !types.IsInterface(arg.typ) || admitsAnything(arg.typ)
}

func (g *Graph) conversion(e *ast.CallExpr, to types.Type, value *node) {
	g.copy(g.valueAs(e.Args[0], to), value)
}

func (g *Graph) builtinName(e *ast.CallExpr) string {
	if name, ok := ast.Unparen(e.Fun).(*ast.Ident); ok {
		if builtin, ok := g.info.Uses[name].(*types.Builtin); ok {
			return builtin.Name()
		}
	}
	return ""
}

func (g *Graph) builtin(e *ast.CallExpr, value *node) {
	name := g.builtinName(e)
	switch {
	case name == "append" && len(e.Args) > 0:
		g.appendTo(e, value)
	case name == "make", name == "new" && len(e.Args) == 1 && g.info.Types[e.Args[0]].IsType():
		for _, arg := range e.Args {
			g.discard(arg)
		}
	case (name == "len" || name == "cap" || name == "clear") && len(e.Args) == 1 && elementOf(g.typeOf(e.Args[0])) != nil:
		g.discard(e.Args[0])
	case name == "len" && len(e.Args) == 1:
		g.key(e.Args[0])
	case name == "delete" && len(e.Args) == 2:
		g.discard(e.Args[0])
		g.key(e.Args[1])
	default:
		for _, arg := range e.Args {
			g.reflect(g.typeOf(arg))
			g.lose(g.value(arg))
		}
		g.start(value, Origin{Kind: Hidden, Node: e})
	}
}

func (g *Graph) appendTo(e *ast.CallExpr, value *node) {
	list := g.value(e.Args[0])
	if value != nil && isText(value.typ) {
		g.derive(list, value, listed, e)
		for _, arg := range e.Args[1:] {
			g.derive(g.value(arg), value, joined, arg)
		}
		return
	}
	g.copy(list, value)
	for _, arg := range e.Args[1:] {
		if e.Ellipsis.IsValid() {
			g.copy(g.elementsOf(g.value(arg)), g.contents(value))
		} else {
			g.copy(g.valueAs(arg, elementOf(g.typeOf(e))), g.contents(value))
		}
	}
}

// elementsOf returns the contents of a list, and gives up on a value that is not known to be one.
func (g *Graph) elementsOf(list *node) *node {
	if list != nil && list.box == nil {
		g.lose(list)
	}
	return g.contents(list)
}
