package flow

import (
	"go/ast"
	"go/types"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

func (w *walker) convert(e ast.Expr, to types.Type) *term.Term {
	value, from := w.eval(e), w.typeOf(e)
	switch {
	case isInterface(to):
		return w.boxed(e, value)
	case isText(to) && isBasic(from, types.IsInteger):
		return character(value)
	case isNamed(to, "net/url", "Values"):
		w.emit(term.ToValue, "url.Values", 0, w.snapshot(value), e)
	case isNamed(to, "html/template", "URL"):
		return term.At(value, "", term.Trusted, nil)
	case isText(from) && !isText(to):
		w.emit(term.ToValidator, "", 0, value, e)
		if isCollection(to) {
			return w.lost(byteByByte)
		}
		return w.opaque()
	case isText(from) && typeName(from) != nil:
		return w.at(value, e, term.Mention)
	}
	return value
}

const byteByByte = "a copy made byte by byte"

// character returns the string of one byte or rune.
func character(code *term.Term) *term.Term {
	return term.Lift(code, func(code *term.Term) *term.Term {
		if n, ok := code.Int(); ok && n > 0 {
			return term.Const(string(rune(n)), nil)
		}
		if code.Op == term.OpLeaf || code.Has(term.Lost) {
			// A byte of some other text, as an escaper copies them.
			return term.Lose(code, byteByByte)
		}
		return term.Structure
	})
}

func (w *walker) builtin(e *ast.CallExpr) *term.Term {
	name := calledName(e.Fun)
	if name == nil || len(e.Args) == 0 {
		return w.opaque()
	}
	switch name.Name {
	case "append":
		return w.append(e)
	case "len":
		value := w.deref(w.eval(e.Args[0]))
		w.noteRawPathTest(value)
		if isText(w.typeOf(e.Args[0])) || value.Op == term.OpZero {
			return term.Opaque(term.Mix(value.Identity(), term.HashText("len")))
		}
		return term.Len(value)
	case "make":
		switch t := w.typeOf(e); {
		case isMap(t):
			return term.Map()
		case isChannel(t):
			return w.box(term.Some())
		case isText(t) && len(e.Args) < 3:
			return w.lost("a buffer that is filled in place")
		}
		return term.Zero
	case "new":
		if w.Info.Types[e.Args[0]].IsType() {
			return w.box(term.Zero)
		}
		return w.eval(e.Args[0])
	case "copy":
		if len(e.Args) == 2 {
			w.store(w.referent(e.Args[0]), term.Loosen(w.deref(w.eval(e.Args[1]))))
		}
		return w.opaque()
	}
	for _, arg := range e.Args {
		w.eval(arg)
	}
	w.dead = w.dead || name.Name == "panic"
	return w.opaque()
}

func (w *walker) append(e *ast.CallExpr) *term.Term {
	t, first := w.typeOf(e), w.deref(w.eval(e.Args[0]))
	slice, ok := core(t).(*types.Slice)
	if !ok {
		return w.opaque()
	}
	parts := []*term.Term{term.Spread(first)}
	if isText(t) {
		parts[0] = first
	}
	for _, arg := range e.Args[1:] {
		switch {
		case isText(t) && e.Ellipsis.IsValid():
			parts = append(parts, w.operand(arg, term.Operand))
		case isText(t):
			parts = append(parts, character(w.eval(arg)))
		case e.Ellipsis.IsValid():
			parts = append(parts, term.Spread(w.deref(w.eval(arg))))
		default:
			parts = append(parts, w.element(arg, slice.Elem()))
		}
	}
	if isText(t) {
		return term.Concat(parts...)
	}
	return term.List(parts...)
}
