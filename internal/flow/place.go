package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A place is a cell, or a field within one.
type place struct {
	cell cell
	path string // ".A.B"
}

func placeOf(ref *term.Term) place { return place{ref.Index, ref.Text} }

func (w *walker) define(object types.Object, value *term.Term) {
	c, ok := w.variables[object]
	if !ok {
		c = w.allocate()
		w.variables[object] = c
	}
	// Pointers and maps get a cell of their own, so that their copies share it.
	if _, isPointer := core(object.Type()).(*types.Pointer); (isPointer || isMap(object.Type())) && value.Op != term.OpZero && !pointsToCell(value) {
		value = w.box(value)
	}
	w.set(c, value)
}

func isMap(t types.Type) bool {
	_, ok := core(t).(*types.Map)
	return ok
}

func pointsToCell(value *term.Term) bool { return value.Op == term.OpRef }

// variable returns the cell of a variable, which for a package variable is made on first use.
func (w *walker) variable(v *types.Var) cell {
	c, ok := w.variables[v]
	if !ok {
		c = w.allocate()
		w.variables[v] = c
	}
	if w.values[c] == nil {
		w.values[c] = w.globalValue(v)
	}
	return c
}

func (w *walker) load(at place) *term.Term {
	value := w.values[at.cell]
	if value == nil {
		return term.Unknown
	}
	if at.path != "" {
		for name := range strings.SplitSeq(at.path[1:], ".") {
			value = term.Field(w.deref(value), name, nil)
		}
	}
	return value
}

func (w *walker) store(at place, value *term.Term) {
	if at.path != "" {
		i := strings.LastIndexByte(at.path, '.')
		parent := w.follow(place{at.cell, at.path[:i]})
		w.store(parent, term.SetField(w.deref(w.load(parent)), at.path[i+1:], value))
		return
	}
	w.set(at.cell, value)
}

// maxHops bounds chains of pointers, which may be cycles.
const maxHops = 8

var tooManyHops = term.Lose(term.Unknown, "too long a chain of pointers")

// follow returns the place that the pointer at a place points to, or else that place.
func (w *walker) follow(at place) place {
	if w.hops++; w.hops <= maxHops {
		if value := w.load(at); pointsToCell(value) && len(value.Text) < 128 {
			at = w.follow(placeOf(value))
		}
	}
	w.hops--
	return at
}

// deref returns what a pointer points to. A value that is in no cell stands for its own address.
func (w *walker) deref(value *term.Term) *term.Term {
	if !value.HasRef() || !pointsToCell(value) && !value.Bare().Branches() {
		return value
	}
	w.hops++
	defer func() { w.hops-- }()
	switch {
	case w.hops > maxHops:
		return tooManyHops
	case pointsToCell(value):
		return w.deref(w.load(placeOf(value)))
	}
	return term.MapAlternatives(value.Bare(), w.deref)
}

// snapshot returns value with every pointer in it replaced by what that points to now.
func (w *walker) snapshot(value *term.Term) *term.Term {
	if value = w.deref(value); !value.HasRef() {
		return value
	}
	visiting := map[place]bool{}
	rewriter := &term.Rewriter{Enter: (*term.Term).HasRef}
	defer rewriter.Release()
	rewriter.Replace = func(t *term.Term) *term.Term {
		if !pointsToCell(t) {
			return nil
		}
		at := placeOf(t)
		if visiting[at] {
			return term.Unknown // what a cycle leads back to is in the snapshot already
		}
		if len(visiting) > maxHops {
			return tooManyHops
		}
		visiting[at] = true
		defer delete(visiting, at)
		return rewriter.Part(w.load(at))
	}
	return rewriter.Rewrite(value)
}

// locate returns the place that e names. An expression that names none gets a temporary.
func (w *walker) locate(e ast.Expr) place {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := w.Info.Uses[e].(*types.Var); ok {
			return place{cell: w.variable(v)}
		}
	case *ast.StarExpr:
		return w.referent(e.X)
	case *ast.SelectorExpr:
		if selection := w.Info.Selections[e]; selection != nil && selection.Kind() == types.FieldVal {
			return w.descend(w.referent(e.X), selection.Recv(), selection.Index())
		}
	}
	return placeOf(w.box(w.eval(e)))
}

// referent returns the place of what e points to, or if e is no pointer, of e.
func (w *walker) referent(e ast.Expr) place {
	if address, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address.X
	}
	return w.follow(w.locate(e))
}

// descend follows a path of field indexes from the struct of type t at a place.
func (w *walker) descend(at place, t types.Type, path []int) place {
	for _, index := range path {
		field := fieldAt(t, index)
		if field == nil {
			break
		}
		at = w.follow(at)
		// Reading the field now gives it the identity and the model that its name alone lacks.
		if value := w.deref(w.load(at)); value.Stored(field.Name()) == nil && isShared(field.Type()) && w.rowsOf(field, t) != nil {
			w.store(place{at.cell, at.path + "." + field.Name()}, w.field(value, t, field, nil))
		}
		at.path, t = at.path+"."+field.Name(), field.Type()
	}
	return at
}

func fieldAt(t types.Type, index int) *types.Var {
	if fields, ok := core(pointee(t)).(*types.Struct); ok && index < fields.NumFields() {
		return fields.Field(index)
	}
	return nil
}

// shareable evaluates e so that, if it is a pointer or a map in a field, changes through the copy reach the field.
func (w *walker) shareable(e ast.Expr) *term.Term {
	value := w.eval(e)
	if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok && !pointsToCell(value) && isNamed(w.typeOf(e), "net/url", "URL") && isShared(w.typeOf(e)) &&
		rootIdent(sel) != nil {
		at := w.locate(sel)
		value = w.box(value)
		w.store(at, value)
	}
	return value
}

// assign stores value in lhs, as part of the statement s.
func (w *walker) assign(lhs ast.Expr, value *term.Term, s ast.Node) {
	switch lhs := ast.Unparen(lhs).(type) {
	case *ast.Ident:
		v, ok := w.Info.ObjectOf(lhs).(*types.Var)
		if !ok || lhs.Name == "_" {
			return
		}
		if w.globals[v] != nil {
			w.variable(v)
			w.storeGlobal(v, value, lhs)
		}
		w.define(v, value)
	case *ast.SelectorExpr:
		selection := w.Info.Selections[lhs]
		if selection == nil {
			w.fn.impure = true
			w.leaves(w.snapshot(value), lhs.Sel.Name, lhs)
			return
		}
		at := w.locate(lhs)
		if field, ok := selection.Obj().(*types.Var); ok && at.path != "" {
			parent := w.follow(place{at.cell, at.path[:strings.LastIndexByte(at.path, '.')]})
			w.storeField(w.deref(w.load(parent)), ownerType(selection), field, value, s, lhs)
		}
		w.store(at, value)
		if element, ok := ast.Unparen(lhs.X).(*ast.IndexExpr); ok && !pointsToCell(w.silently(element)) {
			w.assignElement(element, w.values[at.cell], s) // the element was copied to a cell of its own
		}
		w.afterWrite(lhs.X, s)
	case *ast.StarExpr:
		w.store(w.referent(lhs.X), value)
	case *ast.IndexExpr:
		w.assignElement(lhs, value, s)
	}
}

// ownerType returns the type of the struct that declares a selected field.
func ownerType(selection *types.Selection) types.Type {
	t, path := selection.Recv(), selection.Index()
	for _, index := range path[:len(path)-1] {
		if field := fieldAt(t, index); field != nil {
			t = field.Type()
		}
	}
	return t
}

func (w *walker) assignElement(lhs *ast.IndexExpr, value *term.Term, s ast.Node) {
	key, collection := w.operand(lhs.Index, term.Operand), w.typeOf(lhs.X)
	if isNamed(collection, "net/url", "Values") {
		w.emit(term.ToValue, "url.Values", 0, w.snapshot(value), s)
		return
	}
	at := w.referent(lhs.X)
	switch old := w.deref(w.load(at)); {
	case isText(collection):
		w.store(at, w.lost(byteByByte))
	case isMap(collection):
		w.leaves(value, "", lhs)
		w.store(at, term.SetKey(old, key, value))
	default:
		w.store(at, term.SetIndex(old, key, value))
	}
	if sel, ok := ast.Unparen(lhs.X).(*ast.SelectorExpr); ok {
		if field, ok := w.Info.Uses[sel.Sel].(*types.Var); ok && field.IsField() {
			stored := term.Some(w.snapshot(value))
			if _, isConst := key.ConstText(); isConst && isMap(collection) {
				stored = term.SetKey(term.Zero, key, w.snapshot(value))
			}
			w.recordStore(field, stored)
		}
	}
	w.afterWrite(lhs.X, s)
}

// afterWrite records a package variable's new value once a part of it, e, has been written.
func (w *walker) afterWrite(e ast.Expr, s ast.Node) {
	if root := rootIdent(e); root != nil {
		if v, ok := w.Info.Uses[root].(*types.Var); ok && w.globals[v] != nil {
			w.storeGlobal(v, w.values[w.variable(v)], s)
		}
	}
}
