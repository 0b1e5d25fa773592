package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"strconv"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// eval returns the value of e. Several results come as a list.
func (w *walker) eval(e ast.Expr) *term.Term {
	switch e := e.(type) {
	case *ast.Ident:
		return w.object(w.Info.Uses[e], e)
	case *ast.ParenExpr:
		return w.eval(e.X)
	case *ast.SelectorExpr:
		return w.selector(e)
	case *ast.FuncLit:
		return w.asIterator(w.closure(e), e)
	case *ast.CompositeLit:
		return w.composite(e, w.typeOf(e))
	case *ast.StarExpr:
		return w.deref(w.eval(e.X))
	case *ast.IndexExpr:
		return w.index(e)
	case *ast.IndexListExpr:
		return w.eval(e.X)
	case *ast.SliceExpr:
		return w.slice(e)
	case *ast.TypeAssertExpr:
		value := w.eval(e.X)
		if e.Type != nil && (!holdsText(w.typeOf(e.Type)) || isText(w.typeOf(e.Type)) && value.IsLostIn(untypedValue)) {
			return term.Regain(value)
		}
		return value
	}
	if value := w.Info.Types[e].Value; value != nil {
		return term.For(constantTerm(value, e), term.Receiver{Base: w.quirksOfConstant(e)})
	}
	switch e := e.(type) {
	case *ast.CallExpr:
		results := w.call(e)
		if _, several := w.typeOf(e).(*types.Tuple); several {
			return results
		}
		return w.narrowed(nth(results, 0))
	case *ast.BinaryExpr:
		return w.binary(e)
	case *ast.UnaryExpr:
		return w.unary(e)
	}
	return w.opaque()
}

func nth(tuple *term.Term, i int) *term.Term {
	if tuple.Op == term.OpList && i < len(tuple.Args) {
		return tuple.Args[i]
	}
	return term.Index(tuple, term.Literal(strconv.Itoa(i)))
}

func constantTerm(value constant.Value, e ast.Expr) *term.Term {
	if value.Kind() == constant.String {
		return term.Const(constant.StringVal(value), &term.Site{Node: e})
	}
	return term.Literal(value.String())
}

func (w *walker) object(object types.Object, e ast.Expr) *term.Term {
	switch object := object.(type) {
	case *types.Var:
		value := w.values[w.variable(object)]
		if flag := w.flags[object]; flag != nil {
			if _, isDefault := value.ConstText(); isDefault {
				value = flag
			}
		}
		return w.asBase(w.narrowed(value), object, nil)
	case *types.Const:
		return w.asBase(constantTerm(object.Val(), e), object, nil)
	case *types.Nil:
		return term.Zero
	case *types.Func:
		return w.asIterator(w.funcValue(object.Origin(), e), e)
	}
	return w.opaque()
}

func (w *walker) selector(e *ast.SelectorExpr) *term.Term {
	selection := w.Info.Selections[e]
	if selection == nil {
		return w.object(w.Info.Uses[e.Sel], e)
	}
	switch object := selection.Obj().(type) {
	case *types.Var:
		if inner, ok := e.X.(*ast.SelectorExpr); ok && inner.Sel.Name == "Object" && calledName(inner.X) != nil && !w.isModelled(object.Pkg()) {
			if rows := model.Wire(calledName(inner.X).Name+".Object", object.Name()); rows != nil {
				return modelledText(rows[0], w.eval(e.X).Identity(), e)
			}
		}
		return w.narrowed(w.fieldPath(w.eval(e.X), selection.Recv(), selection.Index(), e))
	case *types.Func:
		method := w.funcValue(object.Origin(), e)
		if selection.Kind() == types.MethodExpr {
			return method
		}
		path := selection.Index()
		recv := w.fieldPath(w.eval(e.X), selection.Recv(), path[:len(path)-1], e)
		return w.asIterator(term.Func(method.Text, method.Site, w.snapshot(recv)), e)
	}
	return w.opaque()
}

func (w *walker) fieldPath(value *term.Term, t types.Type, path []int, e ast.Expr) *term.Term {
	for _, index := range path {
		field := fieldAt(t, index)
		if field == nil {
			return w.opaque()
		}
		value = w.field(w.deref(value), t, field, e)
		if tag := core(pointee(t)).(*types.Struct).Tag(index); tag != "" && isText(pointee(field.Type())) {
			value = tagged(value, reflect.StructTag(tag))
		}
		t = field.Type()
	}
	return value
}

// field reads a field of x, whose type is owner.
func (w *walker) field(x *term.Term, owner types.Type, field *types.Var, e ast.Expr) *term.Term {
	if rows := w.rowsOf(field, owner); rows != nil {
		if value := w.modelledField(x, rows, field, e); value != nil {
			return value
		}
	}
	if value := requestField(x, owner, field, e); value != nil {
		return value
	}
	if isText(field.Type()) {
		if declared := w.declaredText(field.Origin()); declared != nil {
			return declared
		}
	}
	if w.addressed[field.Origin()] && isBasic(field.Type(), types.IsBoolean|types.IsInteger) {
		// A flag parser or a prompt may set it at any time, so no branch on it is dead.
		return term.Opaque(term.Mix(x.Identity(), term.HashText(field.Name())))
	}
	if holdsText(field.Type()) {
		if flag := w.flagOf(field.Origin()); flag != nil {
			return w.asBase(term.FieldOr(x, field.Name(), w.fieldSite(field), flag), field, owner)
		}
	}
	return w.asBase(term.Field(x, field.Name(), w.fieldSite(field)), field, owner)
}

// fieldSite returns the site that stands for a field of this package, or nil.
func (w *walker) fieldSite(field *types.Var) *term.Site {
	if field = field.Origin(); field.Pkg() != w.Pkg {
		return nil
	}
	site := w.fields[field]
	if site == nil {
		site = &term.Site{Object: field}
		w.fields[field] = site
	}
	return site
}

func (w *walker) unary(e *ast.UnaryExpr) *term.Term {
	switch e.Op {
	case token.NOT:
		return term.Not(term.Condition(w.eval(e.X)))
	case token.ARROW:
		return term.Index(w.sentOn(w.deref(w.eval(e.X)), w.typeOf(e.X)), term.Unknown)
	case token.AND:
		if _, isLiteral := ast.Unparen(e.X).(*ast.CompositeLit); isLiteral {
			return w.eval(e.X)
		}
		at := w.locate(e.X)
		return term.Ref(at.cell, at.path)
	}
	w.eval(e.X)
	return w.opaque()
}

func (w *walker) binary(e *ast.BinaryExpr) *term.Term {
	if e.Op == token.ADD && isText(w.typeOf(e)) {
		return term.Concat(w.summands(e, nil)...)
	}
	x, y := w.eval(e.X), w.eval(e.Y)
	switch e.Op {
	case token.LAND:
		return term.And(w.unlessStale(term.Condition(x), e.X), w.unlessStale(term.Condition(y), e.Y))
	case token.LOR:
		return term.Or(w.unlessStale(term.Condition(x), e.X), w.unlessStale(term.Condition(y), e.Y))
	case token.EQL:
		return w.equals(x, y, e.X)
	case token.NEQ:
		return term.Not(w.equals(x, y, e.X))
	case token.LSS, token.ADD, token.SUB:
		return term.Binary(e.Op.String(), x, y)
	case token.GTR:
		return term.Binary("<", y, x)
	case token.GEQ:
		return term.Not(term.Binary("<", x, y))
	case token.LEQ:
		return term.Not(term.Binary("<", y, x))
	}
	return w.opaque()
}

// summands appends the operands of a + b + c.
func (w *walker) summands(e ast.Expr, parts []*term.Term) []*term.Term {
	if sum, ok := e.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return w.summands(sum.Y, w.summands(sum.X, parts))
	}
	return append(parts, w.operand(e, term.Operand))
}

// equals returns the condition x == y, where x is the value of e.
func (w *walker) equals(x, y *term.Term, e ast.Expr) *term.Term {
	if pointsToCell(x) {
		x = w.deref(x)
		if op := x.Op; op == term.OpZero || op == term.OpConst {
			return w.opaque() // a pointer to a zero value is not nil
		}
	}
	cond := term.Binary("==", x, y)
	if _, ok := x.ConstText(); ok {
		x, y = y, x
	}
	text, isConst := y.ConstText()
	if !isText(w.typeOf(e)) {
		return cond
	}
	w.noteRawPathTest(x)
	switch {
	case isOwnEscape(x, y):
		return term.Within(y, urltext.Word(), 0)
	case isOwnEscape(y, x):
		return term.Within(x, urltext.Word(), 0)
	case text == "..":
		w.emit(term.ToDotDotTest, "", 0, x, e)
	}
	if known, _ := cond.Truth(); known || !isConst {
		return cond
	}
	return term.Equals(cond, x, urltext.AlphabetOf(text))
}

// isOwnEscape reports whether escaped is text after one encoder.
func isOwnEscape(escaped, text *term.Term) bool {
	escaped = escaped.Bare()
	return escaped.Op == term.OpStep && escaped.Step.Kind.Encodes() && escaped.Args[0].Identity() == text.Identity()
}

// memberTest returns the condition that x is in a collection. Those declared outside a function are lists of what is allowed.
func (w *walker) memberTest(x *term.Term, collection ast.Expr) *term.Term {
	identity := term.Mix(x.Identity(), uint64(collection.Pos()))
	if _, ok := term.Items(w.snapshot(w.silently(collection))); ok && !isInterface(w.typeOf(collection)) {
		return term.Within(x, urltext.Word(), identity)
	}
	return term.Opaque(identity)
}

func (w *walker) index(e *ast.IndexExpr) *term.Term {
	t := w.typeOf(e.X)
	if _, generic := core(t).(*types.Signature); generic {
		return w.eval(e.X)
	}
	x, key := w.deref(w.eval(e.X)), w.eval(e.Index)
	switch {
	case isText(t):
		if key.Bare().Op != term.OpConst && key.Bare().Op != term.OpBinary && len(w.varying) > 0 {
			w.emit(term.ToValidator, "", 0, x, e)
		}
		return w.opaque()
	case isNamed(t, "net/url", "Values") && w.roleOfValues(e.X) == valuesReadBack:
		return term.Some(w.lost("a url.Values that is only read back"))
	case isNamed(t, "net/url", "Values"):
		return decodedValues(x)
	case isMap(t):
		if isParamPart(key.Bare()) && isText(w.typeOf(e.Index)) || key.Has(term.EncodedText) {
			w.emit(term.ToLookup, "a map lookup", 0, w.at(key, e.Index, term.Mention), e)
		}
		if isBasic(w.typeOf(e), types.IsBoolean) {
			return w.memberTest(key, e.X)
		}
		if x.Op == term.OpMap && len(x.Args) == 1 {
			return w.opaque() // it may be filled out of sight
		}
	}
	return w.narrowed(term.Index(x, key))
}

func (w *walker) slice(e *ast.SliceExpr) *term.Term {
	x, low := w.deref(w.eval(e.X)), term.Zero
	if e.Low != nil {
		low = w.eval(e.Low)
	}
	if e.High != nil {
		if high, ok := w.eval(e.High).Int(); ok && high == 0 {
			return term.Zero
		}
	}
	if !isText(w.typeOf(e.X)) {
		if e.High != nil {
			low = term.Unknown
		}
		return term.Slice(x, low)
	}
	// Cutting a fixed amount off an end leaves the structure; any other slice is some piece.
	_, fixed := low.Int()
	step := urltext.Step{Kind: urltext.Split}
	if high, cutsEnd := e.High.(*ast.BinaryExpr); (fixed || isLen(e.Low)) && (e.High == nil || cutsEnd && isLen(high.X)) {
		step.Kind = urltext.Trim
		if isLen(e.Low) {
			step.Text, _ = w.silently(e.Low.(*ast.CallExpr).Args[0]).ConstText()
		}
	}
	if separator := w.separatorAt(e.High); separator != "" && e.Low == nil {
		step = urltext.Step{Kind: urltext.Before, Text: separator}
	} else if separator := w.separatorAt(e.Low); separator != "" && e.High == nil {
		step = urltext.Step{Kind: urltext.After, Text: separator}
	}
	return term.Apply(step, x, &term.Site{Node: e})
}

// separatorAt returns what was searched for to find the index i or i+n, or "".
func (w *walker) separatorAt(index ast.Expr) string {
	if sum, ok := index.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		index = sum.X
	}
	if index != nil {
		if found := w.silently(index); found.Op == term.OpStep && found.Step.Kind == urltext.Before {
			return found.Step.Text
		}
	}
	return ""
}

func isLen(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	return ok && len(call.Args) == 1 && LastName(call.Fun) == "len"
}
