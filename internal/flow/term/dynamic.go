package term

import "slices"

// Typed returns x as a value of the named dynamic type, unless it has one.
func Typed(x *Term, typeName string) *Term {
	switch bare := x.Bare(); {
	case bare.Op != OpStruct:
		return build(draft{Op: OpStruct, Text: typeName}, bare)
	case bare.Text == "":
		return build(draft{Op: OpStruct, Text: typeName}, bare.Args...)
	}
	return x
}

// maxAwaitedWeight bounds the values whose type a caller is asked for.
const maxAwaitedWeight = 8

// HasType returns the condition that the dynamic type of x is known, as it may be to a caller.
func HasType(x *Term) *Term {
	x = x.Bare()
	switch {
	case x.isTyped():
		return True
	case x.HasParam() && x.Op != OpStruct && x.weight < maxAwaitedWeight:
		return build(draft{Op: OpHasType}, x)
	}
	return False
}

// isTyped reports whether each alternative of t has a dynamic type or is nil.
func (t *Term) isTyped() bool {
	if !t.Branches() {
		return t.Op == OpStruct && t.Text != ""
	}
	return t.paths <= fewPaths && !slices.ContainsFunc(t.Options(), func(alt *Term) bool { return alt.Op != OpZero && !alt.Bare().isTyped() })
}

// Options returns the direct alternatives of a [Choice] or an [Either], and the parts of any other term.
func (t *Term) Options() []*Term {
	if t.Op == OpChoice {
		return t.Args[1:]
	}
	return t.Args
}

// WithMethods returns the summary of a constructor together with those of its result's methods, as the fields of a struct.
func (t *Term) WithMethods(methods *Term) *Term {
	return t.with(t.Args[0], t.Args[1], t.Args[2], methods)
}

// Method returns the summary of a method of what a constructor returns, or nil.
func (t *Term) Method(name string) *Term {
	if t.Op != OpLambda || len(t.Args) < 4 {
		return nil
	}
	return t.Args[3].Stored(name)
}
