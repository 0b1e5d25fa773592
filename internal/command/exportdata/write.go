package exportdata

import (
	"encoding/binary"
	"fmt"
	"go/constant"
	"go/types"
	"math/big"
	"slices"
)

// Write returns the data of a package that compiles, and the paths of the packages that it refers to.
func Write(pkg *types.Package) (data []byte, paths []string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("writing the types of %s: %v", pkg.Path(), cause)
		}
	}()
	w := &writer{
		pkg: pkg, queued: map[types.Object]bool{}, definers: map[*types.Package]map[types.Type]*types.Named{},
		packages: map[*types.Package]int{nil: universe, pkg: self, types.Unsafe: unsafePackage},
	}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			w.enqueue(object)
		}
	}
	var declarations []byte
	for i := 0; i < len(w.queue); i++ {
		w.out, w.params = w.out[:0], w.params[:0]
		w.declaration(w.queue[i])
		declarations = appendText(appendText(declarations, w.queue[i].Name()), w.out)
	}
	data = binary.AppendUvarint(nil, uint64(len(w.paths)))
	for _, path := range w.paths {
		data = appendText(data, path)
	}
	return append(data, declarations...), w.paths, nil
}

type writer struct {
	pkg      *types.Package
	packages map[*types.Package]int
	paths    []string
	queue    []types.Object
	queued   map[types.Object]bool
	definers map[*types.Package]map[types.Type]*types.Named

	// Of the present declaration:
	out    []byte
	params []*types.TypeParam
}

func appendText[Text string | []byte](out []byte, text Text) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

func (w *writer) tag(t tag)        { w.out = append(w.out, byte(t)) }
func (w *writer) int(n int)        { w.out = binary.AppendUvarint(w.out, uint64(n)) }
func (w *writer) text(text string) { w.out = appendText(w.out, text) }

func (w *writer) bool(b bool) {
	if b {
		w.int(1)
	} else {
		w.int(0)
	}
}

func (w *writer) enqueue(object types.Object) {
	if !w.queued[object] {
		w.queued[object] = true
		w.queue = append(w.queue, object)
	}
}

func (w *writer) declaration(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		w.tag(constDecl)
		w.typ(object.Type())
		w.value(object.Val())
	case *types.Var:
		w.tag(varDecl)
		w.typ(object.Type())
	case *types.Func:
		w.tag(funcDecl)
		w.signature(object.Signature())
	default:
		if alias, ok := object.Type().(*types.Alias); ok {
			w.tag(aliasDecl)
			w.typeParams(alias.TypeParams())
			w.typ(alias.Rhs())
		} else {
			w.tag(namedDecl)
			w.named(object.Type().(*types.Named))
		}
	}
}

func (w *writer) named(t *types.Named) {
	w.typeParams(t.TypeParams())
	if definer := w.definerOf(t.Underlying()); definer != nil && definer != t {
		w.tag(sharedType)
		w.typ(definer)
	} else {
		w.typ(t.Underlying())
	}
	w.int(t.NumMethods())
	for method := range t.Methods() {
		w.text(method.Name())
		w.typeParams(method.Signature().RecvTypeParams())
		w.variable(method.Signature().Recv())
		w.signature(method.Signature())
	}
}

// definerOf returns the first of the types that share the fields or methods of t, and so the facts about those.
func (w *writer) definerOf(t types.Type) *types.Named {
	var home *types.Package
	switch t := t.(type) {
	case *types.Struct:
		if t.NumFields() > 0 {
			home = t.Field(0).Pkg()
		}
	case *types.Interface:
		if t.NumExplicitMethods() > 0 {
			home = t.ExplicitMethod(0).Pkg()
		}
	}
	if home != nil && w.definers[home] == nil {
		w.definers[home] = map[types.Type]*types.Named{}
		for _, name := range slices.Backward(home.Scope().Names()) {
			object := home.Scope().Lookup(name)
			if named, ok := object.Type().(*types.Named); ok && named.Obj() == object && named.TypeParams() == nil && object.Exported() {
				w.definers[home][named.Underlying()] = named
			}
		}
	}
	return w.definers[home][t]
}

func (w *writer) typeParams(list *types.TypeParamList) {
	w.int(list.Len())
	for param := range list.TypeParams() {
		w.text(param.Obj().Name())
		w.params = append(w.params, param)
	}
	for param := range list.TypeParams() {
		w.typ(param.Constraint())
	}
}

func (w *writer) signature(t *types.Signature) {
	w.typeParams(t.TypeParams())
	for _, tuple := range [...]*types.Tuple{t.Params(), t.Results()} {
		w.int(tuple.Len())
		for v := range tuple.Variables() {
			w.variable(v)
		}
	}
	w.bool(t.Variadic())
}

func (w *writer) variable(v *types.Var) {
	w.text(v.Name())
	w.typ(v.Type())
}

func (w *writer) qualified(object types.Object) {
	n, ok := w.packages[object.Pkg()]
	if !ok {
		n = firstListed + len(w.paths)
		w.packages[object.Pkg()], w.paths = n, append(w.paths, object.Pkg().Path())
	}
	w.int(n)
	w.text(object.Name())
}

func (w *writer) reference(name *types.TypeName, arguments *types.TypeList) {
	if arguments.Len() > 0 {
		w.tag(instanceType)
		w.int(arguments.Len())
		for argument := range arguments.Types() {
			w.typ(argument)
		}
	}
	if pkg := name.Pkg(); pkg != nil && pkg.Scope().Lookup(name.Name()) != name {
		panic("a local type")
	} else if pkg == w.pkg {
		w.enqueue(name)
	}
	w.tag(declaredType)
	w.qualified(name)
}

func (w *writer) typ(t types.Type) {
	switch t := t.(type) {
	case *types.Basic:
		if t == types.Typ[t.Kind()] {
			w.tag(basicType)
			w.int(int(t.Kind()))
		} else { // byte or rune
			w.reference(types.Universe.Lookup(t.Name()).(*types.TypeName), nil)
		}
	case *types.Named:
		w.reference(t.Origin().Obj(), t.TypeArgs())
	case *types.Alias:
		w.reference(t.Origin().Obj(), t.TypeArgs())
	case *types.TypeParam:
		i := slices.Index(w.params, t)
		if i < 0 {
			panic("a type parameter of another declaration")
		}
		w.tag(paramType)
		w.int(i)
	case *types.Pointer:
		w.tag(pointerType)
		w.typ(t.Elem())
	case *types.Slice:
		w.tag(sliceType)
		w.typ(t.Elem())
	case *types.Array:
		w.tag(arrayType)
		w.typ(t.Elem())
		w.int(int(t.Len()))
	case *types.Chan:
		w.tag(chanType)
		w.int(int(t.Dir()))
		w.typ(t.Elem())
	case *types.Map:
		w.tag(mapType)
		w.typ(t.Key())
		w.typ(t.Elem())
	case *types.Signature:
		w.tag(funcType)
		w.signature(t)
	case *types.Struct:
		w.tag(structType)
		w.int(t.NumFields())
		for i := range t.NumFields() {
			w.qualified(t.Field(i))
			w.typ(t.Field(i).Type())
			w.bool(t.Field(i).Embedded())
			w.text(t.Tag(i))
		}
	case *types.Interface:
		w.tag(interfaceType)
		w.int(t.NumExplicitMethods())
		for method := range t.ExplicitMethods() {
			w.qualified(method)
			w.signature(method.Signature())
		}
		w.int(t.NumEmbeddeds())
		for embedded := range t.EmbeddedTypes() {
			w.typ(embedded)
		}
		w.bool(t.IsImplicit())
	case *types.Union:
		w.tag(unionType)
		w.int(t.Len())
		for term := range t.Terms() {
			w.bool(term.Tilde())
			w.typ(term.Type())
		}
	default:
		panic(fmt.Sprintf("a type of kind %T", t))
	}
}

func (w *writer) value(v constant.Value) {
	switch x := constant.Val(v).(type) {
	case bool:
		w.tag(boolValue)
		w.bool(x)
	case string:
		w.tag(stringValue)
		w.text(x)
	case int64, *big.Int:
		w.tag(intValue)
		w.text(v.ExactString())
	case *big.Rat:
		w.tag(ratValue)
		w.text(x.String())
	case *big.Float:
		encoded, _ := x.GobEncode() // it never fails
		w.tag(floatValue)
		w.text(string(encoded))
	default:
		if v.Kind() != constant.Complex {
			panic("an unknown constant")
		}
		w.tag(complexValue)
		w.value(constant.Real(v))
		w.value(constant.Imag(v))
	}
}
