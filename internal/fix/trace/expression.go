package trace

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// value follows an expression and returns its node.
func (g *Graph) value(e ast.Expr) *node {
	var room [2]*node
	_, results := g.results(e, room[:0])
	return nth(results, 0)
}

// results follows an expression, and returns its type and a node for each of its values. It puts those in room, which is empty.
func (g *Graph) results(e ast.Expr, room []*node) (types.Type, []*node) {
	known := g.info.Types[e]
	t, results := known.Type, room
	if t == nil {
		t = g.typeOf(e)
	}
	if known.IsType() {
		return t, nil
	}
	if tuple, ok := t.(*types.Tuple); ok {
		for v := range tuple.Variables() {
			results = append(results, newNode(v.Type()))
		}
	} else {
		results = append(results, newNode(t))
	}
	var first *node
	if len(results) > 0 && results[0] != nil {
		first = results[0]
		first.expr, g.values[e] = e, first
	}
	switch call, isCall := e.(*ast.CallExpr); {
	case known.Value != nil:
		g.constant(e, first)
	case isCall:
		g.call(call, slices.Clone(results))
	default:
		g.compute(e, first)
	}
	return t, results
}

// compute says how the value of an expression that is neither a call nor a constant is made.
func (g *Graph) compute(e ast.Expr, value *node) {
	if m, ok := g.memberOf(e); ok {
		g.readMember(m, value, e)
		return
	}
	if g.mentionFunction(e, value) {
		return
	}
	switch e := e.(type) {
	case *ast.Ident:
		if v, ok := g.info.Uses[e].(*types.Var); ok {
			g.readLocal(v, value, e.Pos())
		}
	case *ast.ParenExpr:
		g.copy(g.value(e.X), value)
	case *ast.TypeAssertExpr:
		if subject := g.value(e.X); value == nil {
			g.end(subject, End{Kind: discarded}) // it is no text, or the assertion fails
		} else {
			g.copy(subject, value)
		}
	case *ast.FuncLit:
		g.literalFunction(e, value)
	case *ast.CompositeLit:
		g.composite(e, value)
	case *ast.IndexExpr:
		g.index(e, value)
	case *ast.SliceExpr:
		g.discard(e.Low)
		g.discard(e.High)
		g.discard(e.Max)
		g.derive(g.value(e.X), value, altered, e)
	case *ast.BinaryExpr:
		g.binary(e, value)
	case *ast.UnaryExpr:
		g.unary(e, value)
	case *ast.StarExpr:
		g.copy(g.value(e.X), value)
	default:
		g.loseOperands(e)
		g.start(value, Origin{Kind: Hidden, Node: e})
	}
}

func (g *Graph) loseOperands(e ast.Expr) {
	ast.Inspect(e, func(n ast.Node) bool {
		operand, ok := n.(ast.Expr)
		if ok && operand != e {
			g.lose(g.value(operand))
		}
		return n == e || !ok
	})
}

func (g *Graph) constant(e ast.Expr, value *node) {
	if text, ok := g.constantText(e); ok {
		g.start(value, Origin{Kind: Constant, Text: text, Node: e})
	}
	for _, named := range g.constantsIn(e) {
		if value == nil {
			g.end(g.cell(named, nil), End{Kind: Read})
		} else {
			g.derive(g.cell(named, nil), value, folded, e)
		}
	}
}

// constantsIn returns the package's string constants that e names.
func (g *Graph) constantsIn(e ast.Expr) []*types.Const {
	if _, isLiteral := e.(*ast.BasicLit); isLiteral {
		return nil
	}
	var found []*types.Const
	for n := range ast.Preorder(e) {
		if name, ok := n.(*ast.Ident); ok {
			if named, ok := g.info.Uses[name].(*types.Const); ok && named.Pkg() == g.pass.Pkg && isText(named.Type()) {
				found = append(found, named)
			}
		}
	}
	return found
}

// memberOf reports whether e is a package variable or a field, and follows what the field is selected from.
func (g *Graph) memberOf(e ast.Expr) (member, bool) {
	switch e := e.(type) {
	case *ast.Ident:
		v, ok := g.info.ObjectOf(e).(*types.Var)
		return member{object: v}, ok && !isLocal(v)
	case *ast.SelectorExpr:
		v, ok := g.info.Uses[e.Sel].(*types.Var)
		selection := g.info.Selections[e]
		if !ok || selection == nil {
			return member{object: v}, ok
		}
		g.discard(e.X)
		return member{object: v, owner: ownerOf(selection), holder: g.rootOf(e.X)}, true
	}
	return member{}, false
}

// ownerOf returns the type that has the selected member itself, and not by embedding.
func ownerOf(selection *types.Selection) types.Type {
	if field := embedding(selection); field != nil {
		return field.Type()
	}
	return selection.Recv()
}

// embedding returns the last embedded field through which a member is selected, or nil.
func embedding(selection *types.Selection) *types.Var {
	var field *types.Var
	t, path := selection.Recv(), selection.Index()
	for _, index := range path[:len(path)-1] {
		fields, ok := pointee(t).Underlying().(*types.Struct)
		if !ok {
			return nil
		}
		field = fields.Field(index)
		t = field.Type()
	}
	return field
}

// rootOf returns the variable with which a chain of selections starts, or nil.
func (g *Graph) rootOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return g.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return g.rootOf(e.X)
	case *ast.StarExpr:
		return g.rootOf(e.X)
	case *ast.UnaryExpr:
		return g.rootOf(e.X)
	}
	return nil
}

// valuesAs follows the expressions that are assigned to n places of given types, and returns at least n nodes.
func (g *Graph) valuesAs(sources []ast.Expr, n int, typeAt func(int) types.Type) []*node {
	values := make([]*node, 0, n)
	var room [2]*node
	for _, e := range sources {
		from, results := g.results(e, room[:0])
		tuple, isTuple := from.(*types.Tuple)
		for i, value := range results {
			if isTuple {
				from = tuple.At(i).Type()
			}
			if len(values) < n {
				value = g.convert(e, value, from, typeAt(len(values)))
			}
			values = append(values, value)
		}
	}
	return append(values, make([]*node, max(0, n-len(values)))...)
}

func (g *Graph) valueAs(e ast.Expr, t types.Type) *node {
	return g.valuesAs([]ast.Expr{e}, 1, func(int) types.Type { return t })[0]
}

// convert returns the value of e once it has another type.
func (g *Graph) convert(e ast.Expr, value *node, from, to types.Type) *node {
	switch {
	case to == nil || from == to:
		return value
	case g.info.Types[e].IsNil():
		return newNode(to)
	case isValues(to) && !isValues(from):
		g.lose(value)
	case !types.IsInterface(to):
		g.convertStruct(from, to)
	case value == nil:
		g.reflect(from)
		return g.nonText(e, from, to)
	case isValues(from):
		g.lose(g.innermost(value)) // it may be printed as a map
	case hasMethods(from) && value.box == nil:
		g.expose(value, Opaque) // its methods may print other text
	}
	return value
}

// nonText returns the node of an interface that holds a number, a struct or the like.
func (g *Graph) nonText(e ast.Expr, from, to types.Type) *node {
	value := newNode(to)
	if value == nil {
		return nil
	}
	value.expr, g.values[e] = e, value
	switch {
	case isNamed(from, "time", "Time"):
		g.start(value, Origin{Kind: Plain, Source: term.FromTime, Node: e})
	case isNamed(from, "net/url", "URL"):
		g.start(value, Origin{Kind: Encoded, Source: term.FromURL, Node: e})
		g.printFrom(g.rootOf(e), value)
	case isBasic(from, types.IsNumeric|types.IsBoolean) && !hasMethods(from):
		g.start(value, Origin{Kind: Number, Node: e})
	default:
		g.start(value, Origin{Kind: Opaque, Node: e})
		g.printedBy(from, value)
	}
	return value
}

// printedBy makes what the package's own String method returns the text of a value of its type.
func (g *Graph) printedBy(t types.Type, value *node) {
	member, _, _ := types.LookupFieldOrMethod(t, false, g.pass.Pkg, "String")
	if method, ok := member.(*types.Func); ok && g.functions[method.Origin()] != nil {
		for _, result := range g.functions[method.Origin()].results {
			between := shareNode(newNode(types.Typ[types.String])) // so that no call is matched with its return
			g.copy(result, between)
			g.copy(between, value)
		}
	}
}

// key follows a value that is compared, or that indexes a map.
func (g *Graph) key(e ast.Expr) {
	if t := g.typeOf(e); !isPointer(t) {
		g.reflect(t)
	}
	if value := g.value(e); value != nil {
		g.end(value, End{Kind: Read, Nodes: []ast.Node{e}})
	}
}

func (g *Graph) index(e *ast.IndexExpr, value *node) {
	holder := g.value(e.X)
	g.key(e.Index)
	if holder != nil && holder.box != nil {
		g.copy(g.contents(holder), value)
	} else {
		g.copy(nil, value)
		g.lose(holder)
	}
}

func (g *Graph) binary(e *ast.BinaryExpr, value *node) {
	switch {
	case e.Op == token.ADD && value != nil:
		g.join(summands(e), value)
	case g.testsForEmpty(e):
		g.discard(g.measured(e.X))
	case value == nil:
		g.key(e.X)
		g.key(e.Y)
	default:
		g.loseOperands(e)
		g.start(value, Origin{Kind: Number, Node: e}) // arithmetic on a type parameter
	}
}

// testsForEmpty reports whether e only asks if its left operand is empty or nil, which no coding changes.
func (g *Graph) testsForEmpty(e *ast.BinaryExpr) bool {
	isLonger := e.Op == token.GTR && g.measured(e.X) != e.X
	if e.Op != token.EQL && e.Op != token.NEQ && !isLonger {
		return false
	}
	other := g.info.Types[e.Y]
	return other.IsNil() || other.Value != nil && (other.Value.ExactString() == `""` || other.Value.ExactString() == "0")
}

// measured returns x for len(x) and a buffer's x.Len(), and any other expression as it is.
func (g *Graph) measured(e ast.Expr) ast.Expr {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return e
	}
	if g.builtinName(call) == "len" && len(call.Args) == 1 {
		return call.Args[0]
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Len" && isBuffer(g.typeOf(method.X)) {
		return method.X
	}
	return e
}

// summands returns the operands of a + b + c.
func summands(e ast.Expr) []ast.Expr {
	var parts []ast.Expr
	for {
		sum, ok := e.(*ast.BinaryExpr)
		if !ok || sum.Op != token.ADD {
			parts = append(parts, e)
			slices.Reverse(parts)
			return parts
		}
		parts, e = append(parts, sum.Y), sum.X
	}
}

func (g *Graph) join(parts []ast.Expr, whole *node) {
	p := joined
	for _, part := range parts {
		if text, _ := g.constantText(part); hasDelimiter(text) {
			p = placed
		}
	}
	for _, part := range parts {
		g.derive(g.value(part), whole, p, part)
	}
}

func hasDelimiter(text string) bool { return strings.ContainsAny(text, "/?&=#@") }

func (g *Graph) unary(e *ast.UnaryExpr, value *node) {
	_, isLiteral := ast.Unparen(e.X).(*ast.CompositeLit)
	switch {
	case e.Op == token.AND && (isLiteral || isBuffer(g.typeOf(e.X))):
		g.copy(g.value(e.X), value)
	case e.Op == token.AND:
		g.takeAddress(e.X)
	case e.Op == token.ARROW:
		g.discard(e.X)
		g.start(value, Origin{Kind: Hidden, Node: e})
	default:
		g.copy(nil, value)
		g.lose(g.value(e.X))
	}
}

// takeAddress gives up on a variable, since what is done through a pointer to it is not followed.
func (g *Graph) takeAddress(e ast.Expr) {
	if !isFollowed(g.typeOf(e)) {
		g.discard(e)
		return
	}
	if name, ok := ast.Unparen(e).(*ast.Ident); ok {
		if v, ok := g.info.Uses[name].(*types.Var); ok && isLocal(v) {
			g.local(v).anyOrder = true
		}
	}
	g.lose(g.value(e))
	written := newNode(g.typeOf(e))
	g.start(written, Origin{Kind: Opaque, Node: e})
	g.store(e, written, e.End())
}

func (g *Graph) composite(e *ast.CompositeLit, value *node) {
	t := pointee(g.typeOf(e))
	if fields, ok := t.Underlying().(*types.Struct); ok {
		g.structLiteral(e, t, fields)
		return
	}
	if value != nil && value.box == nil {
		g.start(value, Origin{Kind: Opaque, Node: e})
	}
	for _, element := range e.Elts {
		nodes := []ast.Node{e, element}
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			g.key(pair.Key)
			element, nodes = pair.Value, append(nodes, pair.Value)
		}
		stored := g.valueAs(element, elementOf(t))
		g.copy(stored, g.contents(value))
		if isValues(t) {
			g.end(stored, End{Kind: Modelled, Sink: term.ToValue, Nodes: nodes})
		}
	}
}

func (g *Graph) structLiteral(e *ast.CompositeLit, t types.Type, fields *types.Struct) {
	if isNamed(t, "net/url", "URL") && len(e.Elts) == 1 && g.assignedTo != nil {
		g.locals.escapers[g.assignedTo] = true
	}
	for i, element := range e.Elts {
		var field *types.Var
		source := element
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, _ := pair.Key.(*ast.Ident)
			field, _ = g.info.Uses[key].(*types.Var)
			source = pair.Value
		} else if i < fields.NumFields() {
			field = fields.Field(i)
		}
		if field == nil {
			g.lose(g.value(source))
			continue
		}
		g.writeMember(member{object: field, owner: t, holder: g.assignedTo}, g.valueAs(source, field.Type()), element, source)
	}
}
