package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// maxPasses bounds how often nested unrolled loops run their innermost body.
const maxPasses = 48

// A loop is a for statement, seen as a range over a list.
type loop struct {
	syntax ast.Stmt
	label  *ast.Ident
	body   *ast.BlockStmt
	over   *term.Term
	// enter binds the loop's variables for one pass.
	enter func(term.Item)
}

func (w *walker) rangeStmt(s *ast.RangeStmt, label *ast.Ident) {
	over, rangeType := w.snapshot(w.eval(s.X)), w.typeOf(s.X)
	key, value := s.Key, s.Value
	switch t := core(rangeType).(type) {
	case *types.Signature:
		if yield := yieldOf(t); yield != nil && yield.Params().Len() == 1 {
			key, value = nil, key
		}
	case *types.Chan:
		key, value, over = nil, key, w.sentOn(over, t)
	default:
		switch {
		case isText(rangeType):
			w.emit(term.ToValidator, "", 0, over, s.X)
			over = w.opaque()
		case isBasic(rangeType, types.IsInteger):
			over = w.countTo(over)
		case isNamed(rangeType, "net/url", "Values") && w.roleOfValues(s.X) == valuesReadBack:
			over = term.Some(term.Some(w.lost("a url.Values that is only read back")))
		case isNamed(rangeType, "net/url", "Values"):
			over = decodedValues(over)
		}
	}
	w.loop(loop{s, label, s.Body, over, func(item term.Item) {
		if key != nil {
			w.assign(key, item.Key, s)
		}
		if value != nil {
			w.assign(value, item.Value, s)
		}
	}})
}

// countTo returns a list whose indexes are 0 to n-1.
func (w *walker) countTo(n *term.Term) *term.Term {
	if n = n.Bare(); n.Op == term.OpLen {
		return n.Args[0]
	}
	count, ok := n.Int()
	if !ok || count < 0 || count > term.MaxUnrolled {
		return w.opaque()
	}
	items := make([]*term.Term, count)
	for i := range items {
		items[i] = term.Literal(strconv.Itoa(i))
	}
	return term.List(items...)
}

func (w *walker) forStmt(s *ast.ForStmt, label *ast.Ident) {
	if s.Init != nil {
		w.stmt(s.Init, nil)
	}
	if index, limit := w.counter(s); index != nil {
		w.loop(loop{s, label, s.Body, w.countTo(w.eval(limit)), func(item term.Item) { w.assign(index, item.Key, s) }})
		return
	}
	w.loop(loop{s, label, s.Body, w.opaque(), func(term.Item) {
		if s.Cond != nil {
			w.assume(term.Or(w.condition(s.Cond), w.opaque()))
		}
	}})
}

// counter recognises for i := 0; i < limit; i++.
func (w *walker) counter(s *ast.ForStmt) (index *ast.Ident, limit ast.Expr) {
	test, isTest := s.Cond.(*ast.BinaryExpr)
	step, isStep := s.Post.(*ast.IncDecStmt)
	if !isTest || !isStep || test.Op != token.LSS || step.Tok != token.INC {
		return nil, nil
	}
	index, _ = test.X.(*ast.Ident)
	stepped, _ := step.X.(*ast.Ident)
	if index == nil || stepped == nil || index.Name != stepped.Name {
		return nil, nil
	}
	if start, ok := w.eval(index).Int(); !ok || start != 0 || w.assignedIn(s.Body)[w.Info.Uses[index]] {
		return nil, nil
	}
	return index, test.Y
}

// loop unrolls a loop over a short known list. Any other loop is taken to run once,
// on an element that stands for all of them.
func (w *walker) loop(l loop) {
	items, exact := term.Items(l.over)
	if n := len(items); exact && n > 0 && n <= term.MaxUnrolled && w.passes*n <= maxPasses && w.steps < maxSteps {
		w.passes *= n
		w.run(l, items, false)
		w.passes /= n
		return
	}
	every := term.Item{Key: term.Key(l.over), Value: term.Elem(l.over)}
	if exact && len(items) == 0 {
		every = term.Item{Key: term.Key(l.over), Value: w.opaque()} // it may be filled out of sight
	}
	mark, cells := w.mark(), len(w.values)
	assigned := w.assignedIn(l.syntax)
	w.forgetCounters(l.syntax)
	w.varying = append(w.varying, assigned)
	w.carryOver(l, every)
	w.run(l, []term.Item{every}, true)
	w.varying = w.varying[:len(w.varying)-1]
	w.forgetCounters(l.syntax)
	changes := w.changesSince(mark)
	for _, c := range changes {
		if c.value != nil {
			w.set(c.cell, term.Loosen(c.value))
		}
	}
	if op := l.over.Bare().Op; (op == term.OpParam || op == term.OpField) && l.over.HasParam() && !w.muted && w.steps < maxSteps {
		w.fold(l, mark, cells)
	}
}

// run makes one pass for each item. If the loop is optional, it may also not run at all.
func (w *walker) run(l loop, items []term.Item, optional bool) {
	t := w.newTarget(l.label)
	w.targets = append(w.targets, t)
	if optional {
		w.conds = append(w.conds, w.opaque())
	}
	for _, item := range items {
		t.pass, t.continues = w.newTarget(nil), nil
		l.enter(item)
		w.block(l.body.List)
		w.jump(t.pass, &t.continues)
		if w.land(t.pass, t.continues); w.dead {
			break
		}
	}
	w.targets = w.targets[:len(w.targets)-1]
	w.jump(t, &t.breaks)
	if optional && len(t.breaks) == 0 {
		t.breaks = []exit{{cond: term.True, guard: t.guard}}
	}
	w.land(t, t.breaks)
	w.guard = t.guard
}

// fold runs a loop over a parameter once more, with what it builds left symbolic,
// so that a caller who passes a known list gets the loop unrolled.
func (w *walker) fold(l loop, mark, cells int) {
	once := w.changesSince(mark)
	w.undo(mark)
	var carried []cell
	var initial []*term.Term
	builds := false
	for _, c := range once {
		if before := w.values[c.cell]; int(c.cell) < cells && !w.isBound[c.cell] && before != nil && c.value != nil && !before.HasRef() &&
			!c.value.HasRef() {
			carried, initial = append(carried, c.cell), append(initial, before)
			builds = builds || c.value.HasTemplate() || c.value.HasCoding() || c.value.Op == term.OpList && c.value.HasParam()
		}
	}
	var folded *term.Term
	if builds {
		owner := w.fresh()
		for i, c := range carried {
			w.set(c, term.Param(owner, term.FoldCarried+i, ""))
		}
		w.muted = true
		w.run(l, []term.Item{{Key: term.Param(owner, term.FoldKey, ""), Value: term.Param(owner, term.FoldElem, "")}}, true)
		w.muted = false
		body := make([]*term.Term, len(carried))
		for i, c := range carried {
			body[i] = w.snapshot(w.values[c])
		}
		w.undo(mark)
		folded = term.Fold(owner, l.over, initial, body)
	}
	w.merge([]exit{{changes: once}})
	if folded != nil && folded.Weight() < maxCarriedWeight {
		for i, c := range carried {
			w.set(c, nth(folded, i))
		}
	}
}

// forgetCounters makes unknown the numbers and booleans that a loop changes.
func (w *walker) forgetCounters(syntax ast.Node) {
	for _, object := range w.assignments(syntax).counters {
		if c, ok := w.variables[object]; ok && w.values[c] != nil {
			w.set(c, w.opaque())
		}
	}
}

type assignments struct {
	all      map[types.Object]bool
	counters []types.Object
	texts    map[types.Object]token.Pos // where each string variable is last assigned
}

// assignedIn returns the variables that are assigned, after their declaration, in n.
func (w *walker) assignedIn(n ast.Node) map[types.Object]bool { return w.assignments(n).all }

func (w *walker) assignments(n ast.Node) *assignments {
	if found := w.assigns[n]; found != nil {
		return found
	}
	found := &assignments{all: map[types.Object]bool{}, texts: map[types.Object]token.Pos{}}
	note := func(e ast.Expr) {
		root := rootIdent(e)
		if root == nil {
			return
		}
		object := w.Info.Uses[root]
		if object != nil && isText(object.Type()) {
			found.texts[object] = root.Pos()
		}
		if object != nil && !found.all[object] {
			found.all[object] = true
			if isBasic(object.Type(), types.IsNumeric|types.IsBoolean) {
				found.counters = append(found.counters, object)
			}
		}
	}
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, lhs := range n.Lhs {
				note(lhs)
			}
		case *ast.IncDecStmt:
			note(n.X)
		}
		return true
	})
	if w.assigns == nil {
		w.assigns = map[ast.Node]*assignments{}
	}
	w.assigns[n] = found
	return found
}
