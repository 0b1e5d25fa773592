// Package flow interprets a package's syntax over terms. It finds each place
// where a string is consumed, and summarises each function for its callers.
package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/engine/directive"
	"github.com/urlenclint/urlenclint/internal/flow/markup"
	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
)

// Input is the code to interpret. Functions declared in other files of the package are opaque.
type Input struct {
	Fset      *token.FileSet
	Files     []*ast.File
	Pkg       *types.Package
	Info      *types.Info
	Declared  map[types.Object]directive.Verb
	Receivers Receivers
	// Module is the path of the package's module, or empty if that is not known.
	Module string
	Guess  Guesser
	// TemplateFiles are nil under a driver that cannot show findings in them.
	TemplateFiles markup.Files
	// Import returns the encoded summary of an object from another package, or nil.
	Import func(types.Object) []byte
}

// A Package is the state of one package's interpretation.
type Package struct {
	Input
	survey

	functions  map[*types.Func]*declaration
	order      []*declaration
	globals    map[*types.Var]*global
	imported   map[types.Object]*term.Term
	callees    map[*types.Func]*callee
	rows       map[*types.Var][]model.Row
	rowless    map[ownedVar]bool
	modelled   map[*types.Package]bool
	fields     map[*types.Var]*term.Site
	enums      map[*types.Package]map[types.Type]bool // the types of each package's constants
	owners     map[int32]*function
	funcValues []*function // the closures, and the functions that may be called only through values or interfaces
	lastID     int32

	uses       []Use
	seen       map[uint64]bool
	pending    []*term.Term // the calls of functions that only the package's stores can name
	stores     map[types.Object][]*term.Term
	fieldUses  []URLFields
	routeReads []RouteRead
	copyEdits  []CopyEdit
	closing    closing
	merging    writes
	losers     map[string]*term.Rewriter // by reason; kept, since many uses hold the same stores

	interfaces interfaces
	templates  templates
	receivers  receiverMemory

	openFields   map[*types.Var]bool // of the exported struct types
	byPosition   []*declaration
	valuesRoles  map[*types.Var]valuesRole
	eventObjects func() []*types.TypeName
}

// A Use is a [term.Use] in a context about which no caller has more to say.
type Use struct {
	*term.Term
	// InTest says that the context is a function in a _test.go file.
	InTest bool
	loss   string // where its parameters are lost, if they are
}

type declaration struct {
	syntax  *ast.FuncDecl
	object  *types.Func
	fn      *function // nil until it is started
	summary *term.Term
}

// New prepares to interpret a package. Nothing is interpreted until it is asked for.
func New(in Input) *Package {
	p := &Package{
		Input:        in,
		templates:    newTemplates(),
		functions:    map[*types.Func]*declaration{},
		globals:      map[*types.Var]*global{},
		imported:     map[types.Object]*term.Term{},
		callees:      map[*types.Func]*callee{},
		rows:         map[*types.Var][]model.Row{},
		rowless:      map[ownedVar]bool{},
		modelled:     map[*types.Package]bool{},
		fields:       map[*types.Var]*term.Site{},
		enums:        map[*types.Package]map[types.Type]bool{},
		owners:       map[int32]*function{},
		seen:         map[uint64]bool{},
		stores:       map[types.Object][]*term.Term{},
		losers:       map[string]*term.Rewriter{},
		valuesRoles:  map[*types.Var]valuesRole{},
		eventObjects: sync.OnceValue(func() []*types.TypeName { return model.EventObjects(in.Pkg) }),
	}
	for _, file := range in.Files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if object, ok := in.Info.Defs[decl.Name].(*types.Func); ok && decl.Body != nil {
					p.functions[object] = &declaration{syntax: decl, object: object}
					p.order = append(p.order, p.functions[object])
				}
			case *ast.GenDecl:
				p.declareGlobals(decl)
			}
		}
	}
	p.takeSurvey()
	p.inheritDirectives()
	return p
}

// Run interprets the functions and initialisers, but of test files only those that other packages may use.
func (p *Package) Run() {
	p.interpret(func(object types.Object) bool { return !p.InTest(object.Pos()) })
	p.makePendingCalls()
	p.settleUncalled(p.funcValues)
	p.finishTemplates()
	// Test files come last, so that they cannot change how the rest is read.
	p.runTests(func(object types.Object) bool { return object.Exported() && !isTestEntry(object) })
}

// RunTests interprets what [Package.Run] has left out of the wanted files. No finding outside the tests depends on it.
func (p *Package) RunTests(wanted func(file string) bool) {
	p.runTests(func(object types.Object) bool { return wanted(p.Fset.File(object.Pos()).Name()) })
}

func (p *Package) runTests(wanted func(types.Object) bool) {
	settled := len(p.funcValues)
	p.interpret(wanted)
	p.settleUncalled(p.funcValues[settled:])
}

func (p *Package) interpret(wanted func(types.Object) bool) {
	for _, g := range p.globalOrder {
		if !g.started && wanted(g.object) {
			p.initialValue(g)
		}
	}
	for _, d := range p.order {
		if d.fn == nil && wanted(d.object) {
			p.summarise(d)
		}
	}
}

// isTestEntry reports whether an object of a test file is one that only go test calls.
func isTestEntry(object types.Object) bool {
	fn, ok := object.(*types.Func)
	return ok && fn.Signature().Results().Len() == 0 && slices.ContainsFunc([]string{"Test", "Benchmark", "Fuzz", "Example"}, func(prefix string) bool {
		return strings.HasPrefix(fn.Name(), prefix)
	})
}

func (p *Package) settleUncalled(funcValues []*function) {
	for _, fn := range funcValues {
		if !fn.called {
			fn.open = true
			p.settleAll(fn)
		}
	}
}

// Uses returns the uses that [Package.Run] found, with all that the package stores filled in.
func (p *Package) Uses() []Use { return p.closedUses(false) }

// DullUses returns those that [Package.Uses] leaves out, since they cannot be at fault.
func (p *Package) DullUses() []Use { return p.closedUses(true) }

func (p *Package) closedUses(dull bool) []Use {
	var uses []Use
	for _, use := range p.uses {
		use.Term = p.close(use.Term)
		if known, holds := use.Args[1].Truth(); (holds || !known) && isDull(use.Term) == dull {
			if use.loss != "" {
				use.Term = term.Use(use.Sink, use.Text, use.Attr, p.loseParams(use.Args[0], use.loss), use.Args[1], use.Site)
			}
			uses = append(uses, use)
		}
	}
	return uses
}

// HasUnseenCallers reports whether param belongs to a function that code elsewhere may call.
func (p *Package) HasUnseenCallers(param *term.Term) bool {
	fn := p.owners[param.Owner]
	return fn != nil && fn.open
}

// HasCallersInView reports whether param belongs to a function that the package calls.
func (p *Package) HasCallersInView(param *term.Term) bool {
	fn := p.owners[param.Owner]
	return fn != nil && fn.usedHere
}

// IsExported reports whether param belongs to an exported function.
func (p *Package) IsExported(param *term.Term) bool {
	fn := p.owners[param.Owner]
	return fn != nil && ast.IsExported(fn.name)
}

// IsClosureParam reports whether param belongs to a function literal.
func (p *Package) IsClosureParam(param *term.Term) bool {
	fn := p.owners[param.Owner]
	return fn != nil && fn.parent != nil
}

// IsRestricted reports whether a route of the package limits the parameter of this name by a pattern.
func (p *Package) IsRestricted(param string) bool { return p.restricted[param] }

func (p *Package) fresh() int32 {
	p.lastID++
	return p.lastID
}

func (p *Package) opaque() *term.Term { return term.Opaque(term.Mix(uint64(p.fresh()), 0)) }

// InTest reports whether pos is in a _test.go file.
func (p *Package) InTest(pos token.Pos) bool { return gocode.InTest(p.Fset, pos) }

// summaryOf returns the summary of a declared function, or nil if it has none.
func (p *Package) summaryOf(fn *types.Func) *term.Term {
	if d := p.functions[fn]; d != nil {
		return p.summarise(d)
	}
	if summary := p.importedTerm(fn); summary != nil && summary.Op == term.OpLambda {
		return summary
	}
	return nil
}

// summarise returns nil for a function that is being summarised: recursion yields unknown values.
func (p *Package) summarise(d *declaration) *term.Term {
	if d.fn == nil {
		d.fn = p.newFunction(d.object.Name(), d.syntax, d.object.Signature(), nil)
		d.fn.open = d.object.Exported() || !p.onlyCalled(d.object)
		d.fn.usedHere = p.calls[d.object] > 0
		d.summary = p.newWalker().function(d.fn, d.syntax.Body)
		switch {
		case d.fn.open && p.mayBeCalledIndirectly(d.object):
			p.settleStores(d.fn)
			p.funcValues = append(p.funcValues, d.fn)
		case d.fn.open:
			p.settleAll(d.fn)
		}
	}
	return d.summary
}

// mayBeCalledIndirectly reports whether the package's own calls through values or interfaces may be all that fn has.
func (p *Package) mayBeCalledIndirectly(fn *types.Func) bool {
	if recv := fn.Signature().Recv(); recv != nil {
		return !fn.Exported() || typeName(recv.Type()) != nil && !typeName(recv.Type()).Exported()
	}
	return !fn.Exported() && p.mentions[fn] > 0
}

// noteIndirectCall records that the package calls fn through a value or an interface, which importers may be unable to use.
func (w *walker) noteIndirectCall(fn *types.Func, private bool) {
	if d := w.functions[fn]; d != nil && d.fn != nil && !w.muted && !w.fn.inTest {
		d.fn.usedHere = true
		d.fn.called = d.fn.called || private || !fn.Exported()
	}
}

// IsDependency reports whether pkg belongs to another module.
func (p *Package) IsDependency(pkg *types.Package) bool {
	return p.Module != "" && !strings.HasPrefix(pkg.Path()+"/", p.Module+"/")
}

// homeOf returns [term.Dependency] for a package of another module.
func (p *Package) homeOf(pkg *types.Package) term.Attr {
	if p.IsDependency(pkg) {
		return term.Dependency
	}
	return 0
}

func (p *Package) importedTerm(object types.Object) *term.Term {
	if object.Pkg() == nil || object.Pkg() == p.Pkg {
		return nil
	}
	t, ok := p.imported[object]
	if !ok {
		if data := p.Import(object); data != nil {
			var err error
			inView := func(typeName string) bool { return p.dynamicType(typeName) != nil }
			if t, err = term.Decode(data, p.homeOf(object.Pkg()), p.fresh, inView); err != nil {
				panic(err) // the engine reports it as an internal failure
			}
			t = t.WithDistinctUses()
		}
		p.imported[object] = t
	}
	return t
}
