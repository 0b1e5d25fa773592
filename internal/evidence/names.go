package evidence

import (
	"fmt"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
)

// A name is something that the code calls an operand.
type name struct {
	text  string
	kinds words.Kinds
}

// allNames returns the operand's names, oldest first.
func (o *Operand) allNames() []name {
	if !o.named {
		o.named = true
		for _, text := range o.Hole.Names() {
			o.names = append(o.names, name{text, o.kindsOf(text)})
		}
	}
	return o.names
}

// Key returns the operand's oldest name. For input, that is the key under which it arrives.
func (o *Operand) Key() string {
	if names := o.allNames(); len(names) > 0 {
		return names[0].text
	}
	return ""
}

// nearName returns the operand's newest name that says anything.
func (o *Operand) nearName() name {
	for _, n := range slices.Backward(o.allNames()) {
		if !n.kinds.Has(words.Placeholder) {
			return n
		}
	}
	return name{}
}

// nameOfKind returns the operand's newest name of any of the kinds.
func (o *Operand) nameOfKind(kinds words.Kinds) (string, bool) {
	for _, n := range slices.Backward(o.allNames()) {
		if n.kinds.Has(kinds) {
			return n.text, true
		}
	}
	return "", false
}

// IsCalled reports whether any of the operand's names is of any of the kinds.
func (o *Operand) IsCalled(kinds words.Kinds) bool {
	_, ok := o.nameOfKind(kinds)
	return ok
}

// byName returns a claim if one of the operand's names is of any of the kinds. What completes "suggests".
func (o *Operand) byName(kinds words.Kinds, answer Answer, what string) *Claim {
	text, ok := o.nameOfKind(kinds)
	switch {
	case !ok:
		return nil
	case text == o.names[len(o.names)-1].text:
		return claim(answer, "its name suggests "+what)
	}
	return claim(answer, fmt.Sprintf("it was called %s on its way here, which suggests %s", text, what))
}

// byKey returns a claim if the operand is the whole value of a key of any of the kinds.
func (o *Operand) byKey(kinds words.Kinds, answer Answer, what string) *Claim {
	if !o.isWholeValue() || !o.kindsOf(o.Label).Has(kinds) {
		return nil
	}
	return claim(answer, fmt.Sprintf("the key %q suggests %s", o.Label, what))
}
