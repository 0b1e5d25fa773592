package flow

import (
	"go/ast"
	"go/token"
	"go/types"
)

// resultUses says what one function does with the results of its calls. Each position is that of the last such use.
type resultUses struct {
	holders    map[*ast.CallExpr]types.Object // the variable that a call's first result is assigned to
	variables  map[types.Object]*variableUses
	bareReturn token.Pos
}

type variableUses struct {
	comparedEmpty token.Pos
	tested        token.Pos // in a condition or a log line
	other         token.Pos
	copies        map[types.Object]token.Pos
}

func (u *resultUses) of(variable types.Object) *variableUses {
	if u.variables[variable] == nil {
		u.variables[variable] = &variableUses{}
	}
	return u.variables[variable]
}

// resultUsesIn reads the walker's declaration once, however many decoders it has.
func (w *walker) resultUsesIn(function ast.Node) *resultUses {
	if w.results == nil {
		w.results = &resultUses{holders: map[*ast.CallExpr]types.Object{}, variables: map[types.Object]*variableUses{}}
		w.noteUses(function, false)
	}
	return w.results
}

func (w *walker) noteUses(root ast.Node, inTest bool) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			return w.noteAssignment(n)
		case *ast.ReturnStmt:
			if len(n.Results) == 0 {
				w.results.bareReturn = n.Pos()
			}
		case *ast.Ident:
			if v, ok := w.Info.Uses[n].(*types.Var); ok && inTest {
				w.results.of(v).tested = n.Pos()
			} else if ok {
				w.results.of(v).other = n.Pos()
			}
		case ast.Expr:
			if !inTest && (isBasic(w.typeOf(n), types.IsBoolean) || w.isLogCall(n)) {
				w.noteUses(n, true)
				return false
			}
			w.noteEmptyTest(n)
		}
		return true
	})
}

// noteAssignment reports whether the variables in the statement count as used.
func (w *walker) noteAssignment(s *ast.AssignStmt) bool {
	target, ok := s.Lhs[0].(*ast.Ident)
	if !ok {
		return true
	}
	switch first := ast.Unparen(s.Rhs[0]).(type) {
	case *ast.CallExpr:
		w.results.holders[first] = w.Info.ObjectOf(target)
	case *ast.Ident:
		if len(s.Rhs) == 1 {
			source := w.results.of(w.Info.Uses[first])
			if source.copies == nil {
				source.copies = map[types.Object]token.Pos{}
			}
			source.copies[w.Info.ObjectOf(target)] = s.End()
			return false
		}
	}
	return true
}

func (w *walker) noteEmptyTest(e ast.Expr) {
	if test, ok := e.(*ast.BinaryExpr); ok {
		name, isName := test.X.(*ast.Ident)
		if text, isLiteral := stringLiteral(test.Y); isName && isLiteral && text == "" {
			w.results.of(w.Info.Uses[name]).comparedEmpty = test.Pos()
		}
	}
}

func (w *walker) isLogCall(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	return ok && w.Guess(LastName(call.Fun), Logs) && LastName(call.Fun) != "Error"
}

// fallsBack reports whether the function puts other text in place of an empty result of the call.
func (w *walker) fallsBack(call *ast.CallExpr, function ast.Node) bool {
	uses := w.resultUsesIn(function)
	holder := uses.holders[call]
	return holder != nil && uses.of(holder).comparedEmpty > call.End()
}

// maxCopies bounds the variables that one decoder's result is followed into.
const maxCopies = 16

// onlyTested reports whether the text that a call in the function decodes goes nowhere but into tests and logs.
func (w *walker) onlyTested(call *ast.CallExpr, function ast.Node) bool {
	uses := w.resultUsesIn(function)
	if uses.holders[call] == nil || uses.bareReturn > call.End() {
		return false
	}
	tested := false
	seen := map[types.Object]bool{uses.holders[call]: true}
	for queue := []types.Object{uses.holders[call]}; len(queue) > 0; queue = queue[1:] {
		v := uses.of(queue[0])
		if v.other > call.End() || len(v.copies) > maxCopies {
			return false
		}
		tested = tested || v.tested > call.End()
		for target, pos := range v.copies {
			if pos > call.End() && !seen[target] {
				seen[target] = true
				queue = append(queue, target)
			}
		}
		if len(seen) > maxCopies {
			return false
		}
	}
	return tested
}
