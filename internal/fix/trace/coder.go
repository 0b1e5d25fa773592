package trace

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/gocode"
)

// A Coder is a declaration that encodes or decodes text which cannot be followed. Only its literals hint at which URLs it deals with.
type Coder struct {
	Decodes  bool
	Literals []string
}

// codersOf returns a declaration or a file as an encoder, as a decoder, as both or as neither.
func codersOf(code ast.Node) (coders []Coder) {
	var encodes, decodes bool
	for n := range ast.Preorder(code) {
		switch n := n.(type) {
		case *ast.Ident:
			encodes = encodes || slices.Contains([]string{"QueryEscape", "PathEscape", "EscapedPath", "User"}, n.Name)
			decodes = decodes || n.Name == "QueryUnescape" || n.Name == "PathUnescape"
		case *ast.CallExpr:
			decodes = decodes || len(n.Args) > 2 && types.ExprString(n.Args[1]) == `"+"` && types.ExprString(n.Args[2]) == `" "`
		}
	}
	all, written := literalsOf(code)
	if encodes {
		coders = append(coders, Coder{Literals: written})
	}
	if decodes {
		coders = append(coders, Coder{Decodes: true, Literals: all})
	}
	return coders
}

// literalsOf returns the string literals in some code, and those of them that may be in a URL which it writes.
func literalsOf(code ast.Node) (all, written []string) {
	ast.PreorderStack(code, nil, func(n ast.Node, ancestors []ast.Node) bool {
		if _, isImport := n.(*ast.ImportSpec); isImport {
			return false
		}
		if literal, ok := n.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text := strings.Trim(literal.Value, "\"`")
			all = append(all, text)
			if !readsInput(ancestors[len(ancestors)-1]) {
				written = append(written, placeholder().ReplaceAllString(text, ""))
			}
		}
		return true
	})
	return all, written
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

// HiddenCoders returns those of other build configurations, the home-made decoders, and those whose encoded text gets out of view.
func (g *Graph) HiddenCoders() []Coder {
	coders := slices.Clone(g.elsewhere.coders)
	for _, replacement := range g.plusReaders {
		coders = append(coders, slices.DeleteFunc(codersOf(gocode.DeclarationAt(g.pass.Files, replacement.Pos())), func(c Coder) bool { return !c.Decodes })...)
	}
	var last ast.Decl
	for _, result := range g.leaked() {
		if !isEncoderResult(result) {
			continue
		}
		if decl := gocode.DeclarationAt(g.pass.Files, result.expr.Pos()); decl != nil && decl != last {
			coders, last = append(coders, slices.DeleteFunc(codersOf(decl), func(c Coder) bool { return c.Decodes })...), decl
		}
	}
	return coders
}

func isEncoderResult(n *node) bool {
	return n.expr != nil && slices.ContainsFunc(n.in, func(e *edge) bool { return e.passage == encoded })
}

// LostWriters returns the literals around the encoded values in URLs that cannot be followed to their end,
// and around the parameters through which another build configuration may hand such values back.
func (g *Graph) LostWriters() []Coder {
	isLost := func(e *End) bool { return e.MayComeBack() && !e.InTest }
	exits := slices.DeleteFunc(slices.Clone(g.consumed), func(n *node) bool { return !slices.ContainsFunc(n.ends, isLost) })
	var places []ast.Node
	for _, result := range g.encodedThatReach(exits, decoded, consulted) {
		if isEncoderResult(result) {
			places = append(append(places, result.expr), g.forward([]*node{result}, false).Joints...)
		}
	}
	if g.LeaksEncoded() {
		places = append(places, g.forward(g.fromOtherBuilds, false).Joints...)
	}
	var coders []Coder
	seen := map[ast.Decl]bool{nil: true}
	for _, at := range places {
		if decl := gocode.DeclarationAt(g.pass.Files, at.Pos()); !seen[decl] {
			_, written := literalsOf(decl)
			seen[decl], coders = true, append(coders, Coder{Literals: written})
		}
	}
	return coders
}
