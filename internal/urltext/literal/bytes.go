package literal

import (
	"strings"
	"unicode/utf8"
)

const (
	escapeLen = len("%20")
	hexDigits = "0123456789ABCDEF"
)

// Unescape removes one layer of escapes. Unlike net/url, it keeps a bad escape
// and goes on. It leaves "+" alone.
func Unescape(raw string) string {
	if !strings.Contains(raw, "%") {
		return raw
	}
	decoded := make([]byte, 0, len(raw))
	for i := 0; i < len(raw); {
		b, width := byteAt(raw, i)
		decoded = append(decoded, b)
		i += width
	}
	return string(decoded)
}

// Offsets returns where in raw each byte of Unescape(raw) starts, then len(raw).
func Offsets(raw string) []int {
	offsets := make([]int, 0, len(raw)+1)
	for i := 0; i < len(raw); {
		offsets = append(offsets, i)
		_, width := byteAt(raw, i)
		i += width
	}
	return append(offsets, len(raw))
}

// byteAt returns the byte that is written at raw[i:], and how wide it is there.
func byteAt(raw string, i int) (b byte, width int) {
	if raw[i] == '%' {
		if b, ok := hexPair(raw[i+1:]); ok {
			return b, escapeLen
		}
	}
	return raw[i], 1
}

// hexPair returns the value of the two hex digits that s starts with.
func hexPair(s string) (byte, bool) {
	if len(s) < 2 || !isHex(s[0]) || !isHex(s[1]) {
		return 0, false
	}
	return hexValue(s[0])<<4 | hexValue(s[1]), true
}

func hexValue(c byte) byte {
	if isDigit(c) {
		return c - '0'
	}
	return c | 0x20 - 'a' + 10
}

// escapeAll escapes every byte of s that is not an ASCII letter or digit.
func escapeAll(s string) string {
	escaped := make([]byte, 0, escapeLen*len(s))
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
