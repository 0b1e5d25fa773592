package trace

import (
	"go/ast"
	"go/types"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A cellKey tells apart the package variables, the constants and the fields.
type cellKey struct {
	object types.Object
	// holder is the variable whose field it is. Only a modelled field has one: every URL has a Path.
	holder types.Object
	// name stands for the fields so called in all struct types without a name, which may be identical.
	// Beside an object, it names another place for the same field.
	name string
}

// cell returns the one place of a package variable, a constant, or a field of all values of its type.
func (g *Graph) cell(object, holder types.Object) *node {
	key := cellKey{object: object, holder: holder}
	if v, ok := object.(*types.Var); ok {
		object, key.object = v.Origin(), v.Origin()
		if g.anonymous[v.Origin()] {
			key = cellKey{name: v.Name() + " " + v.Type().String()}
		}
	}
	place, ok := g.cells[key]
	if ok {
		return place
	}
	place = shareNode(newNode(object.Type()))
	g.cells[key] = place
	if _, isVariable := object.(*types.Var); g.alone && isVariable && holder == nil {
		g.expose(place, Opaque)
	}
	if object.Pkg() != g.pass.Pkg {
		return place
	}
	defer g.outsideTests()()
	if g.elsewhere.mentions(object) {
		g.expose(place, Hidden)
	}
	if _, isConstant := object.(*types.Const); g.isExported(object) && isConstant {
		g.end(place, End{Kind: Exported})
	} else if g.isExported(object) {
		g.start(place, Origin{Kind: Importer})
	}
	if place != nil && isBytes(place.typ) {
		g.start(place, Origin{Kind: Opaque})
	}
	return place
}

// isExported reports whether code in another package can get at an object. Reflection finds members in any package.
func (g *Graph) isExported(object types.Object) bool {
	return object.Exported() && (object.Parent() == nil || object.Parent() == object.Pkg().Scope() && object.Pkg().Name() != "main")
}

// rowsOf returns the model of another package's variable, or of its field of the type owner.
func (g *Graph) rowsOf(v *types.Var, owner types.Type) []model.Row {
	switch {
	case v.Pkg() == nil || v.Pkg() == g.pass.Pkg:
		return nil
	case !v.IsField():
		return model.Lookup(v.Pkg().Path(), v.Name())
	case nameOf(owner) == nil:
		return nil
	case isUserField(v):
		return []model.Row{{}}
	}
	return model.Lookup(v.Pkg().Path(), nameOf(owner).Name()+"."+v.Name())
}

// A member is a package variable or a field, as one piece of code names it.
type member struct {
	object *types.Var
	owner  types.Type // of a field
	holder types.Object
}

func (g *Graph) placeOf(m member, rows []model.Row) *node {
	if rows == nil {
		return g.cell(m.object, nil)
	}
	return g.cell(m.object, m.holder)
}

func (g *Graph) readMember(m member, value *node, e ast.Expr) {
	if value == nil {
		return
	}
	rows := g.rowsOf(m.object, m.owner)
	if m.object.Pkg() == g.pass.Pkg || rows == nil || m.holder != nil {
		g.copy(g.placeOf(m, rows), value)
	}
	if m.object.Pkg() != g.pass.Pkg {
		g.start(value, modelledOrigin(rows, e))
	}
	if rows != nil {
		g.consult(g.storedAnywhere(m), value, nil)
	}
	if isURLField(m) && value.box == nil {
		g.derive(g.underOtherNames(m), value, aliased, nil)
	}
	if pathOf(m.object) == "net/http" && isValues(m.object.Type()) {
		g.supply(term.FromRequest, value)
		g.lose(g.innermost(value)) // FormValue reads what is stored in it
	}
}

// writeMember stores a value. The nodes are the code that does so.
func (g *Graph) writeMember(m member, value *node, nodes ...ast.Node) {
	if value == nil {
		return
	}
	rows := g.rowsOf(m.object, m.owner)
	g.copy(value, g.placeOf(m, rows))
	if rows != nil {
		g.consult(value, g.storedAnywhere(m), nil)
	}
	if isURLField(m) && m.holder != nil {
		g.copy(value, g.printedFrom(m.holder))
	}
	if isURLField(m) && g.isSharedHolder(m.holder) {
		g.copy(value, g.underOtherNames(m))
	}
	for _, row := range rows {
		if row.Sink != term.NoSink {
			g.end(value, End{Kind: Modelled, Sink: row.Sink, Nodes: nodes})
			return
		}
	}
	if g.isReadOutside(m.object) {
		g.end(value, End{Kind: Exported, Nodes: nodes})
	}
}

// isReadOutside reports whether another package may read what is stored in a package variable or a field.
func (g *Graph) isReadOutside(v *types.Var) bool {
	if v.Pkg() == g.pass.Pkg {
		return g.isExported(v)
	}
	return !isUserField(v)
}

func isURLField(m member) bool { return m.owner != nil && isNamed(m.owner, "net/url", "URL") }

// isUserField reports whether v is URL.User, whose text has reached its end in url.User or url.UserPassword.
func isUserField(v *types.Var) bool { return pathOf(v) == "net/url" && v.Name() == "User" }

// modelledOrigin returns what the rows say of the text that e yields.
func modelledOrigin(rows []model.Row, e ast.Node) Origin {
	for _, row := range rows {
		origin := Origin{Kind: Encoded, Source: row.Origin, Node: e}
		switch {
		case row.Origin == term.FromAnywhere:
			continue
		case row.State == term.PathEncoded:
			origin.Step = urltext.PathEscape
		case row.State == term.QueryEncoded:
			origin.Step = urltext.QueryEscape
		case row.State == term.Encoded:
		case row.State == term.Plain || isNeverEncoded(row.Origin):
			origin.Kind = Plain
		default:
			origin.Kind = Opaque
		}
		return origin
	}
	return Origin{Kind: Opaque, Node: e}
}

func isNeverEncoded(origin term.Origin) bool {
	return origin == term.FromArgument || origin == term.FromFileName || origin == term.FromFilePath || origin == term.FromJSON
}

// reflect records that code which is not followed can read the fields in a value of this type, and set the exported ones.
func (g *Graph) reflect(t types.Type) {
	// The graph of one function has all its fields exposed anyway.
	if g.inTest || g.alone || g.reflected[t] {
		return
	}
	g.reflected[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			g.reflect(argument)
		}
		if t.Obj().Pkg() == g.pass.Pkg {
			g.reflect(t.Origin().Underlying())
		}
	case *types.Map:
		g.reflect(t.Key())
		g.reflect(t.Elem())
	case interface{ Elem() types.Type }:
		g.reflect(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() {
				g.start(g.cell(field, nil), Origin{Kind: Opaque}) // each store to it is an end already
			} else {
				g.lose(g.cell(field, nil))
			}
			g.reflect(field.Type())
		}
	}
}

// convertStruct lets the fields of one struct type reach those of another.
func (g *Graph) convertStruct(from, to types.Type) {
	source, ok := pointee(from).Underlying().(*types.Struct)
	target, isStruct := pointee(to).Underlying().(*types.Struct)
	if !ok || !isStruct || source == target || source.NumFields() != target.NumFields() {
		return
	}
	for i := range source.NumFields() {
		if a, b := g.cell(source.Field(i), nil), g.cell(target.Field(i), nil); a != b {
			g.copy(a, b)
			g.copy(b, a) // through a pointer, both name the same memory
		}
	}
}

// noteAnonymousFields finds the struct types in a file that no declaration gives a name of their own.
func (g *Graph) noteAnonymousFields(file *ast.File) {
	var named ast.Expr
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.TypeSpec:
			if !n.Assign.IsValid() {
				named = n.Type
			}
		case *ast.StructType:
			if fields, ok := g.typeOf(n).(*types.Struct); ok && n != named {
				for field := range fields.Fields() {
					g.anonymous[field] = true
				}
			}
		}
	}
}
