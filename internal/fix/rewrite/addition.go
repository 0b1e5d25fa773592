package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// decodeVariable decodes the variable that the node is assigned to, right after the assignment.
// Text that does not decode stays as it is, so that no error needs handling.
func (d *draft) decodeVariable(c Change) bool {
	s, ok := d.parent(c.Node).(*ast.AssignStmt)
	if !ok || len(s.Rhs) != 1 || s.Tok != token.DEFINE && s.Tok != token.ASSIGN || !d.ownsLines(s) {
		return false
	}
	variable, ok := s.Lhs[0].(*ast.Ident)
	if !ok || isBlank(variable) || d.typeOf(variable) != types.Typ[types.String] || variable.Name == "err" {
		return false
	}
	test := "err == nil"
	if c.Action == DecodeVariableIfRaw {
		request := d.request(s.Rhs[0])
		if request == "" {
			return false
		}
		test += " && " + request + `.URL.RawPath != ""`
	}
	d.at = s.End()
	decoded := d.newVariable("decoded")
	d.insertAfter(s,
		"if "+decoded+", err := "+d.qualified("net/url", functionName(c.Step))+"("+variable.Name+"); "+test+" {",
		"\t"+variable.Name+" = "+decoded,
		"}")
	return true
}

// mirrorRawPath repeats an edit of u.Path on u.RawPath. If the two then disagree,
// net/url ignores RawPath, as it did before.
func (d *draft) mirrorRawPath(c Change) bool {
	s, ok := c.Node.(*ast.AssignStmt)
	if !ok || len(s.Lhs) != 1 || !d.ownsLines(s) || d.file.line(s.Pos()) != d.file.line(s.End()) || !isInert(s.Lhs[0]) ||
		d.file.hasComment(s.Pos(), s.End()) {
		return false
	}
	field := types.ExprString(s.Lhs[0])
	var mirrored strings.Builder
	at, reads, repeatable := s.Pos(), 0, true
	ast.Inspect(s, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			fn := typeutil.StaticCallee(d.pass.TypesInfo, n)
			repeatable = repeatable && fn != nil && fn.Pkg() != nil && slices.Contains([]string{"strings", "path", "regexp", "fmt"}, fn.Pkg().Path())
			for _, arg := range n.Args {
				repeatable = repeatable && (isString(d.typeOf(arg)) || d.pass.TypesInfo.Types[arg].Value != nil) // fmt would call the methods of any other
			}
		case *ast.UnaryExpr:
			repeatable = repeatable && n.Op != token.ARROW
		case *ast.SliceExpr, *ast.FuncLit:
			repeatable = false // the two spellings differ in length
		case *ast.SelectorExpr:
			if types.ExprString(n) == field {
				mirrored.WriteString(d.file.source(at, n.Sel.Pos()) + "Raw")
				at, reads = n.Sel.Pos(), reads+1
			}
		}
		return repeatable
	})
	raw := strings.TrimSuffix(field, "Path") + "RawPath"
	d.insertAfter(s, "if "+raw+` != "" {`, "\t"+mirrored.String()+d.file.source(at, s.End()), "}")
	return repeatable && (reads > 1 || s.Tok == token.ADD_ASSIGN)
}
