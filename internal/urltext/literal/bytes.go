package literal

import (
	"strings"
	"unicode/utf8"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

const hexDigits = "0123456789ABCDEF"

// escapeAll escapes every byte of s that is not an ASCII letter or digit.
func escapeAll(s string) string {
	escaped := make([]byte, 0, urltext.EscapeLen*len(s))
	for _, b := range []byte(s) {
		if isAlphanumeric(b) {
			escaped = append(escaped, b)
		} else {
			escaped = append(escaped, '%', hexDigits[b>>4], hexDigits[b&0xF])
		}
	}
	return string(escaped)
}

// byteOr0 returns s[i], or 0 if i is out of range.
func byteOr0(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool          { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

// isBinary reports whether r is a control character that text does not hold.
func isBinary(r rune) bool {
	return r == 0x7F || r < ' ' && r != '\t' && r != '\n' && r != '\r'
}

// isText reports whether s is UTF-8 without binary control characters.
func isText(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, isBinary)
}
