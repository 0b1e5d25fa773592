package flow

import (
	"go/token"
	"go/types"
	"runtime"
	"sync"
	"weak"
)

// A typeIndex lists a package's declarations by name, so that it does not keep the package in memory.
type typeIndex struct {
	byMethod     map[string][]string // the concrete types, by the names of their methods
	constructors map[string][]string // the functions, by the name of the interface that they return first
	embedders    []string            // the variables of type embed.FS
}

type indexedPackage struct {
	*typeIndex
	scope *types.Scope
}

// importIndexes holds a *typeIndex for each weak.Pointer[types.Package]: one package
// of ten thousand generated types may have a thousand importers.
var importIndexes sync.Map

// inView returns the concrete types of the package, and the exported declarations of its imports.
func (p *Package) inView() []indexedPackage {
	if p.interfaces.inView == nil {
		own := &typeIndex{byMethod: map[string][]string{}}
		for _, object := range p.declaredTypes() {
			if object.Parent() == p.Pkg.Scope() {
				own.addMethods(object.Name(), object.Type(), 0)
			}
		}
		p.interfaces.inView = []indexedPackage{{own, p.Pkg.Scope()}}
		for _, imported := range p.imports() {
			// Of the standard library's types, only the HTTP client is put behind a program's own interfaces for its URLs.
			if !p.isStandard(imported) || imported.Path() == "net/http" {
				p.interfaces.inView = append(p.interfaces.inView, indexedPackage{indexOf(imported), imported.Scope()})
			}
		}
	}
	return p.interfaces.inView
}

func indexOf(pkg *types.Package) *typeIndex {
	key := weak.Make(pkg)
	if index, ok := importIndexes.Load(key); ok {
		return index.(*typeIndex)
	}
	index := &typeIndex{byMethod: map[string][]string{}, constructors: map[string][]string{}}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.TypeName:
			if !object.IsAlias() {
				index.addMethods(name, object.Type(), 0)
			}
		case *types.Var:
			if isNamed(object.Type(), "embed", "FS") {
				index.embedders = append(index.embedders, name)
			}
		case *types.Func:
			if results := object.Signature().Results(); results.Len() > 0 && isInterface(results.At(0).Type()) {
				if iface := typeName(results.At(0).Type()); iface != nil {
					index.constructors[iface.Name()] = append(index.constructors[iface.Name()], name)
				}
			}
		}
	}
	importIndexes.Store(key, index)
	runtime.AddCleanup(pkg, importIndexes.Delete, any(key))
	return index
}

// maxEmbedding bounds how deep methods are looked for, since pointers may be embedded in a cycle.
const maxEmbedding = 4

// addMethods lists outer under the methods of part, which it is or embeds.
func (index *typeIndex) addMethods(outer string, part types.Type, depth int) {
	named, ok := types.Unalias(pointee(part)).(*types.Named)
	if !ok || depth > maxEmbedding {
		return
	}
	named = named.Origin()
	for method := range named.Methods() {
		if listed := index.byMethod[method.Name()]; len(listed) == 0 || listed[len(listed)-1] != outer {
			index.byMethod[method.Name()] = append(listed, outer)
		}
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Embedded() {
				index.addMethods(outer, field.Type(), depth+1)
			}
		}
	}
}

// typesWithMethod returns the concrete types in view that have a method of this name.
func (p *Package) typesWithMethod(method string) []types.Type {
	var found []types.Type
	for _, pkg := range p.inView() {
		for _, name := range pkg.byMethod[method] {
			found = append(found, pkg.scope.Lookup(name).Type())
		}
	}
	return found
}

// constructorsOf returns the imported functions that return an interface of a third package.
func (p *Package) constructorsOf(iface *types.TypeName) []*types.Func {
	var found []*types.Func
	for _, pkg := range p.inView() {
		for _, name := range pkg.constructors[iface.Name()] {
			if fn := pkg.scope.Lookup(name).(*types.Func); p.constructedInterface(fn) == iface {
				found = append(found, fn)
			}
		}
	}
	return found
}
