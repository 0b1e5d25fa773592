package trace

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Promise is all that an exported function does with text, for its importers' traces.
// Only a function that does nothing with it but log it, complain of it, sign it, put it in URLs and return it makes one.
type Promise struct {
	// Ways are where the parameters go.
	Ways []Way
	// Makes are the origins of the first result, apart from the parameters.
	Makes []Made
	// Pure says that the function has no effects.
	Pure bool
}

// A Way leads from a parameter to an end. That of kind [Exported] is the first result.
type Way struct {
	Param   int
	End     EndKind
	Sink    term.Sink
	Setting Setting
	Coded   bool
}

// Made is an [Origin] in another package.
type Made struct {
	Kind   OriginKind
	Step   urltext.Kind
	Source term.Origin
	// Text has only the punctuation of a constant, since the rest may be a secret.
	Text  string
	Whole bool
}

// Promises returns the promise of another package's function, or nil.
type Promises func(*types.Func) *Promise

// maxPromising bounds the functions that make promises, in bytes. Every package pays for them, with findings or without.
const maxPromising = 1000

// PromiseOf returns the promise of an object of the package, or nil. It reads no other function.
func PromiseOf(pass *analysis.Pass, object types.Object, imported Promises) *Promise {
	if fn, ok := object.(*types.Func); !ok || pass.Pkg.Name() == "main" || !handlesOnlyStrings(fn.Signature()) {
		return nil
	}
	decl, ok := gocode.DeclarationAt(pass.Files, object.Pos()).(*ast.FuncDecl)
	if !ok || decl.Name.Pos() != object.Pos() || decl.Body == nil || decl.Body.End()-decl.Body.Pos() > maxPromising ||
		isForOneBuild(pass, gocode.FileAt(pass.Files, object.Pos())) {
		return nil
	}
	g := newGraph(pass, &Elsewhere{}, imported)
	g.alone = true
	fn := g.declare(decl)
	g.follow(decl, false)
	g.resolveFunctionValues()

	promise := &Promise{Pure: g.isPure(fn, 0)}
	for i, param := range fn.params {
		if param == nil || !mayBeString(param.typ) {
			continue
		}
		ways, ok := g.waysOf(i, param)
		if !ok {
			return nil
		}
		promise.Ways = append(promise.Ways, ways...)
	}
	if result := nth(fn.results, 0); result != nil {
		for _, origin := range g.backward([]*node{result}, false).origins {
			made := Made{origin.Kind, origin.Step, origin.Source, punctuationOf(origin.Text), origin.Whole}
			if !origin.outside && !slices.Contains(promise.Makes, made) {
				promise.Makes = append(promise.Makes, made)
			}
		}
	}
	return promise
}

func mayBeString(t types.Type) bool { return isBasic(t, types.IsString) || admitsAnything(t) }

// handlesOnlyStrings reports whether a function takes a string, and neither takes nor returns text in any other form.
func handlesOnlyStrings(signature *types.Signature) bool {
	isString := func(v *types.Var) bool { return mayBeString(v.Type()) }
	params, results := slices.Collect(signature.Params().Variables()), slices.Collect(signature.Results().Variables())
	if len(results) > 0 && isBasic(results[0].Type(), types.IsString) {
		results = results[1:]
	}
	mayHoldText := func(v *types.Var) bool {
		return isFollowed(v.Type()) && (!types.IsInterface(v.Type()) || admitsAnything(v.Type()))
	}
	return slices.ContainsFunc(params, isString) && !slices.ContainsFunc(results, mayHoldText) &&
		!slices.ContainsFunc(params, func(v *types.Var) bool { return !isString(v) && mayHoldText(v) }) &&
		(signature.Recv() == nil || !isFollowed(signature.Recv().Type()))
}

// isForOneBuild reports whether another build configuration may have other functions in place of the file's.
func isForOneBuild(pass *analysis.Pass, file *ast.File) bool {
	name := strings.TrimSuffix(pass.Fset.File(file.Pos()).Name(), ".go")
	if slices.ContainsFunc([]string{build.Default.GOOS, build.Default.GOARCH, "test"}, func(s string) bool { return strings.HasSuffix(name, "_"+s) }) {
		return true
	}
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < file.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
	})
}

func (g *Graph) waysOf(index int, param *node) (ways []Way, ok bool) {
	reach := g.forward([]*node{param}, false)
	for _, end := range reach.Ends {
		isURL := end.Kind == Modelled && end.Sink != term.ToHeader && (!end.Sink.TakesPlain() || end.Sink.IsEscaped())
		if !isURL && !end.IsResult() && end.Kind != Signed && end.Kind != Complained && end.Kind != Logged {
			return nil, false
		}
		if way := (Way{index, end.Kind, end.Sink, end.Setting, end.Coded}); !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	return ways, !reach.Altered && !reach.Decoded && !reach.Cleaned
}

func punctuationOf(text string) string {
	var marks []rune
	for _, r := range text {
		if r < '~' && !urltext.Word().Admits(string(r)) && !slices.Contains(marks, r) {
			marks = append(marks, r)
		}
	}
	return string(marks)
}

func (g *Graph) promiseOf(fn *types.Func) *Promise {
	if fn.Pkg() == g.pass.Pkg || g.isStandard(fn.Pkg()) {
		return nil
	}
	promise, known := g.promised[fn]
	if !known {
		promise = g.promises(fn)
		g.promised[fn] = promise
	}
	return promise
}

// keep follows a call of another package's function as its promise says.
func (g *Graph) keep(c *call, promise *Promise) {
	g.end(c.receiver, End{Kind: discarded})
	for _, arg := range c.args {
		if arg != nil && mayBeString(arg.typ) {
			g.end(arg, End{Kind: discarded})
		} else {
			g.end(arg, End{Kind: Foreign, Nodes: []ast.Node{c.expr}})
		}
	}
	for _, way := range promise.Ways {
		text := c.arg(way.Param)
		if text == nil || text.box != nil {
			continue
		}
		if way.Coded {
			text = g.after(text, encoded, c.argExpr(way.Param))
		}
		text = g.after(text, [...]passage{Alone: copied, InText: joined, InURL: placed}[way.Setting], c.argExpr(way.Param))
		if way.End == Exported {
			g.copy(text, c.result())
		} else {
			g.end(text, End{Kind: way.End, Sink: way.Sink, Nodes: []ast.Node{c.expr}})
		}
	}
	for _, made := range promise.Makes {
		text := newNode(types.Typ[types.String])
		g.start(text, Origin{Kind: made.Kind, Step: made.Step, Source: made.Source, Text: made.Text, Node: c.expr})
		if !made.Whole {
			text = g.after(text, listed, c.expr)
		}
		g.copy(text, c.result())
	}
}

// after returns text as it is beyond a passage.
func (g *Graph) after(text *node, p passage, at ast.Node) *node {
	next := newNode(types.Typ[types.String])
	g.derive(text, next, p, at)
	return next
}
