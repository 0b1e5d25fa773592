package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A global is a package variable of the package under analysis.
type global struct {
	object  *types.Var
	init    ast.Expr
	result  int // which of init's results it takes, or -1 if init has only one
	site    *term.Site
	value   *term.Term
	started bool
}

func (p *Package) declareGlobals(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok {
			continue
		}
		for i, name := range spec.Names {
			object, ok := p.Info.Defs[name].(*types.Var)
			if !ok {
				continue
			}
			g := &global{object: object, result: -1, site: &term.Site{Node: name, Object: object}}
			switch {
			case len(spec.Values) == len(spec.Names):
				g.init = spec.Values[i]
			case len(spec.Values) == 1:
				g.init, g.result = spec.Values[0], i
			}
			p.globals[object] = g
			p.globalOrder = append(p.globalOrder, g)
		}
	}
}

func (p *Package) initialValue(g *global) *term.Term {
	if g.init == nil {
		return term.Zero
	}
	if !g.started {
		g.started, g.value = true, term.Unknown
		w := p.newWalker()
		w.fn = p.newFunction("", g.init, nil, nil)
		value := w.eval(g.init)
		if g.result >= 0 {
			value = nth(value, g.result)
		}
		g.value = w.snapshot(value)
		if holdsText(g.object.Type()) {
			w.leaves(g.value, g.object.Name(), g.init)
		}
	}
	return g.value
}

// globalValue returns what a variable holds before the present function writes it.
func (w *walker) globalValue(v *types.Var) *term.Term {
	g := w.globals[v]
	switch {
	case g == nil && v.Pkg() != nil && v.Pkg() != w.Pkg:
		if rows := w.rowsOf(v, nil); rows != nil {
			return modelledText(rows[0], term.HashText(v.Name()), nil)
		}
		if value := w.importedTerm(v); value != nil {
			return value
		}
		return term.Global(v.Pkg().Path()+"."+v.Name(), nil)
	case g == nil:
		return w.opaque()
	case w.assigned[v] && holdsText(v.Type()) && !w.addressed[v]:
		return term.Global(v.Name(), g.site)
	case w.assigned[v] || g.init == nil || isBasic(v.Type(), types.IsNumeric|types.IsBoolean):
		// Flags, the linker and embedding set variables out of sight.
		return term.Global(v.Name(), nil)
	}
	value := w.initialValue(g)
	if text, ok := value.ConstText(); ok && text == "" {
		return term.Global(v.Name(), nil)
	}
	return value
}

func (w *walker) storeGlobal(v *types.Var, value *term.Term, at ast.Node) {
	w.fn.impure = true
	value = w.snapshot(value)
	w.leaves(value, v.Name(), at)
	w.recordStore(v, value)
}
