package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

const (
	// fewElements is the length past which a literal of nothing but constants is a table of data.
	fewElements = 128
	// maxElements bounds the elements of any other literal.
	maxElements = 4096
)

// isData reports whether a literal is too long to follow, or long and holds only constants.
func (p *Package) isData(e *ast.CompositeLit) bool {
	return len(e.Elts) > maxElements || len(e.Elts) > fewElements && p.isConstant(e)
}

func (p *Package) isConstant(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BasicLit:
		return true
	case *ast.KeyValueExpr:
		return p.isConstant(e.Value)
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, func(element ast.Expr) bool { return !p.isConstant(element) })
	}
	return p.Info.Types[e].Value != nil
}

func (w *walker) composite(e *ast.CompositeLit, t types.Type) *term.Term {
	t = pointee(t)
	switch u := core(t).(type) {
	case *types.Struct:
		if isWriter(t) {
			return term.Zero
		}
		return w.structLiteral(e, t, u)
	case interface{ Elem() types.Type }:
		if isText(t) || w.isData(e) {
			w.runCodeIn(e)
			if isText(t) || !holdsText(t) {
				return w.opaque()
			}
			return w.lost("a table too long to follow")
		}
		if isMap(t) {
			return w.mapLiteral(e, t, u.Elem())
		}
		items, keyed := make([]*term.Term, len(e.Elts)), false
		for i, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				element, keyed = pair.Value, true
			}
			items[i] = w.element(element, u.Elem())
		}
		if keyed {
			return term.Some(items...)
		}
		return term.List(items...)
	}
	w.runCodeIn(e)
	return w.opaque()
}

// runCodeIn interprets the calls and closures in a literal whose value is not tracked.
func (w *walker) runCodeIn(e *ast.CompositeLit) {
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			w.leaves(w.snapshot(w.eval(n)), "", n)
			return false
		case *ast.FuncLit:
			w.eval(n)
			return false
		}
		return true
	})
}

// element evaluates e for a place of type t.
func (w *walker) element(e ast.Expr, t types.Type) *term.Term {
	value := w.eval(e)
	if isInterface(t) {
		value = w.withType(w.boxed(e, value), w.typeOf(e), t)
	}
	return w.at(value, e, term.Operand)
}

func (w *walker) structLiteral(e *ast.CompositeLit, t types.Type, fields *types.Struct) *term.Term {
	value := term.Struct(dynamicName(t))
	for i, element := range e.Elts {
		var field *types.Var
		at := ast.Node(element)
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok {
				field, _ = w.Info.Uses[key].(*types.Var)
			}
			element = pair.Value
		} else if i < fields.NumFields() {
			field = fields.Field(i)
		}
		if field == nil {
			w.eval(element)
			continue
		}
		path := []int{i}
		if at != element {
			path = pathTo(field, t, fields, i)
		}
		value = w.setLiteralField(value, t, path, w.element(element, field.Type()), at)
	}
	return value
}

// pathTo returns the indexes that lead from a struct to the field that key i of its literal names, which may be promoted.
func pathTo(field *types.Var, t types.Type, fields *types.Struct, i int) []int {
	// Keys mostly come in the order of the fields.
	for n := range fields.NumFields() {
		if index := (i + n) % fields.NumFields(); fields.Field(index) == field {
			return []int{index}
		}
	}
	_, path, _ := types.LookupFieldOrMethod(t, true, field.Pkg(), field.Name())
	return path
}

// setLiteralField returns the struct x, of type t, with the field at path set by a literal's element.
func (w *walker) setLiteralField(x *term.Term, t types.Type, path []int, value *term.Term, element ast.Node) *term.Term {
	if len(path) == 0 || fieldAt(t, path[0]) == nil {
		return x
	}
	field := fieldAt(t, path[0])
	if len(path) == 1 {
		w.storeField(x, t, field, value, element, nil)
		return term.SetField(x, field.Name(), value)
	}
	embedded := cmp.Or(x.Stored(field.Name()), term.Struct(dynamicName(field.Type())))
	return term.SetField(x, field.Name(), w.setLiteralField(embedded, field.Type(), path[1:], value, element))
}

func (w *walker) mapLiteral(e *ast.CompositeLit, t, elem types.Type) *term.Term {
	var entries []term.Item
	isValues := isNamed(t, "net/url", "Values")
	for _, element := range e.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		key, stored := w.operand(pair.Key, term.Operand), w.element(pair.Value, elem)
		if isValues {
			w.emit(term.ToValue, "url.Values", 0, w.snapshot(stored), pair)
			continue
		}
		w.leaves(stored, "", pair.Value)
		if name, ok := key.ConstText(); ok {
			stored = term.At(stored, name, 0, nil)
		}
		entries = append(entries, term.Item{Key: key, Value: stored})
	}
	return term.MapOf(entries)
}

// storeField records a store to a field of x, whose type is owner. The store is the
// statement or the literal's element s; lhs is nil in a literal.
func (w *walker) storeField(x *term.Term, owner types.Type, field *types.Var, value *term.Term, s ast.Node, lhs *ast.SelectorExpr) {
	if !holdsText(field.Type()) {
		return
	}
	value = w.snapshot(value)
	if rows := w.rowsOf(field, owner); rows != nil {
		w.storeModelled(x, rows, owner, field, value, s, lhs)
		return
	}
	if w.methodOf(owner, "Error") == nil {
		w.leaves(value, w.nameForReaders(owner, field, value), s)
	}
	w.recordStore(field, value)
}

// nameForReaders returns what a field's value is to whoever reads it. A route beside a Method is a request's URL.
func (w *walker) nameForReaders(owner types.Type, field *types.Var, value *term.Term) string {
	if name := field.Name(); (name == "Path" || name == "Endpoint") && value.HasTemplate() && value.Has(term.Slash) {
		if method, _, _ := types.LookupFieldOrMethod(owner, true, w.Pkg, "Method"); method != nil {
			return "url"
		}
	}
	return field.Name()
}
