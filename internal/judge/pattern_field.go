package judge

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These patterns find misuses of url.URL's twin fields, and of its query.

var _ = register(Pattern{
	Name:      "stale-request-uri",
	Doc:       "Path is edited and RawPath is not, in a function that rewrites RequestURI, and so serves any handler.",
	inPackage: func(m matcher) { m.findStaleRawPaths(true) },
})

var _ = register(Pattern{
	Name:      "stale-raw-path",
	Doc:       "Path is edited and RawPath is not anywhere else, where a path seldom has an escaped slash.",
	Strict:    true,
	inPackage: func(m matcher) { m.findStaleRawPaths(false) },
})

func (m matcher) findStaleRawPaths(inRewriters bool) {
	for _, fields := range m.URLFields() {
		if !slices.ContainsFunc(fields.Stores, editsPath) || m.MentionsRawPath(fields.Function) || setsRequestURI(fields.Function) != inRewriters {
			continue
		}
		// All the edits in one function are one cause.
		var first *Finding
		for _, store := range fields.Stores {
			switch {
			case !editsPath(store):
			case first != nil:
				first.Trail = append(first.Trail, fault.Stop{Node: store.Node, Note: "the same fault shows here"})
			default:
				first = &Finding{Fault: fault.Fault{
					Kind: fault.StaleRawPath, Node: store.Node, Value: Quote(store.Left, nil), Origin: store.URL.Origin(),
					Witness: lostSlashWitness,
				}}
				m.found(first)
			}
		}
	}
}

func setsRequestURI(function ast.Node) bool {
	for n := range ast.Preorder(function) {
		if assign, ok := n.(*ast.AssignStmt); ok {
			field, isField := assign.Lhs[0].(*ast.SelectorExpr)
			// A proxy only empties it, as http.Client demands.
			if isField && field.Sel.Name == "RequestURI" && types.ExprString(assign.Rhs[0]) != `""` {
				return true
			}
		}
	}
	return false
}

var _ = register(Pattern{
	Name:   "copied-path",
	Doc:    "A new URL takes the Path of another, and not its RawPath.",
	Strict: true,
	inPackage: func(m matcher) {
		for _, fields := range m.URLFields() {
			i := slices.IndexFunc(fields.Stores, func(s flow.URLStore) bool { return takesPlainPath(s) && !editsPath(s) })
			if i >= 0 && !m.MentionsRawPath(fields.Function) && !onlyEscapes(fields.Function, fields.Stores[i].Node) {
				m.found(&Finding{Fault: fault.Fault{Kind: fault.PathCopiedAlone, Node: fields.Stores[i].Node, Witness: lostSlashWitness}})
			}
		}
	},
})

// onlyEscapes reports whether a store is that of (&url.URL{Path: x}).EscapedPath(), which makes text and no URL.
func onlyEscapes(function, store ast.Node) bool {
	for n := range ast.Preorder(function) {
		if call, ok := n.(*ast.SelectorExpr); ok && call.Sel.Name == "EscapedPath" && gocode.Within(store, call.X) {
			return true
		}
	}
	return false
}

var lostSlashWitness = urltext.Witness{Sent: "/a%2Fb", Got: "/a/b"}

// editsPath reports whether a store makes a new Path from the old one, in a URL that may have a RawPath.
func editsPath(s flow.URLStore) bool {
	return takesPlainPath(s) && s.Left != nil && s.URL.LiteralFields() == nil
}

func takesPlainPath(s flow.URLStore) bool {
	if s.Field != "Path" || s.Value.HasCoding() {
		return false
	}
	return s.Value.HoldsSource((*term.Source).IsPlainPath) && !s.Value.HoldsSource(func(source *term.Source) bool { return source.State.IsEncoded() })
}

var plainTwin = map[string]string{"RawPath": "Path", "RawFragment": "Fragment"}

var _ = register(Pattern{
	Name: "raw-field-alone",
	Doc:  "New text is stored in RawPath or RawFragment, whose plain twin keeps the old text.",
	inPackage: func(m matcher) {
		for _, fields := range m.URLFields() {
			for _, store := range fields.Stores {
				if twin := plainTwin[store.Field]; twin != "" && !fields.Sets(twin) && isNewText(store) {
					m.found(&Finding{Fault: fault.Fault{Kind: fault.RawPathAlone, Node: store.Node, Detail: twin, Witness: urltext.Witness{Sent: "a%2Fb", Lost: true}}})
				}
			}
		}
	},
})

// isNewText reports whether a store to a Raw field does more than respell its twin.
func isNewText(s flow.URLStore) bool {
	text, isConst := s.Value.ConstText()
	fromTwin := s.Value.HoldsSource(func(source *term.Source) bool {
		return source.IsPlainPath() || source.Origin == term.FromURLPart && source.State == term.Plain
	})
	switch {
	case isConst && text == "", fromTwin:
		return false
	case s.URL.Op == term.OpZero, s.URL.Op == term.OpStruct && s.URL.Args[0].Op == term.OpZero:
		return true // the URL is made here, so its twin is empty
	}
	addsSegments := s.Value.HasTemplate() && s.Value.Has(term.Slash)
	return s.Value.HasCoding() && (addsSegments || !s.Value.HoldsSource(func(source *term.Source) bool { return source.Origin.IsURLPath() }))
}

var _ = register(Pattern{
	Name: "plain-cut-from-raw-path",
	Doc:  "The same variable is cut from Path and from RawPath, where it may be spelled with escapes.",
	inPackage: func(m matcher) {
		for _, fields := range m.URLFields() {
			cutFromPath := map[types.Object]bool{}
			for _, store := range fields.Stores {
				switch cut := m.cutVariable(store); {
				case cut == nil:
				case store.Field == "Path":
					cutFromPath[cut] = true
				case store.Field == "RawPath" && cutFromPath[cut]:
					m.found(&Finding{Fault: fault.Fault{
						Kind: fault.PlainCutFromRawPath, Node: store.Node, Value: cut.Name(),
						Witness: urltext.Witness{Sent: "/%61pp/x%2Fy", Got: "/x/y"},
					}})
				}
			}
		}
	},
})

// cutVariable returns v in the store u.Field = strings.TrimPrefix(u.Field, v), or nil.
func (m matcher) cutVariable(s flow.URLStore) types.Object {
	assign, ok := s.Node.(*ast.AssignStmt)
	if !ok {
		return nil
	}
	call, ok := assign.Rhs[0].(*ast.CallExpr)
	if !ok || flow.LastName(call.Fun) != "TrimPrefix" || len(call.Args) != 2 || flow.LastName(call.Args[0]) != s.Field {
		return nil
	}
	cut := call.Args[1]
	if sel, ok := cut.(*ast.SelectorExpr); ok {
		cut = sel.Sel
	}
	name, _ := cut.(*ast.Ident)
	if v, ok := m.Info.Uses[name].(*types.Var); ok {
		return v
	}
	return nil
}

var _ = register(Pattern{
	Name: "raw-path-read",
	Doc:  "RawPath is read as if it were always set.",
	inPackage: func(m matcher) {
		for _, fields := range m.URLFields() {
			if fields.RawTests || fields.Sets("RawPath") {
				continue
			}
			for _, read := range fields.RawReads {
				if countsOnRawPath(read, fields.Function) {
					m.found(&Finding{Fault: fault.Fault{Kind: fault.RawPathRead, Node: read, Value: Quote(read, nil), Witness: urltext.Witness{Sent: "/a%20b"}}})
				}
			}
		}
	},
})

// countsOnRawPath reports whether the statement around a read of RawPath needs it to be set.
func countsOnRawPath(read ast.Expr, function ast.Node) bool {
	var statement ast.Node
	onlyPassedOn := false
	ast.Inspect(function, func(n ast.Node) bool {
		if n == nil || !gocode.Within(read, n) {
			return false
		}
		switch n := n.(type) {
		case *ast.BlockStmt, *ast.CaseClause:
		case ast.Stmt:
			// An empty Opaque is ignored too, so there the hint does no harm.
			assign, _ := n.(*ast.AssignStmt)
			statement, onlyPassedOn = n, assign != nil && flow.LastName(assign.Lhs[0]) == "Opaque"
		case *ast.CallExpr:
			onlyPassedOn = onlyPassedOn || words.Of(flow.LastName(n.Fun)).Has(words.Logger)
		case *ast.KeyValueExpr:
			onlyPassedOn = onlyPassedOn || flow.LastName(n.Key) == "RawPath"
		case *ast.UnaryExpr:
			onlyPassedOn = onlyPassedOn || n.Op == token.AND && n.X == read
		}
		return true
	})
	return statement != nil && !onlyPassedOn && !readsAnotherPath(statement, read)
}

// readsAnotherPath reports whether a statement reads both fields, and so knows of the difference.
func readsAnotherPath(statement ast.Node, read ast.Expr) bool {
	for n := range ast.Preorder(statement) {
		sel, ok := n.(*ast.SelectorExpr)
		if !ok || sel == read {
			continue
		}
		if name := sel.Sel.Name; name == "Path" || name == "EscapedPath" || name == "RawPath" && sel.End() < read.Pos() {
			return true
		}
	}
	return false
}

var _ = register(Pattern{
	Name: "foreign-query-replaced",
	Doc:  "The query of a URL that the client chose is replaced, and not added to.",
	inPackage: func(m matcher) {
		for _, fields := range m.URLFields() {
			for _, store := range fields.Stores {
				if store.Field == "RawQuery" && store.Value.HasCoding() && m.isClientsURL(store.URL) && !m.readsQuery(fields.Function, store) {
					m.found(&Finding{Fault: fault.Fault{Kind: fault.ForeignQueryReplaced, Node: store.Node, Witness: urltext.Witness{Sent: "?a=1", Lost: true}}})
				}
			}
		}
	},
})

// isClientsURL reports whether a URL was parsed from a query or form value.
func (m matcher) isClientsURL(u *term.Term) bool {
	for len(u.Args) > 0 && (u.Op == term.OpStruct || u.Op == term.OpAt) {
		u = u.Args[0]
	}
	if u.Op != term.OpLeaf || u.Site == nil {
		return false
	}
	call, ok := u.Site.Node.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 {
		return false
	}
	parsed := m.Through(call.Args[0])
	return len(parsed) == 1 && parsed[0].Origin() == term.FromRequest && parsed[0].IsAlone()
}

// readsQuery reports whether a function looks at the query of the URL that a store writes to.
func (m matcher) readsQuery(function ast.Node, s flow.URLStore) bool {
	if assign, ok := s.Node.(*ast.AssignStmt); !ok || assign.Tok != token.ASSIGN || s.Left == nil {
		return true
	}
	for n := range ast.Preorder(function) {
		sel, ok := n.(*ast.SelectorExpr)
		if ok && sel != s.Left && (sel.Sel.Name == "Query" || sel.Sel.Name == "RawQuery") && types.ExprString(sel.X) == types.ExprString(s.Left.X) {
			return true
		}
	}
	return false
}

var _ = register(Pattern{
	Name: "query-copy-edited",
	Doc:  "The copy that URL.Query returns is edited, and never stored.",
	inPackage: func(m matcher) {
		for _, edit := range m.CopyEdits() {
			m.found(&Finding{Fault: fault.Fault{Kind: fault.QueryCopyEdited, Node: edit.Call, Detail: edit.Key, Consumer: edit.Method}})
		}
	},
})
