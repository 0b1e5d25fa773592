package driver

import (
	"go/types"
	"slices"
)

// forNext returns a run and a unit that stand for r and u under Config.Next, or nil if that could not use u's outcome.
// They have just what it takes to choose analyzers, and to store their findings.
func (r *run) forNext(u *unit, f form) (*run, *unit) {
	config := r.config.Next
	if config == nil || r.cache == nil || !u.reported || f.extent != whole {
		return nil, nil
	}
	next := &unit{Package: u.Package, order: u.order, kind: u.kind, reported: true, named: config.names(u), skipped: r.units.skips(*config, u)}
	if next.imported = u.imported && !next.skipped; next.skipped && u.isExternalTest() {
		return nil, nil
	}
	return &run{config: *config, goCommand: r.goCommand, cache: r.cache, salt: r.salt, units: r.units}, next
}

// storeAhead stores the outcome of a whole unit for the form in which r will read it.
func (r *run) storeAhead(u *unit, f form, o outcome, pkg *types.Package, facts []byte) {
	if u.skipped && len(u.CgoFiles) == 0 {
		var err error
		if f, err = r.formOf(u, testsOutlined, f.files); err != nil {
			return
		}
		// What only the rest of the tests import may not be opened then.
		imports := r.units.resolveAll(u, f.imports)
		reached := r.units.importedBy(imports, func(u *unit) bool { return u.leadsToEditable })
		o.consulted = slices.DeleteFunc(slices.Clone(o.consulted), func(m member) bool {
			owner := r.units.resolve(u, m.path)
			return !reached[owner] && !slices.Contains(imports, owner)
		})
	}
	r.store(u, f, &o, pkg, facts)
}
