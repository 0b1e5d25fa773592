package trace

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// memberName returns "Func" or "Type.Method".
func memberName(fn *types.Func) string {
	if receiver := fn.Signature().Recv(); receiver != nil && nameOf(receiver.Type()) != nil {
		return nameOf(receiver.Type()).Name() + "." + fn.Name()
	}
	return fn.Name()
}

func pathOf(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// codingOf returns the step that a function of net/url is, or None.
func codingOf(fn *types.Func) urltext.Kind {
	if pathOf(fn) != "net/url" {
		return urltext.None
	}
	switch fn.Name() {
	case "QueryEscape":
		return urltext.QueryEscape
	case "PathEscape":
		return urltext.PathEscape
	case "QueryUnescape":
		return urltext.QueryUnescape
	case "PathUnescape":
		return urltext.PathUnescape
	}
	return urltext.None
}

// code makes a call of an encoder or a decoder, which is named at a node.
func (g *Graph) code(c *call, step urltext.Kind, at ast.Node) {
	if step.Encodes() {
		g.encode(c.arg(0), c.result(), step, at)
		return
	}
	g.derive(c.arg(0), c.result(), decoded, at)
	g.start(c.result(), Origin{Kind: Plain, Step: step, Node: at})
}

// encodeInPlace follows url.User(x).String() and (&url.URL{Path: x}).EscapedPath(), and reports whether the call is one.
func (g *Graph) encodeInPlace(c *call, object *types.Func, method *ast.SelectorExpr) bool {
	if method == nil || pathOf(object) != "net/url" {
		return false
	}
	made := ast.Unparen(method.X)
	if address, ok := made.(*ast.UnaryExpr); ok {
		made = address.X
	}
	switch made := made.(type) {
	case *ast.CallExpr:
		if maker, _ := g.functionNamed(made.Fun); maker != nil && pathOf(maker) == "net/url" && maker.Name() == "User" &&
			object.Name() == "String" && len(made.Args) == 1 {
			g.encode(g.value(made.Args[0]), c.result(), urltext.UserEscape, c.expr)
			return true
		}
	case *ast.CompositeLit:
		if len(made.Elts) != 1 || object.Name() != "EscapedPath" && object.Name() != "String" {
			return false
		}
		if pair, ok := made.Elts[0].(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == "Path" {
			g.encode(g.value(pair.Value), c.result(), urltext.EscapedPath, c.expr)
			return true
		}
	}
	return false
}

// log follows a call that writes a log line or makes an error, and reports whether it is one.
func (g *Graph) log(c *call, object *types.Func) bool {
	if !isLogger(object) {
		return false
	}
	if method, ok := ast.Unparen(c.expr.Fun).(*ast.SelectorExpr); ok && g.info.Selections[method] != nil {
		g.discard(method.X)
	}
	kind := Logged
	if pathOf(object) == "fmt" || object.Pkg().Name() == "errors" {
		kind = Complained
	}
	for _, arg := range c.expr.Args {
		g.reflect(g.typeOf(arg))
		_, values := g.results(arg, nil)
		for _, value := range values {
			g.end(value, End{Kind: kind})
		}
	}
	for _, result := range c.results {
		g.start(result, Origin{Kind: Hidden, Node: c.expr})
	}
	return true
}

func isLogger(fn *types.Func) bool {
	signature := fn.Signature()
	switch {
	case fn.Pkg() == nil:
		return false
	case slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(v *types.Var) bool { return !isLoggable(v.Type()) }):
		return false
	case pathOf(fn) == "fmt":
		return fn.Name() == "Errorf"
	case fn.Pkg().Name() == "errors":
		return signature.Results().Len() == 1 && gocode.IsError(signature.Results().At(0).Type())
	case slices.Contains([]string{"log", "slog", "klog", "glog", "hclog", "logr", "logrus", "zap", "zerolog", "testing"}, fn.Pkg().Name()):
		return true
	}
	return signature.Results().Len() == 0 &&
		slices.Contains([]string{"Debug", "Info", "Warn", "Warning", "Trace", "Log"}, strings.TrimSuffix(fn.Name(), "f"))
}

// isLoggable leaves out the parameters through which a logger would call or write to the program.
func isLoggable(t types.Type) bool {
	_, isFunction := t.Underlying().(*types.Signature)
	return !isFunction && !isNamed(t, "io", "Writer")
}

// library follows a call of a function that is known by its name, and reports whether it is one.
func (g *Graph) library(c *call, object *types.Func) bool {
	if step := codingOf(object); step != urltext.None {
		g.code(c, step, c.expr)
		return true
	}
	if object.Pkg() == g.pass.Pkg {
		return false
	}
	path, name := pathOf(object), memberName(object)
	if len(c.args) == len(c.expr.Args) && g.text(c, path, name) {
		return true
	}
	if path == "net/url" && g.formValues(c, name) {
		return true
	}
	if path == "net/http" && name == "Request.SetPathValue" {
		g.supply(term.FromRoute, c.arg(1))
	}
	rows := model.Lookup(path, name)
	if rows != nil {
		g.modelled(c, rows)
	}
	return rows != nil
}

// formValues follows the methods of url.Values, whose text can be read back as well as sent.
func (g *Graph) formValues(c *call, name string) bool {
	stored := g.innermost(c.receiver)
	switch name {
	case "Values.Set", "Values.Add":
		for i, arg := range c.args {
			g.end(arg, End{Kind: Modelled, Sink: term.ToValue, Nodes: []ast.Node{c.expr, c.argExpr(i)}})
		}
		g.copy(c.arg(1), stored)
	case "Values.Get":
		g.end(c.arg(0), End{Kind: Read})
		g.copy(stored, c.result())
	case "Values.Encode":
		g.derive(stored, c.result(), printed, c.expr)
		g.start(c.result(), Origin{Kind: Encoded, Step: urltext.FormEncode, Source: term.FromQuery, Node: c.expr})
	default:
		return false
	}
	return true
}

func (g *Graph) modelled(c *call, rows []model.Row) {
	g.end(c.receiver, End{Kind: Read})
	for i, arg := range c.args {
		end := End{Kind: Lost, Nodes: []ast.Node{c.expr, c.argExpr(i)}, final: true}
		if arg != nil && isText(arg.typ) {
			end.Kind = Read
		}
		for _, row := range rows {
			if row.Sink != term.NoSink && (row.Arg == i || row.Arg < i && c.isListed(row.Arg)) {
				end.Kind, end.Sink = Modelled, row.Sink
			}
		}
		if end.Sink == term.ToJoinPath {
			g.joinToURL(arg, c.result())
		}
		if end.Sink == term.ToFile {
			g.supply(term.FromFileName, arg)
		}
		if end.Sink == term.ToHash {
			end.Kind = Signed
		}
		if end.Sink == term.ToUserinfo && c.result() != nil && isNamed(c.result().typ, "net/url", "Userinfo") {
			g.copy(arg, c.result()) // it can be read back
		}
		g.end(arg, end)
	}
	origin := modelledOrigin(rows, c.expr)
	for _, result := range c.results {
		g.start(result, origin)
		// A file's name is as escaped as the text that it is made from.
		if origin.Source == term.FromFilePath {
			for _, arg := range c.args {
				g.consult(arg, result, nil)
			}
		}
	}
}

// unknownFunction says what becomes of the arguments of a function without a model, and what its results are.
func (g *Graph) unknownFunction(fn *types.Func) (EndKind, OriginKind) {
	first, _, _ := strings.Cut(pathOf(fn), "/")
	name := strings.ToLower(fn.Name())
	switch {
	case first == "crypto" || first == "hash":
		return Signed, Opaque
	case strings.HasPrefix(name, "sign") || strings.Contains(name, "hmac"):
		return Signed, Opaque
	case !g.isStandard(fn.Pkg()):
		return Foreign, Opaque
	case slices.Contains([]string{"container", "context", "iter", "reflect", "sync", "unique", "unsafe", "weak"}, first):
		return Lost, Hidden
	}
	return Lost, Opaque
}
