package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

func (p *Package) isModelled(pkg *types.Package) bool {
	covered, ok := p.modelled[pkg]
	if !ok {
		// A library's own code keeps its values in states that its model does not describe.
		covered = pkg != nil && pkg != p.Pkg && model.Covers(pkg.Path())
		p.modelled[pkg] = covered
	}
	return covered
}

// rowsOf returns the model of a package variable, or of a field of the type owner.
func (p *Package) rowsOf(v *types.Var, owner types.Type) []model.Row {
	var named *types.TypeName
	if owner != nil {
		named = typeName(owner)
	}
	if v.IsField() && (named == nil || named.Pkg() != v.Pkg()) {
		return nil
	}
	rows, ok := p.rows[v]
	if ok || p.rowless[ownedVar{v, named}] {
		return rows
	}
	name := v.Name()
	if v.IsField() {
		name = named.Name() + "." + name
	}
	if p.isModelled(v.Pkg()) {
		rows = model.Lookup(v.Pkg().Path(), name)
	}
	if rows == nil && v.IsField() {
		rows = model.WireField(named, v.Name(), p.eventObjects)
	}
	// Types may share their fields, and the rows go by the type.
	if rows != nil {
		p.rows[v] = rows
	} else {
		p.rowless[ownedVar{v, named}] = true
	}
	return rows
}

type ownedVar struct {
	v     *types.Var
	owner *types.TypeName
}

// holds reports whether a row describes its library as this package uses it.
func (p *Package) holds(row model.Row, library *types.Package) bool {
	return !p.librarySettings[row.Unless] && row.Versions.Include(model.VersionOf(library))
}

// dialect returns the name of the use of a data source name. The library that takes it may tell the driver's version.
func (p *Package) dialect(driver string, library *types.Package) string {
	return string(model.DialectOf(driver, append([]*types.Package{library}, p.Pkg.Imports()...)))
}

func modelledText(row model.Row, identity uint64, node ast.Node) *term.Term {
	source := &term.Source{Origin: row.Origin, State: row.State, Alphabet: urltext.Anything()}
	if row.Origin == term.FromFileName {
		source.Alphabet = urltext.AlphabetOf("/").Complement()
	}
	var site *term.Site
	if node != nil {
		site = &term.Site{Node: node}
	}
	return term.Leaf(source, term.Mix(identity, uint64(row.Origin)<<8|uint64(row.State)), site)
}

// decodedValues returns the text in a url.Values.
func decodedValues(values *term.Term) *term.Term {
	if values.Bare().Op == term.OpMap {
		return term.Opaque(values.Hash()) // the program filled it, with who knows what
	}
	return modelledText(model.Row{Origin: term.FromRequest, State: term.Plain}, values.Identity(), nil)
}

// withinURL adjusts the row of a part of a URL for where the URL came from.
func withinURL(row model.Row, url *term.Term) model.Row {
	if row.Origin == term.FromURLPath && url.Origin() == term.FromRequestURL {
		row.Origin = term.FromRequestPath
	}
	return row
}

// modelledField reads a field of x that has a model. It returns nil if the model says nothing of reads.
func (w *walker) modelledField(x *term.Term, rows []model.Row, field *types.Var, e ast.Expr) *term.Term {
	for _, row := range rows {
		if row.Origin == term.FromAnywhere {
			continue
		}
		if row.Origin == term.FromRawPath && e != nil && !w.muted && x.Stored(field.Name()) == nil {
			reads := &w.fn.outermost().urlFields.RawReads
			*reads = append(*reads, e)
		}
		return term.Lift(x, func(x *term.Term) *term.Term {
			base := x
			if x.Op == term.OpStruct {
				base = x.Args[0]
			}
			text := modelledText(withinURL(row, base), term.Mix(base.Identity(), term.HashText(field.Name())), e)
			stored := x.Stored(field.Name())
			switch {
			case stored == nil && base.Op == term.OpZero:
				return term.Zero
			case stored == nil:
				return text
			}
			// A branch that left the field alone joined in a plain read of it.
			return term.MapAlternatives(stored, func(alt *term.Term) *term.Term {
				if alt.Op == term.OpField && alt.Text == field.Name() && alt.Args[0].Hash() == base.Hash() {
					return text
				}
				return alt
			})
		})
	}
	return nil
}

func (w *walker) storeModelled(x *term.Term, rows []model.Row, owner types.Type, field *types.Var, value *term.Term, s ast.Node, lhs *ast.SelectorExpr) {
	// A RoundTripper has no router after it.
	if assign, ok := s.(*ast.AssignStmt); ok && lhs != nil && w.fn.name != "RoundTrip" && slices.ContainsFunc(assign.Rhs, func(e ast.Expr) bool { return keepsEscapes(lhs, e) }) {
		return
	}
	for _, row := range rows {
		switch row.Sink {
		case term.NoSink:
		case term.ToDSN:
			w.emit(row.Sink, w.dialect(row.Driver, field.Pkg()), 0, value, s)
		default:
			w.emit(row.Sink, typeName(owner).Name()+"."+field.Name(), 0, withScheme(x, row.Sink, value), s)
		}
	}
	if isNamed(owner, "net/url", "URL") && !w.muted {
		stores := &w.fn.outermost().urlFields.Stores
		*stores = append(*stores, URLStore{x, field.Name(), value, s, lhs})
	}
}

// withScheme puts a query behind the scheme of its URL, if that scheme has its own rule for "+".
func withScheme(url *term.Term, sink term.Sink, value *term.Term) *term.Term {
	if scheme := url.Stored("Scheme"); sink == term.ToRawQuery && scheme != nil {
		if name, _ := scheme.ConstText(); urltext.Scheme(name).KeepsPlus() {
			return term.Concat(term.Const(name+"://host?", nil), value)
		}
	}
	return value
}

// consume records the uses that a function's model gives its arguments.
func (w *walker) consume(c *call, target *callee) {
	for _, row := range target.rows {
		params := c.fn.Signature().Params()
		if row.Sink == term.NoSink || row.Arg >= params.Len() || row.Arg >= len(c.args) {
			continue
		}
		w.fn.impure = w.fn.impure || row.Sink != term.ToUserinfo
		sink, name, value := row.Sink, c.fn.Pkg().Name()+"."+target.name, c.args[row.Arg]
		if !w.holds(row, c.fn.Pkg()) {
			w.leaves(value, params.At(row.Arg).Name(), c.node)
			continue
		}
		if row.Tag != "" {
			w.consumeFields(sink, name, row.Tag, value, c.argExpr(row.Arg), c.node)
			continue
		}
		var key string
		if row.Arg > 0 && isText(params.At(row.Arg-1).Type()) {
			key, _ = c.args[row.Arg-1].ConstText()
		}
		switch sink {
		case term.ToHeader:
			if key == "" && c.args[row.Arg-1].HasParam() {
				// A caller will name the header.
				value = term.List(c.args[row.Arg-1], value)
			} else {
				w.setHeader(key, value, &term.Site{Node: c.node})
				continue
			}
		case term.ToDSN:
			name = w.dialect(cmp.Or(row.Driver, key), c.fn.Pkg())
		case term.ToValue, term.ToSegment, term.ToRawPath:
			if c.recvExpr != nil && isNamed(w.typeOf(c.recvExpr), "net/url", "Values") && w.roleOfValues(c.recvExpr) == valuesReadBack {
				continue
			}
			value = term.At(value, key, 0, nil)
		}
		var attr term.Attr
		if row.DecodesSlashes && !w.librarySettings[model.KeepsSlashes] {
			attr = term.DecodesSlashes
		}
		w.emit(sink, name, attr, value, c.node)
	}
}

// consumeFields records the uses of a struct that a library reads by reflection, as its tags of one key say.
// Only its declared type tells which fields are sent, so one that comes in an interface is left to the callers.
func (w *walker) consumeFields(sink term.Sink, name, tagKey string, value *term.Term, e ast.Expr, node ast.Node) {
	if e == nil {
		return
	}
	if isInterface(w.typeOf(e)) && value.Bare().Op == term.OpParam {
		w.emit(sink, name, term.Reflected, term.At(value.Bare(), tagKey, 0, nil), node)
		return
	}
	var visit func(value *term.Term, t types.Type)
	visit = func(value *term.Term, t types.Type) {
		fields, ok := core(t).(*types.Struct)
		if !ok {
			return
		}
		for i := range fields.NumFields() {
			field, tag := fields.Field(i), reflect.StructTag(fields.Tag(i)).Get(tagKey)
			if tag == "-" || !field.Exported() && !field.Embedded() {
				continue
			}
			content := term.Field(value, field.Name(), w.fieldSite(field))
			if isPlainStrings(field.Type()) {
				key, _, _ := strings.Cut(tag, ",")
				w.emit(sink, name, 0, term.At(content, key, 0, nil), node)
			} else if field.Embedded() {
				visit(content, field.Type())
			}
		}
	}
	visit(value, pointee(w.typeOf(e)))
}

// consumeReflected applies a summary's use of a [term.Reflected] parameter.
func (w *walker) consumeReflected(use *term.Term, c *call) {
	i := int(use.Args[0].Bare().Index)
	if c.recv != nil {
		i--
	}
	w.consumeFields(use.Sink, use.Text, use.Args[0].Text, c.arg(i), c.argExpr(i), c.node)
}

// isPlainStrings reports whether t is string, *string or []string, none of which can encode itself.
func isPlainStrings(t types.Type) bool {
	if list, ok := t.(*types.Slice); ok {
		t = list.Elem()
	}
	return pointee(t) == types.Typ[types.String]
}

func (w *walker) setHeader(name string, value *term.Term, site *term.Site) {
	if sink := headerSink(name); sink != term.NoSink {
		w.record(term.Use(sink, "the "+name+" header", 0, value, w.guard, site))
	} else {
		w.leaves(value, name, site.Node)
	}
}

func headerSink(name string) term.Sink {
	if _, ok := model.URLHeader(name); ok {
		return term.ToRedirect
	}
	switch strings.ToLower(name) {
	case "content-disposition":
		return term.ToDisposition
	case "x-amz-copy-source":
		return term.ToCopySource
	}
	return term.NoSink
}

// modelledResults returns the results of a function that has a model, or nil.
func (w *walker) modelledResults(c *call, target *callee) *term.Term {
	if c.fn.Pkg() == nil || !w.isModelled(c.fn.Pkg()) {
		return nil
	}
	rows := target.rows
	if state, ok := w.routeState(c.fn, target.name); ok {
		rows = []model.Row{{Origin: term.FromRoute, State: state}}
		if strings.HasSuffix(target.name, "Path") {
			rows[0].Origin = term.FromRequestPath
		}
	}
	if rows == nil {
		return nil
	}
	if target.name == "Values.Get" && c.recvExpr != nil && w.roleOfValues(c.recvExpr) == valuesReadBack {
		return term.List(w.lost("a url.Values that is only read back"))
	}
	identity := term.HashText(target.key)
	for _, operand := range c.operands() {
		identity = term.Mix(identity, operand.Identity())
	}
	for _, row := range rows {
		if row.Origin == term.FromAnywhere {
			continue
		}
		if key, ok := c.arg(0).ConstText(); ok && row.Origin == term.FromHeader {
			if origin, isURL := model.URLHeader(key); isURL {
				row = model.Row{Origin: origin, State: term.Encoded}
			}
		}
		if c.recv != nil {
			row = withinURL(row, c.recv)
		}
		if row.Origin == term.FromRoute && w.routesOnEscapedPath {
			row.State = term.Unstated
		}
		text := modelledText(row, identity, c.node)
		if key, ok := c.arg(len(c.args) - 1).ConstText(); ok && len(c.args) > 0 && key != "" {
			text = term.At(text, key, 0, nil)
			w.noteRouteRead(row, key, c)
		}
		return term.List(text, w.opaque(), w.opaque())
	}
	return w.opaque()
}
