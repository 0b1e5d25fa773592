package inspect

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// characters remarks on what a part holds.
func (d *diagnosis) characters(part urltext.Part) {
	if part.Component == urltext.SchemeName {
		return
	}
	d.hiddenDots(part)
	d.plus(part)
	d.controls(part)
	d.mojibake(part)
	if part.Component == urltext.Segment && d.web {
		d.spacesInPath(part)
	}
}

// quote names a part and its text.
func (d *diagnosis) quote(part urltext.Part) string {
	return fmt.Sprintf("%s %q", part.Component.Noun(), part.In(d.text))
}

// hiddenDots finds a ".." segment that appears only after decoding.
func (d *diagnosis) hiddenDots(part urltext.Part) {
	for text, layers := part.In(d.text), 1; ; layers++ {
		decoded := urltext.Unescape(text)
		if decoded == text {
			return
		}
		if dotDots(decoded) > dotDots(text) {
			// One layer is how a query carries any path.
			if layers > 1 || part.Component == urltext.Segment {
				d.fault(hiddenDotDot, `%s hides ".." under %s`, d.quote(part), count(layers, "layer"))
				return
			}
			d.note(hiddenDotDot, `%s hides ".." under 1 layer`, d.quote(part))
		}
		text = decoded
	}
}

func dotDots(path string) int {
	n := 0
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '\\' }) {
		if segment == ".." {
			n++
		}
	}
	return n
}

// timeWithOffset matches an RFC 3339 time east of Greenwich. Its group is the sign.
var timeWithOffset = lazyRegexp(`^\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.]*(\+)\d\d:?\d\d$`)

func (d *diagnosis) plus(part urltext.Part) {
	raw := part.In(d.text)
	// No form decoder reads mailto:a+b@h, tel:+1 or a data URL.
	if !strings.Contains(raw, "+") || part.Component == urltext.Payload {
		return
	}
	asPlus, asSpace := urltext.Unescape(raw), urltext.Unescape(strings.ReplaceAll(raw, "+", " "))
	sign := timeWithOffset().FindStringSubmatchIndex(raw)
	switch {
	case !inQuery(part) || !d.web:
		d.note(plus, "%s is %q by the standard, but %q to a form decoder", d.quote(part), asPlus, asSpace)
	case sign != nil:
		d.fault(plus, `the time %q is %q to a form decoder; its "+" is written "%%2B"`, raw, asSpace)
		d.repair(part.Start+sign[2], part.Start+sign[3], "%2B")
	default:
		d.note(plus, "%s is %q to a form decoder, but %q to a reader that keeps the plus", d.quote(part), asSpace, asPlus)
	}
}

func (d *diagnosis) controls(part urltext.Part) {
	switch raw := part.In(d.text); {
	case strings.ContainsFunc(raw, unicode.IsControl):
		d.fault(controlCharacter, "%s has an unescaped control character", d.quote(part))
	case strings.ContainsFunc(urltext.Unescape(raw), unicode.IsControl):
		d.note(controlCharacter, "%s decodes to a control character", d.quote(part))
	}
}

func (d *diagnosis) spacesInPath(part urltext.Part) {
	switch raw := part.In(d.text); {
	case !strings.Contains(raw, " "):
	case d.inRequestLine:
		for i := part.Start; i < part.End; i++ {
			if d.text[i] == ' ' {
				d.fault(rawSpace, `a space in the path breaks the request line; it is written "%%20"`)
				d.repair(i, i+1, "%20")
			}
		}
	default:
		d.note(rawSpace, "%s has an unescaped space, which net/http escapes before it sends it", d.quote(part))
	}
}

// mojibake finds UTF-8 that was read as Latin-1 or Windows-1252, and then encoded as UTF-8 again.
func (d *diagnosis) mojibake(part urltext.Part) {
	decoded := urltext.Unescape(part.In(d.text))
	meant := decoded
	for earlier, ok := beforeMisreading(meant); ok; earlier, ok = beforeMisreading(meant) {
		meant = earlier
	}
	if meant != decoded {
		d.fault(mojibake, "%s arrives as %q, which is %q read as Latin-1 or Windows-1252", d.quote(part), decoded, meant)
	}
}

func beforeMisreading(text string) (string, bool) {
	if isASCII(text) {
		return "", false
	}
	var original []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if r <= unicode.MaxLatin1 {
			b, ok = byte(r), true
		}
		if !ok {
			return "", false
		}
		original = append(original, b)
	}
	return string(original), utf8.Valid(original) && !strings.ContainsFunc(string(original), isRare)
}

// isRare reports whether r is what real text turns into by chance, as "ß“" does into a letter of N'Ko.
func isRare(r rune) bool {
	const endOfLatinExtendedA = 0x17F
	return r > endOfLatinExtendedA && utf8.RuneLen(r) == 2 &&
		!unicode.In(r, unicode.Greek, unicode.Cyrillic, unicode.Hebrew, unicode.Arabic, unicode.Inherited)
}

// printfError matches what package fmt writes for a verb that it cannot fill, escaped since or not.
var printfError = lazyRegexp(`%(?:25)*(?:!|%21)(?:[^(]|%[0-9A-F]{2})?(?:\(|%28)(MISSING|EXTRA|NOVERB|BADWIDTH|BADPREC|BADINDEX|PANIC|<nil>|%3Cnil|[\w.*\[\]]{1,64}(?:=|%3D))(?:\)|%29)?`)

func (d *diagnosis) printfFaults() {
	if !strings.Contains(d.text, "!") && !strings.Contains(d.text, "%21") {
		return
	}
	for _, match := range printfError().FindAllStringSubmatchIndex(d.text, -1) {
		cause := "the format that built the URL does not fit its operands"
		if d.text[match[2]:match[3]] == "MISSING" {
			cause = `a printf function found no operand for a verb, as when a URL with escapes is its format`
		}
		d.explained[match[0]] = true
		d.fault(printfVerb, "%q is an error of Go's fmt: %s", d.text[match[0]:match[1]], cause)
	}
}
