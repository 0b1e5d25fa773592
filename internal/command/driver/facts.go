package driver

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"weak"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"

	"github.com/urlenclint/urlenclint/internal/command/cache"
)

// A factSet holds the facts about one package's objects.
type factSet map[factKey]analysis.Fact

type factKey struct {
	object types.Object
	kind   reflect.Type
}

// A packable fact encodes itself, as every fact here must: gob would compile its type again for each package.
type packable interface {
	Pack() []byte
	Unpack(data []byte) error
}

type portableFact struct {
	name   string // see [indexName]
	object objectpath.Path
	kind   string
	data   []byte
}

const portableFields = 4

// encode leaves out the objects that no other package can reach.
func (facts factSet) encode() (encoded []byte, err error) {
	var paths objectpath.Encoder
	var list []portableFact
	for key, fact := range facts {
		path, unreachable := paths.For(key.object)
		if unreachable != nil {
			continue
		}
		encodable, ok := fact.(packable)
		if !ok {
			return nil, fmt.Errorf("a %T cannot encode itself", fact)
		}
		list = append(list, portableFact{indexName(key.object), path, key.kind.String(), encodable.Pack()})
	}
	slices.SortFunc(list, func(a, b portableFact) int {
		return cmp.Or(cmp.Compare(a.object, b.object), cmp.Compare(a.kind, b.kind))
	})
	for _, p := range list {
		encoded = cache.AppendFields(cache.AppendFields(encoded, p.name, string(p.object), p.kind), p.data)
	}
	return encoded, nil
}

// A factIndex holds a package's facts by [indexName]. It refers to no object, so the package can be freed.
type factIndex map[string][]portableFact

// indexFacts leaves each fact encoded, since importers ask for few of them.
func indexFacts(encoded []byte) factIndex {
	fields := cache.Fields(encoded)
	index := make(factIndex, len(fields)/portableFields)
	for f := range slices.Chunk(fields, portableFields) {
		name := string(f[0])
		index[name] = append(index[name], portableFact{name, objectpath.Path(f[1]), string(f[2]), f[3]})
	}
	return index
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

// find reports whether there is such a fact, and decodes it. It panics if it cannot, which fails the analyzer that asked.
func (index factIndex) find(object types.Object, into analysis.Fact) bool {
	if len(index) == 0 {
		return false
	}
	for _, portable := range index[indexName(object)] {
		// Export data lacks the types that nothing exported refers to.
		if found, err := objectpath.Object(object.Pkg(), portable.object); err != nil || found != object || portable.kind != reflect.TypeOf(into).String() {
			continue
		}
		if err := into.(packable).Unpack(portable.data); err != nil {
			panic(fmt.Sprintf("decoding the fact about %s: %v", object, err))
		}
		return true
	}
	return false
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
		return indexFacts(encoded)
	}))
	runtime.AddCleanup(pkg, r.facts.Delete, any(key))
}

func (r *run) factsOf(pkg *types.Package) factIndex {
	if decode, ok := r.facts.Load(weak.Make(pkg)); ok {
		return decode.(func() factIndex)()
	}
	return nil
}
