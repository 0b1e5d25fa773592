package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// carryOver lets the strings that one pass of a loop leaves for the next, such as a page's token, start with either value.
func (w *walker) carryOver(l loop, every term.Item) {
	if w.muted || w.steps >= maxSteps {
		return
	}
	carried := w.carriedTexts(l.syntax)
	if len(carried) == 0 {
		return
	}
	mark, guard, dead := w.mark(), w.guard, w.dead
	for _, c := range carried {
		w.set(c, term.Zero) // what a pass makes of the old value is not followed further
	}
	w.muted = true
	w.run(l, []term.Item{every}, true)
	w.muted = false
	left := make([]*term.Term, len(carried))
	for i, c := range carried {
		left[i] = w.snapshot(w.values[c])
	}
	w.undo(mark)
	w.guard, w.dead = guard, dead
	isFirstPass := w.opaque()
	for i, c := range carried {
		w.set(c, term.Choice(isFirstPass, w.values[c], term.Loosen(left[i])))
	}
}

// carriedTexts returns the strings from outside a loop that it reads, and later replaces with something new.
func (w *walker) carriedTexts(loop ast.Stmt) (carried []cell) {
	for object := range w.assignments(loop).texts {
		c, isLocal := w.variables[object]
		if isLocal && w.values[c] != nil && !w.values[c].HasRef() && object.Pos() < loop.Pos() && w.readsThenReplaces(loop, object) {
			carried = append(carried, c)
		}
	}
	slices.Sort(carried)
	return carried
}

// readsThenReplaces reports whether a loop starts by reading a variable, and never builds on its old value.
func (w *walker) readsThenReplaces(loop ast.Stmt, variable types.Object) bool {
	var assignment *ast.AssignStmt // the latest one to the variable
	isRead := false
	for n := range ast.Preorder(loop) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if slices.ContainsFunc(n.Lhs, func(e ast.Expr) bool { name, _ := e.(*ast.Ident); return w.Info.Uses[name] == variable }) {
				if assignment = n; !isRead || n.Tok == token.ADD_ASSIGN {
					return false
				}
			}
		case *ast.Ident:
			if w.Info.Uses[n] != variable {
				continue
			}
			if assignment != nil && n.Pos() > assignment.TokPos && n.Pos() < assignment.End() {
				return false
			}
			isRead = true
		}
	}
	return assignment != nil
}
