package flow

import (
	"go/ast"
	"go/types"
	"slices"
)

// This file finds the concrete types that the package puts in each variable, field,
// parameter and result of an interface type. A collection stands for its elements.

// A typeSource is a concrete type, another holder, or with neither, something out of view.
type typeSource struct {
	concrete types.Type
	holder   *types.Var
}

type storedTypes struct {
	types []types.Type
	// partial says that some of the values come from out of view.
	partial bool
}

// maxHolders bounds the holders that one value is traced back through.
const maxHolders = 512

func (p *Package) typesStoredIn(holder *types.Var) storedTypes {
	if holder == nil {
		return storedTypes{partial: true}
	}
	if p.interfaces.sources == nil {
		p.interfaces.sources, p.interfaces.stored = map[*types.Var][]typeSource{}, map[*types.Var]storedTypes{}
		for _, file := range p.Files {
			if !p.InTest(file.Pos()) {
				p.traceTypes(file, nil)
			}
		}
	}
	stored, ok := p.interfaces.stored[holder]
	if ok {
		return stored
	}
	seen := map[*types.Var]bool{holder: true}
	for queue := []*types.Var{holder}; len(queue) > 0; queue = queue[1:] {
		sources := p.interfaces.sources[queue[0]]
		stored.partial = stored.partial || len(sources) == 0
		for _, source := range sources {
			switch {
			case source.concrete != nil:
				if !slices.Contains(stored.types, source.concrete) {
					stored.types = append(stored.types, source.concrete)
				}
			case source.holder == nil || len(seen) > maxHolders:
				stored.partial = true
			case !seen[source.holder]:
				seen[source.holder] = true
				queue = append(queue, source.holder)
			}
		}
	}
	stored.partial = stored.partial || len(stored.types) == 0
	p.interfaces.stored[holder] = stored
	return stored
}

// traceTypes records what the code under root, in a function with these results, puts in interfaces.
func (p *Package) traceTypes(root ast.Node, results *types.Tuple) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if fn, ok := p.Info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
				p.traceTypes(n.Body, fn.Signature().Results())
			}
			return false
		case *ast.FuncLit:
			p.traceTypes(n.Body, nil)
			return false
		case *ast.ReturnStmt:
			for i := range results.Len() {
				p.traceNth(results.At(i), n.Results, i)
			}
		case *ast.AssignStmt:
			for i, lhs := range n.Lhs {
				p.traceNth(p.holderOfInterface(lhs, 0), n.Rhs, i)
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				p.traceNth(p.holderOfInterface(name, 0), n.Values, i)
			}
		case *ast.RangeStmt:
			p.traceElements(p.holderOfInterface(n.Value, 0), n.X)
		case *ast.CompositeLit:
			p.traceFields(n)
		case *ast.CallExpr:
			p.traceArguments(n)
		}
		return true
	})
}

// traceElements records that holder gets each element of a collection, whose own type may implement the interface too.
func (p *Package) traceElements(holder *types.Var, collection ast.Expr) {
	if typeName(p.typeOf(collection)) == nil {
		p.trace(holder, collection, 0)
	} else if holder != nil && p.holdsInterface(holder.Type()) {
		p.interfaces.sources[holder] = append(p.interfaces.sources[holder], typeSource{holder: p.holderOfInterface(collection, 0)})
	}
}

func (p *Package) traceFields(literal *ast.CompositeLit) {
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); !ok {
			field := fieldAt(p.typeOf(literal), i)
			if field == nil {
				return
			}
			p.trace(field.Origin(), element, 0)
		} else if field := p.holderOfInterface(pair.Key, 0); field != nil && field.IsField() {
			p.trace(field, pair.Value, 0)
		}
	}
}

func (p *Package) traceArguments(call *ast.CallExpr) {
	fn, ok := p.Info.Uses[calledName(call.Fun)].(*types.Func)
	if !ok || fn.Pkg() != p.Pkg {
		return
	}
	if params := fn.Origin().Signature().Params(); params.Len() > 0 {
		for i, arg := range call.Args {
			p.trace(params.At(min(i, params.Len()-1)), arg, 0)
		}
	}
}

// traceNth records that holder gets the ith of the values that the expressions supply.
func (p *Package) traceNth(holder *types.Var, values []ast.Expr, i int) {
	switch {
	case len(values) == 1:
		p.trace(holder, values[0], i)
	case i < len(values):
		p.trace(holder, values[i], 0)
	}
}

// trace records that holder gets the value of e, or this one of its results.
func (p *Package) trace(holder *types.Var, e ast.Expr, result int) {
	if holder == nil || !p.holdsInterface(holder.Type()) || p.Info.Types[e].IsNil() {
		return
	}
	t := p.typeOf(e)
	if tuple, ok := t.(*types.Tuple); ok && result < tuple.Len() {
		t = tuple.At(result).Type()
	}
	var source typeSource
	if parts, ok := p.partsOf(e); ok && p.holdsInterface(t) && (isInterface(t) || !p.isOwnInterface(holder.Type())) {
		for _, part := range parts {
			p.trace(holder, part, 0)
		}
		return
	}
	if named := typeName(t); named != nil && !isInterface(t) && (p.isOwnInterface(holder.Type()) || !p.holdsInterface(t)) {
		source.concrete = named.Type()
	} else {
		source.holder = p.holderOfInterface(e, result)
	}
	p.interfaces.sources[holder] = append(p.interfaces.sources[holder], source)
}

// partsOf returns the values in a collection's literal, a conversion, or a call of append or make.
func (p *Package) partsOf(e ast.Expr) (parts []ast.Expr, ok bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				element = pair.Value
			}
			parts = append(parts, element)
		}
		return parts, true
	case *ast.CallExpr:
		fun := p.Info.Types[e.Fun]
		if fun.IsBuiltin() && LastName(e.Fun) != "append" {
			return nil, true
		}
		return e.Args, fun.IsBuiltin() || fun.IsType()
	}
	return nil, false
}

// holdsInterface reports whether t is one of the program's interfaces, or a collection of them.
func (p *Package) holdsInterface(t types.Type) bool {
	if collection, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		t = collection.Elem()
	}
	return p.isOwnInterface(t)
}

// holderOfInterface returns the variable or field that e is or is an element of, or this result of the function that it calls.
func (p *Package) holderOfInterface(e ast.Expr, result int) *types.Var {
	switch e := e.(type) {
	case *ast.Ident:
		if v, ok := p.Info.ObjectOf(e).(*types.Var); ok {
			return v.Origin()
		}
	case *ast.SelectorExpr:
		return p.holderOfInterface(e.Sel, 0)
	case *ast.ParenExpr:
		return p.holderOfInterface(e.X, result)
	case *ast.IndexExpr:
		return p.holderOfInterface(e.X, 0)
	case *ast.CallExpr:
		if fn, ok := p.Info.Uses[calledName(e.Fun)].(*types.Func); ok && result < fn.Signature().Results().Len() {
			return fn.Origin().Signature().Results().At(result)
		}
	}
	return nil
}
