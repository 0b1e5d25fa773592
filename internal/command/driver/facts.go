package driver

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"go/types"
	"io"
	"reflect"
	"slices"
	"sync"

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
			list = append(list, portableFact{path, fact})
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

// publish lets importers find pkg's facts. They get them by way of the
// encoding even when it is fresh, so that a cached run cannot differ.
func (r *run) publish(pkg *types.Package, encoded []byte) {
	if len(encoded) == 0 {
		return
	}
	r.facts.Store(pkg, sync.OnceValue(func() factSet {
		var list []portableFact
		if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&list); err != nil {
			panic(fmt.Sprintf("decoding the facts of %s: %v", pkg.Path(), err))
		}
		facts := make(factSet, len(list))
		for _, portable := range list {
			// Export data lacks the types that nothing exported refers to.
			if object, err := objectpath.Object(pkg, portable.Object); err == nil {
				facts[factKey{object, reflect.TypeOf(portable.Fact)}] = portable.Fact
			}
		}
		return facts
	}))
}

func (r *run) factsOf(pkg *types.Package) factSet {
	if decode, ok := r.facts.Load(pkg); ok {
		return decode.(func() factSet)()
	}
	return nil
}
