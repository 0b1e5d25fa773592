package flow

import (
	"go/ast"
	"strings"

	"github.com/urlenclint/urlenclint/internal/codec"
	"github.com/urlenclint/urlenclint/internal/term"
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
			if len(cut) >= len("0123456789") && !strings.HasSuffix(name, "fix") {
				w.emit(term.ToValidator, "", 0, c.arg(0), c.node) // so long a set is that of the bytes allowed
			}
			if !strings.HasSuffix(name, "Prefix") {
				cut = ""
			}
			return term.List(term.Apply(codec.Step{Kind: codec.Trim, Text: cut}, c.arg(0), c.site(nil)), w.opaque())
		})
	}
	t.define(stringsAndBytes, "TrimSpace TrimFunc ToLower ToUpper ToValidUTF8", step(codec.Step{Kind: codec.Trim}))
	t.define(stringsAndBytes, "Map", func(w *walker, c *call) *term.Term {
		w.needed(c.arg(1))
		return term.List(w.treated())
	})
	t.define(stringsAndBytes, "Repeat", func(_ *walker, c *call) *term.Term { return term.List(c.arg(0)) })
	t.define(stringsAndBytes, "Split SplitSeq SplitN SplitAfter", split)
	t.define(stringsAndBytes, "Fields FieldsSeq", func(_ *walker, c *call) *term.Term {
		return term.List(term.Some(term.Apply(codec.Step{Kind: codec.Split, Text: " "}, c.arg(0), nil)))
	})
	t.define(stringsAndBytes, "Cut", func(w *walker, c *call) *term.Term {
		separator := w.separator(c)
		return term.List(
			term.Apply(codec.Step{Kind: codec.Before, Text: separator}, c.arg(0), c.site(nil)),
			term.Apply(codec.Step{Kind: codec.After, Text: separator}, c.arg(0), c.site(nil)),
			w.opaque())
	})
	t.define(stringsAndBytes, "Join", func(_ *walker, c *call) *term.Term { return term.List(term.Join(c.arg(0), c.arg(1), 0, nil)) })
	t.define(stringsAndBytes, "Replace ReplaceAll", func(_ *walker, c *call) *term.Term {
		return term.List(term.Replace(c.arg(0), c.arg(1), c.arg(2), c.site(c.argExpr(0))))
	})
	t.define("strings", "NewReplacer", firstArgument)
	t.define("strings", "Replacer.Replace", replacerReplace)

	t.define("path", "Join", join(term.PathJoined))
	t.define("path/filepath", "Join", join(term.FileJoined))
	t.define("path", "Clean Dir", cleaning(codec.Step{Kind: codec.Clean}))
	t.define("path", "Base", cleaning(codec.Step{Kind: codec.Base}))
	t.define("path/filepath", "Clean Dir", cleaning(codec.Step{Kind: codec.Clean, Text: fileSystem}))
	t.define("path/filepath", "Base", cleaning(codec.Step{Kind: codec.Base, Text: fileSystem}))
	t.define("path/filepath", "Rel", func(w *walker, c *call) *term.Term {
		// It is also used on paths that are escaped, or are no file's.
		if target := c.arg(1); target.HasCoding() || target.HasTemplate() {
			return term.List(term.Apply(codec.Step{Kind: codec.Vet}, target, nil), w.opaque())
		}
		return nil
	})
	t.define("path/filepath", "ToSlash", step(codec.Replacement(`\`, "/")))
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
	return separator
}

func split(w *walker, c *call) *term.Term {
	separator := w.separator(c)
	piece := func(kind codec.Kind) *term.Term {
		return term.Apply(codec.Step{Kind: kind, Text: separator}, c.arg(0), c.site(nil))
	}
	switch n, _ := c.arg(2).Int(); {
	case n == 2:
		return term.List(term.Some(term.Either(0, piece(codec.Before), piece(codec.After))))
	case n > 2:
		return term.List(term.Some(piece(codec.After)))
	}
	return term.List(term.Some(piece(codec.Split)))
}

func replacerReplace(_ *walker, c *call) *term.Term {
	if c.recv == nil {
		return nil
	}
	site := c.site(c.argExpr(0))
	return term.List(term.Lift(c.recv, func(pairs *term.Term) *term.Term {
		items, exact := term.Items(pairs)
		if !exact {
			return term.Apply(codec.Step{Kind: codec.Vet}, term.Replace(c.arg(0), term.Unknown, term.Index(pairs, term.Unknown), nil), nil)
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
			text = term.Apply(codec.Replacement(constants...), text, site)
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
func cleaning(s codec.Step) intrinsic {
	return func(w *walker, c *call) *term.Term {
		if c.arg(0).HasCoding() {
			w.emit(term.ToDotDotTest, "", 0, c.arg(0), c.node)
		}
		return step(s)(w, c)
	}
}

// defineTests adds the functions whose results say something of their argument.
func (t intrinsicTable) defineTests() {
	t.define(stringsAndBytes, "Contains ContainsAny ContainsRune", contains)
	// An index stands for the text before it, which is what a slice will take.
	t.define(stringsAndBytes, "Index LastIndex IndexByte LastIndexByte IndexRune", func(w *walker, c *call) *term.Term {
		w.searches(c.arg(0), c.arg(1), c.node)
		sought := c.arg(1)
		if !strings.HasSuffix(calleeName(c), "Index") {
			sought = character(sought)
		}
		separator, _ := sought.ConstText()
		return term.List(term.Apply(codec.Step{Kind: codec.Before, Text: separator}, term.Opaque(c.arg(0).Identity()), nil))
	})
	t.define(stringsAndBytes, "HasPrefix HasSuffix EqualFold Count", func(w *walker, c *call) *term.Term {
		w.searches(c.arg(0), c.arg(1), c.node)
		return term.List(term.Opaque(term.Mix(term.Mix(c.arg(0).Identity(), c.arg(1).Identity()), term.HashText(calleeName(c)))))
	})
	t.define(stringsAndBytes, "ContainsFunc IndexFunc IndexAny", validator)
	t.define("io/fs", "ValidPath", localPath)
	t.define("path/filepath", "IsLocal", localPath)
	t.define("slices", "Contains", func(w *walker, c *call) *term.Term {
		w.searches(term.Index(c.arg(0), term.Unknown), c.arg(1), c.node)
		return term.List(term.Within(c.arg(1), codec.Word(), c.arg(0).Hash()))
	})
	parses := func(_ *walker, c *call) *term.Term {
		return term.List(term.Digits, term.Choice(term.Within(c.arg(0), codec.Word(), 0), term.Zero, term.NonNil))
	}
	t.define("strconv", "Atoi ParseInt ParseUint ParseBool ParseFloat", parses)
	t.define("encoding/hex", "DecodeString", func(w *walker, c *call) *term.Term { return term.List(w.opaque(), nth(parses(w, c), 1)) })
	t.define("github.com/google/uuid", "Parse", parses)

	t.define("regexp", "MustCompile Compile MustCompilePOSIX", firstArgument)
	t.define("regexp", "Regexp.MatchString Regexp.Match", func(w *walker, c *call) *term.Term { return w.matches(c.recv, c.arg(0), c) })
	t.define("regexp", "MatchString Match", func(w *walker, c *call) *term.Term { return w.matches(c.arg(0), c.arg(1), c) })
	t.define("regexp", "Regexp.FindString Regexp.FindStringSubmatch Regexp.FindAllString Regexp.FindAllStringSubmatch", func(_ *walker, c *call) *term.Term {
		piece := term.Apply(codec.Step{Kind: codec.Vet}, term.Apply(codec.Step{Kind: codec.Split}, c.arg(0), nil), nil)
		for range strings.Count(calleeName(c), "All") + strings.Count(calleeName(c), "Submatch") {
			piece = term.Some(piece)
		}
		return term.List(piece)
	})
	t.define("regexp", "Regexp.ReplaceAllString Regexp.ReplaceAllLiteralString Regexp.ReplaceAll", replaceMatches)
	t.define("regexp", "Regexp.ReplaceAllStringFunc", func(w *walker, c *call) *term.Term {
		replacement := nth(w.apply(c.arg(1), &call{args: []*term.Term{w.opaque()}, node: c.node}), 0)
		return term.List(term.Replace(term.Apply(codec.Step{Kind: codec.Vet}, c.arg(0), nil), term.Unknown, replacement, nil))
	})
}

func calleeName(c *call) string {
	if c.fn == nil {
		return ""
	}
	return c.fn.Name()
}

// searches records a search of text for what would lead out of a folder.
func (w *walker) searches(text, pattern *term.Term, node ast.Node) {
	w.noteRawPathTest(text)
	if sought, _ := pattern.ConstText(); strings.Contains(sought, "..") && !strings.Contains(sought, "...") || sought == `/\` || sought == `\/` {
		w.emit(term.ToDotDotTest, "", 0, text, node)
	}
}

func contains(w *walker, c *call) *term.Term {
	w.searches(c.arg(0), c.arg(1), c.node)
	sought := c.arg(1)
	if calleeName(c) == "ContainsRune" {
		sought = character(sought)
	}
	bytes, ok := sought.ConstText()
	if !ok || len(bytes) > 1 && calleeName(c) == "Contains" {
		return term.List(term.Opaque(term.Mix(c.arg(0).Identity(), sought.Identity())))
	}
	return term.List(term.Not(term.Within(c.arg(0), codec.AlphabetOf(bytes).Complement(), 0)))
}

func validator(w *walker, c *call) *term.Term {
	w.emit(term.ToValidator, "", 0, c.arg(0), c.node)
	return w.opaque()
}

func localPath(w *walker, c *call) *term.Term {
	w.emit(term.ToDotDotTest, "", 0, c.arg(0), c.node)
	return w.opaque()
}

func (w *walker) matches(pattern, text *term.Term, c *call) *term.Term {
	if pattern != nil {
		if source, ok := pattern.ConstText(); ok && codec.Matched(source) != codec.Anything() {
			return term.List(term.Within(text, codec.Matched(source), 0), w.opaque())
		}
	}
	w.emit(term.ToValidator, "", 0, text, c.node)
	return w.opaque()
}

func replaceMatches(_ *walker, c *call) *term.Term {
	if c.recv != nil {
		pattern, patternIsConst := c.recv.ConstText()
		if replacement, ok := c.arg(1).ConstText(); ok && patternIsConst && codec.Unmatched(pattern) != codec.Anything() && !strings.ContainsAny(replacement, "%$+") {
			return term.List(term.Apply(codec.Step{Kind: codec.Keep, Alphabet: codec.Unmatched(pattern)}, c.arg(0), nil))
		}
	}
	return term.List(term.Replace(term.Apply(codec.Step{Kind: codec.Vet}, c.arg(0), nil), term.Unknown, c.arg(1), nil))
}
