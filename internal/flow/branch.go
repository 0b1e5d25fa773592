package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A target is a statement that control can jump out of.
type target struct {
	label             *ast.Ident
	mark, depth       int
	guard             *term.Term
	breaks, continues []exit
	pass              *target // the present pass, if this is a loop
	result            cell    // of a closure that runs in place
}

func (w *walker) newTarget(label *ast.Ident) *target {
	return &target{label: label, mark: w.mark(), depth: len(w.conds), guard: w.guard}
}

func (w *walker) condSince(depth int) *term.Term {
	cond := term.True
	for _, c := range w.conds[depth:] {
		cond = term.And(cond, c)
	}
	return cond
}

// jump records that control leaves for the end of t.
func (w *walker) jump(t *target, exits *[]exit) {
	if !w.dead {
		*exits = append(*exits, exit{w.condSince(t.depth), w.guard, w.changesSince(t.mark)})
	}
	w.dead = true
}

// land resumes at the end of t, with the join of its exits.
func (w *walker) land(t *target, exits []exit) {
	w.undo(t.mark)
	w.conds, w.guard, w.dead = w.conds[:t.depth], t.guard, len(exits) == 0
	if len(exits) == 1 {
		w.guard = exits[0].guard
	}
	w.merge(exits)
}

func (w *walker) branchStmt(s *ast.BranchStmt) {
	for _, t := range slices.Backward(w.targets) {
		switch {
		case s.Label != nil && (t.label == nil || t.label.Name != s.Label.Name):
		case s.Tok == token.BREAK:
			w.jump(t, &t.breaks)
			return
		case s.Tok == token.CONTINUE && t.pass != nil:
			w.jump(t.pass, &t.continues)
			return
		}
	}
	w.dead = s.Tok != token.FALLTHROUGH
}

// maxGuardWeight bounds what a use remembers of the conditions on the way to it.
const maxGuardWeight = 40

// assume goes on with cond known to hold.
func (w *walker) assume(cond *term.Term) {
	if cond.HasRef() {
		cond = term.Condition(w.snapshot(cond)) // it may outlive this function's cells
	}
	w.conds = append(w.conds, cond)
	if w.guard.Weight()+cond.Weight() > maxGuardWeight {
		w.guard = term.True
	}
	w.guard = term.And(w.guard, cond)
	for _, bound := range term.Bounds(cond, true) {
		w.narrow(bound.Identity, bound.Step)
	}
}

const fewArms = 16

// An arm is code that runs if its condition is the first to hold.
type arm struct {
	cond *term.Term
	run  func()
}

// branches runs each arm, and the case that none applies, and joins them.
// If t is not nil, break leaves for its end.
func (w *walker) branches(t *target, arms []arm) {
	if t == nil {
		t = w.newTarget(nil)
	} else {
		w.targets = append(w.targets, t)
		defer func() { w.targets = w.targets[:len(w.targets)-1] }()
	}
	for _, a := range arms {
		known, holds := a.cond.Truth()
		if known && !holds {
			continue
		}
		mark, depth, guard := w.mark(), len(w.conds), w.guard
		w.assume(a.cond)
		a.run()
		w.jump(t, &t.breaks)
		w.undo(mark)
		w.conds, w.guard, w.dead = w.conds[:depth], guard, known
		if known {
			break
		}
		// The cases of a long switch exclude each other, and so many denials would crowd out what a case says.
		if len(arms) <= fewArms {
			w.assume(term.Not(a.cond))
		}
	}
	w.jump(t, &t.breaks)
	w.land(t, t.breaks)
}

func (w *walker) ifStmt(s *ast.IfStmt) {
	if s.Init != nil {
		w.stmt(s.Init, nil)
	}
	arms := []arm{{w.condition(s.Cond), func() { w.block(s.Body.List) }}}
	if s.Else != nil {
		arms = append(arms, arm{term.True, func() { w.stmt(s.Else, nil) }})
	}
	w.branches(nil, arms)
}

// condition evaluates a test.
func (w *walker) condition(e ast.Expr) *term.Term {
	cond := term.Condition(w.eval(e))
	if known, _ := cond.Truth(); known && w.isInOwnFlow() && w.readsMember(e) {
		// People write no branch that cannot go both ways, so the engine has missed a write.
		return w.opaque()
	}
	return w.unlessStale(cond, e)
}

// isInOwnFlow reports whether the code runs for all its inputs, and not for one pass of a loop or one call of a closure.
func (w *walker) isInOwnFlow() bool {
	return !slices.ContainsFunc(w.targets, func(t *target) bool { return t.pass != nil || t.result != 0 })
}

func (w *walker) readsMember(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if sel, ok := n.(*ast.SelectorExpr); ok && w.Info.Selections[sel] != nil {
			return true
		}
	}
	return false
}

// unlessStale forgets a condition's value if it rests on a variable that a loop or closure changes.
func (w *walker) unlessStale(cond *term.Term, e ast.Expr) *term.Term {
	if known, _ := cond.Truth(); !known || len(w.varying) == 0 || e == nil {
		return cond
	}
	for n := range ast.Preorder(e) {
		if ident, ok := n.(*ast.Ident); ok {
			object := w.Info.Uses[ident]
			if slices.ContainsFunc(w.varying, func(assigned map[types.Object]bool) bool { return assigned[object] }) {
				return w.opaque()
			}
		}
	}
	return cond
}

func (w *walker) switchStmt(s *ast.SwitchStmt, label *ast.Ident) {
	if s.Init != nil {
		w.stmt(s.Init, nil)
	}
	var tag *term.Term
	if s.Tag != nil {
		tag = w.eval(s.Tag)
	}
	w.clauses(s.Body, label, func(e ast.Expr) *term.Term {
		if tag == nil {
			return w.condition(e)
		}
		return w.unlessStale(w.equals(tag, w.eval(e), s.Tag), s.Tag)
	}, func(*ast.CaseClause) {})
}

func (w *walker) typeSwitchStmt(s *ast.TypeSwitchStmt, label *ast.Ident) {
	if s.Init != nil {
		w.stmt(s.Init, nil)
	}
	value := term.Unknown
	switch assign := s.Assign.(type) {
	case *ast.ExprStmt:
		value = w.eval(assign.X)
	case *ast.AssignStmt:
		value = w.eval(assign.Rhs[0])
	}
	isString := term.IsString(value)
	w.clauses(s.Body, label, func(e ast.Expr) *term.Term {
		if w.typeOf(e) == types.Typ[types.String] {
			return isString
		}
		return term.And(term.Not(isString), w.opaque())
	}, func(clause *ast.CaseClause) {
		if object := w.Info.Implicits[clause]; object != nil {
			w.define(object, value)
		}
	})
}

func (w *walker) clauses(body *ast.BlockStmt, label *ast.Ident, matches func(ast.Expr) *term.Term, enter func(*ast.CaseClause)) {
	var arms, otherwise []arm
	for _, clause := range body.List {
		clause, ok := clause.(*ast.CaseClause)
		if !ok {
			continue
		}
		run := func() {
			enter(clause)
			w.block(clause.Body)
		}
		if clause.List == nil {
			otherwise = []arm{{term.True, run}}
			continue
		}
		cond := term.False
		for _, e := range clause.List {
			cond = term.Or(cond, matches(e))
		}
		arms = append(arms, arm{cond, run})
	}
	w.branches(w.newTarget(label), append(arms, otherwise...))
}

func (w *walker) selectStmt(s *ast.SelectStmt, label *ast.Ident) {
	var arms []arm
	for _, clause := range s.Body.List {
		if clause, ok := clause.(*ast.CommClause); ok {
			arms = append(arms, arm{w.opaque(), func() {
				if clause.Comm != nil {
					w.stmt(clause.Comm, nil)
				}
				w.block(clause.Body)
			}})
		}
	}
	if len(arms) > 0 {
		arms[len(arms)-1].cond = term.True
	}
	w.branches(w.newTarget(label), arms)
}
