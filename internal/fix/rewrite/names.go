package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
)

// countReads adds sign to counts for each read of a local variable, a label or an import between two positions.
func (r *rewriter) countReads(f *file, from, to token.Pos, counts map[types.Object]int, sign int) {
	info := r.pass.TypesInfo
	f.walk(from, to, func(n ast.Node, ancestors []ast.Node) bool {
		if n, ok := n.(*ast.Ident); ok && isRead(n, ancestors[len(ancestors)-1]) {
			switch object := info.Uses[n].(type) {
			case nil:
			case *types.PkgName, *types.Label:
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

// isRead reports whether the compiler counts name as a use of what it names, in its own right.
func isRead(name ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return parent.Tok != token.ASSIGN && parent.Tok != token.DEFINE || !slices.Contains(parent.Lhs, name)
	case *ast.RangeStmt:
		return name == parent.X
	case *ast.SelectorExpr:
		return name == parent.X
	}
	return true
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

func isImport(object types.Object) bool {
	_, ok := object.(*types.PkgName)
	return ok
}

// isUnread reports whether the draft takes the last read of a local variable or a label.
func (d *draft) isUnread(object types.Object) bool {
	return !isImport(object) && d.dropped[object] >= d.readsOf(object)
}

// dropOrphanedVariables removes the declarations that the draft leaves unused, and reports whether it could.
func (d *draft) dropOrphanedVariables() bool {
	for {
		objects := sortedByPosition(d.dropped)
		i := slices.IndexFunc(objects, func(object types.Object) bool {
			return d.dropped[object] > 0 && d.isUnread(object) && !d.removes(object.Pos())
		})
		if i < 0 {
			return !slices.ContainsFunc(d.redeclared, d.isUnread)
		}
		if !d.turnTo(objects[i].Pos(), is[*ast.Ident]) {
			return false
		}
		s := d.simpleDeclaration()
		if s == nil || len(d.mentions(objects[i], s.End())) > 0 {
			return false
		}
		d.remove(s.Pos(), s.End())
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
func (d *draft) function() ast.Node { return d.path[len(d.path)-1] }

// mayJump reports whether the function has a goto, which must not pass a new declaration.
func (d *draft) mayJump() bool {
	return contains(d.function(), func(n ast.Node) bool {
		branch, ok := n.(*ast.BranchStmt)
		return ok && branch.Tok == token.GOTO
	})
}

// simpleDeclaration returns the statement on the path, if it declares one variable and does nothing else.
func (d *draft) simpleDeclaration() ast.Node {
	for _, n := range d.path {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if len(n.Lhs) == 1 && len(n.Rhs) == 1 && isInert(n.Rhs[0]) && d.siblings(n) != nil {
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

// newVariable returns a name, like the one wanted, that the function and the other fixes do not use.
func (d *draft) newVariable(wanted string) string {
	name := wanted
	for n := 2; ; n++ {
		key := declaration{d.function(), name}
		if owner := d.reserved[key]; owner == d.path[0] || owner == nil && !contains(d.function(), isCalled(name)) {
			d.reserved[key] = d.path[0]
			return name
		}
		name = wanted + strconv.Itoa(n)
	}
}

// lookUp returns what a name means at the change in hand, or nil.
func (d *draft) lookUp(name string) types.Object {
	scope := d.pass.Pkg.Scope().Innermost(d.at)
	if scope == nil {
		scope = d.pass.Pkg.Scope()
	}
	_, object := scope.LookupParent(name, d.at)
	return object
}

// isPredeclared reports whether name has its built-in meaning at the change in hand.
func (d *draft) isPredeclared(name string) bool { return d.lookUp(name) == types.Universe.Lookup(name) }

// typeName returns how to write a type at the change in hand, or false if it cannot be named there.
func (d *draft) typeName(t types.Type) (string, bool) {
	switch t := t.(type) {
	case *types.Slice:
		element, ok := d.typeName(t.Elem())
		return "[]" + element, ok
	case *types.Basic:
		return t.Name(), d.isPredeclared(t.Name())
	case interface{ Obj() *types.TypeName }:
		object := t.Obj()
		if generic, ok := t.(interface{ TypeArgs() *types.TypeList }); ok && generic.TypeArgs().Len() > 0 {
			return "", false
		}
		if d.lookUp(object.Name()) == object {
			if dot := d.dotImport(d.file, object); dot != nil {
				d.dropped[dot]--
			}
			return object.Name(), true
		}
		if object.Exported() {
			return d.imported(object.Pkg().Path(), object.Name())
		}
	}
	return "", false
}
