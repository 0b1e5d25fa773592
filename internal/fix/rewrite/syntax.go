package rewrite

import (
	"go/ast"
	"go/token"
)

func is[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}

// contains reports whether n or a node in it is wanted.
func contains(n ast.Node, wanted func(ast.Node) bool) bool {
	for inner := range ast.Preorder(n) {
		if wanted(inner) {
			return true
		}
	}
	return false
}

func isCalled(name string) func(ast.Node) bool {
	return func(n ast.Node) bool {
		ident, ok := n.(*ast.Ident)
		return ok && ident.Name == name
	}
}

func isBlank(e ast.Expr) bool { return isCalled("_")(e) }

func isLoop(n ast.Node) bool { return is[*ast.ForStmt](n) || is[*ast.RangeStmt](n) }

// isConditional reports whether n is && or ||, which may not evaluate all that is in it.
func isConditional(n ast.Node) bool {
	e, ok := n.(*ast.BinaryExpr)
	return ok && (e.Op == token.LAND || e.Op == token.LOR)
}

// isOperand reports whether a selector or an index can follow e without parentheses.
func isOperand(e ast.Expr) bool {
	switch e.(type) {
	case *ast.BinaryExpr, *ast.UnaryExpr, *ast.StarExpr:
		return false
	}
	return true
}

// isInert reports whether evaluating e does nothing but yield its value.
func isInert(e ast.Node) bool {
	inert := true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			inert = inert && isCalled("len")(n.Fun)
		case *ast.UnaryExpr:
			inert = inert && n.Op != token.ARROW
		}
		return inert
	})
	return inert
}
