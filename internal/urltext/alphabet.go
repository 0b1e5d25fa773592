package urltext

import (
	"regexp/syntax"
	"unicode"
	"unicode/utf8"
)

// An Alphabet is a set of bytes that a string can hold.
// All bytes above ASCII count as one, and share a bit with DEL.
type Alphabet [2]uint64

const nonASCII = 127

// Anything is the alphabet of free text.
func Anything() Alphabet { return Alphabet{^uint64(0), ^uint64(0)} }

// Word is the alphabet of letters, digits and "-._~", which no escaper changes.
func Word() Alphabet { return Alphabet{0x03ff600000000000, 0x47fffffe87fffffe} }

// AlphabetOf returns the bytes of text.
func AlphabetOf(text string) Alphabet {
	var a Alphabet
	for i := range len(text) {
		a.add(rune(text[i]))
	}
	return a
}

func (a *Alphabet) add(r rune) {
	r = min(r, nonASCII)
	a[r/64] |= 1 << (r % 64)
}

// Union returns the bytes in a or b.
func (a Alphabet) Union(b Alphabet) Alphabet { return Alphabet{a[0] | b[0], a[1] | b[1]} }

// Intersect returns the bytes in both a and b.
func (a Alphabet) Intersect(b Alphabet) Alphabet { return Alphabet{a[0] & b[0], a[1] & b[1]} }

// Complement returns the bytes not in a.
func (a Alphabet) Complement() Alphabet { return Alphabet{^a[0], ^a[1]} }

// Admits reports whether every byte of text is in a.
func (a Alphabet) Admits(text string) bool { return a.Union(AlphabetOf(text)) == a }

// Matched returns the bytes of any text that the regular expression matches.
// Only a pattern anchored at both ends narrows them.
func Matched(pattern string) Alphabet {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil || !anchored(re) {
		return Anything()
	}
	return consumed(re)
}

// Unmatched returns the bytes left once every match of the regular expression is removed.
// Only a character class, repeated or not, narrows them.
func Unmatched(pattern string) Alphabet {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return Anything()
	}
	for re.Op == syntax.OpPlus || re.Op == syntax.OpStar || re.Op == syntax.OpCapture {
		re = re.Sub[0]
	}
	if re.Op != syntax.OpCharClass && (re.Op != syntax.OpLiteral || len(re.Rune) != 1) {
		return Anything()
	}
	return consumed(re).Complement()
}

// Captured returns the bytes that the groups of the regular expression can hold. Without a group, they are those of the match.
func Captured(pattern string) Alphabet {
	re, err := syntax.Parse(pattern, syntax.Perl)
	switch {
	case err != nil:
		return Anything()
	case re.MaxCap() == 0:
		return consumed(re)
	}
	return inGroups(re)
}

func inGroups(re *syntax.Regexp) (a Alphabet) {
	if re.Op == syntax.OpCapture {
		return consumed(re)
	}
	for _, sub := range re.Sub {
		a = a.Union(inGroups(sub))
	}
	return a
}

func anchored(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpCapture, syntax.OpAlternate:
		for _, sub := range re.Sub {
			if !anchored(sub) {
				return false
			}
		}
		return true
	case syntax.OpConcat:
		return re.Sub[0].Op == syntax.OpBeginText && re.Sub[len(re.Sub)-1].Op == syntax.OpEndText
	}
	return false
}

func consumed(re *syntax.Regexp) Alphabet {
	var a Alphabet
	switch re.Op {
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return Anything()
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			a.add(r)
			if re.Flags&syntax.FoldCase != 0 {
				a.add(unicode.ToLower(r))
			}
		}
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			for r := min(re.Rune[i], utf8.RuneSelf); r <= min(re.Rune[i+1], utf8.RuneSelf); r++ {
				a.add(r)
			}
		}
	}
	for _, sub := range re.Sub {
		a = a.Union(consumed(sub))
	}
	return a
}
