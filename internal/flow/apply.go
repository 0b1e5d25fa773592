package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// maxApplied bounds calls of function values from within each other's summaries.
const maxApplied = 12

// apply calls a function value.
func (w *walker) apply(fn *term.Term, c *call) *term.Term {
	w.steps++
	if w.applying++; w.applying > maxApplied || w.applying > 1 && w.steps > maxSteps {
		fn = term.Unknown
	}
	defer func() { w.applying-- }()
	return term.Lift(fn, func(fn *term.Term) *term.Term {
		switch fn.Op {
		case term.OpLambda:
			if known := w.owners[fn.Owner]; known != nil {
				known.called = true
			}
			if literal := w.literals[fn.Owner]; literal != nil && literal.captures {
				w.runCallback(literal, c.args)
			}
			return w.applySummary(fn, c)
		case term.OpFunc:
			return w.applyDeclared(fn, c)
		case term.OpZero:
			return term.Zero
		case term.OpList, term.OpMap:
			return w.runIterator(fn, c)
		}
		return w.postpone(fn, "", c)
	})
}

func (w *walker) applyDeclared(fn *term.Term, c *call) *term.Term {
	direct := &call{args: c.args, node: c.node, reference: fn.Site}
	if fn.Site != nil {
		direct.fn, _ = fn.Site.Object.(*types.Func)
	}
	switch {
	case len(fn.Args) > 0:
		direct.recv = fn.Args[0]
	case direct.fn != nil && direct.fn.Signature().Recv() != nil && len(c.args) > 0:
		direct.recv, direct.args = c.args[0], c.args[1:]
	}
	var results *term.Term
	if direct.fn != nil {
		results = w.invoke(direct)
		w.noteIndirectCall(direct.fn, false)
	} else if intrinsic := intrinsics()[fn.Text]; intrinsic != nil {
		results = intrinsic(w, direct)
	}
	if results == nil {
		return term.List(w.lost("a call of an unknown function"), w.opaque())
	}
	return w.returnedBy(c, results, direct.fn == nil || w.calleeOf(direct.fn).intrinsic != nil)
}

// dispatch makes a pending call, if its function or its receiver's type is now known.
func (w *walker) dispatch(pending *term.Term) *term.Term {
	c := &call{args: pending.Args[1:], node: w.applied}
	if pending.Site != nil {
		c.node = pending.Site.Node
	}
	if pending.Text == "" {
		return w.apply(pending.Args[0], c)
	}
	return term.Lift(pending.Args[0], func(recv *term.Term) *term.Term {
		if t := w.dynamicType(recv.Text); t != nil && recv.Op == term.OpStruct && w.applying < maxApplied {
			w.applying++
			defer func() { w.applying-- }()
			if !isStruct(t) {
				recv = recv.Args[0]
			}
			if method := w.methodCall(t, recv, pending.Text, c); method != nil {
				method.args = handedOver(pending, c.node, method.args)
				results := w.invoke(method)
				w.noteIndirectCall(method.fn, false)
				return suppliedBy(pending, c.node, results)
			}
		}
		if recv.Op == term.OpZero {
			return term.Zero
		}
		return w.postpone(recv, pending.Text, c)
	})
}

// suppliedBy marks what another package's pending call encodes with the call here that told it the method.
func suppliedBy(pending *term.Term, node ast.Node, results *term.Term) *term.Term {
	if pending.Site != nil || len(pending.Args) == 1 || node == nil || results.Op != term.OpList || !nth(results, 0).HasCoding() {
		return results
	}
	values := slices.Clone(results.Args)
	values[0] = term.At(values[0], "", 0, &term.Site{Node: node, Role: term.Supplier})
	return term.List(values...)
}

// handedOver marks the arguments that another package's pending call has encoded, with the call here that told it the method.
// That package could not see where they go.
func handedOver(pending *term.Term, node ast.Node, args []*term.Term) []*term.Term {
	if pending.Site != nil || node == nil {
		return args
	}
	marked := slices.Clone(args)
	for i, arg := range args {
		if isCodedByNeighbour(arg) {
			marked[i] = term.At(arg, "", 0, &term.Site{Node: node, Role: term.Supplier})
		}
	}
	return marked
}

// isCodedByNeighbour reports whether another package of this module encodes any of t.
func isCodedByNeighbour(t *term.Term) bool {
	found, _ := term.Search(t, func(t *term.Term) term.Verdict {
		if !t.HasCoding() {
			return term.Skip
		}
		return term.FoundIf(t.Op == term.OpStep && t.Step.Kind.Encodes() && t.Attr&(term.Foreign|term.Dependency) == term.Foreign)
	})
	return found
}

// postpone leaves a call for a caller, or for the package's stores, to make. Its arguments are lost if neither can.
func (w *walker) postpone(fn *term.Term, method string, c *call) *term.Term {
	w.fn.impure = true
	isTable := fn.Op == term.OpIndex && (fn.Args[0].Op == term.OpMap || fn.Args[0].Op == term.OpList)
	hopeless := fn.IsSettled() || fn.Weight() > smallWeight/2 && !isTable
	args, texts := slices.Clone(c.args), false
	for i, arg := range args {
		if method == "" {
			w.leaves(arg, "", c.node)
		}
		if arg.Weight() > maxDullWeight && !arg.Has(telling) {
			args[i] = w.lost("an argument too large to follow")
		}
		texts = texts || args[i].Op == term.OpAt || args[i].Op == term.OpLambda || args[i].Has(telling|term.Template) || args[i].Op == term.OpList || args[i].IsBound()
	}
	if hopeless {
		return term.List(w.lost("a call of an unknown function"), w.opaque())
	}
	pending := term.Call(fn, method, args, &term.Site{Node: c.node})
	if texts {
		w.emit(term.ToCall, "", 0, pending, c.node)
	}
	return pending
}

// applySummary calls a function through its summary.
func (w *walker) applySummary(summary *term.Term, c *call) *term.Term {
	operands := c.operands()
	outer := w.applied
	w.applied = c.node
	defer func() { w.applied = outer }()
	substitution := term.Substitution(summary.Owner, operands)
	defer substitution.Release()
	substitution.Call = w.dispatch
	results, effects, uses := summary.Parts()
	for _, use := range uses {
		if w.muted && !changesState(use) {
			continue
		}
		guard := term.Condition(substitution.Rewrite(use.Args[1]))
		if known, holds := guard.Truth(); known && !holds {
			continue
		}
		if use.Site == nil && leavesModeOpen(use.Args[1], substitution) {
			continue
		}
		if param := use.Args[0].Bare(); use.Attr&term.Reflected != 0 && param.Op == term.OpParam && param.Owner == summary.Owner {
			w.consumeReflected(use, c)
			continue
		}
		value, site := substitution.Rewrite(use.Args[0]), use.Site
		// A format is the business of whoever supplies it.
		if site == nil || use.Sink == term.ToFormat && use.Args[0].Bare().Op != term.OpConcat {
			site = &term.Site{Node: c.node, Role: term.Result}
		}
		if guard.Weight()+w.guard.Weight() <= maxGuardWeight {
			guard = term.And(w.guard, guard)
		}
		attr := use.Attr
		if use.Sink == term.ToDecoder && w.fn.outermost().urlFields.RawTests {
			attr |= term.WhenRawPath
		}
		// Rewriting a pending call has made it, or postponed it again.
		if use.Sink != term.ToCall {
			w.record(term.Use(use.Sink, use.Text, attr, value, guard, site))
		}
	}
	for i, effect := range effects {
		if target := c.operandExpr(i); effect.Op != term.OpParam && target != nil {
			w.fill(target, term.BoundAt(substitution.Rewrite(effect), c.node), c.node)
		}
	}
	values := make([]*term.Term, len(results))
	for i, result := range results {
		values[i] = term.BoundAt(substitution.Rewrite(result), c.node)
	}
	if summary.Attr&term.WhenRawPath != 0 {
		w.fn.outermost().urlFields.RawTests = true
	}
	pure := summary.Attr&term.Pure != 0
	w.fn.impure = w.fn.impure || !pure
	return w.returnedBy(c, term.List(values...), pure)
}

// changesState reports whether a summary's use can change what its caller goes on with.
func changesState(use *term.Term) bool {
	return use.Sink == term.ToValidator || use.Sink == term.ToCall
}

// leavesModeOpen reports whether a guard picks one of several modes, and the call's arguments cannot say which.
func leavesModeOpen(guard *term.Term, substitution *term.Rewriter) bool {
	switch guard.Op {
	case term.OpAnd:
		return leavesModeOpen(guard.Args[0], substitution) || leavesModeOpen(guard.Args[1], substitution)
	case term.OpBinary:
		if mode, ok := guard.Args[1].Int(); ok && mode != 0 && guard.Text == "==" {
			return substitution.Rewrite(guard).Op == term.OpLeaf
		}
	}
	return false
}

// operandExpr returns the variable or field that is the call's receiver or argument i, or nil.
func (c *call) operandExpr(i int) ast.Expr {
	if c.recv != nil {
		i--
	}
	e := c.recvExpr
	if i >= 0 {
		e = c.argExpr(i)
		if c.fn != nil && c.fn.Signature().Variadic() && i == len(c.args)-1 && e != nil && !c.expr.Ellipsis.IsValid() {
			return nil
		}
	}
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = address.X
	}
	if e == nil || rootIdent(e) == nil {
		return nil
	}
	return e
}

// returnedBy marks the text that a call returns, and notes if the call does nothing but encode one argument.
func (w *walker) returnedBy(c *call, results *term.Term, pure bool) *term.Term {
	if c.expr == nil || results.Op != term.OpList || len(results.Args) == 0 || !results.Args[0].HasCoding() && !results.Args[0].HasTemplate() {
		return results
	}
	site := &term.Site{Node: c.expr, Role: term.Result}
	if pure && len(results.Args) == 1 {
		if site.Input = wrappedInput(c, results.Args[0]); site.Input != nil {
			site.Role = term.Wrapper
		}
	}
	values := slices.Clone(results.Args)
	values[0] = term.At(values[0], "", 0, site)
	return term.List(values...)
}

// wrappedInput returns the argument of which result is a mere encoding, or nil.
func wrappedInput(c *call, result *term.Term) ast.Expr {
	for result.Op == term.OpAt || result.Op == term.OpStep && result.Step.Kind.Codes() {
		if result.Op == term.OpAt && result.Site != nil {
			if i := slices.IndexFunc(c.expr.Args, func(arg ast.Expr) bool { return arg == result.Site.Node }); i >= 0 {
				return c.expr.Args[i]
			}
			if result.Site.Node == c.recvExpr {
				return c.recvExpr
			}
		}
		result = result.Args[0]
	}
	return nil
}
