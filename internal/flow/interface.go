package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// An interfaceValue is the static side of a value whose methods are called dynamically.
type interfaceValue struct {
	static types.Type
	holder *types.Var // the variable, field or result that it is read from, or nil
}

// embeddedInterface follows the path of a promoted method to the interface that has it.
func embeddedInterface(outer interfaceValue, path []int) interfaceValue {
	for _, index := range path[:len(path)-1] {
		if field := fieldAt(outer.static, index); field != nil {
			outer = interfaceValue{field.Type(), field.Origin()}
		}
	}
	return outer
}

// callInterface calls an interface's method: that of the receiver's type where this function
// or a caller knows it, and otherwise those of the implementations in view.
func (w *walker) callInterface(c *call) *term.Term {
	if c.recv == nil || c.fn.Pkg() == nil || !w.carriesText(c.fn) {
		return w.unseen(c)
	}
	w.passFlags(c)
	site := &term.Site{Node: c.node}
	typed := term.HasType(c.recv)
	if known, holds := typed.Truth(); known && holds {
		return w.dispatch(term.Call(c.recv, c.fn.Name(), c.args, site))
	} else if known || c.fn.Pkg().Path() == "io" || c.fn.Pkg().Path() == "context" {
		return w.callImplementations(c)
	}
	guard := w.guard
	defer func() { w.guard = guard }()
	w.guard = term.And(guard, term.Not(typed))
	fallback := w.callImplementations(c)
	if len(c.args) == 0 {
		site = nil // a getter's result is the same wherever it is called
	}
	pending := term.Call(c.recv, c.fn.Name(), c.args, site)
	if w.guard = term.And(guard, typed); isWorthAwaiting(c) {
		pending = w.postpone(c.recv, c.fn.Name(), c)
	}
	results := make([]*term.Term, c.fn.Signature().Results().Len())
	for i := range results {
		if results[i] = nth(fallback, i); holdsText(c.fn.Signature().Results().At(i).Type()) {
			results[i] = term.Choice(typed, nth(pending, i), results[i])
		}
	}
	return term.List(results...)
}

// maxHelperMethods tells helpers from services, whose calls are too many to hand every one to the callers.
const maxHelperMethods = 4

// isWorthAwaiting reports whether callers that know the receiver's type should make the call for its arguments' sake.
func isWorthAwaiting(c *call) bool {
	if len(c.args) == 0 {
		return false
	}
	if methods, ok := core(c.fn.Signature().Recv().Type()).(*types.Interface); ok && methods.NumMethods() <= maxHelperMethods {
		return true
	}
	return slices.ContainsFunc(c.args, func(arg *term.Term) bool {
		forwarded := arg.Attr&term.IsText != 0 && arg.Bare().Op == term.OpParam && c.recv.Bare().Op == term.OpParam
		return forwarded || arg.Has(telling) || arg.HasTemplate() && arg.Has(term.Slash)
	})
}

// carriesText reports whether a method takes or returns text, or takes one of the program's structs.
func (p *Package) carriesText(method *types.Func) bool {
	if p.Guess(method.Name(), Logs) {
		return false
	}
	for result := range method.Signature().Results().Variables() {
		if holdsText(result.Type()) {
			return true
		}
	}
	for param := range method.Signature().Params().Variables() {
		named := typeName(param.Type())
		if holdsText(param.Type()) || named != nil && isStruct(named.Type()) && !p.isStandard(named.Pkg()) {
			return true
		}
	}
	return false
}

// isStandard reports whether pkg is of the standard library. A module's path need not have a dot either.
func (p *Package) isStandard(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	first, _, _ := strings.Cut(pkg.Path(), "/")
	own, _, _ := strings.Cut(p.Pkg.Path(), "/")
	return first != own && !strings.Contains(first, ".")
}

// methodCall returns the call of the method that recv, of type t, has under this name, with c's arguments. It may be nil.
func (w *walker) methodCall(t types.Type, recv *term.Term, name string, c *call) *call {
	object, path, _ := types.LookupFieldOrMethod(t, true, w.Pkg, name)
	method, ok := object.(*types.Func)
	if !ok {
		return nil
	}
	return &call{
		fn: method.Origin(), recv: w.fieldPath(recv, t, path[:len(path)-1], nil), args: c.args, node: c.node,
		through: embeddedInterface(interfaceValue{static: t}, path),
	}
}

// dynamicName names a type that may have methods, so that a call through an interface can find them.
func dynamicName(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Parent() != named.Obj().Pkg().Scope() || named.NumMethods() == 0 && !embeds(named) {
		return ""
	}
	return named.Obj().Pkg().Path() + " " + named.Obj().Name()
}

func embeds(t types.Type) bool {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Embedded() {
				return true
			}
		}
	}
	return false
}

// dynamicType is the inverse of [dynamicName]. It returns nil for a type that not every driver shows.
func (p *Package) dynamicType(name string) types.Type {
	path, name, _ := strings.Cut(name, " ")
	pkg := p.Pkg
	if path != pkg.Path() {
		imports := p.imports()
		i := slices.IndexFunc(imports, func(imported *types.Package) bool { return imported.Path() == path })
		if i < 0 || !ast.IsExported(name) {
			return nil
		}
		pkg = imports[i]
	}
	if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
		return object.Type()
	}
	return nil
}

// withType marks a value of a concrete type with that type, if it is put in one of the program's interfaces.
func (w *walker) withType(value *term.Term, from, to types.Type) *term.Term {
	if isInterface(from) || !w.isOwnInterface(to) || typeName(from) == nil {
		return value
	}
	name := dynamicName(typeName(from).Type())
	if content := w.deref(value).Bare(); name == "" || content.Op == term.OpStruct && content.Text != "" || w.dynamicType(name) == nil {
		return value
	}
	return term.Typed(w.snapshot(value), name)
}

// isOwnInterface reports whether t is an interface with methods that the standard library does not declare.
func (p *Package) isOwnInterface(t types.Type) bool {
	methods, ok := core(t).(*types.Interface)
	return ok && methods.NumMethods() > 0 && (typeName(t) == nil || !p.isStandard(typeName(t).Pkg()))
}

// typeArguments tells a summary the dynamic types of the interfaces that it is given.
func (w *walker) typeArguments(c *call, summary *term.Term) {
	params := c.fn.Signature().Params()
	for i := range min(params.Len(), len(c.args)) {
		to := params.At(i).Type()
		e := c.argExpr(i)
		if e == nil || !w.isOwnInterface(to) {
			continue
		}
		from := w.typeOf(e)
		// Another package has not seen the implementations that this one has.
		if isInterface(from) && c.fn.Pkg() != w.Pkg && summary.Has(term.TypeTest) {
			if only := w.onlyVoter(interfaceValue{from, w.holderOfInterface(e, 0)}); only != nil && isStruct(only) {
				from = only
			}
		}
		c.args[i] = w.withType(c.args[i], from, to)
	}
}
