package literal

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// isTemplate reports whether text holds the actions of a template language.
func isTemplate(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "{%") || strings.Contains(text, "<%")
}

// hasPlaceholder reports whether text holds {name}, %(name) or %NAME%.
func hasPlaceholder(text string) bool {
	for i := range len(text) {
		var alphabet func(byte) bool
		var closer byte
		start := i + 1
		switch {
		case text[i] == '{':
			alphabet, closer = isNameByte, '}'
		case strings.HasPrefix(text[i:], "%("):
			alphabet, closer, start = isNameByte, ')', i+2
		case text[i] == '%':
			alphabet, closer = isCapitalNameByte, '%'
		default:
			continue
		}
		end := start
		for alphabet(byteOr0(text, end)) {
			end++
		}
		// "%EF%" is an escape and the start of the next.
		if byteOr0(text, end) == closer && (closer != '%' || end-start > 2) {
			return true
		}
	}
	return false
}

func isNameByte(c byte) bool        { return isAlphanumeric(c) || strings.IndexByte("_-.+", c) >= 0 }
func isCapitalNameByte(c byte) bool { return 'A' <= c && c <= 'Z' || c == '_' }

// isFormat reports whether text is meant for fmt.Sprintf. A verb that stands
// clear of any word proves it. One that starts a word, as in "%sapi/", counts
// only if no stray "%" speaks against it, as the second does in "%shoe%".
func isFormat(text string) bool {
	startsWord, stray := false, false
	for i := 0; i < len(text); i++ {
		if text[i] != '%' {
			continue
		}
		if byteOr0(text, i+1) == '%' {
			return true
		}
		if _, ok := urltext.HexByte(text[i+1:]); ok {
			continue
		}
		verb, end := verbAt(text, i)
		switch {
		case verb != 0 && !isAlphanumeric(byteOr0(text, end)):
			return true
		case strings.IndexByte("sdvq", verb) >= 0 && !isDigit(byteOr0(text, i-1)) && !inZone(text, i):
			startsWord = true
		default:
			stray = true
		}
	}
	return startsWord && !stray
}

// verbAt returns the verb of the directive whose "%" is at text[i], or 0, and where it ends.
// The space flag is left out: "100% sure" is far more common.
func verbAt(text string, i int) (verb byte, end int) {
	rest := strings.TrimLeft(text[i+1:], "+-#.*[]0123456789")
	if rest == "" || strings.IndexByte("vTtbcdoOqxXUeEfFgGspw", rest[0]) < 0 {
		return 0, i
	}
	return rest[0], len(text) - len(rest) + 1
}

// inZone reports whether text[i] ends the address in a host such as [fe80::a%veth0].
func inZone(text string, i int) bool {
	return isHex(byteOr0(text, i-1)) && strings.HasSuffix(strings.TrimRight(text[:i], "0123456789abcdefABCDEF:"), "[")
}
