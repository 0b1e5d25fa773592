package directive

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

var (
	errMisplacedText     = errors.New("//urlenclint:text belongs on a type, field, function, method or parameter")
	errMisplacedReceiver = errors.New("//urlenclint:receiver belongs on a base URL's constant, variable or field, or on a type, function or package")
)

func (s *Set) declareText(d Directive, at place, info *types.Info) error {
	idents, err := described(at.declaration(), d.Parameters, info)
	if err != nil {
		return err
	}
	objects := defined(idents, info)
	for _, object := range objects {
		if earlier, ok := s.Declared[object]; ok && earlier != d.Verb {
			return fmt.Errorf("//urlenclint:%s contradicts the //urlenclint:%s on %s", d.Verb, earlier, object.Name())
		}
	}
	for _, object := range objects {
		s.Declared[object] = d.Verb
	}
	return nil
}

// described returns the names that a text directive on a node is about.
func described(node ast.Node, wanted []string, info *types.Info) ([]*ast.Ident, error) {
	var idents []*ast.Ident
	switch n := node.(type) {
	case *ast.TypeSpec:
		idents = []*ast.Ident{n.Name}
	case *ast.FuncDecl:
		return describedOfFunction(n.Name, n.Type, wanted)
	case *ast.Field:
		if signature, ok := n.Type.(*ast.FuncType); ok && isMethod(n, info) {
			return describedOfFunction(n.Names[0], signature, wanted)
		}
		idents = n.Names
	}
	switch {
	case len(idents) == 0:
		return nil, errMisplacedText
	case len(wanted) > 0:
		return nil, fmt.Errorf("//urlenclint:text names the parameter %q, but is not on a function", wanted[0])
	}
	return idents, nil
}

// isMethod tells a method of an interface from a field or parameter that holds a function.
func isMethod(field *ast.Field, info *types.Info) bool {
	if len(field.Names) != 1 {
		return false
	}
	_, ok := info.Defs[field.Names[0]].(*types.Func)
	return ok
}

func describedOfFunction(function *ast.Ident, signature *ast.FuncType, wanted []string) ([]*ast.Ident, error) {
	if len(wanted) == 0 {
		if signature.Results.NumFields() == 0 {
			return nil, fmt.Errorf("//urlenclint:text names no parameter, and %s has no result", function.Name)
		}
		return []*ast.Ident{function}, nil
	}
	var all, found []*ast.Ident
	for _, field := range signature.Params.List {
		all = append(all, field.Names...)
	}
	for _, name := range wanted {
		i := slices.IndexFunc(all, func(ident *ast.Ident) bool { return ident.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("//urlenclint:text names %q, which is no parameter of %s", name, function.Name)
		}
		found = append(found, all[i])
	}
	return found, nil
}

func (s *Set) declareReceiver(quirks urltext.Quirks, at place, info *types.Info) error {
	if at.isOnPackage() {
		if err := (s.PackageReceiver | quirks).Validate(); err != nil {
			return fmt.Errorf("//urlenclint:receiver disagrees with another on this package: %w", err)
		}
		s.PackageReceiver |= quirks
		return nil
	}
	objects := slices.DeleteFunc(defined(declaredNames(at.declaration()), info), isNumberOrBool)
	if len(objects) == 0 {
		return errMisplacedReceiver
	}
	for _, object := range objects {
		if err := (s.Receivers[object] | quirks).Validate(); err != nil {
			return fmt.Errorf("//urlenclint:receiver disagrees with another on %s: %w", object.Name(), err)
		}
	}
	for _, object := range objects {
		s.Receivers[object] |= quirks
	}
	return nil
}

// declaredNames returns the names that a node may declare.
func declaredNames(node ast.Node) []*ast.Ident {
	var idents []*ast.Ident
	switch n := node.(type) {
	case *ast.FuncDecl:
		return []*ast.Ident{n.Name}
	case *ast.TypeSpec:
		return []*ast.Ident{n.Name}
	case *ast.ValueSpec:
		return n.Names
	case *ast.Field:
		return n.Names
	case *ast.GenDecl:
		for _, spec := range n.Specs {
			idents = append(idents, declaredNames(spec)...)
		}
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			if ident, ok := target.(*ast.Ident); ok && n.Tok == token.DEFINE {
				idents = append(idents, ident)
			}
		}
	}
	return idents
}

func defined(idents []*ast.Ident, info *types.Info) []types.Object {
	var objects []types.Object
	for _, ident := range idents {
		if object := info.Defs[ident]; object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// isNumberOrBool reports whether object is a value that can lead to no server.
func isNumberOrBool(object types.Object) bool {
	_, isType := object.(*types.TypeName)
	basic, ok := object.Type().(*types.Basic)
	return !isType && ok && basic.Info()&(types.IsNumeric|types.IsBoolean) != 0
}
