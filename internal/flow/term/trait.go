package term

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Trait is something that a term has if one of its parts has. Traits spare most searches.
type Trait uint16

// The traits.
const (
	hasParam Trait = 1 << iota
	hasRef
	hasOpen // something that only all the package's stores can resolve

	Coding      // a step that encodes or decodes
	Template    // strings put together
	EncodedText // a source that is encoded
	Quirky      // text for a declared receiver
	Lost        // text that the engine has lost sight of
	Test        // a condition that bounds a string
	TypeTest    // a condition on whether an interface's dynamic type is known

	// Of constant text:
	Scheme // a scheme, or another sure sign that a URL or a DSN follows
	Slash
	Question
	Equal
	Ampersand
	Percent
)

// Has reports whether the term has any of the traits.
func (t *Term) Has(traits Trait) bool { return t.traits&traits != 0 }

// HasParam reports whether the term depends on a parameter.
func (t *Term) HasParam() bool { return t.Has(hasParam) }

// HasRef reports whether the term points into the interpreter's cells.
func (t *Term) HasRef() bool { return t.Has(hasRef) }

// HasCoding reports whether the term encodes or decodes anything.
func (t *Term) HasCoding() bool { return t.Has(Coding) }

// HasTemplate reports whether the term puts strings together.
func (t *Term) HasTemplate() bool { return t.Has(Template) }

// IsSettled reports whether no caller or store can add to what the term says.
func (t *Term) IsSettled() bool { return !t.Has(hasParam | hasOpen) }

// inherits returns the traits that t takes from its operand i. Some operands are not part of its text.
func (t *Term) inherits(i int) Trait {
	switch {
	case t.Op == OpChoice && i == 0, t.Op == OpField && i == 0, t.Op == OpUse && i == 1, t.Op == OpIndex && i == 1:
		return hasParam | hasRef | hasOpen | Test | TypeTest
	}
	return ^Trait(0)
}

func (t *Term) ownTraits() Trait {
	if t.MarksReceiver() {
		return Quirky
	}
	switch t.Op {
	case OpParam:
		return hasParam
	case OpWithin:
		return Test
	case OpHasType:
		return TypeTest
	case OpRef:
		return hasRef
	case OpGlobal, OpField, OpFold, OpCall:
		return hasOpen
	case OpFormat:
		return hasOpen | Template
	case OpConcat, OpJoin, OpFill:
		return Template
	case OpConst:
		return textTraits(t.Text)
	case OpLeaf:
		if t.Source.State > Plain {
			return EncodedText
		}
	case OpStep:
		if t.Step.Kind.Codes() {
			return Coding
		}
		if t.Step.Kind == urltext.Lose {
			return Lost
		}
		if strings.HasPrefix(t.Step.Text, "file:") {
			return EncodedText
		}
	}
	return 0
}

func textTraits(text string) (traits Trait) {
	for i := range len(text) {
		switch text[i] {
		case '/':
			traits |= Slash
		case '?':
			traits |= Question
		case '&':
			traits |= Ampersand
		case '%':
			traits |= Percent
		case '=':
			if traits |= Equal; endsWithAny(text[:i], "href", "src", "action", "filename*") {
				traits |= Scheme
			}
		case ':':
			if strings.HasPrefix(text[i:], "://") || isOpaqueURL(text[:i]) {
				traits |= Scheme
			}
		case '@':
			if strings.HasPrefix(text[i:], "@tcp(") {
				traits |= Scheme
			}
		}
	}
	return traits
}

func isOpaqueURL(beforeColon string) bool {
	scheme := urltext.Scheme(beforeColon)
	return scheme.IsOpaque() && scheme.IsParsed()
}

func endsWithAny(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}
