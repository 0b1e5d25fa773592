package driver

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"go/types"
	"io"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"weak"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"
)

// A factSet holds the facts about one package's objects.
type factSet map[factKey]analysis.Fact

type factKey struct {
	object types.Object
	kind   reflect.Type
}

type portableFact struct {
	Object objectpath.Path
	Name   string // see [indexName]
	Fact   analysis.Fact
}

// registerFacts also fixes the numbers that gob gives to types as it first
// meets them, so that equal facts are equal bytes in every run.
func registerFacts(analyzers []*analysis.Analyzer) {
	for _, a := range analyzers {
		for _, fact := range a.FactTypes {
			gob.Register(fact)
			_ = gob.NewEncoder(io.Discard).Encode([]portableFact{{Fact: fact}}) // encode reports a bad type
		}
	}
}

// encode leaves out the objects that no other package can reach.
func (facts factSet) encode() ([]byte, error) {
	var paths objectpath.Encoder
	var list []portableFact
	for key, fact := range facts {
		if path, err := paths.For(key.object); err == nil {
			list = append(list, portableFact{path, indexName(key.object), fact})
		}
	}
	if len(list) == 0 {
		return nil, nil
	}
	slices.SortFunc(list, func(a, b portableFact) int {
		return cmp.Or(cmp.Compare(a.Object, b.Object), cmp.Compare(reflect.TypeOf(a.Fact).String(), reflect.TypeOf(b.Fact).String()))
	})
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(list)
	return encoded.Bytes(), err
}

// A factIndex holds a package's facts by [indexName]. It refers to no object, so the package can be freed.
type factIndex map[string][]portableFact

func decodeFacts(encoded []byte) (factIndex, error) {
	if len(encoded) == 0 {
		return nil, nil
	}
	var list []portableFact
	err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&list)
	index := make(factIndex, len(list))
	for _, portable := range list {
		index[portable.Name] = append(index[portable.Name], portable)
	}
	return index, err
}

// indexName tells most of a package's objects apart.
func indexName(object types.Object) string {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		receiver := types.Unalias(fn.Signature().Recv().Type())
		if pointer, ok := receiver.(*types.Pointer); ok {
			receiver = types.Unalias(pointer.Elem())
		}
		if named, ok := receiver.(*types.Named); ok && !types.IsInterface(named) {
			return named.Obj().Name() + "." + fn.Name()
		}
	}
	return object.Name()
}

// find returns nil if there is no such fact.
func (index factIndex) find(key factKey) analysis.Fact {
	if len(index) == 0 {
		return nil
	}
	for _, portable := range index[indexName(key.object)] {
		// Export data lacks the types that nothing exported refers to.
		if object, err := objectpath.Object(key.object.Pkg(), portable.Object); err == nil && key == (factKey{object, reflect.TypeOf(portable.Fact)}) {
			return portable.Fact
		}
	}
	return nil
}

// publish lets importers find pkg's facts for as long as it is in memory. They get
// them by way of the encoding even when it is fresh, so that a cached run cannot differ.
func (r *run) publish(u *unit, pkg *types.Package, encoded []byte) {
	if len(encoded) == 0 {
		return
	}
	key := weak.Make(pkg)
	r.facts.Store(key, sync.OnceValue(func() factIndex {
		if string(encoded) == putOff {
			encoded = r.factsAfterAll(u)
		}
		index, err := decodeFacts(encoded)
		if err != nil {
			panic(fmt.Sprintf("decoding the facts of %s: %v", u.Path(), err))
		}
		return index
	}))
	runtime.AddCleanup(pkg, r.facts.Delete, any(key))
}

func (r *run) factsOf(pkg *types.Package) factIndex {
	if decode, ok := r.facts.Load(weak.Make(pkg)); ok {
		return decode.(func() factIndex)()
	}
	return nil
}
