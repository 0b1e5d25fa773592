package driver

import (
	"cmp"
	"context"
	"go/types"
	"sync"
	"weak"

	"github.com/urlenclint/urlenclint/internal/command/exportdata"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// loader returns a unit's load function. The types, which are fresh if they have just been checked, stay in
// memory only while something refers to them, and are then read from the cache again. So no type exists twice.
func (r *run) loader(ctx context.Context, u *unit, fresh *types.Package) func() *types.Package {
	var mu sync.Mutex
	var kept *types.Package // too dear to get again
	var lost bool
	last := weak.Make(fresh)
	return func() *types.Package {
		mu.Lock()
		defer mu.Unlock()
		if pkg := last.Value(); pkg != nil || lost {
			return pkg
		}
		pkg := r.readExport(u)
		if pkg == nil {
			pkg = r.recheck(ctx, u)
			kept, lost = pkg, pkg == nil
		} else if u.kind == scope.Standard {
			kept = pkg
		}
		last = weak.Make(pkg)
		return cmp.Or(kept, pkg)
	}
}

// readExport returns nil if the entry is lost.
func (r *run) readExport(u *unit) *types.Package {
	fields := r.cache.Get(u.export.key)
	if len(fields) != 2 {
		return nil
	}
	known := map[string]*types.Package{}
	for other, pkg := range loadAll(u.exposes) {
		known[other.Path()] = pkg
	}
	pkg, err := exportdata.Read(fields[0], u.Path(), u.Name, func(path string) *types.Package { return known[path] })
	if err != nil {
		return nil
	}
	r.publish(u, pkg, fields[1])
	return pkg
}

// recheck gets a unit's types and facts from source after all, and mends the
// cache. It returns nil if they may no longer be those that were recalled.
func (r *run) recheck(ctx context.Context, u *unit) *types.Package {
	f, err := r.readForm(u, u.export.extent)
	if err != nil || f.digest != u.export.digest {
		return nil
	}
	if o, pkg := r.checkAnew(ctx, u, f); len(o.problems) == 0 {
		return pkg
	}
	return nil
}

// loadAll returns the types of units that are done, reading them side
// by side. A unit that has none gets nil.
func loadAll(units []*unit) map[*unit]*types.Package {
	packages := make([]*types.Package, len(units))
	var loading sync.WaitGroup
	for i, u := range units {
		if u.load != nil {
			loading.Go(func() { packages[i] = u.load() })
		}
	}
	loading.Wait()
	loaded := make(map[*unit]*types.Package, len(units))
	for i, u := range units {
		loaded[u] = packages[i]
	}
	return loaded
}
