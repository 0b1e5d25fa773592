package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A mention is the one declared server that some code names. An element of JoinPath, a field of a
// url.URL and a value in url.Values have no base URL before them, so they are taken to be for that server.
type mention struct {
	quirks urltext.Quirks
	// parsed says that its base URL is, or becomes, a url.URL.
	parsed bool
	// others says that the code names another server too, or something that may be one.
	others bool
}

// mentionAround returns the server that a use at node names, or else the one that its function does.
func (w *walker) mentionAround(node ast.Node) mention {
	whole := w.mentionIn(w.fn.outermost().syntax)
	if whole.quirks == 0 || !whole.others {
		return whole
	}
	if call, ok := node.(*ast.CallExpr); ok && !w.mentionIn(call).others {
		return w.mentionIn(call)
	}
	return mention{}
}

func (p *Package) mentionIn(code ast.Node) mention {
	m, known := p.receivers.mentions[code]
	if known {
		return m
	}
	ast.PreorderStack(code, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.BasicLit:
			m.others = m.others || isAbsolute(p.Info.Types[n].Value)
		case *ast.Ident:
			p.noteMention(&m, p.Info.Uses[n], stack)
		}
		return true
	})
	if p.receivers.mentions == nil {
		p.receivers.mentions = map[ast.Node]mention{}
	}
	p.receivers.mentions[code] = m
	return m
}

func (p *Package) noteMention(m *mention, object types.Object, stack []ast.Node) {
	var quirks urltext.Quirks
	switch object := object.(type) {
	case *types.Func:
		quirks = p.quirksOfFunction(object)
	case *types.Const:
		quirks = p.quirksOfValue(object)
		m.others = m.others || quirks == 0 && isAbsolute(object.Val())
	case *types.Var:
		quirks = p.quirksOfValue(object).Over(p.quirksOfOwner(object, stack))
		m.others = m.others || quirks == 0 && p.mayBeBase(object)
	}
	if quirks == 0 {
		return
	}
	m.others = m.others || m.quirks != 0 && m.quirks != quirks
	m.quirks = quirks
	m.parsed = m.parsed || isNamed(object.Type(), "net/url", "URL") || isText(object.Type()) && p.isInURLCall(stack)
}

// quirksOfOwner returns the quirks of the type that a field is selected from.
func (p *Package) quirksOfOwner(v *types.Var, stack []ast.Node) urltext.Quirks {
	if !v.IsField() || len(stack) == 0 {
		return 0
	}
	if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok {
		return p.quirksOfType(p.Info.TypeOf(selector.X))
	}
	return 0
}

// mayBeBase reports whether a variable may bring another server's URL into a function.
func (p *Package) mayBeBase(v *types.Var) bool {
	switch {
	case v.Kind() == types.LocalVar, v.Kind() == types.ResultVar:
		return false
	case v.Pkg() != nil && (v.Pkg().Path() == "net/url" || v.Pkg().Path() == "net/http"): // u.RawQuery, req.URL
		return false
	}
	return isNamed(v.Type(), "net/url", "URL") || isText(v.Type()) && p.Guess(v.Name(), HoldsURL)
}

// isInURLCall reports whether the innermost call on a stack is of url.Parse or the like.
func (p *Package) isInURLCall(stack []ast.Node) bool {
	for _, n := range slices.Backward(stack) {
		if call, ok := n.(*ast.CallExpr); ok {
			fn := typeutil.StaticCallee(p.Info, call)
			return fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == "net/url" && !strings.HasSuffix(fn.Name(), "Escape")
		}
	}
	return false
}
