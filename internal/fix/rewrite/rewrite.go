// Package rewrite turns repairs into text edits that compile, alone and together.
package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A Writer writes repairs for one package.
type Writer struct {
	pass *analysis.Pass
	// editable says which files may change, and taken which package-level names other builds declare.
	editable  func(*ast.File) bool
	taken     func(name string) bool
	files     map[*token.File]*file
	constants map[types.Object]ast.Expr
}

// NewWriter returns a writer that changes only editable files, and gives no import a name that is taken.
func NewWriter(pass *analysis.Pass, editable func(*ast.File) bool, taken func(name string) bool) *Writer {
	return &Writer{pass: pass, editable: editable, taken: taken, files: map[*token.File]*file{}}
}

// CanWrite reports whether the code is of a form in which a repair can be written.
func (w *Writer) CanWrite(repair []Change) bool { return w.newRewriter().draft(repair) != nil }

// Write returns the edits for each repair, or nil where it is empty or cannot be written beside the others.
// Edits of different repairs are identical or do not overlap.
func (w *Writer) Write(repairs [][]Change) [][]analysis.TextEdit {
	r := w.newRewriter()
	drafts := r.draftAll(repairs)
	if len(r.aliased) > 0 {
		// A new import has one name in a file, so one fix that needs an alias decides for all.
		drafts = r.draftAll(repairs)
	}
	return r.settle(drafts)
}

type textEdit = analysis.TextEdit

// A rewriter writes repairs that must fit together.
type rewriter struct {
	*Writer
	aliased  map[importKey]bool
	reserved map[declaration]ast.Node // for the change at that node
}

func (w *Writer) newRewriter() *rewriter {
	return &rewriter{Writer: w, aliased: map[importKey]bool{}, reserved: map[declaration]ast.Node{}}
}

type importKey struct {
	file *file
	path string
}

// A declaration is a variable that some fix adds to a function.
type declaration struct {
	function ast.Node
	name     string
}

// draftAll returns a draft or nil for each repair. Repairs that depend on each other share one.
func (r *rewriter) draftAll(repairs [][]Change) []*draft {
	drafts := make([]*draft, len(repairs))
	for i, changes := range repairs {
		drafts[i] = r.draft(changes)
	}
	r.joinEntangled(drafts)
	return drafts
}

// draft writes the changes, with what they make needless cleared away. It returns nil if it cannot.
func (r *rewriter) draft(changes []Change) *draft {
	d := &draft{rewriter: r, changes: changes, dropped: map[types.Object]int{}}
	if len(changes) == 0 || !d.makeAll() {
		return nil
	}
	return d
}

func (d *draft) makeAll() bool {
	respelt := map[ast.Node]bool{}
	for i, change := range d.changes {
		if change.Action == Respell {
			// The first change to a constant makes them all.
			if respelt[change.Node] {
				continue
			}
			respelt[change.Node] = true
		}
		if !d.turnTo(change.Node.Pos(), func(n ast.Node) bool { return n == change.Node }) || !d.make(change, d.changes[i:]) {
			return false
		}
	}
	return d.keepErrors() && d.dropOrphanedVariables() && !d.spoilt && !overlap(d.pieces)
}

// turnTo makes the wanted node at pos the one in hand, if it can be edited.
func (d *draft) turnTo(pos token.Pos, wanted func(ast.Node) bool) bool {
	if d.file = d.fileAt(pos); d.file == nil {
		return false
	}
	d.path, d.at = d.file.pathTo(pos, wanted), pos
	return d.path != nil
}

func (d *draft) make(c Change, rest []Change) bool {
	switch c.Action {
	case Wrap:
		return d.wrap(c)
	case Recode:
		return d.recode(c)
	case DropDecode:
		return d.dropDecode(c)
	case DecodeIfRaw:
		return d.decodeIfRaw(c)
	case SetRawTwin:
		return d.setRawTwin(c)
	case SetPlainTwin:
		return d.setPlainTwin(c.Node, c.New)
	case UseEscapedPath:
		return d.useEscapedPath(c)
	case StoreQuery:
		return d.storeQuery(c)
	case UsePathJoin:
		return d.usePathJoin(c)
	case UseURLJoin:
		return d.useURLJoin(c)
	case Respell:
		return d.respell(slices.DeleteFunc(slices.Clone(rest), func(other Change) bool { return other.Action != Respell || other.Node != c.Node }))
	case PrintVerbatim:
		return d.printVerbatim(c)
	case DecodeVariable, DecodeVariableIfRaw:
		return d.decodeVariable(c)
	case MirrorRawPath:
		return d.mirrorRawPath(c)
	case UsePlainUserinfo:
		return d.usePlainUserinfo(c)
	}
	return false
}
