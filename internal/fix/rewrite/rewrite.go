// Package rewrite turns repairs into text edits that compile, alone and together.
package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

// Fixes returns the edits for each fault, or nil where its repair cannot be written safely.
// Edits of different faults are identical or do not overlap. Only editable files are changed.
func Fixes(pass *analysis.Pass, editable func(*ast.File) bool, faults []fault.Fault) [][]analysis.TextEdit {
	r := &rewriter{pass: pass, editable: editable, files: map[*token.File]*file{}, reserved: map[declaration]ast.Node{}}
	drafts := r.draftAll(faults)
	if r.realiased {
		// A new import has one name in a file, so one fix that needs an alias decides for all.
		drafts = r.draftAll(faults)
	}
	return r.settle(drafts)
}

type textEdit = analysis.TextEdit

type rewriter struct {
	pass      *analysis.Pass
	editable  func(*ast.File) bool
	files     map[*token.File]*file
	realiased bool
	reserved  map[declaration]ast.Node // for the change at that node
	constants map[types.Object]*namedConstant
}

// A declaration is a variable that some fix adds to a function.
type declaration struct {
	function ast.Node
	name     string
}

// draftAll returns a draft or nil for each fault. Faults whose repairs depend on each other share one.
func (r *rewriter) draftAll(faults []fault.Fault) []*draft {
	drafts := make([]*draft, len(faults))
	for i, f := range faults {
		if drafts[i] = r.draft(f.Repair); drafts[i] == nil && f.Repair != nil {
			drafts[i] = r.draft(f.Fallback)
		}
	}
	r.joinEntangled(drafts)
	return drafts
}

// draft writes the changes with what they make needless cleared away or, failing that, left standing.
func (r *rewriter) draft(changes []fault.Change) *draft {
	if len(changes) == 0 {
		return nil
	}
	for _, tidy := range []bool{true, false} {
		if d := (&draft{rewriter: r, changes: changes, tidy: tidy, dropped: map[types.Object]int{}}); d.makeAll() {
			return d
		}
	}
	return nil
}

func (d *draft) makeAll() bool {
	respelt := map[ast.Node]bool{}
	for i, change := range d.changes {
		if change.Action == fault.Respell {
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
	return d.keepErrors() && d.dropOrphanedVariables() && !overlap(d.pieces)
}

// turnTo makes the wanted node at pos the one in hand, if it can be edited.
func (d *draft) turnTo(pos token.Pos, wanted func(ast.Node) bool) bool {
	if d.file = d.fileAt(pos); d.file == nil {
		return false
	}
	d.path, d.at = d.file.pathTo(pos, wanted), pos
	return d.path != nil
}

func (d *draft) make(c fault.Change, rest []fault.Change) bool {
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
		return d.respell(slices.DeleteFunc(slices.Clone(rest), func(other fault.Change) bool { return other.Action != fault.Respell || other.Node != c.Node }))
	case fault.PrintVerbatim:
		return d.printVerbatim(c)
	case fault.DecodeVariable, fault.DecodeVariableIfRaw:
		return d.decodeVariable(c)
	case fault.MirrorRawPath:
		return d.mirrorRawPath(c)
	case fault.UsePlainUserinfo:
		return d.usePlainUserinfo(c)
	}
	return false
}
