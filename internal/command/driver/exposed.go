package driver

import (
	"go/types"
	"slices"
	"strings"
)

// An exposure is what a package's exported declarations lead to.
type exposure struct {
	pkg  *types.Package
	seen map[*types.TypeName]bool // pkg's own types
}

func exposureOf(pkg *types.Package) exposure {
	e := exposure{pkg: pkg, seen: map[*types.TypeName]bool{}}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			e.object(object)
		}
	}
	return e
}

// describe spells out the package's own types, which other packages may pass
// on to their importers, and its values, which only its own importers see. It leaves [members] out.
func (e exposure) describe() (definitions, values []string) {
	for name := range e.seen {
		if name.Parent() != e.pkg.Scope() {
			continue // a type parameter, spelled out with its owner
		}
		parts := []string{name.String(), name.Type().Underlying().String()}
		if named, ok := name.Type().(*types.Named); ok {
			for method := range named.Methods() {
				parts = append(parts, method.String())
			}
		}
		definitions = append(definitions, strings.Join(parts, "\n"))
	}
	slices.Sort(definitions)
	for _, name := range e.pkg.Scope().Names() {
		if object := e.pkg.Scope().Lookup(name); object.Exported() && !mattersOnlyIfNamed(object) {
			values = append(values, object.String())
			if constant, ok := object.(*types.Const); ok {
				values = append(values, constant.Val().ExactString())
			}
		}
	}
	return definitions, values
}

// enter reports whether a type's definition is pkg's, and yet to be visited.
func (e exposure) enter(name *types.TypeName) bool {
	if name.Pkg() != e.pkg || e.seen[name] {
		return false
	}
	e.seen[name] = true
	return true
}

func (e exposure) object(object types.Object) { e.visit(object.Type()) }

func (e exposure) parameters(list *types.TypeParamList) {
	for parameter := range list.TypeParams() {
		e.visit(parameter)
	}
}

func (e exposure) arguments(list *types.TypeList) {
	for argument := range list.Types() {
		e.visit(argument)
	}
}

func (e exposure) visit(t types.Type) {
	switch t := t.(type) {
	case *types.Alias:
		if e.arguments(t.TypeArgs()); e.enter(t.Origin().Obj()) {
			e.parameters(t.Origin().TypeParams())
			e.visit(t.Origin().Rhs())
		}
	case *types.Named:
		if e.arguments(t.TypeArgs()); e.enter(t.Origin().Obj()) {
			e.parameters(t.Origin().TypeParams())
			e.visit(t.Origin().Underlying())
			for method := range t.Origin().Methods() {
				e.object(method)
			}
		}
	case *types.TypeParam:
		if e.enter(t.Obj()) {
			e.visit(t.Constraint())
		}
	case *types.Map:
		e.visit(t.Key())
		e.visit(t.Elem())
	case interface{ Elem() types.Type }:
		e.visit(t.Elem())
	case *types.Signature:
		e.parameters(t.TypeParams())
		e.visit(t.Params())
		e.visit(t.Results())
	case *types.Tuple:
		for variable := range t.Variables() {
			e.object(variable)
		}
	case *types.Struct:
		for field := range t.Fields() {
			e.object(field)
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			e.object(method)
		}
		for embedded := range t.EmbeddedTypes() {
			e.visit(embedded)
		}
	case *types.Union:
		for term := range t.Terms() {
			e.visit(term.Type())
		}
	}
}
