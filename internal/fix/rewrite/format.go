package rewrite

import (
	"go/ast"
	"go/format"
	"go/token"
	"slices"
	"strings"
)

// maxFormatted bounds the source that is formatted for one edit, in bytes.
const maxFormatted = 8 << 10

// format lays out edits as gofmt would, where the code around them was so laid out: editors apply them as they are.
// It respaces their own text in place, and returns further edits of white space alone, which may be left out.
// It reports false if the result does not parse.
func (r *rewriter) format(edits []textEdit) (spacing []textEdit, ok bool) {
	for len(edits) > 0 {
		f := r.fileAt(edits[0].Pos)
		unit, n := f.unitAround(edits[0]), 1
		for n < len(edits) && edits[n].End <= unit.to {
			n++
		}
		if old := f.source(unit.from, unit.to); old != "" {
			if formatted, ok := f.gofmt(old); ok {
				more, ok := f.respace(unit, edits[:n], formatted == old)
				if !ok {
					return nil, false
				}
				spacing = append(spacing, more...)
			}
		}
		edits = edits[n:]
	}
	return spacing, true
}

// unitAround returns the lines of the largest declaration or statement around e that is not too long, or an empty span.
func (f *file) unitAround(e textEdit) span {
	unit := span{e.Pos, e.Pos}
	f.walk(e.Pos, e.End+1, func(n ast.Node, _ []ast.Node) bool {
		if (is[ast.Decl](n) || is[ast.Stmt](n)) && unit.from == unit.to {
			if lines := (span{f.lineStart(n.Pos()), f.nextLine(n.End())}); lines.from <= e.Pos && e.End <= lines.to && lines.to-lines.from <= maxFormatted {
				unit = lines
			}
		}
		return unit.from == unit.to
	})
	return unit
}

// A layout is what gofmt makes of some text.
type layout struct {
	text   string
	parses bool
}

// gofmt remembers its answers, since fixes share their units, and safe ones are written again beside the unsafe.
func (f *file) gofmt(text string) (string, bool) {
	laid, known := f.layouts[text]
	if !known {
		formatted, err := format.Source([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
		laid = layout{strings.ReplaceAll(string(formatted), "\n", f.newline), err == nil}
		f.layouts[text] = laid
	}
	return laid.text, laid.parses
}

// respace formats the edits of one unit. If it was not tidy before, they are only checked.
func (f *file) respace(unit span, edits []textEdit, tidy bool) (spacing []textEdit, ok bool) {
	var text strings.Builder
	starts, at := make([]int, len(edits)), unit.from
	for i, e := range edits {
		text.WriteString(f.source(at, e.Pos))
		starts[i], at = text.Len(), e.End
		text.Write(e.NewText)
	}
	edited := text.String() + f.source(at, unit.to)
	formatted, ok := f.gofmt(edited)
	if !ok || !tidy {
		return nil, ok
	}
	ends := make([]int, len(edits))
	for i, e := range edits {
		ends[i] = starts[i] + len(e.NewText)
	}
	for _, gap := range slices.Backward(differingGaps(edited, formatted)) {
		// The gap is in edit i, or between it and the next.
		i, _ := slices.BinarySearch(starts, gap.from+1)
		i--
		origin := unit.from
		if i >= 0 {
			origin = edits[i].End - token.Pos(ends[i])
		}
		switch {
		case i >= 0 && gap.to <= ends[i]:
			edits[i].NewText = slices.Concat(edits[i].NewText[:gap.from-starts[i]], []byte(gap.text), edits[i].NewText[gap.to-starts[i]:])
		case (i < 0 || ends[i] <= gap.from) && (i+1 == len(edits) || gap.to <= starts[i+1]):
			spacing = append(spacing, textEdit{Pos: origin + token.Pos(gap.from), End: origin + token.Pos(gap.to), NewText: []byte(gap.text)})
		}
	}
	return spacing, true
}

// differingGaps returns the changes of white space that turn old into formatted, or nil if more differs.
func differingGaps(old, formatted string) []respelling {
	const space = " \t\r\n"
	var gaps []respelling
	for at := 0; at < len(old) || formatted != ""; {
		end, rest := len(old)-len(strings.TrimLeft(old[at:], space)), strings.TrimLeft(formatted, space)
		have, want := old[at:end], formatted[:len(formatted)-len(rest)]
		if have != want {
			for have != "" && want != "" && have[0] == want[0] {
				at, have, want = at+1, have[1:], want[1:]
			}
			for have != "" && want != "" && have[len(have)-1] == want[len(want)-1] {
				have, want = have[:len(have)-1], want[:len(want)-1]
			}
			gaps = append(gaps, respelling{at, at + len(have), want})
		}
		if end == len(old) && rest == "" {
			break
		}
		if end == len(old) || rest == "" || old[end] != rest[0] {
			return nil
		}
		at, formatted = end+1, rest[1:]
	}
	return gaps
}
