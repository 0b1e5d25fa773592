// Package rewrite turns repairs into text edits that compile, alone and together.
package rewrite

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/urlenclint/urlenclint/internal/fault"
)

// Fixes returns the edits for each fault, or nil where its repair cannot be written safely.
// Edits of different faults are identical or do not overlap. Only editable files are changed.
func Fixes(pass *analysis.Pass, editable func(*ast.File) bool, faults []fault.Fault) [][]analysis.TextEdit {
	r := &rewriter{pass: pass, editable: editable, files: map[*token.File]*file{}}
	drafts := r.draftAll(faults)
	if r.realiased {
		// A new import has one name in a file, so one fix that needs an alias decides for all.
		drafts = r.draftAll(faults)
	}
	return r.settle(drafts)
}

type rewriter struct {
	pass      *analysis.Pass
	editable  func(*ast.File) bool
	files     map[*token.File]*file
	realiased bool
	declared  map[declaration]bool
}

// A declaration is a variable that some fix adds to a function.
type declaration struct {
	function ast.Node
	name     string
}

type file struct {
	syntax  *ast.File
	lines   *token.File
	text    []byte
	newline string
	reads   map[types.Object]int
	aliased map[string]bool // by import path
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
		if text, err := r.pass.ReadFile(lines.Name()); err == nil && len(text) == lines.Size() {
			f = &file{syntax: syntax, lines: lines, text: text, newline: "\n", aliased: map[string]bool{}}
			if bytes.Contains(text, []byte("\r\n")) {
				f.newline = "\r\n"
			}
		}
	}
	r.files[lines] = f
	return f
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

// A draft is one repair as edits, before the package's fixes are reconciled.
type draft struct {
	*rewriter
	pieces  []analysis.TextEdit // they may touch, but never overlap
	extents []span              // each becomes one replacing edit, with the pieces inside it
	dropped map[types.Object]int
	imports []need
	// file and path are those of the change in hand.
	file *file
	path []ast.Node
}

type span struct{ from, to token.Pos }

func (r *rewriter) draftAll(faults []fault.Fault) []*draft {
	r.declared = map[declaration]bool{}
	drafts := make([]*draft, len(faults))
	for i, f := range faults {
		if drafts[i] = r.draft(f.Repair); drafts[i] == nil && f.Repair != nil {
			drafts[i] = r.draft(f.Fallback)
		}
	}
	return drafts
}

func (r *rewriter) draft(changes []fault.Change) *draft {
	if len(changes) == 0 {
		return nil
	}
	d := &draft{rewriter: r, dropped: map[types.Object]int{}}
	for i, change := range changes {
		if d.file = r.fileAt(change.Node.Pos()); d.file == nil {
			return nil
		}
		d.path, _ = astutil.PathEnclosingInterval(d.file.syntax, change.Node.Pos(), change.Node.End())
		at := slices.Index(d.path, change.Node)
		if at < 0 {
			return nil
		}
		if d.path = d.path[at:]; !d.make(change, changes[:i], changes[i+1:]) {
			return nil
		}
	}
	if !d.dropOrphanedVariables() || overlap(d.pieces) {
		return nil
	}
	return d
}

func (d *draft) make(c fault.Change, before, after []fault.Change) bool {
	switch c.Action {
	case fault.Wrap:
		return d.wrap(c)
	case fault.Recode:
		return d.recode(c)
	case fault.DropDecode:
		return d.dropDecode(c)
	case fault.DecodeIfRaw:
		return d.decodeIfRaw(c)
	case fault.SetRawTwin:
		return d.setRawTwin(c)
	case fault.SetPlainTwin:
		return d.setPlainTwin(c.Node, c.New)
	case fault.UseEscapedPath:
		return d.useEscapedPath(c)
	case fault.StoreQuery:
		return d.storeQuery(c)
	case fault.UsePathJoin:
		return d.usePathJoin(c)
	case fault.UseURLJoin:
		return d.useURLJoin(c)
	case fault.Respell:
		// The first change to a constant makes them all.
		same := func(other fault.Change) bool { return other.Node == c.Node }
		return slices.ContainsFunc(before, same) || d.respell(append([]fault.Change{c}, after...))
	case fault.PrintVerbatim:
		return d.printVerbatim(c)
	case fault.UsePlainUserinfo:
		return d.usePlainUserinfo(c)
	}
	return false
}

// replace writes text in place of the source from one position to another.
func (d *draft) replace(from, to token.Pos, text string) {
	d.pieces = append(d.pieces, analysis.TextEdit{Pos: from, End: to, NewText: []byte(strings.ReplaceAll(text, "\n", d.file.newline))})
	if from < to {
		d.countReads(d.file, from, to, d.dropped, 1)
	}
}

// around puts text on both sides of a node, as one edit: drivers merge equal insertions.
func (d *draft) around(n ast.Node, before, after string) {
	d.pieces = slices.Insert(d.pieces, 0, analysis.TextEdit{Pos: n.Pos(), End: n.Pos(), NewText: []byte(before)})
	d.replace(n.End(), n.End(), after)
	d.extents = append(d.extents, span{n.Pos(), n.End()})
}

// quote returns the source of a node that the new text repeats.
func (d *draft) quote(n ast.Node) string {
	d.countReads(d.file, n.Pos(), n.End(), d.dropped, -1)
	return strings.ReplaceAll(d.file.source(n.Pos(), n.End()), "\r\n", "\n")
}

// remove deletes a statement, with its lines if nothing else is on them.
func (d *draft) remove(s ast.Node) {
	from, to := s.Pos(), s.End()
	rest := strings.TrimSpace(d.file.source(to, d.file.nextLine(to)))
	if strings.TrimSpace(d.file.source(d.file.lineStart(from), from)) == "" && rest == "" {
		from, to = d.file.lineStart(from), d.file.nextLine(to)
	}
	d.replace(from, to, "")
}

// insertAfter adds statements on the lines after s.
func (d *draft) insertAfter(s ast.Node, lines ...string) {
	indent, at := d.file.indent(s.Pos()), d.file.nextLine(s.End())
	d.replace(at, at, indent+strings.Join(lines, "\n"+indent)+"\n")
	d.extents = append(d.extents, span{s.Pos(), at})
}

// ownsLines reports whether s is a statement of a block, with no other code on its lines.
func (d *draft) ownsLines(s ast.Node) bool {
	rest := strings.TrimSpace(d.file.source(s.End(), d.file.nextLine(s.End())))
	return d.siblings(s) != nil && (rest == "" || strings.HasPrefix(rest, "//")) && strings.TrimSpace(d.file.source(d.file.lineStart(s.Pos()), s.Pos())) == ""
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

func (d *draft) hasComment(from, to token.Pos) bool {
	return slices.ContainsFunc(d.file.syntax.Comments, func(c *ast.CommentGroup) bool { return c.Pos() < to && from < c.End() })
}

func byPosition(a, b analysis.TextEdit) int {
	return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End))
}

func overlap(edits []analysis.TextEdit) bool {
	edits = slices.SortedStableFunc(slices.Values(edits), byPosition)
	for i := 1; i < len(edits); i++ {
		if edits[i].Pos < edits[i-1].End {
			return true
		}
	}
	return false
}

// edits joins the pieces that touch or share an extent into replacing edits.
func (d *draft) edits() []analysis.TextEdit {
	pieces := slices.SortedStableFunc(slices.Values(d.pieces), byPosition)
	spans := slices.Clone(d.extents)
	for _, piece := range pieces {
		spans = append(spans, span{piece.Pos, piece.End})
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var edits []analysis.TextEdit
	for len(spans) > 0 {
		whole := spans[0]
		for len(spans) > 0 && spans[0].from <= whole.to {
			whole.to, spans = max(whole.to, spans[0].to), spans[1:]
		}
		f, at := d.fileAt(whole.from), whole.from
		var text []byte
		for ; len(pieces) > 0 && pieces[0].End <= whole.to; pieces = pieces[1:] {
			text, at = append(append(text, f.source(at, pieces[0].Pos)...), pieces[0].NewText...), pieces[0].End
		}
		edits = append(edits, analysis.TextEdit{Pos: whole.from, End: whole.to, NewText: append(text, f.source(at, whole.to)...)})
	}
	return edits
}
