package trace

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Coder is a declaration that encodes or decodes text which cannot be followed. Only its literals hint at which URLs it deals with.
type Coder struct {
	Decodes  bool
	Literals []string
}

// codersOf returns the declaration as an encoder, as a decoder, as both or as neither.
func codersOf(decl ast.Decl) (coders []Coder) {
	var encodes, decodes bool
	var all, written []string
	ast.PreorderStack(decl, nil, func(n ast.Node, ancestors []ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			encodes = encodes || slices.Contains([]string{"QueryEscape", "PathEscape", "EscapedPath", "User"}, n.Name)
			decodes = decodes || n.Name == "QueryUnescape" || n.Name == "PathUnescape"
		case *ast.BasicLit:
			if n.Kind != token.STRING {
				break
			}
			text := strings.Trim(n.Value, "\"`")
			if all = append(all, text); !readsInput(ancestors[len(ancestors)-1]) {
				written = append(written, placeholder().ReplaceAllString(text, ""))
			}
		}
		return true
	})
	if encodes {
		coders = append(coders, Coder{Literals: written})
	}
	if decodes {
		coders = append(coders, Coder{Decodes: true, Literals: all})
	}
	return coders
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\w*\}|%[a-z]`) })

// readsInput reports whether n is a call whose literals say what to read, and so are in no URL that is written.
func readsInput(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	if !ok {
		return false
	}
	called, ok := call.Fun.(*ast.SelectorExpr)
	return ok && slices.Contains([]string{"FormValue", "PathValue", "Get", "TrimPrefix", "CutPrefix", "Cut", "Split"}, called.Sel.Name) &&
		!strings.Contains(types.ExprString(call), "://")
}

// HiddenCoders returns those of other build configurations, and those whose encoded text gets out of view.
func (g *Graph) HiddenCoders() []Coder {
	coders := slices.Clone(g.elsewhere.coders)
	var last ast.Decl
	for _, result := range g.leaked() {
		if result.expr == nil || !slices.ContainsFunc(result.in, func(e *edge) bool { return e.passage == encoded }) {
			continue
		}
		if decl := DeclarationAt(g.pass.Files, result.expr.Pos()); decl != nil && decl != last {
			coders, last = append(coders, slices.DeleteFunc(codersOf(decl), func(c Coder) bool { return c.Decodes })...), decl
		}
	}
	return coders
}
