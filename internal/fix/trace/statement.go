package trace

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

func (g *Graph) declaration(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if object, ok := g.info.Defs[decl.Name].(*types.Func); ok && g.functions[object] != nil {
			g.body(g.functions[object], decl.Body)
		}
	case *ast.GenDecl:
		var values []ast.Expr
		for _, spec := range decl.Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				// A constant without a value repeats the one before it.
				if spec.Values != nil || decl.Tok != token.CONST {
					values = spec.Values
				}
				g.specification(spec, values)
			}
		}
	}
}

func (g *Graph) specification(spec *ast.ValueSpec, values []ast.Expr) {
	targets := make([]ast.Expr, len(spec.Names))
	for i, name := range spec.Names {
		targets[i] = name
	}
	if values != nil {
		g.assign(targets, values, spec)
		return
	}
	for _, name := range targets {
		zero := newNode(g.typeOf(name))
		if zero != nil && isText(zero.typ) {
			g.start(zero, Origin{Kind: Constant})
		}
		g.store(name, zero, spec.End(), spec)
	}
}

// statements follows a list, of which each has run before the rest of scope does.
func (g *Graph) statements(list []ast.Stmt, scope ast.Node) {
	outer := g.scope
	for _, s := range list {
		g.scope = scope
		g.statement(s)
	}
	g.scope = outer
}

func (g *Graph) within(s ast.Stmt, scope ast.Node) {
	if s != nil {
		g.statements([]ast.Stmt{s}, scope)
	}
}

func (g *Graph) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.BlockStmt:
		g.statements(s.List, s)
	case *ast.LabeledStmt:
		g.statement(s.Stmt)
	case *ast.DeclStmt:
		g.declaration(s.Decl)
	case *ast.AssignStmt:
		g.assignment(s)
	case *ast.ExprStmt:
		g.discard(s.X)
	case *ast.GoStmt:
		g.discard(s.Call)
	case *ast.DeferStmt:
		g.discard(s.Call)
	case *ast.IncDecStmt:
		g.discard(s.X)
	case *ast.SendStmt:
		g.discard(s.Chan)
		g.reflect(g.typeOf(s.Value))
		g.end(g.value(s.Value), End{Kind: Lost, Nodes: []ast.Node{s.Value}})
	case *ast.ReturnStmt:
		g.returnStatement(s)
	case *ast.BranchStmt:
		g.locals.jumps = g.locals.jumps || s.Tok == token.GOTO
	case *ast.IfStmt:
		g.within(s.Init, s)
		g.discard(s.Cond)
		g.statement(s.Body)
		g.within(s.Else, nil)
	case *ast.ForStmt:
		g.within(s.Init, s)
		defer g.enterLoop(s, s.Body)()
		g.discard(s.Cond)
		g.statement(s.Body)
		g.within(s.Post, nil)
	case *ast.RangeStmt:
		g.rangeStatement(s)
	case *ast.SwitchStmt:
		g.switchStatement(s)
	case *ast.TypeSwitchStmt:
		g.typeSwitch(s)
	case *ast.SelectStmt:
		g.statement(s.Body)
	case *ast.CommClause:
		g.within(s.Comm, s)
		g.statements(s.Body, s)
	}
}

func (g *Graph) enterLoop(whole ast.Node, body *ast.BlockStmt) (leave func()) {
	outer := g.loops
	g.loops = append(slices.Clip(outer), loop{whole, body})
	return func() { g.loops = outer }
}

func (g *Graph) discard(e ast.Expr) {
	if e != nil {
		var room [2]*node
		_, results := g.results(e, room[:0])
		for _, value := range results {
			g.end(value, End{Kind: discarded})
		}
	}
}

func (g *Graph) assignment(s *ast.AssignStmt) {
	switch {
	case s.Tok == token.ASSIGN || s.Tok == token.DEFINE:
		g.assign(s.Lhs, s.Rhs, s)
	case len(s.Lhs) == 1 && len(s.Rhs) == 1:
		sum := newNode(g.typeOf(s.Lhs[0]))
		g.derive(g.value(s.Lhs[0]), sum, listed, s)
		g.derive(g.value(s.Rhs[0]), sum, joined, s.Rhs[0])
		g.store(s.Lhs[0], sum, s.End(), s)
	}
}

func (g *Graph) assign(targets, sources []ast.Expr, s ast.Node) {
	if len(targets) == 1 && len(sources) == 1 {
		g.assignedTo = g.rootOf(targets[0])
		defer func() { g.assignedTo = nil }()
	}
	values := g.valuesAs(sources, len(targets), func(i int) types.Type { return g.info.TypeOf(targets[i]) })
	for i, target := range targets {
		g.store(target, values[i], s.End(), s, sources[min(i, len(sources)-1)])
	}
}

// store assigns a value to a target, with effect from a position. The nodes are the code that does so.
func (g *Graph) store(target ast.Expr, value *node, at token.Pos, nodes ...ast.Node) {
	nodes = append(slices.Clip(nodes), target)
	target = ast.Unparen(target)
	if m, ok := g.memberOf(target); ok {
		g.writeMember(m, value, nodes...)
		return
	}
	switch target := target.(type) {
	case *ast.Ident:
		switch object := g.info.ObjectOf(target).(type) {
		case *types.Var:
			g.copy(value, g.writeLocal(object, at))
		case *types.Const:
			g.copy(value, g.cell(object, nil))
		default:
			g.end(value, End{Kind: discarded})
		}
	case *ast.IndexExpr:
		holder := g.value(target.X)
		g.key(target.Index)
		if holder == nil || holder.box == nil {
			g.lose(holder)
			g.end(value, End{Kind: Lost, Nodes: nodes})
			return
		}
		g.copy(value, g.contents(holder))
		if isValues(holder.typ) {
			g.end(value, End{Kind: Modelled, Sink: term.ToValue, Nodes: nodes})
		}
	default:
		g.discard(target)
		g.end(value, End{Kind: Lost, Nodes: nodes})
	}
}

func (g *Graph) returnStatement(s *ast.ReturnStmt) {
	fn := g.function
	if fn == nil || len(s.Results) == 0 {
		return
	}
	results := fn.signature.Results()
	for i, value := range g.valuesAs(s.Results, results.Len(), func(i int) types.Type { return results.At(i).Type() }) {
		if i >= results.Len() {
			g.lose(value)
			continue
		}
		fn.returned[i] = append(fn.returned[i], s.Results[min(i, len(s.Results)-1)])
		if named := results.At(i); named.Name() != "" {
			g.copy(value, g.writeLocal(named, s.End()))
		} else {
			g.copy(value, fn.results[i])
		}
	}
}

func (g *Graph) rangeStatement(s *ast.RangeStmt) {
	over, t := g.value(s.X), g.typeOf(s.X)
	defer g.enterLoop(s, s.Body)()
	outer := g.scope
	g.scope = s.Body
	yielded := g.rangeOverFunction(s, over)
	for i, target := range []ast.Expr{s.Key, s.Value} {
		if target == nil {
			continue
		}
		item := newNode(g.info.TypeOf(target))
		switch {
		case item == nil:
		case yielded != nil:
			// The loop's variable is not the iterator's: no return from it matches this call.
			g.copy(shareNode(nth(yielded, i)), item)
		case elementOf(t) == nil:
			g.start(item, Origin{Kind: Hidden, Node: target}) // from a channel
		case target == s.Key:
			g.start(item, Origin{Kind: Opaque, Node: target})
		default:
			g.copy(g.contents(over), item)
		}
		g.store(target, item, s.Body.Pos())
	}
	g.scope = outer
	if over != nil && over.box == nil && yielded == nil {
		g.lose(over)
	}
	g.statement(s.Body)
}

func (g *Graph) switchStatement(s *ast.SwitchStmt) {
	g.within(s.Init, s)
	if s.Tag != nil {
		g.key(s.Tag)
	}
	for _, clause := range s.Body.List {
		if clause, ok := clause.(*ast.CaseClause); ok {
			for _, e := range clause.List {
				g.key(e)
			}
			g.statements(clause.Body, clause)
		}
	}
}

func (g *Graph) typeSwitch(s *ast.TypeSwitchStmt) {
	g.within(s.Init, s)
	var subject *node
	ast.Inspect(s.Assign, func(n ast.Node) bool {
		assertion, ok := n.(*ast.TypeAssertExpr)
		if ok {
			subject = g.value(assertion.X)
		}
		return !ok
	})
	g.end(subject, End{Kind: discarded})
	outer := g.scope
	for _, clause := range s.Body.List {
		if clause, ok := clause.(*ast.CaseClause); ok {
			if v, ok := g.info.Implicits[clause].(*types.Var); ok && isFollowed(v.Type()) {
				g.scope = clause
				g.copy(subject, g.writeLocal(v, clause.Colon))
			}
			g.statements(clause.Body, clause)
		}
	}
	g.scope = outer
}
