package flow

import (
	"go/ast"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// defineTests adds the functions whose results say something of their argument.
func (t intrinsicTable) defineTests() {
	t.define(stringsAndBytes, "Contains ContainsAny ContainsRune", contains)
	t.define(stringsAndBytes, "Index LastIndex IndexByte LastIndexByte IndexRune", func(w *walker, c *call) *term.Term {
		w.searches(c.arg(0), c.arg(1), c.node)
		sought := c.arg(1)
		if !strings.HasSuffix(calleeName(c), "Index") {
			sought = character(sought)
		}
		separator, _ := sought.ConstText()
		return term.List(term.Position(separator, holdsSeparator(c.arg(0), separator)))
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
		return term.List(term.Within(c.arg(1), urltext.Word(), c.arg(0).Hash()))
	})
	parses := func(_ *walker, c *call) *term.Term {
		return term.List(term.Digits, term.Choice(term.Within(c.arg(0), urltext.Word(), 0), term.Zero, term.NonNil))
	}
	t.define("strconv", "Atoi ParseInt ParseUint ParseBool ParseFloat", parses)
	t.define("encoding/hex", "DecodeString", func(w *walker, c *call) *term.Term { return term.List(w.opaque(), nth(parses(w, c), 1)) })
	t.define("github.com/google/uuid", "Parse", parses)

	t.define("regexp", "MustCompile Compile MustCompilePOSIX", firstArgument)
	t.define("regexp", "Regexp.MatchString Regexp.Match", func(w *walker, c *call) *term.Term { return w.matches(c.recv, c.arg(0), c) })
	t.define("regexp", "MatchString Match", func(w *walker, c *call) *term.Term { return w.matches(c.arg(0), c.arg(1), c) })
	t.define("regexp", "Regexp.FindString Regexp.FindStringSubmatch Regexp.FindAllString Regexp.FindAllStringSubmatch", func(_ *walker, c *call) *term.Term {
		piece := term.Apply(urltext.Step{Kind: urltext.Vet}, term.Apply(urltext.Step{Kind: urltext.Split}, c.arg(0), nil), nil)
		if strings.Contains(calleeName(c), "Submatch") && capturesWords(c.recv) {
			piece = term.Digits
		}
		for range strings.Count(calleeName(c), "All") + strings.Count(calleeName(c), "Submatch") {
			piece = term.Some(piece)
		}
		return term.List(piece)
	})
	t.define("regexp", "Regexp.ReplaceAllString Regexp.ReplaceAllLiteralString Regexp.ReplaceAll", replaceMatches)
	t.define("regexp", "Regexp.ReplaceAllStringFunc", func(w *walker, c *call) *term.Term {
		replacement := nth(w.apply(c.arg(1), &call{args: []*term.Term{w.opaque()}, node: c.node}), 0)
		return term.List(term.Replace(term.Lose(c.arg(0), "a replacement by a regular expression"), term.Unknown, replacement, nil))
	})
}

// capturesWords reports whether a constant pattern's groups hold only bytes that no escaper changes.
func capturesWords(pattern *term.Term) bool {
	if pattern == nil {
		return false
	}
	source, isConst := pattern.ConstText()
	return isConst && urltext.Captured(source).Union(urltext.Word()) == urltext.Word()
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
	return term.List(holdsAnyOf(c.arg(0), bytes))
}

// holdsSeparator returns the condition that a search finds a separator. It is followed only for those that end a URL's path.
func holdsSeparator(text *term.Term, separator string) *term.Term {
	if separator == "?" || separator == "#" {
		return holdsAnyOf(text, separator)
	}
	return term.Opaque(term.Mix(text.Identity(), term.HashText(separator)))
}

func holdsAnyOf(text *term.Term, bytes string) *term.Term {
	return term.Not(term.Within(text, urltext.AlphabetOf(bytes).Complement(), 0))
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
	if pattern == nil {
		return nil
	}
	switch source, isConst := pattern.ConstText(); {
	case !isConst:
		return term.List(term.Vetted(text, pattern.Identity()), w.opaque())
	case urltext.Matched(source) != urltext.Anything():
		return term.List(term.Within(text, urltext.Matched(source), 0), w.opaque())
	}
	// The pattern may as well describe what is refused.
	w.emit(term.ToValidator, "", 0, text, c.node)
	return w.opaque()
}

func replaceMatches(_ *walker, c *call) *term.Term {
	if c.recv != nil {
		pattern, patternIsConst := c.recv.ConstText()
		if replacement, ok := c.arg(1).ConstText(); ok && patternIsConst && urltext.Unmatched(pattern) != urltext.Anything() &&
			!strings.ContainsAny(replacement, "%$+") {
			return term.List(term.Apply(urltext.Step{Kind: urltext.Keep, Alphabet: urltext.Unmatched(pattern)}, c.arg(0), nil))
		}
	}
	return term.List(term.Replace(term.Lose(c.arg(0), "a replacement by a regular expression"), term.Unknown, c.arg(1), nil))
}
