package literal

import (
	"fmt"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// maxDepth bounds the descent into nested URLs.
const maxDepth = 4

// A run is adjacent escapes that each carry more than one layer.
type run struct {
	start, end int
	meant      string // the bytes under all the layers
}

func (s *scanner) doubleEncoding(f field) {
	if !strings.Contains(f.raw, "%25") || f.Component == urltext.Segment && s.pathEmbedsURL {
		return
	}
	if syntax, ok := Nested(f.decoded); ok {
		s.nested(f, syntax)
		return
	}
	runs := doubledRuns(f.raw)
	if !looksEscaped(f, runs) {
		return
	}
	// No escaper leaves a space, so "what is %20" may be the very text that was meant.
	mixed := strings.Contains(f.decoded, " ")
	// Under the outer layer, this plus may stand for a space.
	hiddenPlus := f.Component != urltext.Segment && strings.Count(f.decoded, "+") > strings.Count(f.raw, "+")
	// Some servers, Jenkins among them, want a slash in a name escaped twice.
	onlySlashes := f.Component == urltext.Segment
	for _, r := range runs {
		onlySlashes = onlySlashes && strings.Trim(r.meant, "/") == ""
	}
	excusable := mixed || onlySlashes
	for _, r := range runs {
		doubled := f.raw[r.start:r.end]
		s.report(f, Problem{
			Kind: DoubleEncoded, Start: r.start, End: r.end, Repair: escapeAll(r.meant),
			Certain: !excusable && !hiddenPlus, excusable: excusable,
			Detail: fmt.Sprintf("%q arrives as %q, not %q", doubled, urltext.Unescape(doubled), r.meant),
		})
	}
}

// nested looks for one layer too many in a URL that rightly has two.
func (s *scanner) nested(f field, syntax Syntax) {
	if s.depth == maxDepth || !strings.Contains(f.decoded, "%25") {
		return
	}
	inner := scanner{text: f.decoded, syntax: syntax, depth: s.depth + 1}
	inner.scan()
	offsets := urltext.Offsets(f.raw)
	for _, p := range inner.problems {
		if p.Kind != DoubleEncoded {
			continue
		}
		p.Start, p.End, p.Repair = offsets[p.Start], offsets[p.End], escapeAll(p.Repair)
		if s.depth == 0 {
			p.Detail = "in the nested URL, " + p.Detail
		}
		s.report(f, p)
	}
}

func doubledRuns(raw string) []run {
	var runs []run
	for i := 0; i < len(raw); i++ {
		var meant []byte
		end := i
		for b, width := doubledAt(raw[end:]); width > 0; b, width = doubledAt(raw[end:]) {
			meant = append(meant, b)
			end += width
		}
		if end > i {
			runs = append(runs, run{i, end, string(meant)})
			i = end - 1
		}
	}
	return runs
}

// doubledAt reads a leading %25XX, %2525XX and so on. Its width is 0 if there is none.
func doubledAt(s string) (meant byte, width int) {
	if !strings.HasPrefix(s, "%") {
		return 0, 0
	}
	for at := 1; strings.HasPrefix(s[at:], "25"); at += 2 {
		b, ok := urltext.HexByte(s[at+2:])
		if !ok {
			break
		}
		meant, width = b, at+4
	}
	return meant, width
}

// looksEscaped reports whether an escaper could have written the field's
// decoded text. If not, its percent signs are real: "50% off", "%de%", "%41".
func looksEscaped(f field, runs []run) bool {
	escapes := 0
	for _, r := range runs {
		neverEscaped := func(c rune) bool { return c < 0x80 && isAlphanumeric(byte(c)) || strings.ContainsRune("-._", c) }
		if !isText(r.meant) || strings.ContainsFunc(r.meant, neverEscaped) {
			return false
		}
		escapes += len(r.meant)
	}
	if escapes == 0 || escapes != strings.Count(f.decoded, "%") {
		return false
	}
	return escapes > 1 || !isLikePattern(f)
}

// isLikePattern reports whether f may ask SQL for what ends in a number, as "%2024" does.
func isLikePattern(f field) bool {
	number, ok := strings.CutPrefix(f.decoded, "%")
	hasThirdLayer := strings.HasPrefix(number, "25") && isHex(byteOr0(number, 3))
	startsWithNumber := len(number) >= 3 && strings.Trim(number[:3], "0123456789") == ""
	return ok && f.Component != urltext.Segment && startsWithNumber && !hasThirdLayer
}

// Nested reports whether a part's decoded text is a URL or a query in its own
// right, which its reader decodes again. An escaper leaves none of these
// separators, so they tell such text from a value that was escaped twice.
func Nested(decoded string) (Syntax, bool) {
	switch {
	case strings.ContainsAny(decoded, "/?"):
		return URL, true
	case strings.Contains(strings.TrimRight(decoded, "="), "="): // base64 ends in "="
		return Query, true
	}
	return URL, urltext.SchemeOf(decoded).IsOpaque()
}
