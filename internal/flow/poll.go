package flow

import (
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A voter is an implementation of an interface's method.
type voter struct {
	// owner is nil if the method is the interface's own, and the summary speaks for types that another package hides.
	owner   types.Type
	method  *types.Func
	summary *term.Term // nil if its code is out of view
	*ballot
}

// candidates returns the types that an interface may hold, and how they were found.
func (p *Package) candidates(value interfaceValue) ([]types.Type, term.Attr) {
	if !p.isOwnInterface(value.static) {
		return nil, 0
	}
	stored := p.typesStoredIn(value.holder)
	if !stored.partial {
		return stored.types, term.ViaStoredType
	}
	return slices.Concat(stored.types, p.implementers(value.static)), term.ViaSearch
}

// voters returns the implementations of a method that the types have, each once.
func (p *Package) voters(candidates []types.Type, method *types.Func) []voter {
	var voters []voter
	seen := map[types.Object]bool{}
	for i := 0; i < len(candidates); i++ {
		object, path, _ := types.LookupFieldOrMethod(candidates[i], true, method.Pkg(), method.Name())
		own, ok := object.(*types.Func)
		if !ok || own.Signature().Params().Len() != method.Signature().Params().Len() || own.Signature().Results().Len() != method.Signature().Results().Len() {
			continue
		}
		if own = own.Origin(); p.calleeOf(own).abstract {
			// The type leaves this method to an interface that it embeds.
			if inner := embeddedInterface(interfaceValue{static: candidates[i]}, path); inner.holder != nil && !seen[inner.holder] {
				seen[inner.holder] = true
				wrapped, _ := p.candidates(inner)
				candidates = slices.Concat(candidates, wrapped)
			}
		} else if b := p.ballotOf(own); b != nil && !seen[own] {
			seen[own] = true
			voters = append(voters, voter{candidates[i], own, p.summaryOf(own), b})
		}
	}
	return voters
}

// onlyVoter returns the one type behind an interface that does something with text, or nil.
func (p *Package) onlyVoter(value interfaceValue) types.Type {
	methods, ok := core(value.static).(*types.Interface)
	if !ok {
		return nil
	}
	candidates, _ := p.candidates(value)
	var only types.Type
	for method := range methods.Methods() {
		if !p.carriesText(method) {
			continue
		}
		for _, v := range p.voters(candidates, method) {
			switch {
			case v.isBlank():
			case only == nil:
				only = v.owner
			case only != v.owner:
				return nil
			}
		}
	}
	return only
}

// callImplementations calls a method on a value whose type is not known.
func (w *walker) callImplementations(c *call) *term.Term {
	if c.through.static == nil {
		c.through.static = c.fn.Signature().Recv().Type()
	}
	candidates, via := w.candidates(c.through)
	voters := w.voters(candidates, c.fn)
	if via == term.ViaSearch {
		voters = append(voters, w.hiddenVoters(c.through.static, c.fn)...)
	}
	if !slices.ContainsFunc(voters, func(v voter) bool { return !v.isBlank() }) {
		return w.unseen(c)
	}
	for _, v := range voters {
		if d := w.functions[v.method]; d != nil && !v.isBlank() && !w.fn.inTest {
			d.fn.usedHere = true
		}
	}
	for i := range c.args {
		w.overwrite(c.argExpr(i), c.fn.Name())
	}
	return w.returnedBy(c, w.poll(voters, c, via), false)
}

const disagreement = "an interface whose implementations treat it differently"

// maxCalled bounds the implementations that one call is followed into. The rest only vote.
const maxCalled = 8

// poll calls the voters with the arguments on which they agree, and returns the results on which they do.
func (w *walker) poll(voters []voter, c *call, via term.Attr) *term.Term {
	w.fn.impure = true
	outer := w.via
	w.via |= via
	defer func() { w.via = outer }()

	agreed := &call{args: slices.Clone(c.args), node: c.node}
	for i := range min(len(c.args), c.fn.Signature().Params().Len()) {
		if _, unanimous := tally(voters, func(v voter) treatment { return v.args[i] }); !unanimous {
			agreed.args[i] = term.Lose(c.args[i], disagreement)
		}
	}
	returned := make([]*term.Term, len(voters))
	callVoter := func(i int) *term.Term {
		if returned[i] == nil {
			returned[i] = w.callVoter(voters[i], c.recv, agreed)
		}
		return returned[i]
	}
	called := 0
	for i, v := range voters {
		if v.usesURL() && called < maxCalled {
			called++
			callVoter(i)
		}
	}
	results := make([]*term.Term, c.fn.Signature().Results().Len())
	for i := range results {
		first, unanimous := tally(voters, func(v voter) recipe { return v.results[i] })
		switch {
		case first < 0:
			results[i] = w.unseenResult(c, i)
		case !unanimous || voters[first].results[i].steps == 0 && slices.ContainsFunc(voters, func(v voter) bool { return v.mayEscapeUnseen(i) }):
			results[i] = w.lost(disagreement)
		default:
			results[i] = term.At(nth(callVoter(first), i), "", via, nil)
		}
	}
	return term.List(results...)
}

// tally returns the first voter that has a vote, or -1, and whether all the votes are the same.
func tally[Vote comparable](voters []voter, voteOf func(voter) Vote) (first int, unanimous bool) {
	var blank Vote
	first = -1
	for i, v := range voters {
		switch vote := voteOf(v); {
		case vote == blank:
		case first < 0:
			first = i
		case vote != voteOf(voters[first]):
			return first, false
		}
	}
	return first, true
}

// mayEscapeUnseen reports whether a voter's result i is made by code that the engine cannot follow.
func (v voter) mayEscapeUnseen(i int) bool {
	if v.summary == nil {
		return true
	}
	results, _, _ := v.summary.Parts()
	return v.results[i] == recipe{} && i < len(results) && results[i].Has(term.Lost)
}

func (w *walker) callVoter(v voter, recv *term.Term, c *call) *term.Term {
	if v.owner == nil {
		return w.applySummary(v.summary, &call{fn: v.method, recv: recv, args: c.args, node: c.node})
	}
	if method := w.methodCall(v.owner, recv, v.method.Name(), c); method != nil {
		return w.invoke(method)
	}
	return w.lost("a method that is out of view")
}
