package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// unseen calls a function of which only the name and the type are known.
func (w *walker) unseen(c *call) *term.Term {
	w.fn.impure = true
	name, signature := c.fn.Name(), c.fn.Signature()
	params := signature.Params()
	if isPointerHelper(signature) {
		return term.List(c.arg(0))
	}
	if last := params.Len() - 1; signature.Variadic() && last > 0 && isNamedLikePrintf(name) && isText(params.At(last-1).Type()) &&
		isInterface(params.At(last).Type().(*types.Slice).Elem()) {
		w.format(c, last-1)
	}
	if w.Guess(name, Logs) || c.fn.Pkg() != nil && w.Guess(c.fn.Pkg().Name(), OnlyLogs) {
		w.dead = w.dead || c.fn.Pkg() != nil && c.fn.Pkg().Path() == "log" && (strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic"))
		w.notePrinted(c)
		return w.opaque()
	}
	for i, arg := range c.args {
		if i >= params.Len() {
			break
		}
		if i > 0 && isHTTPMethod(c.args[i-1]) && isText(params.At(i).Type()) {
			w.leaves(arg, "url", c.node)
		} else {
			w.leaves(arg, params.At(i).Name(), c.node)
			w.relayURLs(arg, c.node)
		}
		if isText(params.At(i).Type()) && w.Guess(name, Validates) && name != "ParseAddress" {
			w.emit(term.ToValidator, "", 0, arg, c.node)
		}
		w.overwrite(c.argExpr(i), name)
		if callback := w.literals[arg.Owner]; arg.Op == term.OpLambda && callback != nil && slices.ContainsFunc(c.operands(), isCodedData) {
			callback.blindSpot = "a callback of code that is out of view"
		}
	}
	results := make([]*term.Term, signature.Results().Len())
	for i := range results {
		results[i] = w.unseenResult(c, i)
	}
	return term.List(results...)
}

// leaveIfLost takes a function whose result is too large to follow for one out of view, as far as the queries that it is given go.
func (w *walker) leaveIfLost(c *call, result *term.Term) {
	if !result.IsLostIn(tooLarge) {
		return
	}
	for _, arg := range c.args {
		if arg.Has(term.Question) && arg.Has(term.Equal) {
			w.leaves(arg, "", c.node)
		}
	}
}

// notePrinted records each escaped URL that a call shows on the standard output, for a person to follow.
func (w *walker) notePrinted(c *call) {
	if c.fn.Pkg() == nil || c.fn.Pkg().Path() != "fmt" {
		return
	}
	operands, _ := term.Items(c.arg(len(c.args) - 1))
	for _, operand := range operands {
		if operand.Value.HasCoding() && operand.Value.Has(term.Scheme) {
			w.leaves(operand.Value, "", c.node)
		}
	}
}

// isNamedLikePrintf reports whether a name ends in the "f" of Printf, and not in a word such as If.
func isNamedLikePrintf(name string) bool {
	return strings.HasSuffix(name, "f") && !strings.HasSuffix(name, "If") && !strings.HasSuffix(name, "Of")
}

func isHTTPMethod(t *term.Term) bool {
	text, _ := t.ConstText()
	return slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}, text)
}

// The reasons for which the result of a call is lost.
const (
	outOfView = "a call whose code is out of view"
	// untypedValue is what a getter returns as any. It may be a number, until it is asserted to be text.
	untypedValue = "a value of any type, from " + outOfView
)

// unseenResult returns result i of a call whose code is out of view.
func (w *walker) unseenResult(c *call, i int) *term.Term {
	signature := c.fn.Signature()
	t := signature.Results().At(i).Type()
	switch {
	case !holdsText(t):
	case isInterface(t) && strings.HasPrefix(c.fn.Name(), "Get") && !slices.ContainsFunc(c.args, (*term.Term).HasCoding):
		return w.lost(untypedValue)
	case isInterface(t):
		return w.lost(outOfView)
	case c.fn.Pkg() != nil && c.fn.Pkg().Path() == "reflect":
		return w.lost("reflection")
	case slices.ContainsFunc(c.args, (*term.Term).HasCoding):
		return w.lost(outOfView)
	case takesText(signature) && !w.Guess(c.fn.Name(), Accesses):
		// Whatever the function does to its arguments, it may well escape them.
		return w.lost(outOfView)
	}
	if signature.Results().Len() == 1 && c.recv != nil && len(c.args) == 0 {
		return w.getter(c)
	}
	return w.opaque()
}

func isCodedData(t *term.Term) bool { return t.HasCoding() && t.Op != term.OpLambda }

func takesText(signature *types.Signature) bool {
	for param := range signature.Params().Variables() {
		if holdsText(param.Type()) {
			return true
		}
	}
	return false
}

// getter returns the result of a method with no arguments, which is the same each time.
func (w *walker) getter(c *call) *term.Term {
	if t := c.fn.Signature().Recv().Type(); c.fn.Name() == "String" && typeName(t) != nil &&
		(typeName(t).Name() == "UUID" || isBasic(t, types.IsNumeric)) {
		return term.Digits
	}
	return term.Opaque(term.Mix(c.recv.Identity(), term.HashText(c.fn.Name())))
}

// isPointerHelper recognises functions such as aws.String and ptr.To, and their inverses.
func isPointerHelper(signature *types.Signature) bool {
	if signature.Recv() != nil || signature.Params().Len() != 1 || signature.Results().Len() != 1 {
		return false
	}
	in, out := signature.Params().At(0).Type(), signature.Results().At(0).Type()
	if _, ok := in.(*types.Pointer); ok {
		in, out = out, in
	}
	pointer, ok := out.(*types.Pointer)
	return ok && pointer.Elem() == in && (isText(in) || signature.TypeParams().Len() == 1)
}

// overwrite forgets what an argument points to, if the function called name may fill it.
func (w *walker) overwrite(arg ast.Expr, name string) {
	if arg == nil {
		return
	}
	address, isAddress := ast.Unparen(arg).(*ast.UnaryExpr)
	if isAddress {
		arg = address.X
	}
	if t := w.typeOf(arg); rootIdent(arg) != nil && (isAddress || isWriter(t) || isShared(t) && w.Guess(name, Fills)) &&
		!isNamed(t, "net/url", "URL") {
		value := w.opaque()
		if isWriter(t) {
			value = w.lost("a buffer that is written out of view")
		}
		w.store(w.referent(arg), value)
	}
}

// exposeToReflection forgets that a variable or its fields are zero, once an address in it is passed as any.
// What a function such as Scan is given the address of, it overwrites.
func (w *walker) exposeToReflection(c *call, signature *types.Signature) {
	for i, arg := range c.expr.Args {
		if t := typeOfArgument(signature, i); t == nil || !isInterface(t) || !holdsText(t) {
			continue
		}
		address, isAddress := arg.(*ast.UnaryExpr)
		if isAddress {
			arg = address.X
		}
		if _, isVariable := arg.(*ast.Ident); !isAddress && (!isVariable || !isShared(w.typeOf(arg))) || rootIdent(arg) == nil || !isFillable(w.typeOf(arg)) {
			continue
		}
		at := w.referent(arg)
		if isAddress && signature.Variadic() && w.Guess(LastName(c.expr.Fun), Fills) && c.fn != nil && w.calleeOf(c.fn).intrinsic == nil {
			w.store(at, w.opaque())
		} else if old := w.load(at); old.Op == term.OpZero || old.Op == term.OpStruct {
			w.store(at, term.Unseal(old, w.opaque()))
		}
	}
}

// typeOfArgument returns the type that argument i is passed as, or nil.
func typeOfArgument(signature *types.Signature, i int) types.Type {
	last := signature.Params().Len() - 1
	switch {
	case signature.Variadic() && i >= last:
		if list, ok := signature.Params().At(last).Type().(*types.Slice); ok {
			return list.Elem()
		}
	case i <= last:
		return signature.Params().At(i).Type()
	}
	return nil
}

func isFillable(t types.Type) bool {
	return isBasic(t, types.IsConstType) || typeName(t) != nil && isStruct(typeName(t).Type())
}
