package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/gocode"
)

// A lostError is an error variable that a dropped decoder no longer declares, or sets to nil.
type lostError struct {
	assign *ast.AssignStmt
	// place is the statement after which another can make up for that, or nil.
	place ast.Stmt
	file  *file
	path  []ast.Node
}

func (l lostError) name() ast.Expr { return l.assign.Lhs[1] }

// keepErrors declares or clears the lost errors that the remaining code needs, and reports whether it could.
func (d *draft) keepErrors() bool {
	slices.SortFunc(d.lostErrors, func(a, b lostError) int { return cmp.Compare(a.assign.Pos(), b.assign.Pos()) })
	declaredAt := map[*types.Var]token.Pos{} // where a later := has become the declaration
	for _, lost := range d.lostErrors {
		d.file, d.path = lost.file, lost.path
		err, ok := d.objectOf(lost.name()).(*types.Var)
		if !ok {
			return false
		}
		var s ast.Node = lost.assign
		if lost.place == nil {
			s = d.parent(s)
		}
		siblings := d.siblings(s)
		at := slices.IndexFunc(siblings, func(sibling ast.Stmt) bool { return sibling == s })
		later, unread := d.mentions(err, lost.assign.End()), err.Kind() == types.LocalVar && d.isUnread(err)
		var overwrite *ast.AssignStmt
		if len(later) > 0 {
			overwrite = d.overwriting(siblings[at+1:], later[0])
		}
		if len(later) > 0 && !d.isAssigned(later[0]) {
			return false // the code would go on asking about an error that can no longer happen
		}
		statement := err.Name() + " = nil"
		switch declares := d.declares(lost.name()); {
		case declares && len(later) == 0:
			continue
		case declares && unread:
			return false
		case declares && overwrite != nil && overwrite.Tok == token.DEFINE && d.yieldsError(overwrite, later[0]):
			declaredAt[err] = overwrite.Pos()
			continue
		case declares:
			statement = "var " + err.Name() + " error"
		case unread, lost.assign.Pos() < declaredAt[err]:
			continue
		case d.isPrivate(err):
			isNilAlready := d.isNilAfter(siblings[:max(at, 0)], err)
			isNotReadAgain := overwrite != nil || len(later) == 0 && d.isFinal(err)
			if isNilAlready || isNotReadAgain {
				continue
			}
		}
		if lost.place == nil {
			return false
		}
		d.insertAfter(lost.place, statement)
	}
	return true
}

func (d *draft) isAssigned(name *ast.Ident) bool {
	path := d.file.pathTo(name.Pos(), func(n ast.Node) bool { return n == name })
	return path != nil && !isRead(name, path[1])
}

// overwriting returns the statement that assigns to name, if it is sure to run and does not read the old value.
func (d *draft) overwriting(statements []ast.Stmt, name *ast.Ident) *ast.AssignStmt {
	err := d.objectOf(name)
	for _, s := range statements {
		if assign, ok := s.(*ast.AssignStmt); ok && slices.Contains(assign.Lhs, ast.Expr(name)) {
			if slices.ContainsFunc(assign.Rhs, func(e ast.Expr) bool { return d.refersTo(e, err) }) {
				return nil
			}
			return assign
		}
		// A bare return reads a result, and a jump may lead to any read.
		if contains(s, d.isKeptJump) && !d.removes(err.Pos()) {
			return nil
		}
	}
	return nil
}

// isKeptJump reports whether n is a jump or a bare return that the draft does not remove.
func (d *draft) isKeptJump(n ast.Node) bool {
	exit, isReturn := n.(*ast.ReturnStmt)
	return (isReturn && exit.Results == nil || is[*ast.BranchStmt](n)) && !d.removes(n.Pos())
}

func (d *draft) refersTo(n ast.Node, object types.Object) bool {
	return contains(n, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		return ok && d.objectOf(e) == object
	})
}

// yieldsError reports whether the value that s gives to name has the type error.
func (d *draft) yieldsError(s *ast.AssignStmt, name *ast.Ident) bool {
	i := slices.Index(s.Lhs, ast.Expr(name))
	if results, ok := d.typeOf(s.Rhs[0]).(*types.Tuple); ok {
		return i < results.Len() && gocode.IsError(results.At(i).Type())
	}
	return i < len(s.Rhs) && gocode.IsError(d.typeOf(s.Rhs[i]))
}

// isPrivate reports whether only the statements of the function in hand can see a variable: no closure or pointer does.
func (d *draft) isPrivate(v *types.Var) bool {
	return v.Kind() != types.PackageVar && !contains(d.function(), func(n ast.Node) bool {
		address, isUnary := n.(*ast.UnaryExpr)
		shares := isUnary && address.Op == token.AND && d.objectOf(address.X) == v
		return shares || is[*ast.FuncLit](n) && (v.Pos() < n.Pos() || n.End() <= v.Pos()) && d.refersTo(n, v)
	})
}

// isFinal reports whether nothing above the change in hand can read a variable afterwards.
func (d *draft) isFinal(v *types.Var) bool {
	return v.Kind() != types.ResultVar && !d.mayJump() && !slices.ContainsFunc(d.path, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ForStmt:
			return v.Pos() < n.Body.Pos()
		case *ast.RangeStmt:
			return v.Pos() < n.Body.Pos()
		}
		return false
	})
}

// isNilAfter reports whether the statements, which start a block on the path, are sure to leave err nil.
func (d *draft) isNilAfter(statements []ast.Stmt, err *types.Var) bool {
	if d.mayJump() {
		return false
	}
	for _, s := range slices.Backward(statements) {
		if !d.refersTo(s, err) {
			continue
		}
		switch s := s.(type) {
		case *ast.DeclStmt:
			return s.Pos() < err.Pos() && !contains(s, func(n ast.Node) bool { spec, ok := n.(*ast.ValueSpec); return ok && spec.Values != nil })
		case *ast.IfStmt:
			test, ok := s.Cond.(*ast.BinaryExpr)
			return ok && test.Op == token.NEQ && d.objectOf(test.X) == err && d.pass.TypesInfo.Types[test.Y].IsNil() && s.Else == nil && terminates(s.Body)
		}
		return false
	}
	// A result is nil until the function first mentions it, unless a loop comes round.
	function, ok := d.function().(*ast.FuncDecl)
	return ok && err.Kind() == types.ResultVar && err.Pos() < function.Body.Pos() && !slices.ContainsFunc(d.path, isLoop) &&
		!contains(function.Body, func(n ast.Node) bool {
			ident, ok := n.(*ast.Ident)
			return ok && d.objectOf(ident) == err && ident.Pos() < d.path[1].Pos()
		})
}
