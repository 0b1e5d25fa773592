package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// maxSteps bounds the statements run for one declaration before loops and closures
// stop being run more than once.
const maxSteps = 20000

func (w *walker) block(list []ast.Stmt) {
	for _, s := range list {
		if _, labelled := s.(*ast.LabeledStmt); labelled {
			w.dead = false // a goto may lead here
		}
		if !w.dead {
			w.stmt(s, nil)
		}
	}
}

func (w *walker) stmt(s ast.Stmt, label *ast.Ident) {
	w.steps++
	switch s := s.(type) {
	case *ast.BlockStmt:
		w.block(s.List)
	case *ast.LabeledStmt:
		w.stmt(s.Stmt, s.Label)
	case *ast.ExprStmt:
		w.eval(s.X)
	case *ast.AssignStmt:
		w.assignStmt(s)
	case *ast.DeclStmt:
		w.declStmt(s)
	case *ast.IncDecStmt:
		op := s.Tok.String()[:1]
		w.assign(s.X, term.Binary(op, w.eval(s.X), term.Literal("1")), s)
	case *ast.SendStmt:
		w.sendStmt(s)
	case *ast.GoStmt:
		w.aside(s.Call)
	case *ast.DeferStmt:
		w.aside(s.Call)
	case *ast.ReturnStmt:
		w.returnStmt(s)
	case *ast.BranchStmt:
		w.branchStmt(s)
	case *ast.IfStmt:
		w.ifStmt(s)
	case *ast.SwitchStmt:
		w.switchStmt(s, label)
	case *ast.TypeSwitchStmt:
		w.typeSwitchStmt(s, label)
	case *ast.SelectStmt:
		w.selectStmt(s, label)
	case *ast.ForStmt:
		w.forStmt(s, label)
	case *ast.RangeStmt:
		w.rangeStmt(s, label)
	}
}

// sendStmt treats a channel as the list of what this function has sent.
func (w *walker) sendStmt(s *ast.SendStmt) {
	at, value := w.referent(s.Chan), w.operand(s.Value, term.Operand)
	sent := w.deref(w.load(at))
	if sent.Op != term.OpList {
		w.leaves(w.snapshot(value), "", s.Value)
		return
	}
	w.store(at, term.Some(term.Spread(sent), value))
}

// sentOn returns the list of what may be received from a channel of type t.
func (w *walker) sentOn(channel *term.Term, t types.Type) *term.Term {
	switch {
	case channel.Op == term.OpList && len(channel.Args) > 0:
		return channel
	case holdsText(t):
		return term.Some(w.lost("a channel that is filled out of view"))
	}
	return w.opaque()
}

// aside interprets a call that runs at some other time.
func (w *walker) aside(call *ast.CallExpr) {
	w.fn.impure = true
	w.perhaps(func() { w.eval(call) })
}

// perhaps interprets code that may or may not run.
func (w *walker) perhaps(run func()) {
	w.branches(nil, []arm{{w.opaque(), run}})
}

func (w *walker) declStmt(s *ast.DeclStmt) {
	decl, ok := s.Decl.(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok {
			continue
		}
		values := w.tuple(spec.Values, len(spec.Names), func(i int) types.Type { return w.typeOf(spec.Names[i]) })
		for i, name := range spec.Names {
			w.assign(name, values[i], s)
		}
	}
}

func (w *walker) assignStmt(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		value := w.opaque()
		if s.Tok == token.ADD_ASSIGN && isText(w.typeOf(s.Lhs[0])) {
			value = term.Concat(w.eval(s.Lhs[0]), w.operand(s.Rhs[0], term.Operand))
		} else {
			w.eval(s.Rhs[0])
		}
		w.assign(s.Lhs[0], value, s)
		return
	}
	if last, ok := s.Lhs[len(s.Lhs)-1].(*ast.Ident); ok && last.Name == "_" && len(s.Rhs) == 1 {
		w.errorOf = ast.Unparen(s.Rhs[0])
	}
	values := w.tuple(s.Rhs, len(s.Lhs), func(i int) types.Type { return w.typeOf(s.Lhs[i]) })
	for i, lhs := range s.Lhs {
		if _, variable := lhs.(*ast.Ident); !variable && len(s.Lhs) == len(s.Rhs) {
			values[i] = w.at(values[i], s.Rhs[i], term.Operand)
		}
		w.assign(lhs, values[i], s)
	}
}

// tuple evaluates the expressions that supply count values. With none, the values are zero.
func (w *walker) tuple(exprs []ast.Expr, count int, typeAt func(int) types.Type) []*term.Term {
	values := make([]*term.Term, count)
	var multiple *term.Term
	if len(exprs) == 1 && count > 1 {
		multiple = w.multiple(exprs[0])
	}
	for i := range values {
		switch {
		case multiple != nil:
			values[i] = nth(multiple, i)
		case i >= len(exprs):
			values[i] = term.Zero
		case isInterface(typeAt(i)):
			values[i] = w.boxed(exprs[i], w.eval(exprs[i]))
		default:
			values[i] = w.shareable(exprs[i])
		}
	}
	return values
}

// multiple evaluates a call with several results, or a comma-ok expression.
func (w *walker) multiple(e ast.Expr) *term.Term {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		return w.call(e)
	case *ast.IndexExpr:
		return term.List(w.eval(e), w.memberTest(w.silently(e.Index), e.X))
	case *ast.TypeAssertExpr:
		value := w.eval(e)
		if e.Type != nil && w.typeOf(e.Type) == types.Typ[types.String] {
			return term.List(value, term.IsString(value))
		}
		return term.List(value, w.opaque())
	}
	return term.List(w.eval(e), w.opaque())
}

// silently evaluates an expression again, without recording its uses twice.
func (w *walker) silently(e ast.Expr) *term.Term {
	muted := w.muted
	w.muted = true
	defer func() { w.muted = muted }()
	return w.eval(e)
}
