package flow

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

const stringsAndBytes = "strings bytes"

// fileSystem marks the steps of path/filepath, whose operands are file names.
const fileSystem = "file"

func (t intrinsicTable) defineStrings() {
	t.define(stringsAndBytes, "Clone NewReader NewBuffer NewBufferString", firstArgument)
	t.define("io", "NopCloser", firstArgument)
	t.define(stringsAndBytes, "Builder.String Buffer.String Buffer.Bytes", receiver)
	t.define(stringsAndBytes, "Builder.Grow Buffer.Grow Builder.Len Buffer.Len", func(w *walker, _ *call) *term.Term { return w.opaque() })
	t.define(stringsAndBytes, "Builder.Reset Buffer.Reset", func(w *walker, c *call) *term.Term {
		if c.recvExpr != nil {
			w.store(w.referent(c.recvExpr), term.Zero)
		}
		return term.List()
	})
	for name, fold := range map[string]func(s, cut string) string{
		"Trim": strings.Trim, "TrimLeft": strings.TrimLeft, "TrimRight": strings.TrimRight,
		"TrimPrefix": strings.TrimPrefix, "TrimSuffix": strings.TrimSuffix, "CutPrefix": strings.TrimPrefix, "CutSuffix": strings.TrimSuffix,
	} {
		t.define(stringsAndBytes, name, func(w *walker, c *call) *term.Term {
			text, isConst := c.arg(0).ConstText()
			cut, cutIsConst := c.arg(1).ConstText()
			if isConst && cutIsConst {
				return term.List(term.Const(fold(text, cut), c.arg(0).Bare().Site), w.opaque())
			}
			if name == "TrimSuffix" && c.arg(1).Has(term.Question) {
				return term.List(term.Apply(urltext.Step{Kind: urltext.Before, Text: "?"}, c.arg(0), c.site(nil)))
			}
			if len(cut) >= len("0123456789") && !strings.HasSuffix(name, "fix") {
				w.emit(term.ToValidator, "", 0, c.arg(0), c.node) // so long a set is that of the bytes allowed
			}
			if !strings.HasSuffix(name, "Prefix") {
				cut = ""
			}
			return term.List(term.Apply(urltext.Step{Kind: urltext.Trim, Text: cut}, c.arg(0), c.site(nil)), w.opaque())
		})
	}
	t.define(stringsAndBytes, "TrimSpace TrimFunc ToLower ToUpper ToValidUTF8", step(urltext.Step{Kind: urltext.Trim}))
	t.define(stringsAndBytes, "Map", func(w *walker, _ *call) *term.Term {
		return term.List(w.lost("a mapping of its characters"))
	})
	t.define(stringsAndBytes, "Repeat", func(_ *walker, c *call) *term.Term { return term.List(c.arg(0)) })
	t.define(stringsAndBytes, "Split SplitSeq SplitN SplitAfter", split)
	t.define(stringsAndBytes, "Fields FieldsSeq", func(_ *walker, c *call) *term.Term {
		return term.List(term.Some(term.Apply(urltext.Step{Kind: urltext.Split, Text: " "}, c.arg(0), nil)))
	})
	t.define(stringsAndBytes, "Cut CutLast", func(w *walker, c *call) *term.Term {
		separator, site := w.separator(c), c.site(nil)
		after := textAfter(c.arg(0), separator, site)
		if calleeName(c) == "CutLast" {
			after = term.Apply(urltext.Step{Kind: urltext.Split, Text: separator}, after, site)
		}
		return term.List(term.Apply(urltext.Step{Kind: urltext.Before, Text: separator}, c.arg(0), site), after, holdsSeparator(c.arg(0), separator))
	})
	t.define(stringsAndBytes, "Join", func(_ *walker, c *call) *term.Term { return term.List(term.Join(c.arg(0), c.arg(1), 0, nil)) })
	t.define(stringsAndBytes, "Replace ReplaceAll", func(_ *walker, c *call) *term.Term {
		return term.List(term.Replace(c.arg(0), c.arg(1), c.arg(2), c.site(c.argExpr(0))))
	})
	t.define("strings", "NewReplacer", firstArgument)
	t.define("strings", "Replacer.Replace", replacerReplace)

	t.define("path", "Join", join(term.PathJoined))
	t.define("path/filepath", "Join", join(term.FileJoined))
	t.define("path", "Clean Dir", cleaning(urltext.Step{Kind: urltext.Clean}))
	t.define("path", "Base", cleaning(urltext.Step{Kind: urltext.Base}))
	t.define("path/filepath", "Clean Dir", cleaning(urltext.Step{Kind: urltext.Clean, Text: fileSystem}))
	t.define("path/filepath", "Base", cleaning(urltext.Step{Kind: urltext.Base, Text: fileSystem}))
	t.define("path/filepath", "Rel", func(w *walker, c *call) *term.Term {
		// It is also used on paths that are escaped, or are no file's.
		if target := c.arg(1); target.HasCoding() || target.HasTemplate() {
			return term.List(term.Lose(target, "filepath.Rel"), w.opaque())
		}
		return nil
	})
	t.define("path/filepath", "ToSlash", step(urltext.Replacement(`\`, "/")))
	t.define("path/filepath", "FromSlash", firstArgument)
	t.define("net", "JoinHostPort", func(_ *walker, c *call) *term.Term {
		return term.List(term.Concat(c.arg(0), term.Const(":", nil), term.Digits))
	})
}

// separator returns the constant at which a call splits its first argument, and records the split.
func (w *walker) separator(c *call) string {
	separator, _ := c.arg(1).ConstText()
	if len(separator) == 1 && strings.ContainsAny(separator, "&=?/") && (c.arg(0).HasCoding() || separator == "&") {
		w.emit(term.ToSplit, separator, 0, c.arg(0), c.node)
	}
	switch separator {
	case "/":
		w.notePathSplit(c)
	case "&":
		w.notePairSplit(c)
	}
	return separator
}

func split(w *walker, c *call) *term.Term {
	n, _ := c.arg(2).Int()
	separator, site := w.separator(c), c.site(nil)
	if after := textAfter(c.arg(0), separator, site); n == 2 || after.Op == term.OpLeaf {
		return term.List(term.Halves(term.Apply(urltext.Step{Kind: urltext.Before, Text: separator}, c.arg(0), site), after))
	}
	return term.List(term.Split(c.arg(0), separator, n, site))
}

// textAfter returns the text after the first separator. After "?key=" in a URL that is a value, still encoded.
func textAfter(text *term.Term, separator string, site *term.Site) *term.Term {
	if len(separator) > 1 && strings.HasSuffix(separator, "=") && text.Origin().IsLink() && !text.HasCoding() {
		value := &term.Source{Origin: term.FromRequest, State: term.QueryEncoded, Alphabet: urltext.Anything()}
		return term.Leaf(value, term.Mix(text.Identity(), term.HashText(separator)), site)
	}
	return term.Apply(urltext.Step{Kind: urltext.After, Text: separator}, text, site)
}

func replacerReplace(_ *walker, c *call) *term.Term {
	if c.recv == nil {
		return nil
	}
	site := c.site(c.argExpr(0))
	return term.List(term.Lift(c.recv, func(pairs *term.Term) *term.Term {
		items, exact := term.Items(pairs)
		if !exact {
			return term.Replace(term.Lose(c.arg(0), "a replacer whose pairs are not known"), term.Unknown, term.Index(pairs, term.Unknown), nil)
		}
		text := c.arg(0)
		var constants []string
		for i := 0; i+1 < len(items); i += 2 {
			if replaced := term.Replace(text, items[i].Value, items[i+1].Value, nil); replaced.Op == term.OpFill {
				text = replaced
				continue
			}
			old, _ := items[i].Value.ConstText()
			replacement, _ := items[i+1].Value.ConstText()
			constants = append(constants, old, replacement)
		}
		if constants != nil {
			text = term.Apply(urltext.Replacement(constants...), text, site)
		}
		return text
	}))
}

func join(attr term.Attr) intrinsic {
	return func(_ *walker, c *call) *term.Term {
		var site *term.Site
		if c.expr != nil {
			site = &term.Site{Node: c.expr}
		}
		return term.List(term.Join(c.arg(0), term.Const("/", nil), attr, site))
	}
}

// cleaning returns the intrinsic for a step after which no ".." is left.
func cleaning(s urltext.Step) intrinsic {
	return func(w *walker, c *call) *term.Term {
		if c.arg(0).HasCoding() {
			w.emit(term.ToDotDotTest, "", 0, c.arg(0), c.node)
		}
		return step(s)(w, c)
	}
}
