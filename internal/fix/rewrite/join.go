package rewrite

import (
	"go/ast"
	"go/constant"
	"strings"
)

func (d *draft) usePathJoin(c Change) bool {
	fun := c.Node.(*ast.CallExpr).Fun
	d.replace(fun.Pos(), fun.End(), d.qualified("path", "Join"))
	return true
}

// useURLJoin rewrites path.Join(base, x...) to strings.TrimSuffix(base, "/") + path.Join("/", x...).
func (d *draft) useURLJoin(c Change) bool {
	call := c.Node.(*ast.CallExpr)
	if len(call.Args) < 2 || call.Ellipsis.IsValid() || !d.admitsSum(call) || d.file.hasComment(call.Pos(), call.Args[0].End()) {
		return false
	}
	var before, after string
	if value := d.pass.TypesInfo.Types[call.Args[0]].Value; value == nil || strings.HasSuffix(constant.StringVal(value), "/") {
		before, after = d.qualified("strings", "TrimSuffix")+"(", `, "/")`
	}
	d.replace(call.Pos(), call.Args[0].Pos(), before)
	d.replace(call.Args[0].End(), call.Args[1].Pos(), after+" + "+d.qualified("path", "Join")+`("/"`+d.file.source(call.Args[0].End(), call.Args[1].Pos()))
	return true
}

// admitsSum reports whether a concatenation can take the place of e.
func (d *draft) admitsSum(e ast.Expr) bool {
	switch parent := d.parent(e).(type) {
	case *ast.IndexExpr:
		return parent.X != e
	case *ast.SliceExpr, *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return false
	}
	return true
}
