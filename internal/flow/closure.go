package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// closure summarises a function literal, with the values that its free variables have now.
func (w *walker) closure(lit *ast.FuncLit) *term.Term {
	signature, ok := w.typeOf(lit).(*types.Signature)
	if !ok {
		return term.Unknown
	}
	fn := w.newFunction("", lit, signature, w.fn)
	mark, cells, varying := w.mark(), len(w.values), w.varying
	// The closure may run at any later time, and more than once.
	assigned := w.assignments(w.fn.outermost().syntax)
	w.varying = append(slices.Clip(varying), assigned.all)
	later := w.lost("a variable that changes after a closure has captured it")
	for object, last := range assigned.texts {
		if c, ok := w.variables[object]; ok && last > lit.End() {
			w.set(c, later)
		}
	}
	entry := w.mark()
	summary := w.function(fn, lit.Body)
	fn.captures = slices.ContainsFunc(w.log[entry:], func(c change) bool { return int(c.cell) < cells && !w.isBound[c.cell] && c.value != nil })
	w.undo(mark)
	w.varying = varying
	if w.literals == nil {
		w.literals = map[int32]*function{}
	}
	w.literals[fn.owner] = fn
	if !w.muted {
		w.funcValues = append(w.funcValues, fn)
	}
	if fn.captures {
		fn.outermost().impure = true
	}
	return summary
}

// maxInlined bounds how deep closures are run in place inside one another.
const maxInlined = 3

// inline runs a closure in place, so that its writes to captured variables are seen.
func (w *walker) inline(lit *ast.FuncLit, args []*term.Term) *term.Term {
	signature, ok := w.typeOf(lit).(*types.Signature)
	if !ok || len(w.inlined) >= maxInlined || slices.Contains(w.inlined, lit) || w.steps > maxSteps {
		return nil
	}
	fn, targets := w.fn, w.targets
	outerSignature, outerInline := fn.signature, fn.inline
	end := w.newTarget(nil)
	end.result = w.allocate()
	fn.signature, fn.inline, w.targets = signature, end, nil
	w.inlined = append(w.inlined, lit)
	for i, param := range parametersOf(signature) {
		value := w.opaque()
		if i < len(args) {
			value = args[i]
		}
		w.define(param, value)
	}
	w.body(fn, lit.Body)
	w.inlined = w.inlined[:len(w.inlined)-1]
	fn.signature, fn.inline, w.targets = outerSignature, outerInline, targets
	w.land(end, end.breaks)
	w.dead = false
	return w.values[end.result]
}
