package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A walker interprets one declaration, with the closures inside it.
type walker struct {
	*Package
	state
	fn *function

	conds    []*term.Term // the conditions of the enclosing branches
	guard    *term.Term   // some of what is known to hold here
	dead     bool         // control cannot get here
	muted    bool         // this code is being read again, and its uses are known
	targets  []*target
	varying  []map[types.Object]bool // what each enclosing loop assigns
	assigns  map[ast.Node]*assignments
	results  *resultUses // nil until a decoder asks
	passes   int         // how many times unrolling runs this code
	inlined  []*ast.FuncLit
	literals map[int32]*function // the closures made so far, by owner
	errorOf  ast.Expr            // a call whose error result is being dropped
	yielded  []term.Item         // by the iterator that is being run
	steps    int
	hops     int
	applying int
	applied  ast.Node  // the call whose summary is being applied
	via      term.Attr // how the method that is being applied was found
}

// A function is a declaration or a closure that is being summarised, or has been.
type function struct {
	name      string
	syntax    ast.Node
	signature *types.Signature
	parent    *function
	owner     int32
	open      bool // it may have callers that are not in view
	usedHere  bool // the package itself calls it
	called    bool
	impure    bool
	captures  bool // a closure that writes variables of its parent
	inTest    bool
	// blindSpot names code out of view that calls the closure with text which may be escaped.
	blindSpot string
	reentered map[int]bool // the parameters for which a recursive call passes coded text

	shared  []*term.Term       // a pointer to each parameter's referent, or nil
	filled  map[int]*term.Term // what is stored through each parameter of type any
	depth   int                // of conds at entry
	returns []returned
	inline  *target // set while a closure runs in place

	uses      []*term.Term
	seen      map[uint64]bool
	incidents int // the uses that only say what the function does
	urlFields URLFields
}

type returned struct {
	cond             *term.Term
	results, effects []*term.Term
}

func (p *Package) newWalker() *walker {
	return &walker{Package: p, guard: term.True, passes: 1, state: state{
		variables: map[types.Object]cell{}, bounds: map[uint64]cell{}, isBound: map[cell]bool{}, writes: &p.merging,
	}}
}

// detachedWalker returns a walker for calls that stand in no function's body.
func (p *Package) detachedWalker() *walker {
	w := p.newWalker()
	w.fn = &function{syntax: noCode}
	return w
}

var noCode = &ast.BlockStmt{}

func (p *Package) newFunction(name string, syntax ast.Node, signature *types.Signature, parent *function) *function {
	fn := &function{name: name, syntax: syntax, signature: signature, parent: parent, owner: p.fresh(), inTest: p.InTest(syntax.Pos())}
	p.owners[fn.owner] = fn
	return fn
}

// outermost returns the declaration that fn is, or is inside.
func (fn *function) outermost() *function {
	for fn.parent != nil {
		fn = fn.parent
	}
	return fn
}

func parametersOf(signature *types.Signature) []*types.Var {
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	return params
}

// function interprets a body with symbolic parameters, and returns its summary.
func (w *walker) function(fn *function, body *ast.BlockStmt) *term.Term {
	outer, targets, guard := w.fn, w.targets, w.guard
	w.fn, w.targets, fn.depth = fn, nil, len(w.conds)
	for i, param := range parametersOf(fn.signature) {
		value := term.Param(fn.owner, i, param.Name())
		if declared := w.declaredText(param); declared != nil {
			value = declared
		} else if arguments := commandArguments(fn, i); arguments != nil {
			value = arguments
		}
		var shared *term.Term
		if isShared(param.Type()) || isCollection(param.Type()) {
			shared = w.box(value)
			value = shared
		}
		fn.shared = append(fn.shared, shared)
		w.define(param, value)
	}
	w.body(fn, body)
	results, effects := w.outcome(fn)
	fn.loseReentered(results)
	var attr term.Attr
	if fn.parent == nil {
		if fn.urlFields.RawTests {
			attr = term.WhenRawPath
		}
		w.keepURLFields(fn)
	}
	if !fn.impure && !slices.ContainsFunc(effects, func(e *term.Term) bool { return e.Op != term.OpParam }) {
		attr |= term.Pure
	}
	w.fn, w.targets, w.guard, w.dead = outer, targets, guard, false
	fn.returns, fn.seen = nil, nil
	return term.Lambda(fn.owner, attr, results, effects, fn.uses, nil)
}

func (w *walker) body(fn *function, body *ast.BlockStmt) {
	for result := range fn.signature.Results().Variables() {
		if result.Name() != "" {
			w.define(result, term.Zero)
		}
	}
	w.block(body.List)
	if !w.dead {
		w.returnStmt(&ast.ReturnStmt{})
	}
}

func (w *walker) returnStmt(s *ast.ReturnStmt) {
	fn := w.fn
	results := make([]*term.Term, fn.signature.Results().Len())
	values := w.tuple(s.Results, len(results), func(i int) types.Type { return fn.signature.Results().At(i).Type() })
	for i := range results {
		result := fn.signature.Results().At(i)
		if c, named := w.variables[result]; named && len(s.Results) == 0 && w.values[c] != nil {
			values[i] = w.narrowed(w.values[c])
		}
		results[i] = w.snapshot(values[i])
		if fn.inline == nil && (fn.open || fn.parent != nil) {
			name := fn.name
			if w.Guess(result.Name(), HoldsURL) {
				name = result.Name()
			}
			var at ast.Node = s
			if len(s.Results) > 0 {
				at = s.Results[min(i, len(s.Results)-1)]
			}
			if variable, ok := at.(*ast.Ident); ok && !w.Guess(name, HoldsURL) && results[i].HasTemplate() && w.Guess(variable.Name, HoldsURL) {
				name = variable.Name
			}
			w.leaves(results[i], name, at)
		}
	}
	if fn.inline != nil {
		w.set(fn.inline.result, term.List(results...))
		w.jump(fn.inline, &fn.inline.breaks)
		return
	}
	effects := make([]*term.Term, len(fn.shared))
	for i, shared := range fn.shared {
		if shared != nil {
			effects[i] = w.snapshot(shared)
		}
	}
	if !w.muted || fn.parent != nil {
		fn.returns = append(fn.returns, returned{w.condSince(fn.depth), results, effects})
	}
	w.dead = true
}

// failed reports whether the results are those of an error return, which carry no text.
func (r returned) failed() bool {
	last := len(r.results) - 1
	if last < 1 || r.results[last].Op == term.OpZero || r.results[last].Hash() == term.True.Hash() {
		return false
	}
	return !slices.ContainsFunc(r.results[:last], func(t *term.Term) bool {
		text, ok := t.ConstText()
		return (!ok || text != "") && (t.Op != term.OpStruct || len(t.Args) > 1)
	})
}

// outcome joins the function's returns.
func (p *Package) outcome(fn *function) (results, effects []*term.Term) {
	fn.returns = slices.DeleteFunc(fn.returns, func(r returned) bool { return len(r.results) > 0 && r.results[0] == sameAgain })
	successes := slices.DeleteFunc(slices.Clone(fn.returns), returned.failed)
	if len(successes) == 0 {
		successes = fn.returns
	}
	join := func(returns []returned, pick func(returned) *term.Term) *term.Term {
		exits := make([]exit, len(returns))
		for i, r := range returns {
			exits[i].cond = r.cond
		}
		return joinValues(exits, func(i int) *term.Term { return pick(returns[i]) })
	}
	count := fn.signature.Results().Len()
	for i := range count {
		returns := successes
		if i == count-1 {
			returns = fn.returns
		}
		result := join(returns, func(r returned) *term.Term { return r.results[i] })
		// An error or a number matters only if it tells what a string holds, or is a constant.
		if t := fn.signature.Results().At(i).Type(); result != nil && (isError(t) || isBasic(t, types.IsNumeric)) && result.Weight() > 1 &&
			(!result.Has(term.Test) || result.Weight() > maxDullWeight) {
			result = p.opaque()
		}
		results = append(results, p.summarised(result, holdsText(fn.signature.Results().At(i).Type())))
	}
	for i, param := range parametersOf(fn.signature) {
		effect := join(successes, func(r returned) *term.Term { return r.effects[i] })
		if effect == nil {
			effect = fn.filled[i]
		}
		if effect == nil {
			effect = term.Param(fn.owner, i, "")
		}
		effects = append(effects, p.summarised(effect, holdsText(param.Type())))
	}
	return results, effects
}
