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

// candidates returns the types that an interface may hold.
func (p *Package) candidates(value interfaceValue) []types.Type {
	if !p.isOwnInterface(value.static) {
		return nil
	}
	stored := p.typesStoredIn(value.holder)
	if !stored.partial {
		return stored.types
	}
	return slices.Concat(stored.types, p.implementers(value.static))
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
				candidates = slices.Concat(candidates, p.candidates(inner))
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
	var only types.Type
	for method := range methods.Methods() {
		if !p.carriesText(method) {
			continue
		}
		voters, _ := p.electorateOf(value, method)
		for _, v := range voters {
			switch {
			case v.isBlank():
			case v.owner == nil:
				return nil
			case only == nil:
				only = v.owner
			case only != v.owner:
				return nil
			}
		}
	}
	return only
}

// An election is a method of an interface, with the holder whose stored types count, if any do.
type election struct {
	interfaceValue
	method *types.Func
}

// electorateOf returns the voters on a call of a method, and how they were found.
func (p *Package) electorateOf(value interfaceValue, method *types.Func) ([]voter, term.Attr) {
	if !p.isOwnInterface(value.static) {
		return nil, 0
	}
	via, stored := term.ViaStoredType, p.typesStoredIn(value.holder)
	if stored.partial {
		via = term.ViaSearch
	}
	if len(stored.types) == 0 {
		value.holder = nil
	}
	voters, ok := p.interfaces.electorates[election{value, method}]
	if ok {
		return voters, via
	}
	unready := p.interfaces.unready
	voters = p.voters(p.candidates(value), method)
	if via == term.ViaSearch {
		voters = append(voters, p.hiddenVoters(value.static, method)...)
	}
	voters = representatives(voters)
	if p.interfaces.unready == unready {
		if p.interfaces.electorates == nil {
			p.interfaces.electorates = map[election][]voter{}
		}
		p.interfaces.electorates[election{value, method}] = voters
	}
	return voters, via
}

// maxAlike bounds the implementations with the same ballot that one call is followed into.
const maxAlike = 8

func representatives(voters []voter) []voter {
	var kept []voter
	for _, v := range voters {
		alike := 0
		for _, other := range kept {
			if slices.Equal(v.args, other.args) && slices.Equal(v.results, other.results) && v.isInView() == other.isInView() {
				alike++
			}
		}
		if alike < maxAlike {
			kept = append(kept, v)
		}
	}
	return kept
}

// callImplementations calls a method on a value whose type is not known.
func (w *walker) callImplementations(c *call) *term.Term {
	if c.through.static == nil {
		c.through.static = c.fn.Signature().Recv().Type()
	}
	voters, via := w.electorateOf(c.through, c.fn)
	if !slices.ContainsFunc(voters, func(v voter) bool { return !v.isBlank() }) {
		return w.unseen(c)
	}
	named := typeName(c.through.static)
	for _, v := range voters {
		if !v.isBlank() {
			w.noteIndirectCall(v.method, v.usesURL() && named != nil && !named.Exported())
		}
	}
	for i := range c.args {
		w.overwrite(c.argExpr(i), c.fn.Name())
	}
	return w.returnedBy(c, w.poll(voters, c, via), false)
}

const disagreement = "an interface whose implementations treat it differently"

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
	for i, v := range voters {
		if v.usesURL() {
			callVoter(i)
		}
	}
	results := make([]*term.Term, c.fn.Signature().Results().Len())
	for i := range results {
		first, unanimous := tally(voters, func(v voter) recipe { return v.results[i] })
		switch {
		case first < 0:
			results[i] = w.unseenResult(c, i)
		case !unanimous || voters[first].results[i].steps == 0 && slices.ContainsFunc(voters, func(v voter) bool { return v.results[i] == recipe{} && !v.isInView() }):
			results[i] = w.lost(disagreement)
		default:
			var alternatives []*term.Term
			for n, v := range voters {
				if n == first || v.results[i].buildsURL {
					alternatives = append(alternatives, nth(callVoter(n), i))
				}
			}
			results[i] = term.At(term.Either(0, alternatives...), "", via, nil)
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

// isInView reports whether the engine can follow how the voter's results are made.
func (v voter) isInView() bool { return v.summary != nil && !v.summary.Args[0].Has(term.Lost) }

func (w *walker) callVoter(v voter, recv *term.Term, c *call) *term.Term {
	if v.owner == nil {
		return w.applySummary(v.summary, &call{fn: v.method, recv: recv, args: c.args, node: c.node})
	}
	if method := w.methodCall(v.owner, recv, v.method.Name(), c); method != nil {
		return w.invoke(method)
	}
	return w.lost("a method that is out of view")
}
