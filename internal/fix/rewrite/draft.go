package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A draft is one repair as edits, before the package's fixes are reconciled.
type draft struct {
	*rewriter
	changes []Change
	// spoilt says that the edits lose a comment, or leave code that does nothing.
	spoilt bool

	pieces     []textEdit           // they may touch, but never overlap
	extents    []span               // each becomes one replacing edit, with the pieces inside it
	dropped    map[types.Object]int // how many reads of a variable, label or import are lost
	imports    []need
	lostErrors []lostError
	redeclared []types.Object // variables that the new text declares again
	outdented  []span

	// The node in hand is the first of path, and new names are looked up at at.
	file *file
	path []ast.Node
	at   token.Pos
}

type span struct{ from, to token.Pos }

// replace writes text in place of the source from one position to another.
func (d *draft) replace(from, to token.Pos, text string) {
	d.pieces = append(d.pieces, d.file.edit(from, to, text))
	if from < to {
		d.spoilt = d.spoilt || d.file.hasComment(from, to)
		d.countReads(d.file, from, to, d.dropped, 1)
	}
}

// around puts text on both sides of a node, as one edit: drivers merge equal insertions.
func (d *draft) around(n ast.Node, before, after string) {
	d.pieces = slices.Insert(d.pieces, 0, d.file.edit(n.Pos(), n.Pos(), before))
	d.replace(n.End(), n.End(), after)
	d.extents = append(d.extents, span{n.Pos(), n.End()})
}

// quote returns the source of a node that the new text repeats.
func (d *draft) quote(n ast.Node) string {
	d.countReads(d.file, n.Pos(), n.End(), d.dropped, -1)
	return strings.ReplaceAll(d.file.source(n.Pos(), n.End()), "\r\n", "\n")
}

// remove deletes code, with its lines if nothing else is on them.
func (d *draft) remove(from, to token.Pos) {
	if d.file.startsLine(from) && d.file.restOfLine(to) == "" {
		from, to = d.file.lineStart(from), d.file.nextLine(to)
	}
	d.replace(from, to, "")
}

// removeIdle deletes a statement on the path that does nothing, with the loops and tests that do nothing else.
func (d *draft) removeIdle(s ast.Node) {
	for len(d.siblings(s)) == 1 {
		body := d.parent(s)
		outer := d.parent(body)
		if d.siblings(outer) == nil || !d.onlyRuns(outer, body) {
			d.spoilt = true // an empty block would be left
			break
		}
		s = outer
	}
	d.remove(s.Pos(), s.End())
}

// onlyRuns reports whether s has no effect but through body.
func (d *draft) onlyRuns(s, body ast.Node) bool {
	switch s := s.(type) {
	case *ast.IfStmt:
		return s.Body == body && s.Init == nil && s.Else == nil && isInert(s.Cond)
	case *ast.ForStmt:
		counter, counts := s.Post.(*ast.IncDecStmt)
		start, starts := s.Init.(*ast.AssignStmt)
		return counts && starts && s.Cond != nil && d.declares(start.Lhs[0]) && d.objectOf(counter.X) == d.objectOf(start.Lhs[0]) &&
			isInert(start) && isInert(s.Cond)
	case *ast.RangeStmt:
		switch d.typeOf(s.X).Underlying().(type) {
		case *types.Slice, *types.Array, *types.Map:
			return s.Tok != token.ASSIGN && isInert(s.X)
		}
	}
	return false
}

// typeOf returns the type of e, which is invalid if the code has an error there.
func (r *rewriter) typeOf(e ast.Expr) types.Type {
	return cmp.Or[types.Type](r.pass.TypesInfo.TypeOf(e), types.Typ[types.Invalid])
}

// insertAfter adds statements on the lines after s.
func (d *draft) insertAfter(s ast.Node, lines ...string) {
	indent, at := d.file.indent(s.Pos()), d.file.nextLine(s.End())
	d.replace(at, at, indent+strings.Join(lines, "\n"+indent)+"\n")
	d.extents = append(d.extents, span{s.Pos(), at})
}

// ownsLines reports whether s is a statement of a block, with no other code on its lines.
func (d *draft) ownsLines(s ast.Node) bool {
	return d.siblings(s) != nil && d.file.startsLine(s.Pos()) && d.file.endsLine(s.End())
}

// parent returns the node that encloses n, which is on the path of the change in hand.
func (d *draft) parent(n ast.Node) ast.Node {
	if i := slices.Index(d.path, n); i >= 0 && i+1 < len(d.path) {
		return d.path[i+1]
	}
	return nil
}

// siblings returns the statements of the block that s is directly in, or nil.
func (d *draft) siblings(s ast.Node) []ast.Stmt {
	switch parent := d.parent(s).(type) {
	case *ast.BlockStmt:
		return parent.List
	case *ast.CaseClause:
		return parent.Body
	case *ast.CommClause:
		if s != parent.Comm {
			return parent.Body
		}
	}
	return nil
}

func byPosition(a, b textEdit) int {
	return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End))
}

func overlap(edits []textEdit) bool {
	edits = slices.SortedStableFunc(slices.Values(edits), byPosition)
	for i := 1; i < len(edits); i++ {
		if edits[i].Pos < edits[i-1].End {
			return true
		}
	}
	return false
}

// join makes one replacing edit of the pieces that touch or share an extent.
func (r *rewriter) join(pieces []textEdit, extents []span) []textEdit {
	pieces = slices.SortedStableFunc(slices.Values(pieces), byPosition)
	spans := slices.Clone(extents)
	for _, piece := range pieces {
		spans = append(spans, span{piece.Pos, piece.End})
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var edits []textEdit
	for len(spans) > 0 {
		whole := spans[0]
		for len(spans) > 0 && spans[0].from <= whole.to {
			whole.to, spans = max(whole.to, spans[0].to), spans[1:]
		}
		f, at := r.fileAt(whole.from), whole.from
		var text []byte
		for ; len(pieces) > 0 && pieces[0].End <= whole.to; pieces = pieces[1:] {
			text, at = append(append(text, f.source(at, pieces[0].Pos)...), pieces[0].NewText...), pieces[0].End
		}
		text = append(text, f.source(at, whole.to)...)
		if string(text) != f.source(whole.from, whole.to) {
			edits = append(edits, textEdit{Pos: whole.from, End: whole.to, NewText: text})
		}
	}
	return edits
}
