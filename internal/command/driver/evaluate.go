package driver

import (
	"context"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/cache"
)

// evaluate checks a unit, or recalls the outcome of checking it.
func (r *run) evaluate(ctx context.Context, u *unit) outcome {
	// If an outline fails, only the real source gives the real errors, or C's types.
	switch {
	case len(u.GoFiles)+len(u.CgoFiles) == 0, u.ImportPath == "unsafe", u.skipped && u.isExternalTest():
		return outcome{}
	case !u.editable():
		if o, ok := r.evaluateOutline(ctx, u); ok {
			return o
		}
	case u.skipped && len(u.CgoFiles) == 0:
		if o, ok := r.evaluateSkippingTests(ctx, u); ok {
			return o
		}
	}

	r.await(ctx, r.units.resolveAll(u, allImports(u)))
	if o, ok := r.relink(ctx, u); ok {
		return o
	}
	var o outcome
	var f form
	var tested *unit
	r.cores.do(ctx, u, func() {
		var err error
		if f, err = r.readForm(u, whole); err != nil {
			o = failure(err)
			return
		}
		var restored bool
		if o, restored = r.restore(ctx, u, f); restored {
			return
		}
		if tested = r.twinOf(u); tested == nil {
			o = r.check(ctx, u, f)
		}
	})
	if tested != nil {
		r.await(ctx, []*unit{tested})
		r.cores.do(ctx, u, func() { o = r.adoptOrCheck(ctx, u, f) })
	}
	return o
}

// evaluateOutline learns which imports the outline needs before it waits for
// any, so that the others are never opened.
func (r *run) evaluateOutline(ctx context.Context, u *unit) (o outcome, ok bool) {
	var stamp cache.Key
	var stamped bool
	var remembered [][]byte
	if r.cache != nil {
		r.cores.do(ctx, u, func() {
			if stamp, stamped = r.stamp(u); stamped {
				remembered = r.cache.Get(stamp)
			}
		})
	}
	if len(remembered) == 2 {
		f := form{extent: outlined, digest: cache.Key(remembered[0]), imports: strings.Fields(string(remembered[1]))}
		if slices.Contains(f.imports, "C") {
			return outcome{}, false
		}
		r.await(ctx, r.units.resolveAll(u, f.imports))
		if o, ok := r.restore(ctx, u, f); ok {
			return o, true
		}
	}

	var f form
	r.cores.do(ctx, u, func() {
		var err error
		f, err = r.readForm(u, outlined)
		if ok = err == nil; ok && stamped {
			r.cache.Put(stamp, f.digest[:], []byte(strings.Join(f.imports, " ")))
		}
	})
	if !ok || slices.Contains(f.imports, "C") {
		return outcome{}, false
	}
	if u.called.Load() {
		for _, imported := range r.units.resolveAll(u, f.used) {
			imported.called.Store(true)
		}
	}
	r.await(ctx, r.units.resolveAll(u, f.imports))
	r.cores.do(ctx, u, func() { o = r.restoreOrCheck(ctx, u, f) })
	return o, len(o.problems) == 0
}

// evaluateSkippingTests opens only those imports of the tests that their outline needs.
func (r *run) evaluateSkippingTests(ctx context.Context, u *unit) (o outcome, ok bool) {
	var f form
	r.cores.do(ctx, u, func() {
		var err error
		f, err = r.readForm(u, testsOutlined)
		ok = err == nil
	})
	if !ok {
		return outcome{}, false
	}
	r.await(ctx, r.units.resolveAll(u, f.imports))
	r.cores.do(ctx, u, func() { o = r.restoreOrCheck(ctx, u, f) })
	return o, len(o.problems) == 0
}

func (r *run) restoreOrCheck(ctx context.Context, u *unit, f form) outcome {
	if o, ok := r.restore(ctx, u, f); ok {
		return o
	}
	if f.extent == outlined && f.read && !u.called.Load() {
		return r.declare(ctx, u, f)
	}
	return r.check(ctx, u, f)
}

func failure(err error) outcome { return outcome{problems: []Problem{{Message: err.Error()}}} }
