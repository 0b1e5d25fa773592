package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/markup"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// Member implements [markup.Host].
func (s *templateSet) Member(x markup.Value, name string, args []markup.Value, node ast.Expr) markup.Value {
	value, ok := s.declaredMember(x, name, args, node)
	if !ok {
		value = s.dynamicMember(x, name, args)
	}
	value = s.unboxed(value)
	value.Term = term.At(value.Term, name, 0, nil)
	return value
}

// declaredMember returns a field or a method's result, if x's type has one of this name.
func (w *walker) declaredMember(x markup.Value, name string, args []markup.Value, node ast.Expr) (markup.Value, bool) {
	if x.Type == nil {
		return x, false
	}
	switch member, path, _ := types.LookupFieldOrMethod(x.Type, true, nil, name); member := member.(type) {
	case *types.Var:
		return markup.Value{Term: w.fieldPath(x.Term, x.Type, path, nil), Type: member.Type()}, true
	case *types.Func:
		method := w.methodCall(x.Type, x.Term, name, &call{node: node})
		return w.callFromTemplate(member.Signature(), args, &term.Site{Node: node, Input: node}, func(operands []*term.Term) *term.Term {
			method.args = operands
			return w.invoke(method)
		}, x), true
	}
	return x, false
}

// dynamicMember returns a map's entry, or what is stored in a value whose type is not known. Failing that, only the name is known.
func (w *walker) dynamicMember(x markup.Value, name string, args []markup.Value) markup.Value {
	var member markup.Value
	if x.Type != nil && isMap(x.Type) {
		member.Type = elementType(x.Type)
	}
	if len(args) > 0 {
		return markup.Value{Term: w.lost("a method that a template calls")}
	}
	member.Term = term.Lift(x.Term, func(x *term.Term) *term.Term {
		if value := storedUnder(x.Bare(), name); value != nil {
			return value
		}
		if w.templateSurvey().escaped[name] {
			return w.lost("data that the package escapes for some template")
		}
		// A renderer may add to the data, so what it lacks here is not known to be empty.
		return term.Field(term.Opaque(x.Identity()), name, nil)
	})
	return member
}

// storedUnder returns what a struct or a map surely holds under a name, or nil.
func storedUnder(x *term.Term, name string) *term.Term {
	if x.Op != term.OpMap {
		return x.Stored(name)
	}
	for _, entry := range slices.Backward(x.Args[1:]) {
		if key, known := entry.Args[1].ConstText(); !known {
			return nil
		} else if key == name {
			return entry.Args[0]
		}
	}
	return nil
}

// Element implements [markup.Host].
func (s *templateSet) Element(x markup.Value) (key, element markup.Value) {
	key, element = markup.Value{Term: term.Key(x.Term)}, markup.Value{Term: term.Elem(x.Term)}
	switch {
	case x.Type == nil || isInterface(x.Type):
	case isMap(x.Type):
		key.Type, element.Type = core(x.Type).(*types.Map).Key(), elementType(x.Type)
	case isBasic(x.Type, types.IsInteger):
		key.Type, element.Type = x.Type, x.Type
	default:
		key.Type, element.Type = types.Typ[types.Int], elementType(pointee(x.Type))
	}
	return key, s.unboxed(element)
}

func elementType(t types.Type) types.Type {
	if collection, ok := core(t).(interface{ Elem() types.Type }); ok {
		return collection.Elem()
	}
	return nil
}

// unboxed gives a value in an interface the type of the expression that it was written as, if that is in view.
func (p *Package) unboxed(v markup.Value) markup.Value {
	if v.Type != nil && !isInterface(v.Type) {
		return v
	}
	t := v.Term
	for ; t.Op == term.OpAt; t = t.Args[0] {
		if t.Attr&term.IsText != 0 {
			return markup.Value{Term: v.Term, Type: types.Typ[types.String]}
		}
		if t.Site == nil {
			continue
		}
		if e, ok := t.Site.Node.(ast.Expr); ok && p.Info.TypeOf(e) != nil && !isInterface(p.typeOf(e)) {
			return markup.Value{Term: v.Term, Type: p.typeOf(e)}
		}
	}
	if t.Op == term.OpStruct && t.Text != "" {
		if dynamic := p.dynamicType(t.Text); dynamic != nil && isStruct(dynamic) {
			v.Type = dynamic
		}
	}
	return v
}

// Call implements [markup.Host].
func (s *templateSet) Call(name string, args []markup.Value, site *term.Site) (markup.Value, bool) {
	fn, signature := s.function(name)
	if fn == nil {
		return markup.Value{}, false
	}
	return s.callFromTemplate(signature, args, site, func(operands []*term.Term) *term.Term {
		return s.apply(fn, &call{args: operands, node: site.Node})
	}), true
}

// function returns the set's function of a name, or else the only one in the package's maps. Its signature may be nil.
func (s *templateSet) function(name string) (*term.Term, *types.Signature) {
	for _, funcs := range slices.Backward(s.funcs) {
		switch fn := term.Index(funcs, term.Const(name, nil)).Bare(); {
		case fn.Op == term.OpLambda && s.owners[fn.Owner] != nil:
			return fn, s.owners[fn.Owner].signature
		case fn.Op == term.OpFunc && fn.Site != nil:
			signature, _ := fn.Site.Object.Type().(*types.Signature)
			return fn, signature
		case fn.Op == term.OpFunc, fn.Op == term.OpLambda:
			return fn, nil
		}
	}
	return s.templateFunc(name)
}

// callFromTemplate makes a call, and puts all that it does to its operands at the site in the template.
// The function serves other templates too, so it is not the code that should change.
func (w *walker) callFromTemplate(signature *types.Signature, args []markup.Value, site *term.Site, call func([]*term.Term) *term.Term, receiver ...markup.Value) markup.Value {
	var result markup.Value
	operands := make([]*term.Term, len(args))
	for i, arg := range args {
		operands[i] = arg.Term
	}
	given := slices.Clone(operands)
	for _, r := range receiver {
		given = append(given, r.Term)
	}
	if signature != nil && signature.Results().Len() > 0 {
		result.Type = signature.Results().At(0).Type()
	}
	if signature != nil && signature.Variadic() && len(operands) >= signature.Params().Len()-1 {
		fixed := signature.Params().Len() - 1
		operands = append(operands[:fixed:fixed], term.List(operands[fixed:]...))
	}
	muted := w.muted
	w.muted = true
	result.Term = nth(call(operands), 0)
	w.muted, w.dead = muted, false

	if result.Term.HasTemplate() && !slices.ContainsFunc(given, (*term.Term).HasTemplate) {
		result.Term = w.lost("a function that builds text for a template") // which is judged on its own
		return result
	}
	r := &term.Rewriter{Enter: func(t *term.Term) bool { return len(t.Args) > 0 && !slices.Contains(given, t) }}
	r.Replace = func(t *term.Term) *term.Term {
		switch t.Op {
		case term.OpAt:
			return term.At(r.Part(t.Args[0]), t.Text, t.Attr&term.Trusted, nil)
		case term.OpStep:
			return term.Apply(*t.Step, r.Part(t.Args[0]), site)
		}
		return nil
	}
	result.Term = r.Rewrite(result.Term)
	return result
}
