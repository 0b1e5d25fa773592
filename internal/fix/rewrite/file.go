package rewrite

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"sort"
	"strings"
)

// A file is one that may be edited.
type file struct {
	syntax  *ast.File
	lines   *token.File
	text    []byte
	newline string
	reads   map[types.Object]int
	layouts map[string]layout
}

func (r *rewriter) fileAt(pos token.Pos) *file {
	lines := r.pass.Fset.File(pos)
	f, ok := r.files[lines]
	if ok {
		return f
	}
	for _, syntax := range r.pass.Files {
		if syntax.FileStart > pos || pos > syntax.FileEnd || !r.editable(syntax) {
			continue
		}
		if text, err := r.readFile(lines.Name()); err == nil && len(text) == lines.Size() && parses(text) {
			f = &file{syntax: syntax, lines: lines, text: text, newline: "\n", layouts: map[string]layout{}}
			if bytes.Contains(text, []byte("\r\n")) {
				f.newline = "\r\n"
			}
		}
	}
	r.files[lines] = f
	return f
}

// readFile asks the host for a file. Bazel's has no way to, and leaves the file on disk.
func (w *Writer) readFile(name string) ([]byte, error) {
	if w.pass.ReadFile == nil {
		return os.ReadFile(name)
	}
	return w.pass.ReadFile(name)
}

// parses reports whether text has no syntax error, after which the positions in its tree are guesses.
func parses(text []byte) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	return err == nil
}

func (f *file) source(from, to token.Pos) string {
	return string(f.text[f.lines.Offset(from):f.lines.Offset(to)])
}

func (f *file) line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }

func (f *file) lineStart(pos token.Pos) token.Pos { return f.lines.LineStart(f.line(pos)) }

// nextLine returns the start of the line after pos.
func (f *file) nextLine(pos token.Pos) token.Pos {
	if line := f.line(pos); line < f.lines.LineCount() {
		return f.lines.LineStart(line + 1)
	}
	return f.lines.Pos(f.lines.Size())
}

// indent returns the white space that starts the line of pos.
func (f *file) indent(pos token.Pos) string {
	before := f.source(f.lineStart(pos), pos)
	return before[:len(before)-len(strings.TrimLeft(before, " \t"))]
}

// restOfLine returns what follows pos on its line, without white space.
func (f *file) restOfLine(pos token.Pos) string {
	return strings.TrimSpace(f.source(pos, f.nextLine(pos)))
}

func (f *file) startsLine(pos token.Pos) bool {
	return f.lineStart(pos)+token.Pos(len(f.indent(pos))) == pos
}

// endsLine reports whether at most a line comment follows pos.
func (f *file) endsLine(pos token.Pos) bool {
	rest := f.restOfLine(pos)
	return rest == "" || strings.HasPrefix(rest, "//")
}

func (f *file) hasComment(from, to token.Pos) bool {
	comments := f.syntax.Comments
	i := sort.Search(len(comments), func(i int) bool { return from < comments[i].End() })
	return i < len(comments) && comments[i].Pos() < to
}

// hasCommentAround reports whether outer has a comment that is not in inner.
func (f *file) hasCommentAround(inner, outer ast.Node) bool {
	return f.hasComment(outer.Pos(), inner.Pos()) || f.hasComment(inner.End(), outer.End())
}

func (f *file) edit(from, to token.Pos, text string) textEdit {
	return textEdit{Pos: from, End: to, NewText: []byte(strings.ReplaceAll(text, "\n", f.newline))}
}

// walk visits the nodes that may overlap the source between two positions, each with its ancestors.
func (f *file) walk(from, to token.Pos, visit func(n ast.Node, ancestors []ast.Node) bool) {
	decls := f.syntax.Decls
	decls = decls[sort.Search(len(decls), func(i int) bool { return from < decls[i].End() }):]
	for ; len(decls) > 0 && decls[0].Pos() < to; decls = decls[1:] {
		ast.PreorderStack(decls[0], nil, func(n ast.Node, ancestors []ast.Node) bool {
			// Finding the start of a sum takes as long as the sum is.
			_, isSum := n.(*ast.BinaryExpr)
			return from < n.End() && (isSum || n.Pos() < to) && visit(n, ancestors)
		})
	}
}

// pathTo returns the first wanted node that overlaps pos and then its ancestors, up to its declaration, or nil.
func (f *file) pathTo(pos token.Pos, wanted func(ast.Node) bool) (path []ast.Node) {
	f.walk(pos, pos+1, func(n ast.Node, ancestors []ast.Node) bool {
		if path == nil && wanted(n) {
			path = append(slices.Clone(ancestors), n)
			slices.Reverse(path)
		}
		return path == nil
	})
	return path
}
