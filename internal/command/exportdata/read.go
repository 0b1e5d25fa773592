package exportdata

import (
	"encoding/binary"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/big"
	"slices"
)

// Read returns the package that data describes. It changes none of those that it gets from imported.
func Read(data []byte, path, name string, imported func(path string) *types.Package) (pkg *types.Package, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			pkg, err = nil, fmt.Errorf("reading the types of %s: %v", path, cause)
		}
	}()
	pkg = types.NewPackage(path, name)
	p := &packageReader{
		pkg: pkg, packages: []*types.Package{universe: nil, self: pkg, unsafePackage: types.Unsafe},
		declarations: map[string]string{}, instances: types.NewContext(),
	}
	// Names are parts of this one string.
	r := &reader{packageReader: p, rest: string(data)}
	for range r.int() {
		other := imported(r.text())
		if other == nil {
			panic("a missing package")
		}
		p.packages = append(p.packages, other)
	}
	var names []string
	for r.rest != "" {
		name := r.text()
		names, p.declarations[name] = append(names, name), r.text()
	}
	for _, name := range names {
		p.declare(name)
	}
	for _, finish := range slices.Concat(p.sharings, p.constraints) {
		finish()
	}
	// Otherwise their first use would change them, and packages are used by many at once.
	for _, t := range p.interfaces {
		t.Complete()
	}
	pkg.SetImports(p.packages[firstListed:])
	pkg.MarkComplete()
	return pkg, nil
}

type packageReader struct {
	pkg          *types.Package
	packages     []*types.Package
	declarations map[string]string
	instances    *types.Context
	interfaces   []*types.Interface
	// These wait until the types that they need, which may refer back, are complete.
	sharings, constraints []func()
}

// A reader reads one declaration.
type reader struct {
	*packageReader
	rest   string
	params []*types.TypeParam
}

func (r *reader) tag() tag {
	t := tag(r.rest[0])
	r.rest = r.rest[1:]
	return t
}

func (r *reader) int() int {
	n, size := binary.Uvarint([]byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		panic("a bad number")
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) bool() bool { return r.int() != 0 }

func (r *reader) text() string {
	n := r.int()
	text := r.rest[:n]
	r.rest = r.rest[n:]
	return text
}

func (p *packageReader) declare(name string) types.Object {
	scope := p.pkg.Scope()
	if object := scope.Lookup(name); object != nil {
		return object
	}
	switch r := (&reader{packageReader: p, rest: p.declarations[name]}); r.tag() {
	case constDecl:
		scope.Insert(types.NewConst(token.NoPos, p.pkg, name, r.typ(), r.value()))
	case varDecl:
		scope.Insert(types.NewVar(token.NoPos, p.pkg, name, r.typ()))
	case funcDecl:
		scope.Insert(types.NewFunc(token.NoPos, p.pkg, name, r.signature(nil, nil)))
	case aliasDecl:
		// If its type leads back to it, the alias is read again from there, and that one stays.
		params := r.typeParams(nil)
		alias := types.NewAlias(types.NewTypeName(token.NoPos, p.pkg, name, nil), r.typ())
		alias.SetTypeParams(params)
		scope.Insert(alias.Obj())
	case namedDecl:
		named := types.NewNamed(types.NewTypeName(token.NoPos, p.pkg, name, nil), nil, nil)
		scope.Insert(named.Obj())
		r.named(named)
	default:
		panic("a bad declaration")
	}
	return scope.Lookup(name)
}

func (r *reader) named(t *types.Named) {
	r.typeParams(t)
	switch start := r.rest; r.tag() {
	case sharedType:
		definer := r.typ()
		r.sharings = append(r.sharings, func() { t.SetUnderlying(definer.Underlying()) })
	case interfaceType:
		t.SetUnderlying(r.interfaceOf(t))
	default:
		r.rest = start
		t.SetUnderlying(r.typ())
	}
	for range r.int() {
		name, params := r.text(), r.typeParams(nil)
		t.AddMethod(types.NewFunc(token.NoPos, r.pkg, name, r.signature(r.variable(types.RecvVar), params)))
	}
}

// typeParams gives the parameters to owner, if there is one, before their constraints can refer to it.
func (r *reader) typeParams(owner *types.Named) []*types.TypeParam {
	params := make([]*types.TypeParam, r.int())
	for i := range params {
		params[i] = types.NewTypeParam(types.NewTypeName(token.NoPos, r.pkg, r.text(), nil), nil)
	}
	if r.params = append(r.params, params...); owner != nil {
		owner.SetTypeParams(params)
	}
	for _, param := range params {
		constraint := r.typ()
		r.constraints = append(r.constraints, func() { param.SetConstraint(constraint) })
	}
	return params
}

func (r *reader) signature(recv *types.Var, recvParams []*types.TypeParam) *types.Signature {
	return types.NewSignatureType(recv, recvParams, r.typeParams(nil), r.tuple(types.ParamVar), r.tuple(types.ResultVar), r.bool())
}

func (r *reader) tuple(kind types.VarKind) *types.Tuple {
	variables := make([]*types.Var, r.int())
	for i := range variables {
		variables[i] = r.variable(kind)
	}
	return types.NewTuple(variables...)
}

func (r *reader) variable(kind types.VarKind) *types.Var {
	v := types.NewVar(token.NoPos, r.pkg, r.text(), r.typ())
	v.SetKind(kind)
	return v
}

func (r *reader) typ() types.Type {
	switch r.tag() {
	case basicType:
		return types.Typ[r.int()]
	case declaredType:
		return r.declared().Type()
	case instanceType:
		arguments := r.types()
		instance, err := types.Instantiate(r.instances, r.typ(), arguments, false)
		if err != nil {
			panic(err)
		}
		return instance
	case paramType:
		return r.params[r.int()]
	case pointerType:
		return types.NewPointer(r.typ())
	case sliceType:
		return types.NewSlice(r.typ())
	case arrayType:
		return types.NewArray(r.typ(), int64(r.int()))
	case chanType:
		return types.NewChan(types.ChanDir(r.int()), r.typ())
	case mapType:
		return types.NewMap(r.typ(), r.typ())
	case funcType:
		return r.signature(nil, nil)
	case structType:
		return r.structure()
	case interfaceType:
		return r.interfaceOf(nil)
	case unionType:
		terms := make([]*types.Term, r.int())
		for i := range terms {
			terms[i] = types.NewTerm(r.bool(), r.typ())
		}
		return types.NewUnion(terms)
	}
	panic("a bad type")
}

func (r *reader) types() []types.Type {
	list := make([]types.Type, r.int())
	for i := range list {
		list[i] = r.typ()
	}
	return list
}

func (r *reader) declared() types.Object {
	switch pkg, name := r.packages[r.int()], r.text(); pkg {
	case nil:
		return types.Universe.Lookup(name)
	case r.pkg:
		return r.declare(name)
	default:
		return pkg.Scope().Lookup(name)
	}
}

func (r *reader) structure() *types.Struct {
	fields := make([]*types.Var, r.int())
	var tags []string
	for i := range fields {
		pkg := r.packages[r.int()]
		fields[i] = types.NewField(token.NoPos, pkg, r.text(), r.typ(), r.bool())
		if tag := r.text(); tag != "" {
			tags = append(append(tags, make([]string, i-len(tags))...), tag)
		}
	}
	return types.NewStruct(fields, tags)
}

// interfaceOf makes owner, if there is one, the receiver of the methods.
func (r *reader) interfaceOf(owner *types.Named) *types.Interface {
	methods := make([]*types.Func, r.int())
	for i := range methods {
		var recv *types.Var
		if owner != nil {
			recv = types.NewVar(token.NoPos, r.pkg, "", owner)
			recv.SetKind(types.RecvVar)
		}
		pkg := r.packages[r.int()]
		methods[i] = types.NewFunc(token.NoPos, pkg, r.text(), r.signature(recv, nil))
	}
	t := types.NewInterfaceType(methods, r.types())
	if r.bool() {
		t.MarkImplicit()
	}
	r.interfaces = append(r.interfaces, t)
	return t
}

func (r *reader) value() constant.Value {
	switch r.tag() {
	case boolValue:
		return constant.MakeBool(r.bool())
	case stringValue:
		return constant.MakeString(r.text())
	case intValue:
		if x, ok := new(big.Int).SetString(r.text(), 10); ok {
			return constant.Make(x)
		}
	case ratValue:
		if x, ok := new(big.Rat).SetString(r.text()); ok {
			return constant.Make(x)
		}
	case floatValue:
		if x := new(big.Float); x.GobDecode([]byte(r.text())) == nil {
			return constant.Make(x)
		}
	case complexValue:
		return constant.BinaryOp(r.value(), token.ADD, constant.MakeImag(r.value()))
	}
	panic("a bad constant")
}
