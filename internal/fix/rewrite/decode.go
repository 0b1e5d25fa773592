package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/gocode"
)

// dropDecode removes a call of a decoder, with the handling of its error.
func (d *draft) dropDecode(c Change) bool {
	call := c.Node
	if !d.isDecoding(c) || d.file.hasCommentAround(c.Input, call) {
		return false
	}
	switch parent := d.parent(call).(type) {
	case *ast.ReturnStmt:
		d.yieldNil(call, c.Input, false)
	case *ast.CallExpr:
		d.yieldNil(call, c.Input, !d.takesError(parent.Fun))
	case *ast.AssignStmt:
		if len(parent.Lhs) != 2 || isBlank(parent.Lhs[0]) {
			return false
		}
		// Where the error is woven into other code, that code would be left dead.
		return d.dropInBlock(parent, c.Input) || d.dropInIf(parent, c.Input)
	default:
		return false
	}
	return true
}

// isDecoding reports whether the call turns a string into a string and an error, where those can be written out.
func (d *draft) isDecoding(c Change) bool {
	call, ok := c.Node.(*ast.CallExpr)
	if !ok || c.Input == nil {
		return false
	}
	results, ok := d.typeOf(call).(*types.Tuple)
	return ok && results.Len() == 2 && isString(results.At(0).Type()) && gocode.IsError(results.At(1).Type()) &&
		isString(d.typeOf(c.Input)) && onlyServes(call, c.Input) && d.isPredeclared("error")
}

// takesError reports whether fun is declared with a second parameter of type error.
func (d *draft) takesError(fun ast.Expr) bool {
	fn, ok := d.objectOf(fun).(*types.Func)
	return ok && fn.Signature().Params().Len() == 2 && gocode.IsError(fn.Signature().Params().At(1).Type())
}

// yieldNil replaces a call by its input and a nil error, which is typed if nothing else gives it a type.
func (d *draft) yieldNil(call ast.Node, input ast.Expr, typed bool) {
	null := ", nil"
	if typed {
		null = ", error(nil)"
	}
	d.replace(call.Pos(), input.Pos(), "")
	d.replace(input.End(), call.End(), null)
}

func (d *draft) objectOf(e ast.Expr) types.Object {
	if ident, ok := e.(*ast.Ident); ok {
		return d.pass.TypesInfo.ObjectOf(ident)
	}
	return nil
}

func (d *draft) declares(e ast.Expr) bool {
	ident, ok := e.(*ast.Ident)
	return ok && d.pass.TypesInfo.Defs[ident] != nil
}

// assignment returns the text of a statement that gives input to target, or "" if they are the same.
func (d *draft) assignment(target, input ast.Expr) string {
	switch {
	case d.declares(target):
		d.redeclared = append(d.redeclared, d.objectOf(target))
		return d.quote(target) + " := " + d.quote(input)
	case d.isSame(target, input):
		return ""
	case is[*ast.Ident](target):
		return types.ExprString(target) + " = " + d.quote(input)
	}
	return d.quote(target) + " = " + d.quote(input)
}

// becomeAssignment replaces s by an assignment of input to target, or by nothing if they are the same.
func (d *draft) becomeAssignment(s ast.Node, target, input ast.Expr) {
	if text := d.assignment(target, input); text != "" {
		d.replace(s.Pos(), s.End(), text)
	} else {
		d.remove(s.Pos(), s.End())
	}
}

// copiedTo returns y if the block is just y = decoded, and nothing else reads that new variable.
func (d *draft) copiedTo(block *ast.BlockStmt, decoded ast.Expr) ast.Expr {
	if len(block.List) != 1 || !d.declares(decoded) || d.readsOf(d.objectOf(decoded)) != 1 {
		return nil
	}
	s, ok := block.List[0].(*ast.AssignStmt)
	if !ok || s.Tok != token.ASSIGN || len(s.Lhs) != 1 || d.objectOf(s.Rhs[0]) != d.objectOf(decoded) || !isInert(s.Lhs[0]) {
		return nil
	}
	return s.Lhs[0]
}

// dropCopy handles v, err := decode(x) with a test that only says: if err == nil { y = v }.
func (d *draft) dropCopy(s *ast.AssignStmt, test *ast.IfStmt, input ast.Expr) bool {
	from := min(s.Pos(), test.Pos())
	target := d.copiedTo(test.Body, s.Lhs[0])
	if result, _ := d.fold(test.Cond, s.Lhs[1]); result != always || target == nil || d.file.hasComment(from, test.End()) {
		return false
	}
	switch text := d.assignment(target, input); {
	case text != "":
		d.replace(from, test.End(), text)
	case test.Init == s:
		d.removeIdle(test)
	default:
		d.remove(from, test.End())
	}
	return true
}

// dropInBlock handles an assignment that is a statement of its own, and the test or return that follows it.
func (d *draft) dropInBlock(s *ast.AssignStmt, input ast.Expr) bool {
	siblings, err := d.siblings(s), s.Lhs[1]
	at := slices.Index(siblings, ast.Stmt(s))
	if at < 0 || !is[*ast.Ident](err) || !isBlank(err) && !d.ownsLines(s) {
		return false
	}
	if isBlank(err) && !d.declares(s.Lhs[0]) && d.isSame(s.Lhs[0], input) {
		d.removeIdle(s)
		return true
	}
	lost := lostError{assign: s, place: s, file: d.file, path: d.path}
	if !isBlank(err) && at+1 < len(siblings) {
		switch next := siblings[at+1].(type) {
		case *ast.IfStmt:
			if next.Init == nil && d.file.endsLine(next.End()) && d.dropCopy(s, next, input) {
				lost.place = next
				d.lostErrors = append(d.lostErrors, lost)
				return true
			}
			if next.Init == nil {
				d.simplify(next, err, siblings[at+2:])
			}
		case *ast.ReturnStmt:
			for _, result := range next.Results {
				if d.objectOf(result) == d.objectOf(err) {
					d.replace(result.Pos(), result.End(), "nil")
				}
			}
		}
	}
	d.becomeAssignment(s, s.Lhs[0], input)
	if !isBlank(err) {
		d.lostErrors = append(d.lostErrors, lost)
	}
	return true
}

// dropInIf handles an assignment in the header of an if statement.
func (d *draft) dropInIf(s *ast.AssignStmt, input ast.Expr) bool {
	test, ok := d.parent(s).(*ast.IfStmt)
	err := s.Lhs[1]
	if !ok || !is[*ast.Ident](err) || d.file.hasComment(test.Pos(), test.Body.Pos()) {
		return false
	}
	result, cut := d.fold(test.Cond, err)
	siblings := d.siblings(test)
	switch {
	case result == depends:
		d.replace(cut.from, cut.to, "")
		if text := d.assignment(s.Lhs[0], input); text != "" {
			d.replace(s.Pos(), s.End(), text)
		} else {
			d.replace(s.Pos(), test.Cond.Pos(), "")
		}
	case !d.ownsLines(test):
		return false
	case d.dropCopy(s, test, input):
	default:
		var declared []string
		if d.declares(s.Lhs[0]) {
			declared = append(declared, types.ExprString(s.Lhs[0]))
		}
		later := siblings[slices.Index(siblings, ast.Stmt(test))+1:]
		if !d.keepBranch(test, result, func() string { return d.assignment(s.Lhs[0], input) }, declared, later) {
			return false
		}
	}
	if !isBlank(err) {
		d.lostErrors = append(d.lostErrors, lostError{assign: s, file: d.file, path: d.path})
	}
	return true
}
