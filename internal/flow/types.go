package flow

import (
	"go/ast"
	"go/types"
)

// typeOf never returns nil, since half-typed code has expressions without types.
func (p *Package) typeOf(e ast.Expr) types.Type {
	// The table of all expressions is large, and the interpreter has mostly just found the variable in a smaller one.
	switch e := e.(type) {
	case *ast.Ident:
		if v, ok := p.Info.Uses[e].(*types.Var); ok && v.Type() != nil {
			return v.Type()
		}
	case *ast.SelectorExpr:
		if selection := p.Info.Selections[e]; selection != nil && selection.Kind() == types.FieldVal {
			return selection.Obj().Type()
		}
	}
	if t := p.Info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// core returns the underlying type, and for a type parameter the one that its constraint names first.
func core(t types.Type) types.Type {
	param, ok := types.Unalias(t).(*types.TypeParam)
	if !ok {
		return t.Underlying()
	}
	constraint, _ := param.Underlying().(*types.Interface)
	for constraint != nil && constraint.NumEmbeddeds() > 0 {
		embedded := constraint.EmbeddedType(0)
		if union, ok := embedded.(*types.Union); ok {
			embedded = union.Term(0).Type()
		}
		next, ok := embedded.Underlying().(*types.Interface)
		if !ok {
			return embedded.Underlying()
		}
		constraint = next
	}
	return param.Underlying()
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t types.Type) types.Type {
	if pointer, ok := core(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func isBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := core(t).(*types.Basic)
	return ok && basic.Info()&info != 0
}

// isText reports whether t is a string or a byte slice.
func isText(t types.Type) bool {
	switch t := core(t).(type) {
	case *types.Basic:
		return t.Info()&types.IsString != 0
	case *types.Slice:
		basic, ok := t.Elem().Underlying().(*types.Basic)
		return ok && basic.Kind() == types.Byte
	}
	return false
}

func isStruct(t types.Type) bool {
	_, ok := core(t).(*types.Struct)
	return ok
}

func isChannel(t types.Type) bool {
	_, ok := core(t).(*types.Chan)
	return ok
}

func isInterface(t types.Type) bool {
	_, ok := core(t).(*types.Interface)
	return ok
}

// isCollection reports whether t is a slice, array or map that is not itself text.
func isCollection(t types.Type) bool {
	switch core(t).(type) {
	case *types.Slice, *types.Array, *types.Map:
		return !isText(t)
	}
	return false
}

// holdsText reports whether t is text, a function, or a pointer to or collection of those.
func holdsText(t types.Type) bool {
	for range 4 {
		if isText(t) || isNamed(t, "strings", "Builder") || isTemplate(t) {
			return true
		}
		switch u := core(t).(type) {
		case *types.Signature:
			return true
		case *types.Interface:
			return u.NumMethods() == 0
		case interface{ Elem() types.Type }:
			t = u.Elem()
		default:
			return false
		}
	}
	return false
}

// isShared reports whether copies of a value of type t see each other's changes.
func isShared(t types.Type) bool {
	switch core(t).(type) {
	case *types.Pointer, *types.Map:
		return true
	}
	return isWriter(t)
}

// isWriter reports whether t may be a buffer that collects text.
func isWriter(t types.Type) bool {
	return isNamed(t, "strings", "Builder") || isNamed(t, "bytes", "Buffer") || isNamed(t, "io", "Writer") || isNamed(t, "io", "StringWriter")
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

// typeName returns the name of t or of what it points to, or nil.
func typeName(t types.Type) *types.TypeName {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

func isNamed(t types.Type, pkgPath, name string) bool {
	object := typeName(t)
	return object != nil && object.Name() == name && object.Pkg() != nil && object.Pkg().Path() == pkgPath
}

// methodOf returns the method that a variable of type t has under this name, or nil.
func (p *Package) methodOf(t types.Type, name string) *types.Func {
	object, _, _ := types.LookupFieldOrMethod(t, true, p.Pkg, name)
	method, _ := object.(*types.Func)
	if named := typeName(t); method != nil && named != nil && p.addedByTests(method, named) {
		return nil
	}
	return method
}

// addedByTests reports whether a test file gives a method or a constant to a type of another file, which must not change its findings.
func (p *Package) addedByTests(member types.Object, owner *types.TypeName) bool {
	return member.Pkg() == p.Pkg && p.InTest(member.Pos()) && !p.InTest(owner.Pos())
}

// origin returns the generic declaration of an instantiated field or method.
func origin(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Var:
		return object.Origin()
	case *types.Func:
		return object.Origin()
	}
	return object
}

// memberName names an object as the models do: Func, Var, Type.Method or Type.Field.
func memberName(object types.Object) string {
	switch object := object.(type) {
	case *types.Func:
		if recv := object.Signature().Recv(); recv != nil {
			if owner := typeName(recv.Type()); owner != nil {
				return owner.Name() + "." + object.Name()
			}
		}
	case *types.Var:
		if object.IsField() {
			return ownerOf(object) + "." + object.Name()
		}
	}
	return object.Name()
}

// ownerOf searches a field's package for the struct type that declares it.
func ownerOf(field *types.Var) string {
	scope := field.Pkg().Scope()
	for _, name := range scope.Names() {
		object, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || object.IsAlias() {
			continue
		}
		if fields, ok := object.Type().Underlying().(*types.Struct); ok {
			for candidate := range fields.Fields() {
				if candidate == field {
					return name
				}
			}
		}
	}
	return ""
}

// isEnum reports whether t is a named string type with constants of its own.
func (p *Package) isEnum(object *types.TypeName) bool {
	pkg := object.Pkg()
	if pkg != nil && p.enums[pkg] == nil {
		p.enums[pkg] = map[types.Type]bool{}
		for _, name := range pkg.Scope().Names() {
			// Only exported constants are in view under every driver.
			if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && (c.Exported() || pkg == p.Pkg) {
				if named := typeName(c.Type()); named != nil && !p.addedByTests(c, named) {
					p.enums[pkg][c.Type()] = true
				}
			}
		}
	}
	return p.enums[pkg][object.Type()]
}
