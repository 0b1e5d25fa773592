package term

import (
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Format returns fmt.Sprintf(format, operands...).
func Format(format, operands *Term) *Term {
	if bare := format.Bare(); bare.Op == OpChoice || bare.Op == OpEither {
		return lift(bare, func(alt *Term) *Term { return Format(alt, operands) })
	}
	if !format.IsSettled() && formatIsPending(format) || !operands.IsSettled() && !operands.isExactList() {
		return build(draft{Op: OpFormat}, format, operands)
	}
	return For(expandFormat(format, operands), format.leadingReceiver())
}

// formatIsPending reports whether a caller may yet supply verbs: that is, whether
// the format has a part that is a parameter and is followed by no verbs of its own.
func formatIsPending(format *Term) bool {
	format = format.Bare()
	if format.Op != OpConcat {
		return !format.IsSettled() && !format.HasCoding()
	}
	for _, part := range format.Args {
		if text, ok := part.ConstText(); ok && strings.Contains(text, "%") {
			return false
		}
	}
	return true
}

func expandFormat(format, operands *Term) *Term {
	f := formatter{operands: operands}
	out := f.expand(format)
	if items := operands.Bare(); items.Op == OpList && f.next == 0 && len(items.Args) > 0 {
		// The verbs are in text that is not known, so the operands are somewhere in it.
		return Concat(Structure, Either(0, items.Args...), Structure)
	}
	return out
}

type formatter struct {
	operands *Term
	next     int
	visits   int
}

func (f *formatter) expand(format *Term) *Term {
	f.visits++
	switch bare := format.Bare(); {
	case bare.Op == OpConst:
		return f.expandText(bare)
	case bare.Op == OpStep && *bare.Step == urltext.Replacement("%", "%%"):
		return bare.Args[0]
	case f.visits > maxSearched:
		return Structure
	case bare.Op == OpConcat:
		parts := make([]*Term, len(bare.Args))
		for i, part := range bare.Args {
			parts[i] = f.expand(part)
		}
		return Concat(parts...)
	case bare.Op == OpChoice || bare.Op == OpEither:
		first, last := f.next, f.next
		out := lift(bare, func(alt *Term) *Term {
			f.next = first
			defer func() { last = max(last, f.next) }()
			return f.expand(alt)
		})
		f.next = last
		return out
	}
	return format
}

func (f *formatter) expandText(format *Term) *Term {
	var parts []*Term
	rest := format.Text
	piece := func(text string) *Term {
		return build(draft{Op: OpConst, Attr: InFormat | format.Attr&Dependency, Text: text, Site: format.Site})
	}
	for {
		verb, ok := NextVerb(rest)
		if !ok {
			return Concat(append(parts, piece(rest))...)
		}
		parts = append(parts, piece(rest[:verb.Start]))
		rest = rest[verb.End:]
		if verb.Letter == '%' {
			parts = append(parts, piece("%"))
			continue
		}
		if verb.Operand > 0 {
			f.next = verb.Operand - 1
		}
		f.next += strings.Count(verb.Flags, "*")
		parts = append(parts, formatted(verb, Index(f.operands, Literal(strconv.Itoa(f.next)))))
		f.next++
	}
}

// Float is a floating-point number in a format that may have an exponent.
var Float = Leaf(&Source{Origin: FromNumber, Alphabet: urltext.Word().Union(urltext.AlphabetOf("+")), Sample: "1e+06"}, 3, nil)

func formatted(verb Verb, operand *Term) *Term {
	switch verb.Letter {
	case 's', 'v', 'g', 'e':
		if verb.Flags == "" || verb.Flags[0] == '.' {
			return operand
		}
	case 'd', 'x', 'X', 't', 'b', 'o', 'f', 'F':
		if !strings.ContainsAny(verb.Flags, "+ ") {
			return Digits
		}
	}
	return Opaque(Mix(operand.hash, uint64(verb.Letter)))
}

// A Verb is one directive of a printf format.
type Verb struct {
	Start, End int
	Flags      string // flags, width and precision
	Operand    int    // the explicit operand number, or 0
	Letter     byte   // 0 at the end of the format
}

// NextVerb finds the first verb in format.
func NextVerb(format string) (Verb, bool) {
	start := strings.IndexByte(format, '%')
	if start < 0 {
		return Verb{}, false
	}
	verb := Verb{Start: start, End: start + 1}
	for verb.End < len(format) {
		c := format[verb.End]
		verb.End++
		switch {
		case c == '[':
			digits, _, closed := strings.Cut(format[verb.End:min(verb.End+8, len(format))], "]")
			if n, err := strconv.Atoi(digits); closed && err == nil && n > 0 {
				verb.Operand = n
				verb.End += len(digits) + 1
			}
		case strings.IndexByte("+-# 0123456789.*", c) < 0:
			verb.Letter = c
			return verb, true
		case len(verb.Flags) < 16:
			verb.Flags += string(c)
		}
	}
	return verb, true
}
