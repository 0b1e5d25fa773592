package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/engine/directive"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// operand evaluates e for a place where it could be wrapped in an escaper.
func (w *walker) operand(e ast.Expr, role term.Role) *term.Term { return w.at(w.eval(e), e, role) }

// at marks value as that of e.
func (w *walker) at(value *term.Term, e ast.Expr, role term.Role) *term.Term {
	if _, isLiteral := e.(*ast.BasicLit); isLiteral {
		return value
	}
	t := w.typeOf(e)
	var attr term.Attr
	switch {
	case t == types.Typ[types.String]:
		attr = term.IsText
	case isText(t):
		if named := typeName(t); named != nil && value.Op != term.OpConst {
			if declared := w.declaredText(named); declared != nil {
				value = declared
			} else if w.isEnum(named) {
				value = term.Enumerated(value)
			}
		}
	case !isInterface(t) && (value.Op != term.OpLeaf || !value.Source.IsPrinted()):
		return value
	}
	return term.At(w.builtHere(value, e), w.nameOf(e), attr, &term.Site{Node: e, Role: role})
}

// declaredText returns what a directive says of the text in or from an object, or nil.
func (p *Package) declaredText(object types.Object) *term.Term {
	switch p.Declared[object] {
	case directive.Safe:
		return term.Digits
	case directive.Free:
		return term.Leaf(&term.Source{Origin: term.FromDeclaration, State: term.Plain, Alphabet: urltext.Anything()}, term.HashText(object.Name()), nil)
	case directive.Escaped:
		return term.Leaf(&term.Source{State: term.Encoded, Alphabet: urltext.Anything()}, term.HashText(object.Name()), nil)
	}
	if imported := p.importedTerm(object); imported != nil && imported.Op == term.OpLeaf {
		return imported
	}
	return nil
}

// boxed returns what fmt would print for value, that of e, once it is in an interface.
func (w *walker) boxed(e ast.Expr, value *term.Term) *term.Term {
	t := w.typeOf(e)
	named := typeName(t)
	_, isPointer := core(t).(*types.Pointer)
	switch {
	case isError(t):
		return value
	case named != nil && !isStruct(t) && !isPointer && !isInterface(t) && !isCollection(t):
		if method := w.methodOf(t, "String"); method != nil && w.summaryOf(method.Origin()) != nil {
			return nth(w.invoke(&call{fn: method.Origin(), recv: value, node: e}), 0)
		}
	}
	switch {
	case isBasic(t, types.IsFloat):
		return term.Float
	case isBasic(t, types.IsNumeric|types.IsBoolean), named != nil && named.Name() == "UUID":
		return term.Digits
	}
	return value
}

// stringer returns the text of a struct that is printed through its String method, or else the value.
func (w *walker) stringer(e ast.Expr, value *term.Term) *term.Term {
	t := w.typeOf(e)
	_, isPointer := core(t).(*types.Pointer)
	switch named := typeName(t); {
	case named == nil || isInterface(t) || !isStruct(named.Type()):
		return value
	case isNamed(t, "time", "Time"):
		return timeText(timeStringLayout, value)
	case isPointer && (isNamed(t, "net/url", "URL") || isNamed(t, "net/url", "Userinfo")):
		return nth(w.invoke(&call{fn: w.methodOf(t, "String"), recv: w.snapshot(value), node: e, reference: &term.Site{Node: e}}), 0)
	}
	if method := w.methodOf(t, "String"); method != nil && w.methodOf(t, "Error") == nil && w.summaryOf(method.Origin()) != nil {
		return nth(w.invoke(&call{fn: method.Origin(), recv: w.snapshot(value), node: e}), 0)
	}
	return value
}

// nameOf returns the name under which the code knows the value of e.
func (w *walker) nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.ParenExpr:
		return w.nameOf(e.X)
	case *ast.StarExpr:
		return w.nameOf(e.X)
	case *ast.IndexExpr:
		if key, ok := stringLiteral(e.Index); ok {
			return key
		}
		return w.nameOf(e.X)
	case *ast.CallExpr:
		name := calledName(e.Fun)
		if len(e.Args) == 1 && w.Info.Types[e.Fun].IsType() {
			return w.nameOf(e.Args[0])
		}
		if name == nil {
			return ""
		}
		if len(e.Args) == 0 {
			if sel, ok := e.Fun.(*ast.SelectorExpr); ok && name.Name == "String" {
				return w.nameOf(sel.X)
			}
			return strings.TrimPrefix(name.Name, "Get")
		}
		if key, ok := stringLiteral(e.Args[len(e.Args)-1]); ok && len(e.Args) <= 2 && w.Guess(name.Name, Accesses) {
			return key
		}
		if w.Guess(name.Name, HoldsURL) {
			return name.Name
		}
	}
	return ""
}

func stringLiteral(e ast.Expr) (string, bool) {
	literal, ok := e.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}
