// Package words reads identifiers for what they suggest.
package words

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Has reports whether the set holds any of the kinds.
func (k Kinds) Has(kinds Kinds) bool { return k&kinds != 0 }

type entry struct {
	position position
	word     string
}

var index = sync.OnceValue(func() map[entry]Kinds {
	kinds := map[entry]Kinds{}
	for _, row := range table {
		for word := range strings.FieldsSeq(row.words) {
			kinds[entry{row.position, word}] |= row.kind
		}
	}
	return kinds
})

// Of returns all that an identifier or a key suggests.
func Of(name string) Kinds {
	words, table := split(name), index()
	if len(words) == 0 {
		return 0
	}
	kinds := table[entry{alone, strings.Join(words, "")}] | table[entry{alone, strings.ToLower(name)}]
	for _, word := range words {
		kinds |= table[entry{anywhere, word}]
	}
	words = withoutSuffixes(words)
	noun := words[len(words)-1]
	if strings.HasSuffix(noun, "test") && !slices.Contains(strings.Fields(notForTests), noun) {
		kinds |= TestSupport
	}
	if noun == "name" && len(words) > 1 {
		if named := table[entry{asNoun, words[len(words)-2]}]; named != 0 {
			return kinds | named
		}
	}
	return kinds | table[entry{asNoun, noun}]
}

// Noun returns the word that says what a name holds, so that project, projectName and srcProject agree.
func Noun(name string) string {
	words := withoutSuffixes(split(name))
	switch last := len(words) - 1; {
	case last < 0:
		return ""
	case last > 0 && words[last] == "name":
		return words[last-1]
	default:
		return words[last]
	}
}

var suffixList = strings.Fields(suffixes)

func withoutSuffixes(words []string) []string {
	for len(words) > 1 && slices.Contains(suffixList, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}

// split cuts an identifier or key at case changes, digits and punctuation, in lower case.
func split(name string) []string {
	var words []string
	runes, start := []rune(strings.ReplaceAll(name, "HRef", "Href")), -1
	for i := 0; i <= len(runes); i++ {
		letter := i < len(runes) && unicode.IsLetter(runes[i])
		if start >= 0 && (!letter || startsWord(runes, i)) {
			words = append(words, strings.ToLower(string(runes[start:i])))
			start = -1
		}
		if letter && start < 0 {
			start = i
		}
	}
	return words
}

func startsWord(runes []rune, i int) bool {
	isLower := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	switch {
	case !unicode.IsUpper(runes[i]):
		return false
	case isLower(i - 1):
		return true
	}
	// The P of URLPath, but not the L of URLs.
	return isLower(i+1) && (runes[i+1] != 's' || isLower(i+2))
}
