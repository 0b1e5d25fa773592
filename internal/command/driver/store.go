package driver

import (
	"bytes"
	"context"
	"encoding/gob"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// A unit has two entries in the cache. The small one, under r.key, is all that
// a run needs until an importer changes. The other, under exportKey,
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
	var exposed exposure
	if u.imported {
		exposed = exposureOf(pkg)
		o.exposes = r.units.resolveAll(u, exposed.packages())
	}
	if len(o.problems) > 0 {
		return
	}
	var findings bytes.Buffer
	if len(o.findings) > 0 && gob.NewEncoder(&findings).Encode(o.findings) != nil {
		return
	}
	if u.imported {
		// No positions go in, since the entry outlives edits that only move code about.
		var export bytes.Buffer
		if recovered(func() error { return gcexportdata.Write(&export, token.NewFileSet(), pkg) }) != nil {
			return
		}
		// An outline changes with little else than its declarations, so its key is precise enough.
		if f.extent == whole {
			definitions, values := exposed.describe()
			for _, other := range o.exposes {
				definitions = append(definitions, string(other.reach[:]))
			}
			o.reach = cache.KeyOf(append(definitions, r.salt, u.Path(), u.Name, string(facts))...)
			o.api = cache.KeyOf(append(values, string(o.reach[:]))...)
		}
		r.cache.Put(exportKey(o.api), export.Bytes(), facts)
	}
	exposes := []byte(strings.Join(exposed.packages(), " "))
	r.cache.Put(key, o.api[:], o.reach[:], exposes, findings.Bytes(), o.templates.encode())
	// A later run may want only the package's facts, which are the same.
	if u.reported && u.imported && u.kind == scope.Local {
		r.cache.Put(r.key(u, f, false), o.api[:], o.reach[:], exposes, nil, o.templates.encode())
	}
}

func exportKey(api cache.Key) cache.Key { return cache.KeyOf("export", string(api[:])) }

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
	f.files, f.ignored = nil, nil
	o.load = sync.OnceValue(func() *types.Package {
		if pkg := r.readExport(u); pkg != nil {
			return pkg
		}
		return r.recheck(ctx, u, f)
	})
	return o, true
}

// readExport returns nil if the entry is lost.
func (r *run) readExport(u *unit) *types.Package {
	fields := r.cache.Get(exportKey(u.api))
	if len(fields) != 2 {
		return nil
	}
	// Export data repeats the declarations that it needs from other packages.
	// With those complete beforehand, each type exists once, and reading changes nothing shared.
	if slices.Contains(slices.Collect(maps.Values(loadAll(u.exposes))), nil) {
		return nil
	}
	known := map[string]*types.Package{}
	var visit func([]*unit)
	visit = func(units []*unit) {
		for _, other := range units {
			if _, seen := known[other.Path()]; !seen {
				known[other.Path()] = other.load()
				visit(other.exposes)
			}
		}
	}
	visit(u.exposes)
	pkg, err := gcexportdata.Read(bytes.NewReader(fields[0]), r.fset, known, u.Path())
	if err != nil {
		return nil
	}
	r.publish(pkg, fields[1])
	return pkg
}

// recheck gets a unit's types and facts from source after all, and mends the
// cache. It returns nil if they may no longer be those that were recalled.
func (r *run) recheck(ctx context.Context, u *unit, recalled form) *types.Package {
	f, err := r.readForm(u, recalled.extent)
	if err != nil || f.digest != recalled.digest {
		return nil
	}
	if o := r.check(ctx, u, f); len(o.problems) == 0 {
		return o.load()
	}
	return nil
}

// loadAll returns the types of units that are done, reading them side
// by side. A unit that has none gets nil.
func loadAll(units []*unit) map[*unit]*types.Package {
	var loading sync.WaitGroup
	for _, u := range units {
		if u.load != nil {
			loading.Go(func() { u.load() })
		}
	}
	loading.Wait()
	loaded := make(map[*unit]*types.Package, len(units))
	for _, u := range units {
		if loaded[u] = nil; u.load != nil {
			loaded[u] = u.load()
		}
	}
	return loaded
}
