package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"
)

// countReads adds sign to counts for each read of a local variable or an import between two positions.
func (r *rewriter) countReads(f *file, from, to token.Pos, counts map[types.Object]int, sign int) {
	info := r.pass.TypesInfo
	written := map[ast.Expr]bool{}
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		if n == nil || n.End() <= from || to <= n.Pos() {
			return false
		}
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, lhs := range n.Lhs {
				written[lhs] = n.Tok == token.ASSIGN || n.Tok == token.DEFINE
			}
		case *ast.SelectorExpr:
			written[n.Sel] = true
		case *ast.Ident:
			if written[n] {
				break
			}
			switch object := info.Uses[n].(type) {
			case nil:
			case *types.PkgName:
				counts[object] += sign
			default:
				if v, ok := object.(*types.Var); ok && v.Kind() == types.LocalVar {
					counts[object] += sign
				} else if dot := r.dotImport(f, object); dot != nil {
					counts[dot] += sign
				}
			}
		}
		return true
	})
}

// dotImport returns the import through which the file names another package's object without a qualifier.
func (r *rewriter) dotImport(f *file, object types.Object) types.Object {
	if object.Pkg() == nil || object.Pkg() == r.pass.Pkg || object.Parent() != object.Pkg().Scope() {
		return nil
	}
	for _, spec := range f.syntax.Imports {
		if name := r.pass.TypesInfo.PkgNameOf(spec); name != nil && name.Name() == "." && name.Imported() == object.Pkg() {
			return name
		}
	}
	return nil
}

// readsOf returns how often the file that declares a local variable or an import reads it.
func (r *rewriter) readsOf(object types.Object) int {
	f := r.fileAt(object.Pos())
	if f.reads == nil {
		f.reads = map[types.Object]int{}
		r.countReads(f, f.syntax.FileStart, f.syntax.FileEnd, f.reads, 1)
	}
	return f.reads[object]
}

func sortedByPosition[V any](objects map[types.Object]V) []types.Object {
	return slices.SortedFunc(maps.Keys(objects), func(a, b types.Object) int { return int(a.Pos() - b.Pos()) })
}

// dropOrphanedVariables removes the declarations that the draft leaves unused, and reports whether it could.
func (d *draft) dropOrphanedVariables() bool {
	for done := map[types.Object]bool{}; ; {
		i := slices.IndexFunc(sortedByPosition(d.dropped), func(object types.Object) bool {
			_, isVariable := object.(*types.Var)
			return isVariable && !done[object] && d.dropped[object] > 0 && d.dropped[object] >= d.readsOf(object) && !d.removes(object.Pos())
		})
		if i < 0 {
			return true
		}
		object := sortedByPosition(d.dropped)[i]
		done[object] = true
		d.file = d.fileAt(object.Pos())
		d.path, _ = astutil.PathEnclosingInterval(d.file.syntax, object.Pos(), object.Pos()+1)
		s := d.simpleDeclaration()
		if s == nil || len(d.mentions(object, s.End())) > 0 {
			return false
		}
		d.remove(s)
	}
}

func (d *draft) removes(pos token.Pos) bool {
	return slices.ContainsFunc(d.pieces, func(e textEdit) bool { return e.Pos <= pos && pos < e.End })
}

// mentions returns the identifiers after pos that name a local variable and that the draft keeps.
func (d *draft) mentions(object types.Object, after token.Pos) []*ast.Ident {
	var found []*ast.Ident
	for n := range ast.Preorder(d.function()) {
		if ident, ok := n.(*ast.Ident); ok && ident.Pos() >= after && d.pass.TypesInfo.Uses[ident] == object && !d.removes(ident.Pos()) {
			found = append(found, ident)
		}
	}
	return found
}

// function returns the top-level declaration of the change in hand.
func (d *draft) function() ast.Node { return d.path[max(len(d.path)-2, 0)] }

// simpleDeclaration returns the statement on the path, if it declares one variable and does nothing else.
func (d *draft) simpleDeclaration() ast.Node {
	for _, n := range d.path {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if len(n.Lhs) == 1 && isInert(n.Rhs[0]) && d.siblings(n) != nil {
				return n
			}
			return nil
		case *ast.DeclStmt:
			specs := n.Decl.(*ast.GenDecl).Specs
			if spec, ok := specs[0].(*ast.ValueSpec); ok && len(specs) == 1 && len(spec.Names) == 1 && (spec.Values == nil || isInert(spec.Values[0])) {
				return n
			}
			return nil
		case ast.Stmt:
			return nil
		}
	}
	return nil
}

// isInert reports whether evaluating e does nothing but yield its value.
func isInert(e ast.Expr) bool {
	inert := true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			inert = false
		case *ast.UnaryExpr:
			inert = inert && n.Op != token.ARROW
		}
		return inert
	})
	return inert
}

// newVariable returns a name, like the one wanted, that the function and the other fixes do not use.
func (d *draft) newVariable(wanted string) string {
	function := d.function()
	used := map[string]bool{}
	for n := range ast.Preorder(function) {
		if ident, ok := n.(*ast.Ident); ok {
			used[ident.Name] = true
		}
	}
	name := wanted
	for n := 2; used[name] || d.declared[declaration{function, name}]; n++ {
		name = wanted + strconv.Itoa(n)
	}
	d.declared[declaration{function, name}] = true
	return name
}

// lookUp returns what a name means at the change in hand, or nil.
func (d *draft) lookUp(name string) types.Object {
	pos := d.path[0].Pos()
	scope := d.pass.Pkg.Scope().Innermost(pos)
	if scope == nil {
		scope = d.pass.Pkg.Scope()
	}
	_, object := scope.LookupParent(name, pos)
	return object
}

// typeName returns how to write a type at the change in hand, or false if it cannot be named there.
func (d *draft) typeName(t types.Type) (string, bool) {
	var object *types.TypeName
	switch t := t.(type) {
	case *types.Slice:
		return "[]byte", d.lookUp("byte") == types.Universe.Lookup("byte")
	case interface{ Obj() *types.TypeName }:
		object = t.Obj()
	default:
		return "string", d.lookUp("string") == types.Universe.Lookup("string")
	}
	if named, ok := t.(*types.Named); ok && named.TypeArgs().Len() > 0 {
		return "", false
	}
	if d.lookUp(object.Name()) == object {
		return object.Name(), true
	}
	if qualifier, ok := d.imported(object.Pkg().Path()); ok && object.Exported() {
		return qualifier + object.Name(), true
	}
	return "", false
}
