package rewrite

import (
	"go/ast"
	"go/token"
	"slices"
)

// An outcome says when a condition holds, given that an error is nil.
type outcome uint8

const (
	depends outcome = iota
	always
	never
)

// fold evaluates cond for a nil err. If the outcome depends on more, cut is a part of cond that makes no difference, or empty.
func (d *draft) fold(cond, err ast.Expr) (result outcome, cut span) {
	cut = span{cond.Pos(), cond.Pos()}
	e, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || d.objectOf(err) == nil || d.file.hasComment(cond.Pos(), cond.End()) {
		return depends, cut
	}
	if !isConditional(e) {
		isNil := func(e ast.Expr) bool { return d.pass.TypesInfo.Types[e].IsNil() }
		if d.objectOf(e.X) == d.objectOf(err) && isNil(e.Y) || isNil(e.X) && d.objectOf(e.Y) == d.objectOf(err) {
			result = map[token.Token]outcome{token.EQL: always, token.NEQ: never}[e.Op]
		}
		return result, cut
	}
	neutral := map[token.Token]outcome{token.LAND: always, token.LOR: never}[e.Op]
	left, cut := d.fold(e.X, err)
	right, _ := d.fold(e.Y, err)
	switch {
	case left == neutral && right == depends:
		return depends, span{e.X.Pos(), e.Y.Pos()}
	case left == neutral:
		return right, cut
	case left == depends && right == neutral:
		return depends, span{e.X.End(), e.Y.End()}
	case left == depends && right != depends && isInert(e.X):
		return right, cut
	}
	return left, cut
}

// simplify cuts from a test what cannot happen once err is nil. The later statements follow it in its block.
func (d *draft) simplify(test *ast.IfStmt, err ast.Expr, later []ast.Stmt) {
	if result, cut := d.fold(test.Cond, err); result != depends {
		d.keepBranch(test, result, func() string { return "" }, nil, later)
	} else if cut.from < cut.to {
		d.replace(cut.from, cut.to, "")
	}
}

// keepBranch replaces a test by a statement, which declares some names, and the branch that is taken.
// If it reports false, it has changed nothing.
func (d *draft) keepBranch(test *ast.IfStmt, result outcome, statement func() string, declared []string, later []ast.Stmt) bool {
	kept := test.Else
	if result == always {
		kept = test.Body
	}
	if kept == nil && len(declared) > 0 {
		return false // nothing would read them
	}
	if block, ok := kept.(*ast.BlockStmt); ok && slices.ContainsFunc(declared, func(name string) bool { return slices.Contains(declaredBy(block), name) }) {
		return false // one block cannot declare them twice
	}
	if kept != nil && terminates(kept) && len(later) > 0 {
		// What follows would be unreachable, which fails go vet.
		if len(later) > 1 || !is[*ast.ReturnStmt](later[0]) || d.file.restOfLine(later[0].End()) != "" ||
			!d.file.endsLine(test.End()) || d.file.hasComment(test.End(), later[0].End()) {
			return false
		}
		d.replace(d.file.nextLine(test.End()), d.file.nextLine(later[0].End()), "")
	}
	first, newline := statement(), "\n"+d.file.indent(test.Pos())
	switch kept := kept.(type) {
	case nil:
		if first == "" {
			d.remove(test.Pos(), test.End())
		} else {
			d.replace(test.Pos(), test.End(), first)
		}
	case *ast.IfStmt:
		opening, closing := first+newline, ""
		if first == "" {
			opening = ""
		} else if !d.canHoist(declared, test) {
			opening, closing = "{"+newline+opening, newline+"}"
		}
		d.replace(test.Pos(), kept.Pos(), opening)
		d.replace(test.End(), test.End(), closing)
	case *ast.BlockStmt:
		d.keepBlock(test, kept, first, d.canHoist(append(declared, declaredBy(kept)...), test))
	}
	return true
}

// keepBlock replaces a test by the statement first and one of its blocks, without the braces if it can be hoisted.
func (d *draft) keepBlock(test *ast.IfStmt, block *ast.BlockStmt, first string, hoist bool) {
	f := d.file
	if !hoist || !f.startsLine(block.Rbrace) || !f.startsLine(test.Pos()) || !f.endsLine(test.End()) {
		if first != "" {
			first = "\n" + f.indent(test.Pos()) + "\t" + first
			if !f.endsLine(block.Lbrace + 1) {
				first += ";"
			}
		}
		d.replace(test.Pos(), block.Lbrace+1, "{"+first)
		d.replace(block.End(), test.End(), "")
		return
	}
	switch {
	case first == "":
		d.remove(test.Pos(), block.Lbrace+1)
	case f.endsLine(block.Lbrace + 1):
		d.replace(test.Pos(), block.Lbrace+1, first)
	default:
		d.replace(test.Pos(), block.Lbrace+1, first+";")
	}
	d.remove(block.Rbrace, test.End())
	d.outdented = append(d.outdented, span{block.Lbrace, block.Rbrace})
}

// canHoist reports whether names can be declared in place of s and change nothing, even if other fixes hoist them further.
func (d *draft) canHoist(names []string, s ast.Stmt) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return d.lookUp(name) != nil || slices.Contains(addedPackages[:], name) || d.mayJump() ||
			contains(d.function(), func(n ast.Node) bool { return isCalled(name)(n) && n.Pos() > s.End() && !d.removes(n.Pos()) })
	})
}

// declaredBy returns the names that a block's own statements may declare.
func declaredBy(block *ast.BlockStmt) []string {
	var names []string
	add := func(n ast.Node) {
		for n := range ast.Preorder(n) {
			if ident, ok := n.(*ast.Ident); ok && ident.Name != "_" {
				names = append(names, ident.Name)
			}
		}
	}
	for _, s := range block.List {
		switch s := s.(type) {
		case *ast.DeclStmt, *ast.LabeledStmt:
			add(s)
		case *ast.AssignStmt:
			for i := 0; s.Tok == token.DEFINE && i < len(s.Lhs); i++ {
				add(s.Lhs[i])
			}
		}
	}
	return names
}

// terminates reports whether control cannot pass s.
func terminates(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.BlockStmt:
		return len(s.List) > 0 && terminates(s.List[len(s.List)-1])
	case *ast.IfStmt:
		return s.Else != nil && terminates(s.Body) && terminates(s.Else)
	}
	return leaves(s)
}

// leaves reports whether s is a jump or a panic.
func leaves(s ast.Stmt) bool {
	if s, ok := s.(*ast.ExprStmt); ok {
		call, ok := s.X.(*ast.CallExpr)
		return ok && isCalled("panic")(call.Fun)
	}
	return is[*ast.ReturnStmt](s) || is[*ast.BranchStmt](s)
}
