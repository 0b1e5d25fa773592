package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/fault"
)

// dropDecode removes a call of a decoder, with the handling of its error.
func (d *draft) dropDecode(c fault.Change) bool {
	call := c.Node
	if d.hasComment(call.Pos(), call.End()) {
		return false
	}
	switch s := d.parent(call).(type) {
	case *ast.ReturnStmt:
		d.replace(call.Pos(), call.End(), d.quote(c.Input)+", nil")
		return true
	case *ast.AssignStmt:
		if len(s.Lhs) != 2 || isBlank(s.Lhs[0]) {
			return false
		}
		if test, ok := d.parent(s).(*ast.IfStmt); ok && d.dropDecodeInIf(test, s, c.Input) || !ok && d.dropDecodeInBlock(s, c.Input) {
			return true
		}
		// The error is woven into other code, which may as well go on seeing nil.
		d.replace(call.Pos(), call.End(), d.quote(c.Input)+", "+nilError(s))
		return true
	}
	return false
}

func nilError(s *ast.AssignStmt) string {
	if s.Tok == token.DEFINE || isBlank(s.Lhs[1]) {
		return "error(nil)"
	}
	return "nil"
}

func isBlank(e ast.Expr) bool {
	ident, ok := e.(*ast.Ident)
	return ok && ident.Name == "_"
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

// testsError returns == or != if cond compares err with nil and does nothing else.
func (d *draft) testsError(cond, err ast.Expr) token.Token {
	test, ok := cond.(*ast.BinaryExpr)
	if ok && d.objectOf(err) != nil && d.objectOf(test.X) == d.objectOf(err) && d.pass.TypesInfo.Types[test.Y].IsNil() {
		return test.Op
	}
	return token.ILLEGAL
}

// becomeAssignment replaces s by an assignment of input to target, or by nothing if they are the same.
func (d *draft) becomeAssignment(s ast.Node, target, input ast.Expr) {
	operator := " = "
	if d.declares(target) {
		operator = " := "
	} else if types.ExprString(target) == types.ExprString(input) && isInert(input) {
		d.remove(s)
		return
	}
	name := types.ExprString(target)
	if _, isVariable := target.(*ast.Ident); !isVariable {
		name = d.quote(target)
	}
	d.replace(s.Pos(), s.End(), name+operator+d.quote(input))
}

// copiedTo returns y if the block is just y = decoded.
func (d *draft) copiedTo(block *ast.BlockStmt, decoded ast.Expr) ast.Expr {
	if len(block.List) != 1 || d.hasComment(block.Pos(), block.End()) {
		return nil
	}
	s, ok := block.List[0].(*ast.AssignStmt)
	if !ok || s.Tok != token.ASSIGN || len(s.Lhs) != 1 || d.objectOf(s.Rhs[0]) == nil || d.objectOf(s.Rhs[0]) != d.objectOf(decoded) {
		return nil
	}
	return s.Lhs[0]
}

// dropDecodeInIf handles if v, err = decode(x); err != nil {...} and if v, err := decode(x); err == nil { y = v }.
func (d *draft) dropDecodeInIf(test *ast.IfStmt, s *ast.AssignStmt, input ast.Expr) bool {
	if d.siblings(test) == nil {
		return false
	}
	switch op := d.testsError(test.Cond, s.Lhs[1]); {
	case op == token.NEQ && test.Else == nil && s.Tok == token.ASSIGN:
		d.becomeAssignment(test, s.Lhs[0], input)
	case op == token.EQL && s.Tok == token.DEFINE && d.copiedTo(test.Body, s.Lhs[0]) != nil:
		d.becomeAssignment(test, d.copiedTo(test.Body, s.Lhs[0]), input)
	default:
		return false
	}
	return true
}

// dropDecodeInBlock handles v, _ := decode(x), and v, err := decode(x) followed by if err != nil {...}.
func (d *draft) dropDecodeInBlock(s *ast.AssignStmt, input ast.Expr) bool {
	siblings, err := d.siblings(s), s.Lhs[1]
	at := slices.Index(siblings, ast.Stmt(s))
	if at < 0 {
		return false
	}
	if isBlank(err) {
		d.becomeAssignment(s, s.Lhs[0], input)
		return true
	}
	if at+1 == len(siblings) {
		return false
	}
	test, ok := siblings[at+1].(*ast.IfStmt)
	if !ok || test.Init != nil || test.Else != nil || d.testsError(test.Cond, err) != token.NEQ {
		return false
	}
	d.remove(test)
	if later := d.mentions(d.objectOf(err), test.End()); d.declares(err) && len(later) > 0 && !redeclares(siblings[at+2:], later[0]) {
		d.replace(s.Pos(), s.Pos(), "var "+types.ExprString(err)+" error\n"+d.file.indent(s.Pos()))
	}
	d.becomeAssignment(s, s.Lhs[0], input)
	return true
}

// redeclares reports whether name is on the left of a := among the statements, which can then declare it.
func redeclares(statements []ast.Stmt, name *ast.Ident) bool {
	return slices.ContainsFunc(statements, func(s ast.Stmt) bool {
		assign, ok := s.(*ast.AssignStmt)
		return ok && assign.Tok == token.DEFINE && slices.Contains(assign.Lhs, ast.Expr(name))
	})
}

// decodeIfRaw makes a call of a decoder depend on the request having a RawPath.
func (d *draft) decodeIfRaw(c fault.Change) bool {
	call, request := c.Node, d.request(c.Input)
	s := d.parent(call)
	if request == "" || !d.ownsLines(s) || d.hasComment(call.Pos(), call.End()) {
		return false
	}
	switch s := s.(type) {
	case *ast.ReturnStmt:
		indent := d.file.indent(s.Pos())
		d.replace(s.Pos(), call.Pos(), "if "+request+".URL.RawPath == \"\" {\n"+indent+"\treturn "+d.quote(c.Input)+", nil\n"+indent+"}\n"+indent+"return ")
		d.replace(call.Pos(), c.Input.Pos(), d.qualifier("net/url")+"PathUnescape(")
	case *ast.AssignStmt:
		text, err := d.objectOf(s.Lhs[0]), s.Lhs[len(s.Lhs)-1]
		if len(s.Lhs) != 2 || text == nil || isBlank(s.Lhs[0]) {
			return false
		}
		if isBlank(err) {
			d.becomeAssignment(s, s.Lhs[0], c.Input)
		} else {
			d.replace(call.Pos(), call.End(), d.quote(c.Input)+", "+nilError(s))
		}
		d.insertAfter(s, "if "+request+`.URL.RawPath != "" {`,
			"\t"+text.Name()+", "+types.ExprString(err)+" = "+d.qualifier("net/url")+"PathUnescape("+text.Name()+")", "}")
	default:
		return false
	}
	return true
}

// request returns an expression for the *http.Request that a handler is serving, or "".
func (d *draft) request(input ast.Expr) string {
	isRequest := func(t types.Type) bool { return t != nil && t.String() == "*net/http.Request" }
	if call, ok := input.(*ast.CallExpr); ok && len(call.Args) > 0 && isRequest(d.pass.TypesInfo.TypeOf(call.Args[0])) && isInert(call.Args[0]) {
		return types.ExprString(call.Args[0])
	}
	for _, n := range d.path {
		var params *ast.FieldList
		switch n := n.(type) {
		case *ast.FuncDecl:
			params = n.Type.Params
		case *ast.FuncLit:
			params = n.Type.Params
		default:
			continue
		}
		for _, field := range params.List {
			for _, name := range field.Names {
				param := d.pass.TypesInfo.Defs[name]
				if param == nil || d.lookUp(name.Name) != param {
					continue
				}
				switch member, _, _ := types.LookupFieldOrMethod(param.Type(), true, d.pass.Pkg, "Request"); {
				case isRequest(param.Type()):
					return name.Name
				case member != nil && isRequest(member.Type()):
					return name.Name + ".Request"
				case member != nil && member.Type().String() == "func() *net/http.Request":
					return name.Name + ".Request()"
				}
			}
		}
	}
	return ""
}
