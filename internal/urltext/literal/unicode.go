package literal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

func (s *scanner) unicode(f field) {
	switch {
	case isASCII(f.decoded):
	case utf8.ValidString(f.decoded):
		s.notNFC(f)
	case f.key == "info_hash", f.key == "peer_id": // BitTorrent sends bytes
	case f.Component == urltext.Payload && urltext.SchemeOf(s.text) == "data": // and so may a data URL
	default:
		s.notUTF8(f)
	}
}

func (s *scanner) notNFC(f field) {
	if norm.NFC.IsNormalString(f.decoded) {
		return
	}
	offsets := urltext.Offsets(f.raw)
	for start, end := 0, 0; start < len(f.decoded); start = end {
		end = start + norm.NFC.NextBoundaryInString(f.decoded[start:], true)
		written := f.decoded[start:end]
		composed := norm.NFC.String(written)
		if composed == written {
			continue
		}
		raw, repair := f.raw[offsets[start]:offsets[end]], composed
		if raw != written {
			repair = escapeAll(composed)
		}
		// The repair is never certain: the server may have stored the name decomposed.
		s.report(f, Problem{
			Kind: NotNFC, Start: offsets[start], End: offsets[end], Repair: repair,
			Detail: fmt.Sprintf("%q arrives as %+q, which does not equal the composed (NFC) %+q", raw, written, composed),
			// Keyboards type some letters that NFC replaces or splits, such as Bengali's U+09DF.
			excusable: utf8.RuneCountInString(composed) >= utf8.RuneCountInString(written),
		})
	}
}

func (s *scanner) notUTF8(f field) {
	offsets := urltext.Offsets(f.raw)
	first := firstInvalid(f.decoded)
	switch {
	case isCutShort(f.decoded, first):
		s.report(f, Problem{
			Kind: NotUTF8, Start: offsets[first], End: len(f.raw),
			Detail: fmt.Sprintf("%q is only the start of a UTF-8 character: the text was cut short", f.raw[offsets[first]:]),
		})
	case isLatin1Text(f.decoded):
		for i, b := range []byte(f.decoded) {
			if b < utf8.RuneSelf {
				continue
			}
			raw, letter := f.raw[offsets[i]:offsets[i+1]], string(rune(b))
			s.report(f, Problem{
				Kind: NotUTF8, Start: offsets[i], End: offsets[i+1], Repair: escapeAll(letter),
				Detail:    fmt.Sprintf("%q is Latin-1, not UTF-8, where %q is %q", raw, letter, escapeAll(letter)),
				excusable: s.namesCharset() || strings.HasPrefix(raw, "%d"), // "%ddays" is a format
			})
		}
	default:
		s.report(f, Problem{
			Kind: NotUTF8, Start: offsets[first], End: offsets[first+1],
			Detail:    fmt.Sprintf("%q is not UTF-8: this is binary data, or text in another character set", f.raw[offsets[first]:offsets[first+1]]),
			excusable: true,
		})
	}
}

func firstInvalid(s string) int {
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return len(s)
}

// isCutShort reports whether s is text whose last character, at invalid, lacks its end.
func isCutShort(s string, invalid int) bool {
	text, tail := s[:invalid], s[invalid:]
	if utf8.FullRuneInString(tail) || !isText(text) {
		return false
	}
	// Two bytes of GBK or Shift JIS can pass for UTF-8, but seldom for a letter of a script in wide use.
	last, size := utf8.DecodeLastRuneInString(text)
	if size > 1 {
		return size > 2 || unicode.In(last, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Arabic) && len(text) > 2*size
	}
	return len(text) > 0 && (len(tail) > 1 || tail == "\xC3")
}

// isLatin1Text reports whether s reads as words in which a few letters have accents.
func isLatin1Text(s string) bool {
	accented := 0
	for i, b := range []byte(s) {
		switch {
		case isBinary(rune(b)):
			return false
		case b < utf8.RuneSelf:
		case b < 0xC0 || !unicode.IsLetter(rune(b)) || !isLetter(byteOr0(s, i-1)) && !isLetter(byteOr0(s, i+1)):
			return false
		default:
			accented++
		}
	}
	return 2*accented < len(s)
}

// namesLegacyCharset reports whether a URL tells its server not to expect UTF-8.
func namesLegacyCharset(text string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc([]string{"8859", "latin1", "latin-1", "cp125", "windows-125", "gbk", "gb2312", "jis", "big5"},
		func(name string) bool { return strings.Contains(lower, name) })
}
