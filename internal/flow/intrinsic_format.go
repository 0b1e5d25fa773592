package flow

import (
	"strings"
	"time"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

func (t intrinsicTable) defineFormatting() {
	t.define("fmt", "Sprintf", func(w *walker, c *call) *term.Term { return term.List(w.format(c, 0)) })
	t.define("fmt", "Appendf", func(w *walker, c *call) *term.Term { return term.List(term.Concat(c.arg(0), w.format(c, 1))) })
	t.define("fmt", "Errorf", func(w *walker, c *call) *term.Term {
		w.format(c, 0)
		return term.List(term.NonNil)
	})
	t.define("fmt", "Fprintf", func(w *walker, c *call) *term.Term { return w.print(c, w.format(c, 1)) })
	t.define("fmt", "Sprint", func(_ *walker, c *call) *term.Term { return term.List(printed(c.arg(0), "")) })
	t.define("fmt", "Append", func(_ *walker, c *call) *term.Term { return term.List(term.Concat(c.arg(0), printed(c.arg(1), ""))) })
	t.define("fmt", "Fprint", func(w *walker, c *call) *term.Term { return w.print(c, printed(c.arg(1), "")) })
	t.define("fmt", "Fprintln", func(w *walker, c *call) *term.Term {
		return w.print(c, term.Concat(printed(c.arg(1), " "), term.Const("\n", nil)))
	})
	t.define("io", "WriteString", func(w *walker, c *call) *term.Term { return w.print(c, c.arg(1)) })
	t[" error.Error"] = func(_ *walker, c *call) *term.Term {
		return term.List(term.Leaf(&term.Source{Origin: term.FromError, Alphabet: urltext.Anything()}, term.HashText("error"), c.site(nil)))
	}

	t.define("strconv", "Itoa FormatInt FormatUint FormatBool", always(term.Digits))
	t.define("strconv", "AppendInt AppendUint AppendBool", func(_ *walker, c *call) *term.Term { return term.List(term.Concat(c.arg(0), term.Digits)) })
	t.define("strconv", "FormatFloat", func(_ *walker, c *call) *term.Term {
		if verb, _ := c.arg(1).Int(); verb == 'f' {
			return term.List(term.Digits)
		}
		return term.List(term.Float)
	})
	t.define("encoding/hex", "EncodeToString", always(term.Digits))
	t.define("encoding/base32", "Encoding.EncodeToString", always(term.Digits))
	t.define("crypto/rand", "Text", always(term.Digits))
	t.define("net", "IP.String", always(term.Digits))
	t.define("github.com/google/uuid", "NewString", always(term.Digits))
	t.define("encoding/base64", "Encoding.EncodeToString", base64Text)
	t.define("encoding/base64", "Encoding.DecodeString", func(w *walker, c *call) *term.Term {
		if isStandardBase64(c.recv) {
			w.emit(term.ToBase64, "base64", 0, c.arg(0), c.node)
		}
		return w.opaque()
	})

	t.define("time", "Time.UTC", always(inUTC))
	t.define("time", "Time.Add Time.AddDate Time.Truncate Time.Round", receiver)
	t.define("time", "Time.Format", func(w *walker, c *call) *term.Term {
		layout, ok := c.arg(0).ConstText()
		if !ok || c.recv == nil {
			return w.opaque()
		}
		return term.List(timeText(layout, c.recv))
	})
	t.define("time", "Time.String", func(*walker, *call) *term.Term { return term.List(timeText(timeStringLayout, term.Unknown)) })
}

// format returns the text of a printf-style call whose format is argument i.
func (w *walker) format(c *call, i int) *term.Term {
	format, operands := c.arg(i), c.arg(i+1)
	if text, ok := format.ConstText(); !ok {
		w.emit(term.ToFormat, calleeName(c), 0, format, c.node)
	} else if items, exact := term.Items(operands); exact && strings.ContainsAny(text, "/?") && countVerbs(text) > len(items) {
		w.emit(term.ToFormat, calleeName(c), term.Mistyped, format, c.node)
	}
	return term.Format(format, operands)
}

func countVerbs(format string) (count int) {
	for {
		verb, ok := term.NextVerb(format)
		if !ok || verb.Operand > 0 {
			return count
		}
		if format = format[verb.End:]; verb.Letter != '%' || verb.Flags != "" {
			count++
		}
	}
}

func printed(operands *term.Term, separator string) *term.Term {
	items, exact := term.Items(operands)
	if exact && len(items) == 1 {
		return items[0].Value
	}
	return term.Join(operands, term.Const(separator, nil), 0, nil)
}

// print writes text to the call's first argument.
func (w *walker) print(c *call, text *term.Term) *term.Term {
	if !w.writeTo(c.argExpr(0), text, c.node) {
		w.fn.impure = true
		if isMarkup(text) || text.HasCoding() {
			w.leaves(text, "", c.node)
		}
	}
	return w.opaque()
}

func isStandardBase64(encoding *term.Term) bool {
	return encoding != nil && encoding.Bare().Op == term.OpGlobal && strings.HasSuffix(encoding.Bare().Text, "StdEncoding")
}

func base64Text(_ *walker, c *call) *term.Term {
	if !isStandardBase64(c.recv) {
		return term.List(term.Digits)
	}
	source := &term.Source{Origin: term.FromBase64, State: term.Plain, Alphabet: urltext.Word().Union(urltext.AlphabetOf("+/="))}
	return term.List(term.Leaf(source, term.Mix(c.arg(0).Identity(), uint64(term.FromBase64)), c.site(nil)))
}

// inUTC stands for a time.Time that is known to be in UTC.
var inUTC = term.Literal("UTC")

const timeStringLayout = "2006-01-02 15:04:05 -0700 MST"

func timeText(layout string, t *term.Term) *term.Term {
	zone := time.FixedZone("CET", 3600)
	if t.Bare().Hash() == inUTC.Hash() {
		zone = time.UTC
	}
	sample := time.Date(2024, 1, 2, 15, 4, 5, 0, zone).Format(layout)
	source := &term.Source{Origin: term.FromTime, State: term.Plain, Alphabet: urltext.Word().Union(urltext.AlphabetOf(sample)), Sample: sample}
	return term.Leaf(source, term.Mix(t.Identity(), term.HashText(sample)), nil)
}

func isMarkup(text *term.Term) bool {
	if !text.Has(term.Scheme) {
		return false
	}
	found, _ := term.Search(text, func(t *term.Term) term.Verdict {
		return term.FoundIf(t.Op == term.OpConst && strings.Contains(t.Text, "<"))
	})
	return found
}
