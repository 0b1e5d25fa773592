package term

import "slices"

// Struct returns the zero value of the named type.
func Struct(typeName string) *Term {
	return build(draft{Op: OpStruct, Text: typeName}, Zero)
}

// Field selects a field of x. Site names the field, if it is declared in this package.
func Field(x *Term, name string, site *Site) *Term {
	return field(x, &Term{Op: OpField, Label: &Label{Text: name, Site: site}, Args: noOperand})
}

var noOperand = []*Term{nil}

// FieldOr is like [Field] for a field that holds fallback where x does not say otherwise.
func FieldOr(x *Term, name string, site *Site, fallback *Term) *Term {
	return field(x, &Term{Op: OpField, Label: &Label{Text: name, Site: site}, Args: []*Term{nil, fallback}})
}

// field selects the same field of x as like does of its operand.
func field(x, like *Term) *Term {
	switch x = x.Bare(); {
	case x.Op == OpZero:
		return orFlag(Zero, like)
	case x.Op == OpStruct:
		if value := x.Stored(like.Text); value != nil {
			return orFlag(withSite(value, like), like)
		}
		return field(x.Args[0], like)
	case x.IsBound():
		if value := boundField(x, like); value != nil {
			return value
		}
	case x.isLost():
		return x.lostPart(func(whole *Term) *Term { return field(whole, like) })
	case x.Branches():
		return liftShared(x, func(alt *Term) *Term { return field(alt, like) })
	}
	read := Term{Op: OpField, Attr: like.Attr, Label: like.Label}
	if len(like.Args) > 1 {
		return read.rehashed(x, like.Args[1])
	}
	return read.rehashed(x)
}

// withSite returns a stored value in which the branches that left the field alone read it as like does.
func withSite(value, like *Term) *Term {
	if like.Site == nil && len(like.Args) == 1 || !value.Branches() || !value.Has(hasOpen) || value.paths > fewPaths {
		return value
	}
	return MapAlternatives(value, func(alt *Term) *Term {
		if alt.Op == OpField && alt.Text == like.Text && alt.Site == nil {
			return field(alt.Args[0], like)
		}
		return alt
	})
}

// Stored returns what has been stored in a field of x since x was made or received, or nil.
func (t *Term) Stored(name string) *Term {
	if t.Op == OpStruct {
		for _, entry := range t.Args[1:] {
			if entry.Text == name {
				return entry.Args[0]
			}
		}
	}
	return nil
}

// SetField returns x with a field set.
func SetField(x *Term, name string, value *Term) *Term {
	return setFields(x, build(draft{Op: OpEntry, Text: name}, value))
}

var untyped = Struct("")

func setFields(x *Term, entries ...*Term) *Term {
	args := make([]*Term, 0, 32)
	if x = x.Bare(); x.Op == OpStruct {
		args = append(args, x.Args...)
	} else {
		x, args = untyped, append(args, x)
	}
	for _, entry := range entries {
		if i := slices.IndexFunc(args[1:], func(e *Term) bool { return e.Text == entry.Text }); i >= 0 {
			args[i+1] = entry
			continue
		}
		if len(args) > maxItems {
			args = append(args[:0], Lose(Opaque(x.with(args...).hash), "a struct with too many fields"))
		}
		args = append(args, entry)
	}
	return x.with(args...)
}

// Unseal returns the struct x with base in place of the zero value that its unset fields have.
func Unseal(x, base *Term) *Term {
	switch {
	case x.Op == OpZero:
		return base
	case x.Op == OpStruct && x.Args[0].Op == OpZero:
		return x.with(append([]*Term{base}, x.Args[1:]...)...)
	}
	return x
}

// LiteralFields returns the fields that are set in a struct which a literal made, or nil for any other term.
func (t *Term) LiteralFields() []string {
	if t == nil || t.Op != OpStruct || t.Args[0].Op != OpZero {
		return nil
	}
	var fields []string
	for _, entry := range t.Args[1:] {
		fields = append(fields, entry.Text)
	}
	return fields
}
