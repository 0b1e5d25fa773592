package flow

import (
	"go/ast"
	"go/types"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

func isParamPart(t *term.Term) bool {
	for t.Op == term.OpField || t.Op == term.OpElem || t.Op == term.OpIndex {
		t = t.Args[0]
	}
	return t.Op == term.OpParam
}

// needed records that value is used as it is, for something that is no URL.
func (w *walker) needed(value *term.Term) {
	if !w.muted && !w.fn.inTest {
		w.pin(value, w.neededByCallers)
	}
}

func (w *walker) neededByCallers(part *term.Term) {
	// Past half the bound, a whole parameter stands for its parts.
	for (w.fn.incidents >= maxCarriedUses/2 || part.HasRef()) && part.Op != term.OpParam {
		part = part.Args[0]
	}
	w.carry(term.Use(term.ToOther, "", 0, part, term.True, nil))
}

// pin forbids edits that would change value. A template that looks like a URL is
// exempt: whoever gets it wants the URL that the fixed code will send.
func (p *Package) pin(value *term.Term, param func(*term.Term)) {
	p.pinThrough(value, term.Slash|term.Question|term.Equal, param)
}

// A pinning is a walk of pinThrough that need not be made again.
type pinning struct {
	term      *term.Term
	urlText   term.Trait
	forParams bool
}

func (p *Package) pinThrough(value *term.Term, urlText term.Trait, param func(*term.Term)) {
	budget := 2 * maxCarriedWeight
	var visit func(t *term.Term)
	visit = func(t *term.Term) {
		if budget--; budget < 0 || !t.Has(term.Editable) && (param == nil || !t.HasParam()) {
			return
		}
		if t.Weight() > smallWeight {
			key := pinning{t, urlText, param != nil}
			if p.pinned[key] {
				return
			}
			p.pinned[key] = true
		}
		parts := t.Args
		switch t.Op {
		case term.OpParam, term.OpField, term.OpGlobal, term.OpElem, term.OpIndex:
			if t.Site != nil {
				p.leaked[t.Site.Object] = true
			}
			if isParamPart(t) {
				if param != nil {
					param(t)
				}
				return
			}
		case term.OpAt, term.OpStep, term.OpLeaf:
			if t.Site != nil {
				t.Site.Pinned = true
			}
		case term.OpConcat, term.OpFormat, term.OpJoin, term.OpFill:
			if t.Op == term.OpJoin && t.Site != nil && urlText == term.Question {
				t.Site.Pinned = true // it makes a file name too
			}
			if t.Has(urlText) {
				return
			}
		case term.OpChoice:
			parts = parts[1:]
		case term.OpEntry:
			// Reads of unexported fields are all in view.
			if t.Text != "" && !ast.IsExported(t.Text) {
				return
			}
		case term.OpLambda:
			parts, param = parts[:1], nil
		case term.OpFunc, term.OpCall, term.OpWithin, term.OpBinary, term.OpLen:
			return
		}
		for _, part := range parts {
			visit(part)
		}
	}
	visit(value)
}

// pinLeakedStores pins what is stored in each field or variable that is read for something else than a URL.
func (p *Package) pinLeakedStores() {
	done := map[types.Object]bool{}
	for len(done) < len(p.leaked) {
		for object := range p.leaked {
			if !done[object] {
				done[object] = true
				p.pin(term.List(p.stores[object]...), nil)
			}
		}
	}
}
