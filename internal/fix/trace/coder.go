package trace

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// A Coder is a declaration that encodes or decodes text which cannot be followed. Only its literals hint at which URLs it deals with.
type Coder struct {
	Encodes, Decodes bool
	Literals         []string
}

func coderOf(decl ast.Decl) Coder {
	var c Coder
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.Ident:
			c.Encodes = c.Encodes || n.Name == "QueryEscape" || n.Name == "PathEscape"
			c.Decodes = c.Decodes || n.Name == "QueryUnescape" || n.Name == "PathUnescape"
		case *ast.BasicLit:
			if n.Kind == token.STRING {
				c.Literals = append(c.Literals, strings.Trim(n.Value, "\"`"))
			}
		}
	}
	return c
}

// HiddenCoders returns those of other build configurations, and those whose encoded text gets out of view.
func (g *Graph) HiddenCoders() []Coder {
	coders := slices.Clone(g.elsewhere.coders)
	var last ast.Decl
	for _, result := range g.leaked() {
		if decl := DeclarationAt(g.pass.Files, result.expr.Pos()); decl != nil && decl != last {
			coders, last = append(coders, Coder{Encodes: true, Literals: coderOf(decl).Literals}), decl
		}
	}
	return coders
}
