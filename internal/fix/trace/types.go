package trace

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/urlenclint/urlenclint/internal/gocode"
)

// typeOf never returns nil, since half-typed code has expressions without types.
func (g *Graph) typeOf(e ast.Expr) types.Type {
	if t := g.info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// constantText returns the value of a string constant.
func (g *Graph) constantText(e ast.Expr) (string, bool) { return gocode.ConstantText(g.info, e) }

// isFollowed reports whether values of a type have nodes.
func isFollowed(t types.Type) bool {
	for range maxNesting {
		if t == nil {
			return false
		}
		element := elementOf(t)
		if element == nil {
			_, isFunction := t.Underlying().(*types.Signature)
			return isText(t) || isFunction || isReader(t) || types.IsInterface(t) && !gocode.IsError(t)
		}
		t = element
	}
	return false
}

// elementOf returns the type of what a container holds, or nil if t is no container.
func elementOf(t types.Type) types.Type {
	if _, ok := t.(*types.Basic); ok {
		return nil
	}
	if isBuffer(t) {
		return types.Typ[types.String]
	}
	if isText(t) {
		return nil
	}
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return t.Elem()
	case *types.Array:
		return t.Elem()
	case *types.Map:
		return t.Elem()
	}
	return nil
}

func isText(t types.Type) bool { return isBasic(t, types.IsString) || isBytes(t) }

func isBytes(t types.Type) bool {
	slice, ok := t.Underlying().(*types.Slice)
	return ok && types.Identical(slice.Elem().Underlying(), types.Typ[types.Byte])
}

func isBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// admitsAnything reports whether code that is given a t can only get at the value by assertion or reflection.
func admitsAnything(t types.Type) bool {
	methods, ok := t.Underlying().(*types.Interface)
	return ok && methods.NumMethods() == 0
}

func isBuffer(t types.Type) bool {
	return isNamed(t, "strings", "Builder") || isNamed(t, "bytes", "Buffer")
}

// isReader reports whether t stands for text that it cannot change.
func isReader(t types.Type) bool {
	return isNamed(t, "strings", "Reader") || isNamed(t, "bytes", "Reader") || isNamed(t, "strings", "Replacer") ||
		isNamed(t, "net/url", "Userinfo")
}

func isValues(t types.Type) bool { return !isPointer(t) && isNamed(t, "net/url", "Values") }

// isNamed reports whether t is a certain type, or points to it.
func isNamed(t types.Type, path, name string) bool {
	object := nameOf(t)
	return object != nil && object.Name() == name && object.Pkg() != nil && object.Pkg().Path() == path
}

func nameOf(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(pointee(t)).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// hasMethods reports whether a value of a concrete type brings code along into an interface.
func hasMethods(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.NumMethods() > 0
}

// isStandard reports whether pkg is of the standard library. A module's path need not have a dot.
func (g *Graph) isStandard(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	first, _, _ := strings.Cut(pkg.Path(), "/")
	own, _, _ := strings.Cut(g.pass.Pkg.Path(), "/")
	return !strings.Contains(first, ".") && first != own
}
