package rewrite

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/fault"
)

// fieldStore takes apart u.Field = x, or Field: x in a literal that is assigned to u.
func (d *draft) fieldStore(store ast.Node) (url ast.Expr, field *ast.Ident, statement *ast.AssignStmt) {
	switch store := store.(type) {
	case *ast.AssignStmt:
		if sel, ok := store.Lhs[0].(*ast.SelectorExpr); ok {
			url, field, statement = sel.X, sel.Sel, store
		}
	case *ast.KeyValueExpr:
		literal := d.parent(store)
		if address, ok := d.parent(literal).(*ast.UnaryExpr); ok {
			literal = address
		}
		if s, ok := d.parent(literal).(*ast.AssignStmt); ok {
			url, statement = s.Lhs[0], s
			field, _ = store.Key.(*ast.Ident)
		}
	}
	if field == nil || len(statement.Lhs) != 1 || !isInert(url) || !isOperand(url) || isBlank(url) || !d.ownsLines(statement) {
		return nil, nil, nil
	}
	return url, field, statement
}

func (d *draft) setRawTwin(c fault.Change) bool {
	url, field, statement := d.fieldStore(c.Node)
	if url == nil || strings.Contains(d.file.source(statement.Pos(), statement.End()), "Raw"+field.Name) {
		return false
	}
	d.replace(field.Pos(), field.End(), "Raw"+field.Name)
	if statement.Tok == token.ADD_ASSIGN {
		d.replace(statement.TokPos, statement.TokPos+2, "= "+d.quote(url)+".Escaped"+field.Name+"() +")
	}
	return d.setPlainTwin(c.Node, field.Name)
}

func (d *draft) setPlainTwin(store ast.Node, plain string) bool {
	url, _, statement := d.fieldStore(store)
	if url == nil {
		return false
	}
	u := types.ExprString(url)
	// The new statement is outside a literal, and there the URL's own name may hide the package.
	d.path = d.path[slices.Index(d.path, ast.Node(statement)):]
	qualifier := d.qualifier("net/url")
	d.insertAfter(statement, u+"."+plain+", _ = "+qualifier+"PathUnescape("+u+".Raw"+plain+")")
	return qualifier != u+"."
}

func (d *draft) useEscapedPath(c fault.Change) bool {
	sel, ok := c.Node.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	// The method has a pointer receiver.
	operand := d.pass.TypesInfo.Types[sel.X]
	if _, isPointer := operand.Type.Underlying().(*types.Pointer); !isPointer && !operand.Addressable() {
		return false
	}
	if s, ok := d.parent(sel).(*ast.AssignStmt); ok && slices.Contains(s.Lhs, ast.Expr(sel)) {
		return false
	}
	d.replace(sel.Sel.Pos(), sel.Sel.End(), "EscapedPath()")
	return true
}

// storeQuery rewrites u.Query().Set(...) to keep the copy and store it back.
func (d *draft) storeQuery(c fault.Change) bool {
	statement := d.parent(c.Node)
	set, _ := c.Node.(*ast.CallExpr).Fun.(*ast.SelectorExpr)
	if _, ok := statement.(*ast.ExprStmt); !ok || set == nil || !d.ownsLines(statement) {
		return false
	}
	query, ok := set.X.(*ast.CallExpr).Fun.(*ast.SelectorExpr)
	if !ok || !isInert(query.X) {
		return false
	}
	name := d.newVariable("query")
	d.around(set.X, name+" := ", "\n"+d.file.indent(statement.Pos())+name)
	d.insertAfter(statement, d.quote(query.X)+".RawQuery = "+name+".Encode()")
	return true
}

func (d *draft) usePathJoin(c fault.Change) bool {
	fun := c.Node.(*ast.CallExpr).Fun
	d.replace(fun.Pos(), fun.End(), d.qualifier("path")+"Join")
	return true
}

// useURLJoin rewrites path.Join(base, x...) to strings.TrimSuffix(base, "/") + path.Join("/", x...).
func (d *draft) useURLJoin(c fault.Change) bool {
	call := c.Node.(*ast.CallExpr)
	if len(call.Args) < 2 || call.Ellipsis.IsValid() || d.hasComment(call.Pos(), call.Args[0].End()) {
		return false
	}
	switch d.parent(call).(type) {
	case *ast.IndexExpr, *ast.SliceExpr:
		return false
	}
	base := d.quote(call.Args[0])
	if value := d.pass.TypesInfo.Types[call.Args[0]].Value; value == nil || strings.HasSuffix(constant.StringVal(value), "/") {
		base = d.qualifier("strings") + "TrimSuffix(" + base + `, "/")`
	}
	d.replace(call.Pos(), call.Args[0].End(), base+" + "+d.qualifier("path")+`Join("/"`)
	return true
}

// usePlainUserinfo rewrites u.String() to the user name and password as they are.
func (d *draft) usePlainUserinfo(c fault.Change) bool {
	call, ok := c.Node.(*ast.CallExpr)
	if !ok {
		return false
	}
	sel, ok := call.Fun.(*ast.SelectorExpr)
	i := slices.IndexFunc(d.path, func(n ast.Node) bool { _, ok := n.(ast.Stmt); return ok })
	if !ok || sel.Sel.Name != "String" || !isInert(sel.X) || i < 0 || !d.ownsLines(d.path[i]) {
		return false
	}
	switch d.path[i].(type) {
	case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt:
	default:
		return false
	}
	at, password := d.path[i].Pos(), d.newVariable("password")
	d.replace(at, at, password+", _ := "+d.quote(sel.X)+".Password()\n"+d.file.indent(at))
	d.replace(sel.Sel.Pos(), call.End(), `Username() + ":" + `+password)
	return true
}
