package evidence

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// Surroundings are a package with all its operands. No rule is asked until the last has been added.
type Surroundings struct {
	*flow.Package
	Constants template.Constants
	Operands  []*Operand

	through map[ast.Node][]*Operand
	kinds   map[string]words.Kinds
	// indexes holds the value of each index that has been asked for.
	indexes map[any]any
}

// NewSurroundings returns the surroundings of a package that has been run, with no operands yet.
func NewSurroundings(pkg *flow.Package) *Surroundings {
	return &Surroundings{
		Package:   pkg,
		Constants: template.Constants{},
		through:   map[ast.Node][]*Operand{},
		kinds:     map[string]words.Kinds{},
		indexes:   map[any]any{},
	}
}

// Add adds an operand.
func (s *Surroundings) Add(o *Operand) {
	s.Operands = append(s.Operands, o)
	if o.Sink == term.ToEncoder {
		return // an encoder is on the way to a use, and is none itself
	}
	passes := func(site *term.Site) {
		if site == nil || site.Node == nil {
			return
		}
		if others := s.through[site.Node]; len(others) == 0 || others[len(others)-1] != o {
			s.through[site.Node] = append(others, o)
		}
	}
	passes(o.LeafSite())
	for _, m := range o.Hole.Trail {
		passes(m.Site)
	}
}

// Through returns the operands whose text passes through a node.
func (s *Surroundings) Through(node ast.Node) []*Operand { return s.through[node] }

// PassesEncoded reports whether any operand that passes through a node meets an encoder.
func (s *Surroundings) PassesEncoded(node ast.Node) bool { return encodedThrough.of(s, node) }

var encodedThrough = &memo[ast.Node, bool]{func(s *Surroundings, node ast.Node) bool {
	return slices.ContainsFunc(s.Through(node), func(o *Operand) bool { return o.Encoders() > 0 })
}}

// UndoesPathEscaping reports whether the package decodes a whole URL, or requests the decoded path of one.
func (s *Surroundings) UndoesPathEscaping() bool { return undoesPathEscaping.of(s, struct{}{}) }

var undoesPathEscaping = &memo[struct{}, bool]{func(s *Surroundings, _ struct{}) bool {
	return slices.ContainsFunc(s.Operands, func(o *Operand) bool {
		decodesURL := o.Sink == term.ToDecoder && o.Origin() == term.FromURL
		requestsPath := o.Sink == term.ToRequest && o.IsWholePath() && o.sourceState() == term.Plain && o.Encoders() == 0
		return !o.Use.InTest && (decodesURL || requestsPath)
	})
}}

func (s *Surroundings) kindsOf(name string) words.Kinds {
	kinds, ok := s.kinds[name]
	if !ok {
		kinds = words.Of(name)
		s.kinds[name] = kinds
	}
	return kinds
}

// An index finds an operand of the package by a key, so that no rule searches them all for each.
type index[K comparable] struct {
	keyOf func(*Operand) (K, bool)
}

// find returns the first operand outside the tests that has the key, or nil.
func (ix *index[K]) find(s *Surroundings, key K) *Operand {
	found, ok := s.indexes[ix].(map[K]*Operand)
	if !ok {
		found = map[K]*Operand{}
		for _, o := range s.Operands {
			if k, has := ix.keyOf(o); has && !o.Use.InTest && found[k] == nil {
				found[k] = o
			}
		}
		s.indexes[ix] = found
	}
	return found[key]
}

// A memo keeps what has been worked out of a piece of the package.
type memo[K comparable, V any] struct {
	compute func(*Surroundings, K) V
}

func (m *memo[K, V]) of(s *Surroundings, key K) V {
	known, ok := s.indexes[m].(map[K]V)
	if !ok {
		known = map[K]V{}
		s.indexes[m] = known
	}
	value, ok := known[key]
	if !ok {
		value = m.compute(s, key)
		known[key] = value
	}
	return value
}

// TestsFor reports whether the function around n compares text with one of the constants, or searches it for one.
func (s *Surroundings) TestsFor(n ast.Node, constants ...string) bool {
	fn := s.Enclosing(n)
	if fn == nil {
		return false
	}
	tested := testedConstants.of(s, fn)
	for _, constant := range constants {
		if tested[constant] {
			return true
		}
	}
	return false
}

var testedConstants = &memo[*ast.FuncDecl, map[string]bool]{func(s *Surroundings, fn *ast.FuncDecl) map[string]bool {
	tested := map[string]bool{}
	initial := map[types.Object]ast.Expr{}
	note := func(operands ...ast.Expr) {
		for _, operand := range operands {
			if name, ok := operand.(*ast.Ident); ok {
				operand = initial[s.Info.Uses[name]]
			}
			if literal, ok := operand.(*ast.BasicLit); ok {
				tested[strings.Trim(literal.Value, "\"'`")] = true
			}
		}
	}
	for n := range ast.Preorder(fn) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if name, ok := n.Lhs[0].(*ast.Ident); ok && s.Info.Defs[name] != nil {
				initial[s.Info.Defs[name]] = n.Rhs[0]
			}
		case *ast.BinaryExpr:
			if n.Op == token.EQL || n.Op == token.NEQ {
				note(n.X, n.Y)
			}
		case *ast.CaseClause:
			note(n.List...)
		case *ast.CallExpr:
			if s.kindsOf(flow.LastName(n.Fun)).Has(words.Finder) {
				note(n.Args...)
			}
		}
	}
	return tested
}}

// functionName returns the name of the function around n, or "".
func (s *Surroundings) functionName(n ast.Node) string {
	if fn := s.Enclosing(n); fn != nil {
		return fn.Name.Name
	}
	return ""
}

// Mentions reports whether code has an identifier with any of the names.
func Mentions(code ast.Node, names ...string) bool {
	for n := range ast.Preorder(code) {
		if name, ok := n.(*ast.Ident); ok && slices.Contains(names, name.Name) {
			return true
		}
	}
	return false
}
