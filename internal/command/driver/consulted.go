package driver

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/command/cache"
)

// Most edits add a function, or change what one does. So a package's key leaves out the functions and
// facts of the editable packages that it imports, and its entry lists the few that it consulted.

// A member is a function, or an object that may have facts.
type member struct {
	path string // of its package
	name string // see [indexName]
}

// allMembers is the name for all of a package's members together.
const allMembers = "."

// members has a hash of the signature and the facts of each of a unit's members, by name.
type members struct {
	encoded []byte
	hashes  func() map[string]string // nil if the unit has no members
}

const memberHashSize = 12

func membersOf(pkg *types.Package, facts []byte) members {
	descriptions := map[string][][]byte{}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() && mattersOnlyIfNamed(object) {
			descriptions[name] = [][]byte{[]byte(object.String())}
		}
	}
	for name, list := range indexFacts(facts) {
		for _, fact := range list {
			descriptions[name] = append(descriptions[name], []byte(fact.object), []byte(fact.kind), fact.data)
		}
	}
	var data []byte
	add := func(name string, hash cache.Key) {
		data = append(append(append(data, name...), ' '), hash[:memberHashSize]...)
	}
	for _, name := range slices.Sorted(maps.Keys(descriptions)) {
		add(name, cache.KeyOf(descriptions[name]...))
	}
	add(allMembers, cache.KeyOf(data))
	return decodeMembers(data)
}

func decodeMembers(data []byte) members {
	return members{data, sync.OnceValue(func() map[string]string {
		hashes := map[string]string{}
		for name, rest, _ := strings.Cut(string(data), " "); rest != ""; name, rest, _ = strings.Cut(rest[memberHashSize:], " ") {
			hashes[name] = rest[:memberHashSize]
		}
		return hashes
	})}
}

// mattersOnlyIfNamed reports whether an object is a function that the engine
// does not search its imports for, as it does for an interface's constructors.
func mattersOnlyIfNamed(object types.Object) bool {
	fn, ok := object.(*types.Func)
	if !ok || fn.Signature().Results().Len() == 0 {
		return ok
	}
	first := fn.Signature().Results().At(0).Type()
	return !types.IsInterface(first) || first == types.Universe.Lookup("error").Type()
}

// consult notes that t's outcome depends on an object of another package.
func (t *typed) consult(object types.Object) {
	if t.consulted != nil && object.Pkg() != nil {
		t.consulted[object] = true
	}
}

// consultedBy returns the members of editable packages that t names, or whose facts it has asked for.
func (r *run) consultedBy(t *typed) []member {
	if t.consulted == nil {
		return nil
	}
	isEditable := map[*types.Package]bool{nil: false, t.pkg: false}
	counts := func(pkg *types.Package) bool {
		editable, known := isEditable[pkg]
		if !known {
			u := r.units.resolve(t.unit, pkg.Path())
			editable = u != nil && u.editable()
			isEditable[pkg] = editable
		}
		return editable
	}
	for _, object := range t.info.Uses {
		if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() == nil && counts(fn.Pkg()) {
			t.consult(fn)
		}
	}
	var list []member
	for object := range t.consulted {
		if counts(object.Pkg()) {
			list = append(list, member{object.Pkg().Path(), indexName(object)})
		}
	}
	for _, file := range t.syntax {
		for _, spec := range file.Imports {
			// Any new name may clash with one of the importer's.
			if name := t.info.PkgNameOf(spec); name != nil && isDotImport(spec) && counts(name.Imported()) {
				list = append(list, member{name.Imported().Path(), allMembers})
			}
		}
	}
	slices.SortFunc(list, func(a, b member) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.name, b.name)) })
	return slices.Compact(list)
}

func isDotImport(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }

// stateOf sums up the members as they are in this run. It fails if u cannot have reached one.
func (r *run) stateOf(u *unit, consulted []member) (state cache.Key, ok bool) {
	hashes := make([]string, len(consulted))
	var owner *unit
	for i, m := range consulted {
		if i == 0 || m.path != consulted[i-1].path {
			if owner = r.units.resolve(u, m.path); owner == nil || !owner.isDone() {
				return cache.Key{}, false
			}
		}
		if owner.members.hashes != nil {
			hashes[i] = owner.members.hashes()[m.name]
		}
	}
	return cache.KeyOf(hashes...), true
}

func encodeConsulted(consulted []member) []byte {
	var data []byte
	for _, m := range consulted {
		data = append(data, m.path+" "+m.name+"\n"...)
	}
	return data
}

func decodeConsulted(data []byte) (consulted []member) {
	for line := range strings.Lines(string(data)) {
		path, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		consulted = append(consulted, member{path, name})
	}
	return consulted
}
