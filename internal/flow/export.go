package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A Summary is what importers need to know of an object.
type Summary struct {
	Object  types.Object
	Encoded []byte
}

// maxSummaryBytes bounds one fact. A larger summary loses its results, and then is dropped.
const maxSummaryBytes = 16 << 10

// Summaries returns the summaries that say something, after [Package.Run].
// Claims says where this package has findings, which importers must not repair again.
func (p *Package) Summaries(claims map[ast.Node]term.Attr) []Summary {
	var summaries []Summary
	add := func(object types.Object, t *term.Term) bool {
		encoded := term.Encode(t, maxSummaryBytes)
		if encoded != nil {
			summaries = append(summaries, Summary{object, encoded})
		}
		return encoded != nil
	}
	for object := range p.Declared {
		if object != nil && object.Exported() {
			add(object, p.declaredText(object))
		}
	}
	slices.SortFunc(summaries, func(a, b Summary) int { return int(a.Object.Pos() - b.Object.Pos()) })
	exporter := p.exporter(claims)
	defer exporter.Release()
	addFunction := func(fn *types.Func, summary *term.Term) {
		summary = exporter.Rewrite(summary)
		if methods := p.hiddenMethods(fn); methods != nil && add(fn, summary.WithMethods(exporter.Rewrite(methods))) {
			return
		}
		if !add(fn, summary) {
			results, _, uses := summary.Parts()
			add(fn, term.Lambda(summary.Owner, 0, slices.Repeat([]*term.Term{p.lost(tooLarge)}, len(results)), nil, uses, nil))
		}
	}
	for _, d := range p.order {
		if d.object.Exported() && d.summary != nil && p.Declared[d.object] == 0 && isInformative(d.summary) {
			addFunction(d.object, d.summary)
		}
	}
	for _, m := range p.methodSummaries() {
		addFunction(m.method, m.summary)
	}
	for _, v := range p.flagOrder {
		if v.Exported() && v.Pkg() == p.Pkg && (v.IsField() || p.globals[v] != nil) && p.Declared[v] == 0 && len(p.stores[v]) == 0 {
			add(v, p.flags[v])
		}
	}
	for _, g := range p.globalOrder {
		if g.object.Exported() && g.value != nil && !p.assigned[g.object] &&
			(holdsText(g.object.Type()) || isNamed(g.object.Type(), "strings", "Replacer")) {
			if op := g.value.Op; op != term.OpConst && op != term.OpLeaf && op != term.OpZero {
				add(g.object, exporter.Rewrite(g.value))
			}
		}
	}
	return summaries
}

// isInformative reports whether a summary says more than the lack of one would.
func isInformative(summary *term.Term) bool {
	results, effects, uses := summary.Parts()
	if slices.ContainsFunc(uses, func(use *term.Term) bool {
		return use.Sink != term.ToStore && use.Sink != term.ToTemplate || executesForCallers(use)
	}) {
		return true
	}
	return slices.ContainsFunc(results, saysSomething) ||
		slices.ContainsFunc(effects, func(effect *term.Term) bool { return effect.Op != term.OpParam && saysSomething(effect) })
}

func saysSomething(t *term.Term) bool {
	if t.Has(term.Test) {
		return true
	}
	found, cutShort := term.Search(t, func(t *term.Term) term.Verdict {
		switch t.Op {
		case term.OpLeaf:
			return term.FoundIf(t.Source.Origin != term.FromAnywhere || t.Source.State != term.Unstated)
		case term.OpConst:
			return term.FoundIf(t.Attr&term.Number == 0)
		}
		return term.FoundIf(t.HasCoding() || t.HasTemplate() || t.Op == term.OpParam || t.Op == term.OpFunc || t.Op == term.OpStruct && t.Text != "")
	})
	return found || cutShort
}

// functionName returns the name of the function around n as an importer would write it, or "".
func (p *Package) functionName(n ast.Node) string {
	if fn := p.Enclosing(n); fn != nil {
		return p.Pkg.Name() + "." + memberName(p.Info.Defs[fn.Name])
	}
	return ""
}

// exportedUses returns those of a summary's uses that importers need.
func (p *Package) exportedUses(uses []*term.Term) []*term.Term {
	var exported []*term.Term
	for _, use := range uses {
		switch {
		case executesForCallers(use):
			if lent := p.lend(use); lent != nil {
				exported = append(exported, lent)
			}
		case use.Sink == term.ToStore, use.Sink == term.ToTemplate:
		case use.Sink == term.ToOutside && !use.Args[0].Has(term.Scheme|term.Question):
			// A name alone is too little to blame another package by.
		default:
			exported = append(exported, use)
		}
	}
	return exported
}

// exporter returns a rewriter that makes terms stand without this package.
func (p *Package) exporter(claims map[ast.Node]term.Attr) *term.Rewriter {
	p.close(term.Zero)
	anonymous := &term.Rewriter{Enter: (*term.Term).HasParam, Replace: func(t *term.Term) *term.Term {
		switch t.Op {
		case term.OpParam:
			return term.Opaque(t.Hash())
		case term.OpLambda:
			return t
		}
		return nil
	}}
	inProgress := map[types.Object]bool{}
	r := &term.Rewriter{Enter: func(t *term.Term) bool { return len(t.Args) > 0 || t.Op == term.OpFunc || t.Op == term.OpGlobal }}
	// elsewhere exports what an object stands for, unless that is how the object was reached.
	elsewhere := func(object types.Object, value *term.Term) *term.Term {
		if value == nil || inProgress[object] {
			return nil
		}
		inProgress[object] = true
		defer delete(inProgress, object)
		return r.Part(value)
	}
	r.Replace = func(t *term.Term) *term.Term {
		switch {
		case t.Op == term.OpLambda:
			results, effects, uses := t.Parts()
			return r.Parts(term.Lambda(t.Owner, t.Attr, results, effects, p.exportedUses(uses), nil))
		case t.Site == nil:
		case t.Op == term.OpField || t.Op == term.OpGlobal:
			contents := p.contentsOf(t)
			if contents == nil || contents.Weight() > 100 || t.Op == term.OpField && !contents.Has(term.Coding|term.Template|term.Lost) {
				return nil
			}
			if contents = elsewhere(t.Site.Object, anonymous.Rewrite(contents)); contents == nil || t.Op == term.OpGlobal {
				return contents
			}
			if read := r.Parts(t); read.Op == term.OpField {
				return read.WithDefault(contents)
			}
		case t.Op == term.OpFunc:
			if fn, ok := t.Site.Object.(*types.Func); ok && len(t.Args) == 0 && p.calleeOf(fn).intrinsic == nil {
				return elsewhere(fn, p.summaryOf(fn))
			}
		case t.Op == term.OpStep && t.Step.Kind.Codes():
			return r.Parts(t.WithAttr(claims[t.Site.Node]).WithText(p.functionName(t.Site.Node)))
		case claims[t.Site.Node] != 0:
			return r.Parts(t.WithAttr(claims[t.Site.Node]))
		}
		return nil
	}
	return r
}
