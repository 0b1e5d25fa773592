package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// decodeIfRaw makes a call of a decoder depend on the request having a RawPath.
func (d *draft) decodeIfRaw(c Change) bool {
	call, request := c.Node, d.request(c.Input)
	s := d.parent(call)
	if request == "" || !d.isDecoding(c) || !d.ownsLines(s) || d.file.hasComment(s.Pos(), s.End()) {
		return false
	}
	switch s := s.(type) {
	case *ast.ReturnStmt:
		indent := d.file.indent(s.Pos())
		d.replace(s.Pos(), call.Pos(), "if "+request+".URL.RawPath == \"\" {\n"+indent+"\treturn "+d.quote(c.Input)+", nil\n"+indent+"}\n"+indent+"return ")
		d.replace(call.Pos(), c.Input.Pos(), d.qualified("net/url", "PathUnescape")+"(")
		return true
	case *ast.AssignStmt:
		return len(s.Lhs) == 2 && d.assignIfRaw(s, c.Input, request)
	}
	return false
}

func (d *draft) assignIfRaw(s *ast.AssignStmt, input ast.Expr, request string) bool {
	text, err := d.objectOf(s.Lhs[0]), s.Lhs[1]
	if holder, _, _ := strings.Cut(request, "."); text == nil || isBlank(s.Lhs[0]) || !isString(text.Type()) || text.Name() == holder || !isInert(err) {
		return false
	}
	var lines []string
	switch {
	case isBlank(err):
		d.becomeAssignment(s, s.Lhs[0], input)
	case d.declares(err):
		d.becomeAssignment(s, s.Lhs[0], input)
		lines = append(lines, "var "+types.ExprString(err)+" error")
	case s.Tok == token.ASSIGN && d.isSame(s.Lhs[0], input):
		d.replace(s.Pos(), s.End(), d.quote(err)+" = nil")
	default:
		d.yieldNil(s.Rhs[0], input, s.Tok == token.DEFINE)
	}
	d.at = s.End()
	d.insertAfter(s, append(lines, "if "+request+`.URL.RawPath != "" {`,
		"\t"+text.Name()+", "+d.quote(err)+" = "+d.qualified("net/url", "PathUnescape")+"("+text.Name()+")", "}")...)
	return true
}

// request returns an expression for the *http.Request that a handler is serving, or "".
func (d *draft) request(input ast.Expr) string {
	isRequest := func(t types.Type) bool { return t.String() == "*net/http.Request" }
	if call, ok := input.(*ast.CallExpr); ok && len(call.Args) > 0 && isRequest(d.typeOf(call.Args[0])) && isInert(call.Args[0]) {
		return d.quote(call.Args[0])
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
