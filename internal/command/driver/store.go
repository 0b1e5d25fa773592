package driver

import (
	"bytes"
	"context"
	"encoding/gob"
	"go/types"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/exportdata"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// A unit has two entries in the cache. The small one, under r.key, is all that
// a run needs until an importer changes. The other, its [export],
// holds its export data and facts.

// key covers all that a unit's outcome depends on. Its imports must be done.
func (r *run) key(u *unit, f form, reported bool) cache.Key {
	module := u.module()
	parts := []string{
		"outcome", r.salt, u.ImportPath, module.Path, module.Version, u.languageVersion(),
		strconv.FormatBool(u.imported), string(f.digest[:]),
	}
	if reported {
		parts = append(parts, names(r.reporters(u)), r.config.OptionsKey, strconv.FormatBool(u.named))
	}
	for _, imported := range r.units.resolveAll(u, f.imports) {
		parts = append(parts, imported.ImportPath, string(imported.api[:]))
	}
	return cache.KeyOf(parts...)
}

// store completes o with what importers' keys need, and saves it if it is free of problems.
func (r *run) store(u *unit, f form, o *outcome, pkg *types.Package, facts []byte) {
	if r.cache == nil {
		return
	}
	key := r.key(u, f, u.reported)
	o.api, o.reach = key, key
	if len(o.problems) > 0 {
		return
	}
	var findings bytes.Buffer
	if len(o.findings) > 0 && gob.NewEncoder(&findings).Encode(o.findings) != nil {
		return
	}
	var exposed []string
	if u.imported {
		var data []byte
		var err error
		if data, exposed, err = exportdata.Write(pkg); err != nil {
			return
		}
		o.exposes = r.units.resolveAll(u, exposed)
		// An outline changes with little else than its declarations, so its key is precise enough.
		if f.extent == whole {
			definitions, values := exposureOf(pkg).describe()
			for _, other := range o.exposes {
				definitions = append(definitions, string(other.reach[:]))
			}
			o.reach = cache.KeyOf(append(definitions, r.salt, u.Path(), u.Name, string(facts))...)
			o.api = cache.KeyOf(append(values, string(o.reach[:]))...)
		}
		o.export = exportOf(o.api, f)
		o.export.stored = r.cache.Put(o.export.key, data, facts)
	}
	exposes := []byte(strings.Join(exposed, " "))
	r.cache.Put(key, o.api[:], o.reach[:], exposes, findings.Bytes(), o.templates.encode())
	// A later run may want only the package's facts, which are the same.
	if u.reported && u.imported && u.kind == scope.Local {
		r.cache.Put(r.key(u, f, false), o.api[:], o.reach[:], exposes, nil, o.templates.encode())
	}
}

// An export is the entry with a unit's types and facts, and what to make it from if it is lost.
type export struct {
	key    cache.Key
	stored bool
	extent extent
	digest cache.Key
}

func exportOf(api cache.Key, f form) export {
	return export{cache.KeyOf("export", string(api[:])), true, f.extent, f.digest}
}

// restore recalls a unit's outcome. Its types stay on disk until they are needed.
func (r *run) restore(ctx context.Context, u *unit, f form) (o outcome, ok bool) {
	if r.cache == nil {
		return outcome{}, false
	}
	fields := r.cache.Get(r.key(u, f, u.reported))
	if len(fields) != 5 {
		return outcome{}, false
	}
	if o.templates, ok = r.recallTemplates(u, fields[4]); !ok {
		return outcome{}, false
	}
	if len(fields[3]) > 0 && gob.NewDecoder(bytes.NewReader(fields[3])).Decode(&o.findings) != nil {
		return outcome{}, false
	}
	o.api, o.reach = cache.Key(fields[0]), cache.Key(fields[1])
	o.exposes = r.units.resolveAll(u, strings.Fields(string(fields[2])))
	o.export, o.load = exportOf(o.api, f), r.loader(ctx, u, nil)
	return o, true
}
