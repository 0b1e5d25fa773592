package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// A templateSurvey is what the package's syntax says of templates whose functions and data cannot be traced.
type templateSurvey struct {
	// funcs holds the functions that maps of any value have under each name.
	funcs  map[string][]ast.Expr
	values map[ast.Expr]*term.Term
	// escaped holds the fields and keys that are given the result of an escaper somewhere.
	escaped   map[string]bool
	constants map[types.Object]ast.Expr
	// written are the literals that are given to a WriteString, in order.
	written []ast.Expr
}

func (p *Package) templateSurvey() *templateSurvey {
	if p.templates.survey != nil {
		return p.templates.survey
	}
	s := &templateSurvey{funcs: map[string][]ast.Expr{}, values: map[ast.Expr]*term.Term{}, escaped: map[string]bool{}, constants: map[types.Object]ast.Expr{}}
	p.templates.survey = s
	for _, file := range p.Files {
		if p.InTest(file.Pos()) {
			continue
		}
		for n := range ast.Preorder(file) {
			p.surveyForTemplates(s, n)
		}
	}
	slices.SortFunc(s.written, func(a, b ast.Expr) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return s
}

func (p *Package) surveyForTemplates(s *templateSurvey, n ast.Node) {
	note := func(container types.Type, key, value ast.Expr) {
		name, isKey := stringLiteral(key)
		_, isFunc := core(p.typeOf(value)).(*types.Signature)
		switch {
		case !isFunc && callsEscaper(value):
			s.escaped[cmp.Or(name, LastName(key))] = true
		case isFunc && isKey && isMap(container) && isInterface(elementType(container)):
			s.funcs[name] = append(s.funcs[name], value)
		}
	}
	switch n := n.(type) {
	case *ast.ValueSpec:
		for i, name := range n.Names[:min(len(n.Names), len(n.Values))] {
			if c, ok := p.Info.Defs[name].(*types.Const); ok && isText(c.Type()) {
				s.constants[c] = n.Values[i]
			}
		}
	case *ast.CompositeLit:
		for _, element := range n.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				note(p.typeOf(n), pair.Key, pair.Value)
			}
		}
	case *ast.AssignStmt:
		for i, lhs := range n.Lhs[:min(len(n.Lhs), len(n.Rhs))] {
			switch lhs := lhs.(type) {
			case *ast.IndexExpr:
				note(p.typeOf(lhs.X), lhs.Index, n.Rhs[i])
			case *ast.SelectorExpr:
				note(p.typeOf(lhs.X), lhs.Sel, n.Rhs[i])
			}
		}
	case *ast.CallExpr:
		if len(n.Args) == 0 {
			return
		}
		last := n.Args[len(n.Args)-1]
		if _, ok := stringLiteral(last); ok && LastName(n.Fun) == "WriteString" {
			s.written = append(s.written, last)
		}
		if _, ok := stringLiteral(n.Args[0]); ok && len(n.Args) == 2 {
			note(p.typeOf(n.Fun), n.Args[0], last) // as in Set("key", value)
		}
	}
}

// callsEscaper looks only at the outermost calls, so that a nested literal is not read again for each level.
func callsEscaper(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return callsEscaper(e.Y) || callsEscaper(e.X)
	case *ast.CallExpr:
		name := strings.ToLower(LastName(e.Fun))
		isEscaper := strings.Contains(name, "escape") && !strings.Contains(name, "unescape") || strings.Contains(name, "encode")
		return isEscaper || slices.ContainsFunc(e.Args, callsEscaper)
	}
	return false
}

// templateFunc returns the only function that the package's maps have under a name, or nil.
func (p *Package) templateFunc(name string) (*term.Term, *types.Signature) {
	s := p.templateSurvey()
	candidates := s.funcs[name]
	if len(candidates) == 0 {
		return nil, nil
	}
	e := candidates[0]
	signature, _ := core(p.typeOf(e)).(*types.Signature)
	if slices.ContainsFunc(candidates[1:], func(other ast.Expr) bool { return !p.namesSameFunction(e, other) }) {
		return term.Unknown, signature
	}
	if s.values[e] == nil {
		s.values[e] = term.Unknown // it may execute a template itself
		w := p.newWalker()
		w.fn = p.newFunction("", e, nil, nil)
		s.values[e] = w.snapshot(w.silently(e))
	}
	return s.values[e], signature
}

func (p *Package) namesSameFunction(a, b ast.Expr) bool {
	fn := p.Info.Uses[calledName(a)]
	return fn != nil && fn == p.Info.Uses[calledName(b)]
}
