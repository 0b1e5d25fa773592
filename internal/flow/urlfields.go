package flow

import (
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// URLFields is what one function does to the fields of url.URL values.
type URLFields struct {
	Function ast.Node
	Stores   []URLStore
	// RawReads are the reads of a RawPath that the function has not set, and RawTests says that it tests one.
	RawReads []ast.Expr
	RawTests bool
	// PathSplits are the calls that split a decoded path at its slashes.
	PathSplits []ast.Node
	// PairSplits are the calls that split text, which nothing has decoded, at its ampersands.
	PairSplits []ast.Node
	// LastWritten is the last call that turns a URL into text, or nil.
	LastWritten ast.Node
}

// A URLStore is a store to a field of a url.URL.
type URLStore struct {
	URL   *term.Term // before the store
	Field string
	Value *term.Term
	Node  ast.Node
	Left  *ast.SelectorExpr // nil in a literal
}

// Sets reports whether the function stores to a field of this name.
func (f URLFields) Sets(field string) bool {
	return slices.ContainsFunc(f.Stores, func(s URLStore) bool { return s.Field == field })
}

// A CopyEdit is a call that edits the copy which URL.Query returns, and which nothing reads.
type CopyEdit struct {
	Call        *ast.CallExpr
	Method, Key string
}

// A RouterSetting is a setting that a router has or lacks.
type RouterSetting struct {
	Node ast.Node
	Name string
	// Segment is a path segment whose "+" it turns into a space, if there is one.
	Segment string
}

// URLFields returns what each function does to url.URL values, after [Package.Run].
func (p *Package) URLFields() []URLFields { return p.fieldUses }

// CopyEdits returns the edits of queries that are lost, after [Package.Run].
func (p *Package) CopyEdits() []CopyEdit { return p.copyEdits }

func (w *walker) noteRawPathTest(value *term.Term) {
	if len(w.rawPaths) > 0 && value.HoldsSource(func(s *term.Source) bool { return s.Origin == term.FromRawPath }) {
		w.fn.outermost().urlFields.RawTests = true
	}
}

func (w *walker) notePathSplit(c *call) {
	if value := c.arg(0); c.expr != nil && !w.muted && !value.HasCoding() && !value.HasTemplate() && value.HoldsSource((*term.Source).IsPlainPath) {
		fields := &w.fn.outermost().urlFields
		fields.PathSplits = append(fields.PathSplits, c.expr)
	}
}

func (w *walker) notePairSplit(c *call) {
	if c.expr != nil && !w.muted && !c.arg(0).HasCoding() {
		fields := &w.fn.outermost().urlFields
		fields.PairSplits = append(fields.PairSplits, c.expr)
	}
}

func (w *walker) keepURLFields(fn *function) {
	if fields := fn.urlFields; len(fields.Stores)+len(fields.RawReads)+len(fields.PathSplits)+len(fields.PairSplits) > 0 {
		fields.Function = fn.syntax
		w.fieldUses = append(w.fieldUses, fields)
	}
	fn.urlFields = URLFields{}
}
