package flow

import (
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// closing replaces the reads of fields and package variables by all that the package stores in them.
type closing struct {
	rewriter *term.Rewriter
	contents map[types.Object]*term.Term
}

func (p *Package) close(t *term.Term) *term.Term {
	if p.closing.rewriter == nil {
		w := p.detachedWalker()
		w.muted = true
		r := &term.Rewriter{Enter: func(t *term.Term) bool { return !t.IsSettled() }, Final: true, Call: w.dispatch}
		r.Replace = func(t *term.Term) *term.Term {
			if t.Op == term.OpLambda {
				return t
			}
			if t.Op != term.OpField && t.Op != term.OpGlobal {
				return nil
			}
			return p.fillIn(r.Parts(t), t)
		}
		p.closing = closing{r, map[types.Object]*term.Term{}}
	}
	return p.closing.rewriter.Rewrite(t)
}

// makePendingCalls calls what the package keeps in the tables, fields and variables that it calls through.
func (p *Package) makePendingCalls() {
	for _, use := range p.pending {
		pending := use.Args[0]
		w := p.detachedWalker()
		if use.Site != nil {
			w.applied = use.Site.Node
		}
		w.guard = term.Condition(p.close(use.Args[1]))
		if known, holds := w.guard.Truth(); holds || !known {
			w.dispatch(term.Call(p.close(pending.Args[0]), "", pending.Args[1:], pending.Site))
		}
	}
	p.closing = closing{} // the calls may have stored more
}

// fillIn replaces those alternatives of value that are still the read like.
func (p *Package) fillIn(value, like *term.Term) *term.Term {
	contents := p.contentsOf(like)
	switch {
	case contents == nil:
		return value
	case value.Op == like.Op && value.Text == like.Text:
		return term.At(contents, like.Text, term.Stored, nil)
	case value.Branches():
		return term.MapAlternatives(value, func(alt *term.Term) *term.Term { return p.fillIn(alt, like) })
	}
	return value
}

// contentsOf returns what a field or variable may hold, or nil if that is unknown.
func (p *Package) contentsOf(read *term.Term) *term.Term {
	if read.Site == nil {
		if len(read.Args) > 1 {
			return read.Args[1]
		}
		return nil
	}
	object := read.Site.Object
	contents, ok := p.closing.contents[object]
	if ok {
		return contents
	}
	p.closing.contents[object] = nil // a store that reads the same field reads an unknown value
	stores := slices.Clone(p.stores[object])
	if v, ok := object.(*types.Var); ok && p.flags[v] != nil {
		stores = append(stores, p.flags[v])
	}
	if len(stores) > 0 {
		contents = p.joinStores(object, stores)
	}
	p.closing.contents[object] = contents
	return contents
}

// joinStores returns what a field or variable with these stores may hold, or nil if that is unknown.
func (p *Package) joinStores(object types.Object, stores []*term.Term) *term.Term {
	switch {
	case slices.ContainsFunc(stores, func(t *term.Term) bool { return recodes(t, object) }):
		return p.lost("a field or variable that is recoded in place")
	case p.addressed[object] && slices.ContainsFunc(stores, (*term.Term).HasCoding):
		return p.lost("a field or variable that is also written through a pointer")
	case p.addressed[object]:
		return nil
	}
	if v, ok := object.(*types.Var); ok && p.globals[v] != nil {
		stores = append(stores, p.initialValue(p.globals[v]))
	}
	for i, store := range stores {
		stores[i] = p.closing.rewriter.Part(store)
	}
	// Constants and plain collections are only the defaults of what other packages can set.
	if object.Exported() && !slices.ContainsFunc(stores, func(t *term.Term) bool {
		_, isConst := t.ConstText()
		return !isConst && (t.Has(telling) || t.Op != term.OpMap && t.Op != term.OpList)
	}) {
		return nil
	}
	contents := term.Either(0, stores...)
	switch {
	case contents.Weight() > maxCarriedWeight:
		return p.lost("a stored value too large to follow")
	case p.isOpenField(object) && !contents.Has(telling|term.Template|term.Lost) && !slices.ContainsFunc(stores, isAnyText):
		// Where the package itself stores encoded text or a URL, others are taken to do the same.
		return term.Either(0, append(stores, term.Field(term.Opaque(uint64(object.Pos())), object.Name(), nil))...)
	}
	return contents
}

// isOpenField reports whether object is a text field that other packages can set.
func (p *Package) isOpenField(object types.Object) bool {
	field, ok := object.(*types.Var)
	if !ok || !field.IsField() || !field.Exported() || !isText(field.Type()) || p.Pkg.Name() == "main" {
		return false
	}
	if p.openFields == nil {
		p.openFields = map[*types.Var]bool{}
		for _, declared := range p.declaredTypes() {
			if fields, ok := declared.Type().Underlying().(*types.Struct); ok && declared.Exported() {
				for field := range fields.Fields() {
					p.openFields[field] = true
				}
			}
		}
	}
	return p.openFields[field]
}

// isAnyText reports whether nothing limits what t holds.
func isAnyText(t *term.Term) bool {
	t = t.Bare()
	return t.Op == term.OpParam || t.Op == term.OpField || t.Op == term.OpLeaf && t.Source.Alphabet == urltext.Anything()
}

// recodes reports whether t is an encoding or decoding of what the object held before.
func recodes(t *term.Term, object types.Object) bool {
	found, _ := term.Search(t, func(t *term.Term) term.Verdict {
		if !t.HasCoding() || t.Op == term.OpConcat {
			return term.Skip
		}
		if t.Op != term.OpStep || !t.Step.Kind.Codes() {
			return term.Descend
		}
		input := t.Args[0].Bare()
		return term.FoundIf(input.Site != nil && input.Site.Object == object)
	})
	return found
}
