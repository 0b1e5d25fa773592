package flow

import (
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// Importers cannot name an unexported type, so they learn what its methods do from the facts on
// the interface's methods, or if the interface is another package's, on the constructor.

// hiddenVoters returns the implementations of a method of iface that other packages speak for.
func (p *Package) hiddenVoters(iface types.Type, method *types.Func) []voter {
	var voters []voter
	add := func(summary *term.Term) {
		if summary != nil {
			voters = append(voters, voter{method: method, summary: summary, ballot: p.ballotOfSummary(summary, method.Signature())})
		}
	}
	add(p.summaryOf(method))
	if named := typeName(iface); named != nil {
		for _, constructor := range p.constructorsOf(named) {
			if summary := p.summaryOf(constructor); summary != nil {
				add(summary.Method(method.Name()))
			}
		}
	}
	return voters
}

// constructedInterface returns the interface of another package that a function returns first, or nil.
func (p *Package) constructedInterface(fn *types.Func) *types.TypeName {
	results := fn.Signature().Results()
	if !fn.Exported() || fn.Signature().Recv() != nil || results.Len() == 0 || !p.isOwnInterface(results.At(0).Type()) {
		return nil
	}
	if named := typeName(results.At(0).Type()); named != nil && named.Pkg() != fn.Pkg() {
		return named
	}
	return nil
}

// hiddenMethods returns the summaries for [term.Term.WithMethods] of what fn constructs, or nil if there are none.
func (p *Package) hiddenMethods(fn *types.Func) *term.Term {
	iface := p.constructedInterface(fn)
	if iface == nil {
		return nil
	}
	made := p.typesStoredIn(fn.Signature().Results().At(0)).types
	methods := term.Zero
	for method := range core(iface.Type()).(*types.Interface).Methods() {
		if summary := p.summariseHidden(method, made); summary != nil {
			methods = term.SetField(methods, method.Name(), summary)
		}
	}
	if methods == term.Zero {
		return nil
	}
	return methods
}

// A methodSummary stands for the package's implementations of a method of one of its interfaces.
type methodSummary struct {
	method  *types.Func
	summary *term.Term
}

func (p *Package) methodSummaries() []methodSummary {
	var summaries []methodSummary
	for _, object := range p.declaredTypes() {
		methods, ok := object.Type().Underlying().(*types.Interface)
		if !ok {
			continue
		}
		for method := range methods.ExplicitMethods() {
			// A type that is defined from another package's interface has that package's methods.
			if !method.Exported() || method.Pkg() != p.Pkg || p.Declared[method] != 0 || !p.carriesText(method) {
				continue
			}
			if summary := p.summariseHidden(method, p.implementers(object.Type())); summary != nil {
				summaries = append(summaries, methodSummary{method, summary})
			}
		}
	}
	return summaries
}

// summariseHidden returns what the package's own types among the candidates agree on, or nil if no unexported one has a vote.
func (p *Package) summariseHidden(method *types.Func, candidates []types.Type) *term.Term {
	if !p.carriesText(method) {
		return nil
	}
	own := slices.DeleteFunc(slices.Clone(candidates), func(t types.Type) bool { return typeName(t).Pkg() != p.Pkg })
	voters := p.voters(own, method)
	if !slices.ContainsFunc(voters, func(v voter) bool { return !v.isBlank() && !typeName(v.owner).Exported() }) {
		return nil
	}
	w := p.detachedWalker()
	w.fn.signature, w.fn.owner = method.Signature(), p.fresh()
	var params []*term.Term
	for i, param := range parametersOf(method.Signature()) {
		params = append(params, term.Param(w.fn.owner, i, param.Name()))
	}
	results := w.poll(voters, &call{fn: method, recv: params[0], args: params[1:]}, 0)
	return term.Lambda(w.fn.owner, 0, results.Args, params, w.fn.uses, nil)
}
