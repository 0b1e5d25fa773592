package term

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

const maxMarks = 16

// At marks x as the value of the expression at site, which calls it name.
func At(x *Term, name string, attr Attr, site *Site) *Term {
	if !takesMarks(x) {
		return x
	}
	// Of a long run of marks, the oldest and the newest say all that matters.
	if hasManyMarks(x) {
		x, attr = x.Args[0], attr|x.Attr&Trusted
	}
	return build(draft{Op: OpAt, Text: name, Attr: attr, Site: site}, x)
}

func takesMarks(x *Term) bool {
	switch x.Op {
	case OpZero, OpStruct, OpMap, OpList, OpLambda, OpFunc, OpRef:
		return false
	}
	return true
}

func hasManyMarks(x *Term) bool {
	if x.weight <= maxMarks {
		return false
	}
	for marks := 0; x.Op == OpAt; x = x.Args[0] {
		if marks++; marks > maxMarks {
			return true
		}
	}
	return false
}

// Apply returns x after a step taken at site.
func Apply(step urltext.Step, x *Term, site *Site) *Term {
	return build(draft{Op: OpStep, Step: &step, Site: site}, x)
}

var enumerated = urltext.Step{Kind: urltext.Keep, Text: "enum", Alphabet: urltext.Word()}

// Enumerated returns x as one of its type's constants, unless it is seen to be built or coded.
func Enumerated(x *Term) *Term {
	if x.Has(Template | Coding) {
		return x
	}
	return Apply(enumerated, x, nil)
}

// Lose returns x after the engine has lost sight of it. The reason completes "it is lost in".
func Lose(x *Term, reason string) *Term {
	return Apply(urltext.Step{Kind: urltext.Lose, Text: reason}, x, nil)
}

// Regain undoes [Lose], for a value whose type settles the doubt.
func Regain(x *Term) *Term {
	if bare := x.Bare(); bare.isLost() {
		return bare.Args[0]
	}
	return x
}

// IsLostIn reports whether the engine lost sight of t for a reason.
func (t *Term) IsLostIn(reason string) bool { return t.Bare().isLost() && t.Bare().Step.Text == reason }

func (t *Term) isLost() bool { return t.Op == OpStep && t.Step.Kind == urltext.Lose }

// lostPart returns a part of the lost value t, which is lost too.
func (t *Term) lostPart(part func(whole *Term) *Term) *Term { return t.with(part(t.Args[0])) }

// Concat joins strings.
func Concat(parts ...*Term) *Term {
	kept := make([]*Term, 0, len(parts))
	for _, part := range parts {
		if part.Op != OpZero && (part.Op != OpConst || part.Text != "") {
			kept = append(kept, part)
		}
	}
	switch len(kept) {
	case 0:
		return Zero
	case 1:
		return kept[0]
	}
	return build(draft{Op: OpConcat}, kept...)
}

// Join joins the items of list. Attr tells path.Join and filepath.Join from strings.Join.
func Join(list, separator *Term, attr Attr, site *Site) *Term {
	return build(draft{Op: OpJoin, Attr: attr, Site: site}, list, separator)
}

// Replace returns text with old replaced. Between constants that is a step;
// otherwise it fills a placeholder.
func Replace(text, old, replacement *Term, site *Site) *Term {
	from, fromKnown := old.ConstText()
	to, toKnown := replacement.ConstText()
	if fromKnown && toKnown && !isPlaceholder(from) {
		return Apply(urltext.Replacement(from, to), text, site)
	}
	return build(draft{Op: OpFill, Site: site}, text, old, replacement)
}

func isPlaceholder(text string) bool { return len(text) > 1 && strings.ContainsAny(text[:1], "{:$<") }

// maxConstWeight bounds the search for a constant.
const maxConstWeight = 64

// ConstText returns the text of t if it is a constant.
func (t *Term) ConstText() (string, bool) {
	switch t = t.Bare(); t.Op {
	case OpZero, OpConst:
		return t.Text, true
	case OpConcat:
		if t.weight > maxConstWeight {
			break
		}
		var text strings.Builder
		for _, part := range t.Args {
			s, ok := part.ConstText()
			if !ok {
				return "", false
			}
			text.WriteString(s)
		}
		return text.String(), true
	}
	return "", false
}
