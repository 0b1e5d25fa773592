package markup

import (
	"go/ast"
	"go/token"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Stretch is a part of a template's text, and the Go expression that gives it.
type Stretch struct {
	Text string
	Expr ast.Expr
}

// ConstantSource returns the source that is written in Go. Where a stretch is a string literal, its nodes lie within it.
func ConstantSource(fset *token.FileSet, name string, stretches []Stretch) *Source {
	var text strings.Builder
	starts := make([]int, len(stretches))
	for i, stretch := range stretches {
		starts[i] = text.Len()
		text.WriteString(stretch.Text)
	}
	positions := make([][]token.Pos, len(stretches))
	return &Source{Name: name, Text: text.String(), locate: func(offset int) (token.Pos, int) {
		i := sort.SearchInts(starts, offset+1) - 1
		literal, ok := stretches[i].Expr.(*ast.BasicLit)
		if !ok {
			return stretches[i].Expr.Pos(), int(stretches[i].Expr.End() - stretches[i].Expr.Pos())
		}
		if positions[i] == nil {
			positions[i] = bytePositions(fset.File(literal.Pos()), literal)
		}
		offset -= starts[i]
		return positions[i][offset], len(stretches[i].Text) - offset
	}}
}

// bytePositions returns where each byte of a string literal's value is written.
func bytePositions(file *token.File, literal *ast.BasicLit) []token.Pos {
	var positions []token.Pos
	pos, body := literal.Pos()+1, literal.Value[1:len(literal.Value)-1]
	if literal.Value[0] == '`' {
		// The scanner has dropped the carriage returns, so each line starts where the file says.
		line := file.PositionFor(pos, false).Line
		for i := range len(body) {
			positions = append(positions, pos)
			if pos++; body[i] == '\n' {
				line++
				pos = file.LineStart(line)
			}
		}
		return positions
	}
	for {
		r, isRune, rest, err := strconv.UnquoteChar(body, '"')
		if err != nil {
			return positions
		}
		size := 1
		if isRune {
			size = utf8.RuneLen(r)
		}
		for range size {
			positions = append(positions, pos)
		}
		pos, body = pos+token.Pos(len(body)-len(rest)), rest
	}
}
