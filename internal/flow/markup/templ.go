package markup

import (
	"bytes"
	"go/ast"
	"go/token"
	"sort"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// TemplSource returns the .templ file from which a Go file may have been generated.
func TemplSource(generated string) (string, bool) {
	stem, ok := strings.CutSuffix(generated, "_templ.go")
	return stem + ".templ", ok
}

// A Tracer finds code that templ generated in the file that it was generated from.
// The generator copies Go expressions as they stand but for their spacing, and records few of their places.
type Tracer struct {
	file              *ast.File
	generated, source squeezed
}

// NewTracer returns the tracer for a generated file, its content and that of its source.
func NewTracer(file *ast.File, generated, source []byte) *Tracer {
	return &Tracer{file, squeeze(generated), squeeze(source)}
}

// Trace returns the offsets in the source of the code between two positions, if the source has that code.
func (t *Tracer) Trace(pos, end token.Pos) (from, to int, ok bool) {
	index := func(pos token.Pos) int { return t.generated.index(int(pos - t.file.FileStart)) }
	start, stop := index(pos), index(end)
	path, _ := astutil.PathEnclosingInterval(t.file, pos, end)
	// The widest code around it that was copied is the least likely to be mistaken for other code.
	for _, n := range path {
		if _, isExpr := n.(ast.Expr); !isExpr || start >= stop {
			break
		}
		left, right := index(n.Pos()), index(n.End())
		code := t.generated.text[left:right]
		places := occurrences(t.source.text, code)
		if len(places) == 0 {
			break
		}
		earlier := len(occurrences(t.generated.text[:right], code)) - 1
		shift := places[min(earlier, len(places)-1)] - left
		from, to, ok = t.source.offsets[start+shift], t.source.offsets[stop-1+shift]+1, true
	}
	return from, to, ok
}

func occurrences(text, part []byte) (places []int) {
	for from := 0; ; from++ {
		i := bytes.Index(text[from:], part)
		if i < 0 {
			return places
		}
		from += i
		places = append(places, from)
	}
}

// squeezed is text without its spaces, and the offset that each byte had.
type squeezed struct {
	text    []byte
	offsets []int
}

func squeeze(text []byte) squeezed {
	var s squeezed
	for offset, b := range text {
		if strings.IndexByte(space, b) < 0 {
			s.text, s.offsets = append(s.text, b), append(s.offsets, offset)
		}
	}
	return s
}

// index returns the place in the squeezed text of the first byte at or after an offset.
func (s squeezed) index(offset int) int { return sort.SearchInts(s.offsets, offset) }
