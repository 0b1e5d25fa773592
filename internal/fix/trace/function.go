package trace

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A function is one whose body is in view.
type function struct {
	signature *types.Signature
	body      *ast.BlockStmt
	receiver  *node
	params    []*node
	results   []*node
	returned  [][]ast.Node // the expressions that give each result
	// exported says that importers can call it, and escaped that code which is not followed can.
	exported, escaped bool
}

// A functionValue is a function that a node holds: one in view, or else an encoder or a decoder.
type functionValue struct {
	function *function
	step     urltext.Kind
	escaped  bool
}

func newFunction(signature *types.Signature, body *ast.BlockStmt) *function {
	fn := &function{signature: signature, body: body, returned: make([][]ast.Node, signature.Results().Len())}
	if signature.Recv() != nil {
		fn.receiver = newNode(signature.Recv().Type())
	}
	for param := range signature.Params().Variables() {
		fn.params = append(fn.params, newNode(param.Type()))
	}
	for result := range signature.Results().Variables() {
		fn.results = append(fn.results, newNode(result.Type()))
	}
	return fn
}

// declareAll makes a file's functions known, before any call of them is.
func (g *Graph) declareAll(file *ast.File) {
	g.noteAnonymousFields(file)
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
			g.declare(decl)
		}
	}
}

func (g *Graph) declare(decl *ast.FuncDecl) *function {
	object, ok := g.info.Defs[decl.Name].(*types.Func)
	if !ok {
		return nil
	}
	fn := newFunction(object.Signature(), decl.Body)
	fn.exported = g.isExported(object)
	g.functions[object] = fn
	if decl.Recv != nil && !g.inTest && !g.alone {
		g.methods[object.Name()] = append(g.methods[object.Name()], fn)
	}
	if g.elsewhere.mentions(object) {
		// Another build has other callers, or another body.
		for _, n := range slices.Concat(fn.inputs(), fn.results) {
			g.expose(n, Hidden)
		}
		g.fromOtherBuilds = append(g.fromOtherBuilds, slices.DeleteFunc(fn.inputs(), func(n *node) bool { return n == nil })...)
	}
	return fn
}

func (fn *function) inputs() []*node { return append([]*node{fn.receiver}, fn.params...) }

// body follows a function's statements.
func (g *Graph) body(fn *function, body *ast.BlockStmt) {
	outer := g.position
	g.position = position{inTest: g.inTest, locals: g.locals, function: fn, scope: body}
	if receiver := fn.signature.Recv(); receiver != nil {
		g.copy(fn.receiver, g.writeLocal(receiver, body.Pos()))
	}
	for i, param := range fn.params {
		g.copy(param, g.writeLocal(fn.signature.Params().At(i), body.Pos()))
	}
	for i, result := range fn.results {
		// Deferred calls and panics decide when a named result is read.
		if named := fn.signature.Results().At(i); named.Name() != "" {
			g.local(named).anyOrder = true
			g.copy(g.local(named).place, result)
		}
	}
	g.statement(body)
	if fn.exported {
		g.open(fn, Importer, Exported)
	}
	g.position = outer
}

// open gives a function callers that are not in view.
func (g *Graph) open(fn *function, origin OriginKind, end EndKind) {
	for _, input := range fn.inputs() {
		g.start(input, Origin{Kind: origin, outside: true})
	}
	for i, result := range fn.results {
		g.end(result, End{Kind: end, Nodes: fn.returned[i], outside: true, result: result})
	}
}

func (g *Graph) literalFunction(e *ast.FuncLit, value *node) {
	signature, ok := g.typeOf(e).(*types.Signature)
	if !ok {
		return
	}
	fn := newFunction(signature, e.Body)
	g.body(fn, e.Body)
	g.hold(value, functionValue{function: fn})
}

func (g *Graph) hold(value *node, held functionValue) {
	if value != nil {
		value.names = &held
		g.functionValues = append(g.functionValues, value)
	}
}

// functionNamed returns the function or method that e names, and the selection if it is a method.
func (g *Graph) functionNamed(e ast.Expr) (*types.Func, *ast.SelectorExpr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return g.functionNamed(e.X)
	case *ast.IndexListExpr:
		return g.functionNamed(e.X)
	case *ast.Ident:
		if fn, ok := g.info.Uses[e].(*types.Func); ok {
			return fn.Origin(), nil
		}
	case *ast.SelectorExpr:
		if fn, ok := g.info.Uses[e.Sel].(*types.Func); ok && g.info.Selections[e] != nil {
			return fn.Origin(), e
		} else if ok {
			return fn.Origin(), nil
		}
	}
	return nil, nil
}

// mentionFunction makes value the function that e names, if it names one.
func (g *Graph) mentionFunction(e ast.Expr, value *node) bool {
	object, method := g.functionNamed(e)
	if object == nil {
		return false
	}
	fn := g.functions[object]
	isBound := method != nil && g.info.Selections[method].Kind() == types.MethodVal
	switch step := codingOf(object); {
	case step != urltext.None:
		g.hold(value, functionValue{step: step})
	case fn != nil && method == nil:
		g.hold(value, functionValue{function: fn})
	case fn != nil && isBound:
		bound := shareNode(newNode(fn.signature.Recv().Type()))
		g.copy(g.receiverOf(method, object), bound)
		g.copy(bound, fn.receiver)
		g.hold(value, functionValue{function: fn})
	default:
		if isBound {
			g.lose(g.receiverOf(method, object))
		}
		if method != nil {
			g.mentioned = append(g.mentioned, g.methods[object.Name()]...)
		}
		g.start(value, Origin{Kind: Opaque, Node: e})
	}
	return true
}

// resolveFunctionValues links the calls of function values to the functions, and opens those that get out of view.
// Each link and each opening may bring others.
func (g *Graph) resolveFunctionValues() {
	for _, fn := range g.mentioned {
		g.escape(fn)
	}
	for changed := true; changed; {
		changed = false
		for _, c := range g.pending {
			changed = g.resolve(c) || changed
		}
		for _, value := range g.functionValues {
			if held := value.names; !held.escaped && g.letGo(value) {
				held.escaped, changed = true, true
			}
		}
	}
}

func (g *Graph) escape(fn *function) {
	if fn == nil || fn.escaped {
		return
	}
	fn.escaped = true
	if fn.body == nil {
		g.open(fn, Hidden, Lost) // it is the body of a loop over an iterator
	} else {
		g.open(fn, Opaque, Lost)
	}
	for result := range fn.signature.Results().Variables() {
		g.reflect(result.Type())
	}
}

// letGo opens a function value if it reaches anything but calls, and reports whether it does.
func (g *Graph) letGo(value *node) bool {
	ends := slices.DeleteFunc(g.forward([]*node{value}, false).Ends, func(r Reached) bool { return !r.Kind.hands() })
	fn := value.names.function
	if fn == nil || len(ends) == 0 {
		return len(ends) > 0
	}
	g.escape(fn)
	// Code out of view may call it with whatever else it was given.
	for _, end := range ends {
		for _, given := range end.beside {
			for _, param := range fn.params {
				if g.mayComeOut(given) {
					g.consult(given, param, nil)
				}
			}
		}
	}
	return true
}

// rangeOverFunction calls an iterator with a function that stands for the loop's body, and returns that function's parameters.
func (g *Graph) rangeOverFunction(s *ast.RangeStmt, iterator *node) []*node {
	signature, ok := g.typeOf(s.X).Underlying().(*types.Signature)
	if !ok || signature.Params().Len() != 1 {
		return nil
	}
	yield, ok := signature.Params().At(0).Type().Underlying().(*types.Signature)
	if !ok {
		return nil
	}
	body, value := newFunction(yield, nil), newNode(yield)
	g.hold(value, functionValue{function: body})
	g.end(iterator, End{Kind: called})
	g.pending = append(g.pending, &call{
		expr: &ast.CallExpr{Fun: s.X, Rparen: s.X.End()}, signature: signature, callee: iterator, args: []*node{value}, inTest: g.inTest,
	})
	return body.params
}

// resolve links a call to the functions that are found to reach it, and reports whether any is new.
func (g *Graph) resolve(c *call) (changed bool) {
	g.inTest = c.inTest
	defer func() { g.inTest = false }()
	found := g.backward([]*node{c.callee}, c.inTest)
	for _, value := range found.functions {
		if slices.Contains(c.linked, value) {
			continue
		}
		c.linked, changed = append(c.linked, value), true
		if held := value.names; held.function != nil {
			g.link(c, held.function)
		} else {
			g.code(c, held.step, value.expr)
			g.applied[value.expr] = append(g.applied[value.expr], c)
		}
	}
	if len(found.origins) > 0 && !c.unseen {
		c.unseen, changed = true, true
		g.unseen(c, Lost, Opaque)
	}
	if found.cutShort && !c.cutShort {
		c.cutShort, changed = true, true
		g.lose(c.callee) // the functions that were not found have an unknown caller
		g.unseen(c, Lost, Hidden)
	}
	return changed
}
