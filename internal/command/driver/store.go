package driver

import (
	"bytes"
	"context"
	"encoding/gob"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/exportdata"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// A unit has two entries in the cache. The small one, under r.key, is all that
// a run needs until an importer changes. The other, its [export],
// holds its export data and facts.

// key covers all that a unit's outcome depends on, but for templates and the members that it consults. Its imports must be done.
func (r *run) key(u *unit, f form, reported bool) cache.Key {
	if !u.editable() {
		return r.inputsOf(u, f, templateRecord{})
	}
	parts := []string{"outcome"}
	if reported {
		parts = append(parts, names(r.reporters(u)), r.config.OptionsKey, strconv.FormatBool(u.named))
	}
	return r.keyWith(parts, u, f, func(imported *unit) cache.Key { return imported.api })
}

func (r *run) inputsOf(u *unit, f form, templates templateRecord) cache.Key {
	return r.keyWith([]string{"inputs", string(templates.Answers[:])}, u, f, func(imported *unit) cache.Key { return imported.inputs })
}

func (r *run) keyWith(parts []string, u *unit, f form, ofImport func(*unit) cache.Key) cache.Key {
	module := u.module()
	parts = slices.Grow(parts, 2*len(f.imports)+8)
	parts = append(parts, r.salt, u.ImportPath, module.Path, module.Version, u.languageVersion(), strconv.FormatBool(u.imported), string(f.digest[:]))
	for _, imported := range r.units.resolveAll(u, f.imports) {
		key := ofImport(imported)
		parts = append(parts, imported.ImportPath, string(key[:]))
	}
	return cache.KeyOf(parts...)
}

// The fields of the small entry.
const (
	apiField = iota
	reachField
	exportField
	exposesField
	membersField
	consultedField
	stateField
	templatesField
	findingsField
	fieldCount
)

// store completes o with what importers' keys need, and saves it if it is free of problems.
func (r *run) store(u *unit, f form, o *outcome, pkg *types.Package, facts []byte) {
	if r.cache == nil {
		return
	}
	o.inputs = r.inputsOf(u, f, o.templates)
	o.api, o.reach = o.inputs, o.inputs
	state, ok := r.stateOf(u, o.consulted)
	if len(o.problems) > 0 || !ok || u.imported && r.storeExport(u, f, o, pkg, facts) != nil {
		return
	}
	var exposed []byte
	for _, other := range o.exposes {
		exposed = append(exposed, other.Path()+" "...)
	}
	fields := [fieldCount][]byte{
		apiField: o.api[:], reachField: o.reach[:], exportField: o.export.key[:], exposesField: exposed,
		membersField: o.members.encoded, consultedField: encodeConsulted(o.consulted), stateField: state[:],
		templatesField: o.templates.encode(),
	}
	// A later run may want only the package's facts, which are the same.
	if u.reported && u.imported && u.kind == scope.Local {
		r.cache.Put(r.key(u, f, false), fields[:]...)
	}
	var findings bytes.Buffer
	if len(o.findings) == 0 || gob.NewEncoder(&findings).Encode(o.findings) == nil {
		fields[findingsField] = findings.Bytes()
		r.cache.Put(r.key(u, f, u.reported), fields[:]...)
	}
}

// storeExport saves a unit's types and facts, and describes them in o.
func (r *run) storeExport(u *unit, f form, o *outcome, pkg *types.Package, facts []byte) error {
	data, exposed, err := exportdata.Write(pkg)
	if err != nil {
		return err
	}
	o.exposes = r.units.resolveAll(u, exposed)
	// Other code changes too seldom for precision to pay.
	if u.editable() {
		o.members = membersOf(pkg, facts)
		definitions, values := exposureOf(pkg).describe()
		for _, other := range o.exposes {
			definitions = append(definitions, string(other.reach[:]))
		}
		o.reach = cache.KeyOf(append(definitions, r.salt, u.Path(), u.Name)...)
		o.api = cache.KeyOf(append(values, string(o.reach[:]))...)
	}
	key := cache.KeyOf([]byte("export"), o.api[:], o.members.encoded)
	o.export = export{key, r.cache.Put(key, data, facts), f.extent, f.digest}
	return nil
}

// An export is the entry with a unit's types and facts, and what to make it from if it is lost.
type export struct {
	key    cache.Key
	stored bool
	extent extent
	digest cache.Key
}

// restore recalls a unit's outcome. Its types stay on disk until they are needed.
func (r *run) restore(ctx context.Context, u *unit, f form) (o outcome, ok bool) {
	if r.cache == nil {
		return outcome{}, false
	}
	key := r.key(u, f, u.reported)
	fields := r.cache.Get(key)
	if len(fields) != fieldCount {
		return outcome{}, false
	}
	if state, ok := r.stateOf(u, decodeConsulted(fields[consultedField])); !ok || !bytes.Equal(state[:], fields[stateField]) {
		return outcome{}, false
	}
	if o.templates, ok = r.recallTemplates(u, fields[templatesField]); !ok {
		return outcome{}, false
	}
	if data := fields[findingsField]; len(data) > 0 && gob.NewDecoder(bytes.NewReader(data)).Decode(&o.findings) != nil {
		return outcome{}, false
	}
	if o.inputs = key; u.editable() {
		o.inputs = r.inputsOf(u, f, o.templates)
	}
	o.api, o.reach = cache.Key(fields[apiField]), cache.Key(fields[reachField])
	if u.imported {
		o.exposes = r.units.resolveAll(u, strings.Fields(string(fields[exposesField])))
		o.members = decodeMembers(fields[membersField])
		o.export, o.load = export{cache.Key(fields[exportField]), true, f.extent, f.digest}, r.loader(ctx, u, nil)
	}
	return o, true
}
