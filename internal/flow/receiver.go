package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Receivers is what receiver directives declare. The interpreter only marks text with it: see [term.For].
type Receivers struct {
	Declared map[types.Object]urltext.Quirks
	Package  urltext.Quirks
	// Import returns the quirks of an object from another package. It may be nil.
	Import func(types.Object) urltext.Quirks
}

// receiverMemory keeps what has been worked out of the [Receivers].
type receiverMemory struct {
	quirks    map[types.Object]urltext.Quirks
	constants map[*types.Const]ast.Expr // how the package defines each
	mentions  map[ast.Node]mention
}

// ExportedReceivers returns the quirks that importers need to know, by object.
func (p *Package) ExportedReceivers() map[types.Object]urltext.Quirks {
	exported := maps.Clone(p.Receivers.Declared)
	if exported == nil {
		exported = map[types.Object]urltext.Quirks{}
	}
	scope := p.Pkg.Scope()
	for _, name := range scope.Names() {
		c, ok := scope.Lookup(name).(*types.Const)
		if !ok || !c.Exported() || !isAbsolute(c.Val()) {
			continue
		}
		if quirks := p.quirksOf(c).Over(p.Receivers.Package); quirks != 0 {
			exported[c] = quirks
		}
	}
	maps.DeleteFunc(exported, func(object types.Object, _ urltext.Quirks) bool { return !object.Exported() })
	return exported
}

func isAbsolute(value constant.Value) bool {
	return value != nil && value.Kind() == constant.String && strings.Contains(constant.StringVal(value), "://")
}

// quirksOf returns what is declared of an object, or of the constant that a constant starts with.
func (p *Package) quirksOf(object types.Object) urltext.Quirks {
	switch o := object.(type) {
	case nil:
		return 0
	case *types.Var:
		object = o.Origin()
	case *types.Func:
		object = o.Origin()
	}
	c, isConstant := object.(*types.Const)
	isForeign := object.Pkg() != p.Pkg
	if !isConstant && !isForeign || object.Pkg() == nil {
		return p.Receivers.Declared[object]
	}
	quirks, known := p.receivers.quirks[object]
	if known {
		return quirks
	}
	if p.receivers.quirks == nil {
		p.receivers.quirks = map[types.Object]urltext.Quirks{}
	}
	p.receivers.quirks[object] = 0 // broken code may define a constant by itself
	switch {
	case !isForeign && (len(p.Receivers.Declared) > 0 || isAbsolute(c.Val())):
		quirks = p.Receivers.Declared[c].Over(p.quirksOfConstant(p.definition(c)))
	case isForeign && p.Receivers.Import != nil:
		quirks = p.Receivers.Import(object)
	}
	p.receivers.quirks[object] = quirks
	return quirks
}

// definition returns the expression that defines a constant at the top of the package, or nil.
func (p *Package) definition(c *types.Const) ast.Expr {
	if p.receivers.constants != nil {
		return p.receivers.constants[c]
	}
	p.receivers.constants = map[*types.Const]ast.Expr{}
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.CONST {
				p.noteDefinitions(decl)
			}
		}
	}
	return p.receivers.constants[c]
}

func (p *Package) noteDefinitions(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok || len(spec.Names) != len(spec.Values) {
			continue
		}
		for i, name := range spec.Names {
			if c, ok := p.Info.Defs[name].(*types.Const); ok {
				p.receivers.constants[c] = spec.Values[i]
			}
		}
	}
}

// quirksOfConstant looks into a constant expression, which the type checker has folded, as far as its host.
func (p *Package) quirksOfConstant(e ast.Expr) urltext.Quirks {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return p.quirksOfValue(p.Info.Uses[e])
	case *ast.SelectorExpr:
		return p.quirksOfValue(p.Info.Uses[e.Sel])
	case *ast.CallExpr: // a conversion
		if len(e.Args) == 1 && isText(p.Info.TypeOf(e)) {
			return p.quirksOfConstant(e.Args[0])
		}
	case *ast.BinaryExpr:
		left := p.Info.Types[e.X].Value
		if left == nil || left.Kind() != constant.String {
			return 0
		}
		if strings.HasSuffix(constant.StringVal(left), "://") {
			return p.quirksOfConstant(e.Y)
		}
		return p.quirksOfConstant(e.X)
	}
	return 0
}

// quirksOfValue returns the quirks of an object, or else those of its type.
func (p *Package) quirksOfValue(object types.Object) urltext.Quirks {
	if object == nil {
		return 0
	}
	return p.quirksOf(object).Over(p.quirksOfType(object.Type()))
}

func (p *Package) quirksOfType(t types.Type) urltext.Quirks {
	if named := typeName(t); named != nil {
		return p.quirksOf(named)
	}
	return 0
}

// quirksOfFunction returns the quirks of a function, or else those of the type that it is a method of.
func (p *Package) quirksOfFunction(fn *types.Func) urltext.Quirks {
	quirks := p.quirksOf(fn)
	if recv := fn.Signature().Recv(); recv != nil {
		quirks = quirks.Over(p.quirksOfType(recv.Type()))
	}
	return quirks
}

// asBase marks the value of a constant or variable, or of a field of the type owner, if it is a declared base URL.
func (p *Package) asBase(value *term.Term, object types.Object, owner types.Type) *term.Term {
	if value == nil || !isText(object.Type()) {
		return value
	}
	quirks := p.quirksOfValue(object)
	if owner != nil {
		quirks = quirks.Over(p.quirksOfType(owner))
	}
	return term.For(value, term.Receiver{Base: quirks})
}

// here returns what is declared of the code that is being interpreted.
func (w *walker) here() term.Receiver {
	r := term.Receiver{Package: w.Receivers.Package}
	if len(w.Receivers.Declared) == 0 {
		return r
	}
	if decl, ok := w.fn.outermost().syntax.(*ast.FuncDecl); ok {
		if fn, ok := w.Info.Defs[decl.Name].(*types.Func); ok {
			r.Function = w.quirksOfFunction(fn)
		}
	}
	return r
}

// builtHere marks the value of e, if e puts text together or escapes it.
func (w *walker) builtHere(value *term.Term, e ast.Expr) *term.Term {
	switch ast.Unparen(e).(type) {
	case *ast.BinaryExpr, *ast.CallExpr:
	default:
		return value
	}
	r := w.here()
	switch {
	case r == term.Receiver{}, !isText(w.typeOf(e)):
		return value
	case value.HasTemplate():
		return term.For(value, r)
	case value.HasCoding(): // a package also escapes values for other people's clients
		return term.For(value, term.Receiver{Function: r.Function})
	}
	return value
}

// sentHere marks a value that reaches a sink at node, if a server reads that sink.
func (w *walker) sentHere(value *term.Term, sink term.Sink, node ast.Node) *term.Term {
	r := w.here()
	switch sink {
	case term.ToURL, term.ToRequest, term.ToRedirect, term.ToOutside:
		// The text shows its base, unless that has been through a url.URL.
		if m := w.mentionAround(node); m.parsed {
			r.Function = m.quirks.Over(r.Function)
		}
	case term.ToRawQuery, term.ToBody, term.ToRawPath, term.ToJoinPath, term.ToOpaque,
		term.ToValue, term.ToSegment, term.ToPath, term.ToPathField:
		r.Function = w.mentionAround(node).quirks.Over(r.Function)
	case term.ToEncoder:
	default:
		return value
	}
	return term.For(value, r)
}
