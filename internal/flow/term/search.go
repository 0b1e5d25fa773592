package term

// A Verdict steers a [Search].
type Verdict uint8

// The verdicts.
const (
	Descend Verdict = iota
	Skip
	Found
)

// maxSearched bounds a search, since shared parts make a term look exponentially large.
const maxSearched = 400

// Search visits t and the values that it is made of, but not the conditions that choose between them.
// It reports whether visit found something, and otherwise whether the search was cut short.
func Search(t *Term, visit func(*Term) Verdict) (found, cutShort bool) {
	budget := maxSearched
	var search func(*Term) bool
	search = func(t *Term) bool {
		if budget--; budget < 0 {
			return false
		}
		verdict, parts := visit(t), t.Args
		if t.Op == OpChoice {
			parts = parts[1:]
		}
		for i := 0; verdict == Descend && i < len(parts) && budget >= 0; i++ {
			if search(parts[i]) {
				return true
			}
		}
		return verdict == Found
	}
	return search(t), budget < 0
}

// FoundIf returns Found if the condition holds, and otherwise Descend.
func FoundIf(condition bool) Verdict {
	if condition {
		return Found
	}
	return Descend
}

// HoldsSource reports whether t is made of text from a wanted source.
func (t *Term) HoldsSource(wanted func(*Source) bool) bool {
	found, _ := Search(t, func(t *Term) Verdict { return FoundIf(t.Op == OpLeaf && wanted(t.Source)) })
	return found
}

// Origin returns the origin of the value that t is, or is a modified copy of.
func (t *Term) Origin() Origin {
	for len(t.Args) > 0 && t.Op != OpConcat && t.Op != OpField && !t.Branches() {
		t = t.Args[0]
	}
	if t.Op == OpLeaf {
		return t.Source.Origin
	}
	return FromAnywhere
}
