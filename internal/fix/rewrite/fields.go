package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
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
	if field == nil || len(statement.Lhs) != 1 || !isInert(url) || !isOperand(url) || !d.isURLVariable(url) || !d.ownsLines(statement) {
		return nil, nil, nil
	}
	return url, field, statement
}

// isURLVariable reports whether the fields of a URL can be set through e.
func (d *draft) isURLVariable(e ast.Expr) bool {
	field, _, indirect := types.LookupFieldOrMethod(d.typeOf(e), false, d.pass.Pkg, "RawPath")
	return field != nil && field.Pkg().Path() == "net/url" && (indirect || d.objectOf(e) != nil || d.pass.TypesInfo.Types[e].Addressable())
}

func (d *draft) setRawTwin(c Change) bool {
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
	// After the statement, the URL's own name may hide the package.
	d.at = statement.End()
	u := d.quote(url)
	d.insertAfter(statement, u+"."+plain+", _ = "+d.qualified("net/url", "PathUnescape")+"("+u+".Raw"+plain+")")
	return true
}

func (d *draft) useEscapedPath(c Change) bool {
	sel, ok := c.Node.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	// The method has a pointer receiver.
	method, _, _ := types.LookupFieldOrMethod(d.typeOf(sel.X), d.pass.TypesInfo.Types[sel.X].Addressable(), d.pass.Pkg, "EscapedPath")
	if method == nil || method.Pkg().Path() != "net/url" {
		return false
	}
	switch parent := d.parent(sel).(type) {
	case *ast.AssignStmt:
		if slices.Contains(parent.Lhs, ast.Expr(sel)) {
			// Moving u.Path += x to the twin reads the old path in this way.
			return parent.Tok == token.ADD_ASSIGN && slices.ContainsFunc(d.changes, func(other Change) bool { return other.Action == SetRawTwin && other.Node == parent })
		}
	case *ast.UnaryExpr, *ast.ParenExpr:
		return false // it may be used as a variable
	}
	d.replace(sel.Sel.Pos(), sel.Sel.End(), "EscapedPath()")
	return true
}

// storeQuery rewrites u.Query().Set(...) to keep the copy and store it back.
func (d *draft) storeQuery(c Change) bool {
	statement := d.parent(c.Node)
	set, _ := c.Node.(*ast.CallExpr).Fun.(*ast.SelectorExpr)
	if _, ok := statement.(*ast.ExprStmt); !ok || set == nil || !is[*ast.CallExpr](set.X) || !d.ownsLines(statement) || d.mayJump() {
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

// usePlainUserinfo rewrites u.String() to the user name and password as they are.
func (d *draft) usePlainUserinfo(c Change) bool {
	call, ok := c.Node.(*ast.CallExpr)
	if !ok {
		return false
	}
	sel, ok := call.Fun.(*ast.SelectorExpr)
	i := slices.IndexFunc(d.path, is[ast.Stmt])
	if !ok || sel.Sel.Name != "String" || !isInert(sel.X) || i < 0 || !d.ownsLines(d.path[i]) ||
		!d.admitsSum(call) || slices.ContainsFunc(d.path[:i], isConditional) || d.mayJump() {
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
