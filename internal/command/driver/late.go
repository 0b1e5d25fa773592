package driver

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/urlenclint/urlenclint/internal/command/cache"
)

// A generated SDK may have a thousand packages that only its declarations import. Such a
// dependency is checked without its function bodies, and analysed if somebody asks for a fact after all.

// putOff stands in for the encoded facts of a dependency that has not been analysed. No encoding is this short.
const putOff = "?"

type lateFacts struct {
	once    sync.Once
	encoded []byte
	err     error
}

// declare is like check, but puts the function bodies and the facts off.
func (r *run) declare(ctx context.Context, u *unit, f form) outcome {
	t := r.parse(u, f.files, false)
	defer r.forget(t)
	r.checkTypes(t, r.units.resolveAll(u, f.imports), declarationsOnly)
	o := outcome{problems: t.problems, checked: true, unparsed: t.unparsed}
	r.keep(ctx, u, f, &o, t.pkg, []byte(putOff))
	return o
}

// factsAfterAll returns the facts that were put off. It panics if it cannot, which fails the analyzer that asked.
func (r *run) factsAfterAll(u *unit) []byte {
	u.late.once.Do(func() {
		key := cache.KeyOf("facts", string(u.api[:]))
		if fields := r.cache.Get(key); len(fields) == 1 {
			u.late.encoded = fields[0]
		} else if u.late.encoded, u.late.err = r.analyzeOutline(u); u.late.err == nil {
			r.cache.Put(key, u.late.encoded)
		}
	})
	if u.late.err != nil {
		panic(fmt.Sprintf("analysing %s: %v", u.Path(), u.late.err))
	}
	return u.late.encoded
}

// analyzeOutline works on types of its own, in which every object has the same path as in those that importers have.
func (r *run) analyzeOutline(u *unit) ([]byte, error) {
	f, err := r.readForm(u, outlined)
	if err != nil {
		return nil, err
	}
	if u.export.stored && f.digest != u.export.digest {
		return nil, errors.New("its files changed during the run")
	}
	t := r.parse(u, f.files, true)
	defer r.forget(t)
	r.checkTypes(t, r.units.resolveAll(u, f.imports), withBodies)
	_, facts, err := r.analyze(t, r.factAnalyzers)
	if err != nil && len(t.problems) == 0 {
		return nil, err
	}
	return facts.encode()
}
