package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

func (t intrinsicTable) defineURLs() {
	t.define("net/url", "QueryEscape", encoder(urltext.QueryEscape))
	t.define("net/url", "PathEscape", encoder(urltext.PathEscape))
	t.define("net/url", "QueryUnescape", decoder(urltext.QueryUnescape))
	t.define("net/url", "PathUnescape", decoder(urltext.PathUnescape))
	t.define("html", "EscapeString", step(urltext.Step{Kind: urltext.HTMLEscape}))
	t.define("html/template text/template", "HTMLEscapeString", step(urltext.Step{Kind: urltext.HTMLEscape}))
	t.define("html/template text/template", "URLQueryEscaper", func(w *walker, c *call) *term.Term {
		return term.List(w.encode(urltext.QueryEscape, printed(c.arg(0), ""), c.site(c.argExpr(0)), c.node))
	})

	t.define("net/url", "Parse ParseRequestURI", func(w *walker, c *call) *term.Term { return w.parsedURL(c.arg(0), c) })
	t.define("net/url", "URL.Parse URL.JoinPath URL.ResolveReference", func(w *walker, c *call) *term.Term { return w.parsedURL(w.opaque(), c) })
	t.define("net/url", "URL.Clone Values.Clone", receiver)
	t.define("net/url", "URL.String URL.RequestURI", urlString)
	t.define("net/url", "URL.EscapedPath", func(w *walker, c *call) *term.Term { return w.escapedField(c, "Path", urltext.EscapedPath) })
	t.define("net/url", "URL.EscapedFragment", func(w *walker, c *call) *term.Term { return w.escapedField(c, "Fragment", urltext.EscapedFragment) })
	t.define("net/url", "User UserPassword", func(_ *walker, c *call) *term.Term { return term.List(term.List(c.args...)) })
	t.define("net/url", "Userinfo.String", userinfoString)
	t.define("net/url", "Values.Encode", func(_ *walker, c *call) *term.Term {
		pairs := modelledText(model.Row{Origin: term.FromQuery, State: term.Plain}, 0, nil)
		return term.List(term.Apply(urltext.Step{Kind: urltext.FormEncode}, pairs, c.site(nil)))
	})
	t.define("net/url", "Values.Set Values.Add Values.Del", editQuery)
	t.define("net/http", "NewRequest NewRequestWithContext", func(w *walker, _ *call) *term.Term {
		outgoing := modelledText(model.Row{Origin: term.FromURL}, uint64(w.fresh()), nil)
		return term.List(term.SetField(term.SetField(w.opaque(), "URL", outgoing), "Body", w.opaque()), w.opaque())
	})
	t.define("net/http", "Request.WithContext Request.Clone", receiver)
}

func encoder(kind urltext.Kind) intrinsic {
	return func(w *walker, c *call) *term.Term {
		return term.List(w.encode(kind, c.arg(0), c.site(c.argExpr(0)), c.node))
	}
}

func (w *walker) encode(kind urltext.Kind, text *term.Term, site *term.Site, node ast.Node) *term.Term {
	encoded := term.Apply(urltext.Step{Kind: kind}, text, site)
	w.emit(term.ToEncoder, "", 0, encoded, node)
	return encoded
}

func decoder(kind urltext.Kind) intrinsic {
	return func(w *walker, c *call) *term.Term {
		decoded := term.Apply(urltext.Step{Kind: kind}, c.arg(0), c.site(c.argExpr(0)))
		var attr term.Attr
		syntax := w.fn.outermost().syntax
		if c.expr != nil && w.errorOf == c.expr && !w.muted && !w.fallsBack(c.expr, syntax) {
			attr |= term.ErrorDropped
		}
		if w.fn.outermost().urlFields.RawTests {
			attr |= term.WhenRawPath
		}
		// net/url itself wants a Raw field's twin decoded this way.
		if field, ok := c.argExpr(0).(*ast.SelectorExpr); ok && kind == urltext.PathUnescape &&
			(field.Sel.Name == "RawPath" || field.Sel.Name == "RawFragment") {
			attr |= term.Twin
		}
		if !w.muted && c.expr != nil && w.onlyTested(c.expr, syntax) {
			attr |= term.OnlyTested
		}
		w.emit(term.ToDecoder, "", attr, decoded, c.node)
		return term.List(decoded, w.opaque())
	}
}

func (w *walker) parsedURL(text *term.Term, c *call) *term.Term {
	row := model.Row{Origin: term.FromURL}
	if text.Origin() == term.FromRequestURL {
		row.Origin = term.FromRequestURL
	}
	return term.List(modelledText(row, text.Identity(), c.node), w.opaque())
}

func urlString(w *walker, c *call) *term.Term {
	if c.recv == nil {
		return nil
	}
	if c.expr != nil {
		w.fn.outermost().urlFields.LastWritten = c.expr
	}
	query := c.recv.Stored("RawQuery")
	switch fields := c.recv.LiteralFields(); {
	case slices.Equal(fields, []string{"Path"}):
		return w.escapedField(c, "Path", urltext.EscapedPath)
	case slices.Equal(fields, []string{"RawQuery"}):
		return term.List(term.Concat(term.Const("?", nil), query))
	}
	row := model.Row{Origin: term.FromURL, State: term.Encoded}
	if c.recv.Origin() == term.FromRequestURL {
		row.Origin = term.FromRequestURL
	}
	text := modelledText(row, c.recv.Identity(), c.node)
	if query == nil || query.Bare().Branches() || query.Bare().Op == term.OpConst || query.Op == term.OpZero {
		return term.List(text)
	}
	return term.List(term.Concat(text, term.Const("?", nil), modelledText(model.Row{Origin: term.FromQuery, State: term.QueryEncoded}, text.Hash(), nil)))
}

// escapedField interprets EscapedPath and its like on a URL literal, which serves as an escaper.
func (w *walker) escapedField(c *call, field string, kind urltext.Kind) *term.Term {
	fields := c.recv.LiteralFields()
	if !slices.Contains(fields, field) || slices.Contains(fields, "Raw"+field) {
		return nil
	}
	var input ast.Expr
	if c.recvExpr != nil {
		literal := ast.Unparen(c.recvExpr)
		if address, ok := literal.(*ast.UnaryExpr); ok {
			literal = address.X
		}
		if literal, ok := literal.(*ast.CompositeLit); ok && len(literal.Elts) == 1 {
			if pair, ok := literal.Elts[0].(*ast.KeyValueExpr); ok {
				input = pair.Value
			}
		}
	}
	return term.List(term.Apply(urltext.Step{Kind: kind}, c.recv.Stored(field), c.site(input)))
}

func userinfoString(_ *walker, c *call) *term.Term {
	if c.recv == nil || c.recv.Op != term.OpList || len(c.recv.Args) == 0 {
		return nil
	}
	var input ast.Expr
	if made, ok := c.recvExpr.(*ast.CallExpr); ok && len(made.Args) == 1 && LastName(made.Fun) == "User" {
		input = made.Args[0]
	}
	site := c.site(input)
	text := term.Apply(urltext.Step{Kind: urltext.UserEscape}, c.recv.Args[0], site)
	if len(c.recv.Args) > 1 {
		text = term.Concat(text, term.Const(":", nil), term.Apply(urltext.Step{Kind: urltext.UserEscape}, c.recv.Args[1], site))
	}
	return term.List(text)
}

// editQuery finds u.Query().Set(...), which edits a copy.
func editQuery(w *walker, c *call) *term.Term {
	if c.arg(0).HasCoding() {
		w.emit(term.ToValue, "url.Values", 0, c.arg(0), c.node)
	}
	key, _ := c.arg(0).ConstText()
	edit := CopyEdit{c.expr, calleeName(c), key}
	switch {
	case w.muted || c.recvExpr == nil:
	case w.isQueryCopy(c.recvExpr):
		w.copyEdits = append(w.copyEdits, edit)
	case w.roleOfValues(c.recvExpr) == valuesLost:
		w.valuesRoles[w.Info.Uses[c.recvExpr.(*ast.Ident)].(*types.Var)] = valuesSent // once is enough
		w.copyEdits = append(w.copyEdits, edit)
	}
	return term.List()
}
