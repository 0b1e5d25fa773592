package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/gocode"
)

// This file proves the changes that finish a store to a url.URL which the code began.
// A trace follows text and not URLs, so these proofs stay inside one function.

// A holder is the variable through which a function gets at a URL, with each mention of it there.
type holder struct {
	variable *types.Var
	mentions []mention
}

// A mention is a variable with the members that are selected from it, as in r.URL.Path.
type mention struct {
	whole ast.Expr
	last  string // the last member, or ""
	// parent and grandparent enclose it.
	parent, grandparent ast.Node
}

// holderOf returns the first variable that n mentions, or false if there is none.
func (t *trial) holderOf(n ast.Node) (holder, bool) {
	var h holder
	for inner := range ast.Preorder(n) {
		if name, ok := inner.(*ast.Ident); ok && h.variable == nil {
			h.variable, _ = t.Pass.TypesInfo.ObjectOf(name).(*types.Var)
		}
	}
	decl := gocode.DeclarationAt(t.Pass.Files, n.Pos())
	if h.variable == nil || h.variable.IsField() || decl == nil {
		return h, false
	}
	ast.PreorderStack(decl, nil, func(n ast.Node, ancestors []ast.Node) bool {
		name, ok := n.(*ast.Ident)
		if !ok || t.Pass.TypesInfo.ObjectOf(name) != h.variable {
			return true
		}
		m, at := mention{whole: name}, len(ancestors)-1
		for ; isSelection(ancestors[at]); at-- {
			m.whole, m.last = ancestors[at].(ast.Expr), ancestors[at].(*ast.SelectorExpr).Sel.Name
		}
		m.parent, m.grandparent = ancestors[at], ancestors[max(at-1, 0)]
		h.mentions = append(h.mentions, m)
		return true
	})
	return h, true
}

func isSelection(n ast.Node) bool {
	_, ok := n.(*ast.SelectorExpr)
	return ok
}

func (m mention) isAssigned() bool {
	s, ok := m.parent.(*ast.AssignStmt)
	return ok && slices.Contains(s.Lhs, m.whole)
}

func (m mention) isCalled() bool {
	call, ok := m.parent.(*ast.CallExpr)
	return ok && call.Fun == m.whole
}

// provesTwinStore shows that the function does not read the field that is now set too, and has no second use for the URL's text.
func (t *trial) provesTwinStore(c rewrite.Change, field string) bool {
	store, ok := c.Node.(*ast.AssignStmt)
	if !ok {
		store, ok = assignmentAround(gocode.DeclarationAt(t.Pass.Files, c.Node.Pos()), c.Node)
	}
	if !ok {
		return false
	}
	h, ok := t.holderOf(store)
	if !ok {
		return false
	}
	var printed []trace.Reach
	for _, m := range h.mentions {
		switch {
		case m.whole.Pos() < store.End():
		case m.last == field && !m.isAssigned():
			return false
		case m.isCalled() && (m.last == "String" || m.last == "RequestURI" || m.last == "EscapedPath"):
			printed = append(printed, t.graph().Forward(m.parent))
		}
	}
	return mayAllChange(printed...) && t.assume(assumesStoreMeant)
}

// assignmentAround returns the innermost assignment in decl that holds n.
func assignmentAround(decl ast.Decl, n ast.Node) (found *ast.AssignStmt, ok bool) {
	for inner := range ast.Preorder(decl) {
		if s, isAssignment := inner.(*ast.AssignStmt); isAssignment && gocode.Within(n, s) {
			found = s
		}
	}
	return found, found != nil
}

// provesStoreQuery shows that the URL is the function's own, and that it is only sent or returned once it has the new query.
func (t *trial) provesStoreQuery(c rewrite.Change) bool {
	h, ok := t.holderOf(c.Node)
	if !ok || h.variable.Kind() != types.LocalVar {
		return false
	}
	return every(h.mentions, t.suitsNewQuery) && t.assume(assumesStoreMeant)
}

func (t *trial) suitsNewQuery(m mention) bool {
	call, inCall := m.parent.(*ast.CallExpr)
	isCalled := m.isCalled()
	switch {
	case m.isAssigned() && (m.last == "" || m.last == "URL"):
		return t.makesURL(m.parent.(*ast.AssignStmt).Rhs)
	case m.isAssigned():
		return m.last != "RawQuery"
	case m.last == "Query":
		_, isEdited := m.grandparent.(*ast.SelectorExpr)
		return isCalled && isEdited && slices.Contains([]string{"Set", "Add", "Del"}, m.grandparent.(*ast.SelectorExpr).Sel.Name)
	case m.last == "String" || m.last == "RequestURI" || m.last == "Redacted":
		reach := t.graph().Forward(call)
		return isCalled && !reach.Altered && every(uses(reach), func(end trace.Reached) bool {
			return end.Setting == trace.Alone && (readsURL(end) || end.IsResult() || end.Kind == trace.Printed)
		})
	case m.last == "" || m.last == "URL":
		_, isReturned := m.parent.(*ast.ReturnStmt)
		return isReturned || inCall && t.calleeName(call) == "Do"
	}
	return !slices.Contains([]string{"RawQuery", "JoinPath", "ResolveReference", "Parse", "Clone", "WithContext"}, m.last)
}

func (t *trial) calleeName(call *ast.CallExpr) string {
	if fn := typeutil.Callee(t.Pass.TypesInfo, call); fn != nil {
		return fn.Name()
	}
	return ""
}

// makesURL reports whether the right side of an assignment makes a new URL or request, whose query Values.Encode would keep whole.
func (t *trial) makesURL(sources []ast.Expr) bool {
	made := sources[0]
	if address, ok := made.(*ast.UnaryExpr); ok {
		made = address.X
	}
	switch made := made.(type) {
	case *ast.CompositeLit:
	case *ast.CallExpr:
		fn := typeutil.StaticCallee(t.Pass.TypesInfo, made)
		makers := []string{"net/url.Parse", "net/url.ParseRequestURI", "net/http.NewRequest", "net/http.NewRequestWithContext"}
		if fn == nil || !slices.Contains(makers, fn.FullName()) {
			return false
		}
	default:
		return false
	}
	for n := range ast.Preorder(made) {
		// net/url drops a pair with a semicolon in it.
		if e, ok := n.(ast.Expr); ok && slices.ContainsFunc(t.graph().Origins(e), func(o trace.Origin) bool { return strings.Contains(o.Text, ";") }) {
			return false
		}
	}
	return len(sources) == 1
}
