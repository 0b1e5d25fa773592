package driver

import (
	"context"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/cache"
	"github.com/urlenclint/urlenclint/internal/outline"
	"github.com/urlenclint/urlenclint/internal/scope"
)

// A form is the source that a unit is checked from: all of it, or its outline.
type form struct {
	digest  cache.Key // of the files
	imports []*unit
	read    bool // whether it can yield facts
	files   []outline.File
	// reread returns the files anew, so that a unit restored from the cache need not hold them.
	reread func() (files []outline.File, read bool, err error)
}

// evaluate checks a unit, or recalls the outcome of checking it.
func (r *run) evaluate(ctx context.Context, u *unit) outcome {
	if len(u.GoFiles)+len(u.CgoFiles) == 0 || u.ImportPath == "unsafe" {
		return outcome{}
	}
	if !u.editable() {
		if o, ok := r.evaluateOutline(ctx, u); ok {
			return o
		}
		// Only the real source gives the real errors, or C's types.
	}
	return r.evaluateWhole(ctx, u)
}

func (r *run) evaluateOutline(ctx context.Context, u *unit) (o outcome, ok bool) {
	var stamp cache.Key
	var stamped bool
	var remembered [][]byte
	if r.cache != nil {
		r.cores.do(u, func() {
			if stamp, stamped = r.stamp(u); stamped {
				remembered = r.cache.Get(stamp)
			}
		})
	}
	f := form{reread: func() ([]outline.File, bool, error) {
		reduced, err := r.outline(u)
		return reduced.Files, reduced.Read, err
	}}
	if len(remembered) == 2 {
		paths := strings.Fields(string(remembered[1]))
		if slices.Contains(paths, "C") {
			return outcome{}, false
		}
		f.digest, f.imports = cache.Key(remembered[0]), r.units.resolveAll(u, paths)
		r.await(ctx, f.imports)
		if o, ok := r.restore(u, f); ok {
			return o, true
		}
	}

	var reduced outline.Outline
	var err error
	r.cores.do(u, func() {
		if err = ctx.Err(); err != nil {
			return
		}
		if reduced, err = r.outline(u); err != nil {
			return
		}
		f.digest = r.digest(reduced.Files)
		if stamped {
			r.cache.Put(stamp, f.digest[:], []byte(strings.Join(reduced.Imports, " ")))
		}
	})
	if err != nil || slices.Contains(reduced.Imports, "C") {
		return outcome{}, false
	}
	f.files, f.read, f.imports = reduced.Files, reduced.Read, r.units.resolveAll(u, reduced.Imports)
	r.await(ctx, f.imports)
	r.cores.do(u, func() {
		if o, ok = r.restore(u, f); !ok && ctx.Err() == nil {
			o = r.check(u, f)
		}
	})
	return o, len(o.problems) == 0
}

func (r *run) evaluateWhole(ctx context.Context, u *unit) (o outcome) {
	paths := u.Imports
	if len(u.CgoFiles) > 0 {
		paths = slices.Concat(paths, []string{"runtime/cgo", "syscall"})
	}
	read := u.kind != scope.Standard
	f := form{imports: r.units.resolveAll(u, paths), read: read, reread: func() ([]outline.File, bool, error) {
		files, err := r.compiledFiles(ctx, u)
		return files, read, err
	}}
	r.await(ctx, f.imports)
	r.cores.do(u, func() {
		if ctx.Err() != nil {
			return
		}
		var err error
		if f.files, err = r.readFiles(u.Paths(u.GoFiles, u.CgoFiles, u.CFiles, u.HFiles)); err != nil {
			o.problems = []Problem{{Message: err.Error()}}
			return
		}
		if f.digest = r.digest(f.files); len(u.CgoFiles) > 0 {
			f.digest = cache.KeyOf(append(r.cgoSettings(), f.digest.String())...)
		}
		var restored bool
		if o, restored = r.restore(u, f); restored {
			return
		}
		if len(u.CgoFiles) == 0 {
			f.files = f.files[:len(u.GoFiles)]
		} else if f.files, err = r.compiledFiles(ctx, u); err != nil {
			o.problems = []Problem{{Message: err.Error()}}
			return
		}
		o = r.check(u, f)
	})
	return o
}
