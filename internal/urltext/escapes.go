package urltext

import "strings"

// EscapeLen is the length of a percent escape.
const EscapeLen = len("%20")

// Unescape removes one layer of escapes. Unlike net/url, it keeps a bad escape
// and goes on. It leaves "+" alone.
func Unescape(raw string) string {
	if !strings.Contains(raw, "%") {
		return raw
	}
	decoded := make([]byte, 0, len(raw))
	for i := 0; i < len(raw); {
		b, width := ByteAt(raw, i)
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
		_, width := ByteAt(raw, i)
		i += width
	}
	return append(offsets, len(raw))
}

// ByteAt returns the byte that is written at raw[i:], and how wide it is there.
func ByteAt(raw string, i int) (b byte, width int) {
	if raw[i] == '%' {
		if b, ok := HexByte(raw[i+1:]); ok {
			return b, EscapeLen
		}
	}
	return raw[i], 1
}

// HexByte returns the value of the two hex digits that s starts with.
func HexByte(s string) (byte, bool) {
	if len(s) < 2 {
		return 0, false
	}
	high, isHigh := hexDigit(s[0])
	low, isLow := hexDigit(s[1])
	return high<<4 | low, isHigh && isLow
}

func hexDigit(c byte) (byte, bool) {
	switch {
	case isDigit(c):
		return c - '0', true
	case 'a' <= c && c <= 'f':
		return c - 'a' + 10, true
	case 'A' <= c && c <= 'F':
		return c - 'A' + 10, true
	}
	return 0, false
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || isUpper(c) }
