package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// interfaces is what is known of the types behind the package's interfaces. Each part is made when it is first needed.
type interfaces struct {
	imports      []*types.Package
	inView       []indexedPackage // the package itself, and then its imports
	implementers map[*types.Interface][]types.Type
	sources      map[*types.Var][]typeSource
	stored       map[*types.Var]storedTypes
	ballots      map[*term.Term]*ballot // by summary
	electorates  map[election][]voter
	unready      int // counts the ballots that were asked of a method still being summarised
}

// imports returns what the package imports outside tests, which must not change its findings.
func (p *Package) imports() []*types.Package {
	if p.interfaces.imports == nil {
		p.interfaces.imports = []*types.Package{}
		for _, file := range p.Files {
			if p.InTest(file.Pos()) {
				continue
			}
			for _, spec := range file.Imports {
				if name := p.Info.PkgNameOf(spec); name != nil && !slices.Contains(p.interfaces.imports, name.Imported()) {
					p.interfaces.imports = append(p.interfaces.imports, name.Imported())
				}
			}
		}
	}
	return p.interfaces.imports
}

// declaredTypes returns the types that the package's files declare outside tests, and those whose methods they do.
func (p *Package) declaredTypes() []*types.TypeName {
	var declared []*types.TypeName
	seen := map[*types.TypeName]bool{nil: true}
	add := func(object *types.TypeName) {
		if !seen[object] && !object.IsAlias() && !p.InTest(object.Pos()) {
			seen[object] = true
			declared = append(declared, object)
		}
	}
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
				for _, spec := range decl.Specs {
					object, _ := p.Info.Defs[spec.(*ast.TypeSpec).Name].(*types.TypeName)
					add(object)
				}
			}
		}
	}
	for _, d := range p.order {
		if recv := d.object.Signature().Recv(); recv != nil && !p.InTest(d.syntax.Pos()) {
			add(typeName(recv.Type()))
		}
	}
	return declared
}

// implementers returns the types in view that implement an interface.
func (p *Package) implementers(t types.Type) []types.Type {
	methods, ok := core(t).(*types.Interface)
	if !ok {
		return nil
	}
	found, ok := p.interfaces.implementers[methods]
	if ok {
		return found
	}
	tried := map[types.Type]bool{}
	for method := range methods.Methods() {
		for _, candidate := range p.typesWithMethod(method.Name()) {
			if !tried[candidate] && p.implements(candidate, methods) {
				found = append(found, candidate)
			}
			tried[candidate] = true
		}
	}
	if p.interfaces.implementers == nil {
		p.interfaces.implementers = map[*types.Interface][]types.Type{}
	}
	p.interfaces.implementers[methods] = found
	return found
}

// implements is like [types.Implements] for t or a pointer to it, but lets a type parameter match any type.
func (p *Package) implements(t types.Type, methods *types.Interface) bool {
	for wanted := range methods.Methods() {
		object, _, _ := types.LookupFieldOrMethod(t, true, wanted.Pkg(), wanted.Name())
		method, ok := object.(*types.Func)
		if !ok || method.Pkg() == p.Pkg && p.InTest(method.Pos()) {
			return false
		}
		have, want := method.Signature(), wanted.Signature()
		if !matchLoosely(have.Params(), want.Params()) || !matchLoosely(have.Results(), want.Results()) {
			return false
		}
	}
	return true
}

func matchLoosely(a, b *types.Tuple) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i := range a.Len() {
		if x, y := a.At(i).Type(), b.At(i).Type(); !types.Identical(x, y) && !isGeneric(x) && !isGeneric(y) {
			return false
		}
	}
	return true
}

// isGeneric reports whether t is a type parameter, or is plainly made of one.
func isGeneric(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Named:
		return slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), isGeneric)
	case interface{ Elem() types.Type }:
		return isGeneric(t.Elem())
	}
	return false
}

// inheritDirectives gives what is declared of the parameters of an interface's methods to those of its implementations.
func (p *Package) inheritDirectives() {
	if len(p.Declared) == 0 {
		return
	}
	p.Declared = maps.Clone(p.Declared)
	for _, object := range p.declaredTypes() {
		methods, ok := object.Type().Underlying().(*types.Interface)
		if !ok {
			continue
		}
		for method := range methods.ExplicitMethods() {
			for i := range method.Signature().Params().Len() {
				p.inheritDirective(object.Type(), method, i)
			}
		}
	}
}

func (p *Package) inheritDirective(iface types.Type, method *types.Func, i int) {
	verb := p.Declared[method.Signature().Params().At(i)]
	if verb == 0 {
		return
	}
	for _, t := range p.implementers(iface) {
		if own := p.methodOf(t, method.Name()); own != nil && p.functions[own.Origin()] != nil {
			if param := own.Origin().Signature().Params().At(i); p.Declared[param] == 0 {
				p.Declared[param] = verb
			}
		}
	}
}
