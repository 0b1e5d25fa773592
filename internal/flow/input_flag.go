package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

const pflag = "github.com/spf13/pflag"

var flagSource = term.Source{Origin: term.FromFlag, Alphabet: urltext.Anything()}

func (t intrinsicTable) defineFlags() {
	for kind := range strings.FieldsSeq("String StringP StringSlice StringSliceP StringArray StringArrayP StringToString StringToStringP") {
		t.define("flag "+pflag, kind+" FlagSet."+kind, returnsFlag)
	}
	t.define(pflag, "FlagSet.GetString FlagSet.GetStringSlice FlagSet.GetStringArray FlagSet.GetStringToString", returnsFlag)
	for kind := range strings.FieldsSeq("StringVar StringVarP StringSliceVar StringSliceVarP StringArrayVar StringArrayVarP StringToStringVar StringToStringVarP") {
		t.define("flag "+pflag, kind+" FlagSet."+kind, bindsFlag)
	}
	t.define("flag "+pflag, "Var VarP FlagSet.Var FlagSet.VarP", func(w *walker, c *call) *term.Term {
		if e := c.argExpr(0); e == nil || !isFlagTarget(w.typeOf(e)) {
			return nil
		}
		return bindsFlag(w, c)
	})
}

// isFlagTarget reports whether t points to what holds a flag's text as it is given: a string, or any list or map of
// them. Another type has a Set method of its own in order to parse or check the text.
func isFlagTarget(t types.Type) bool {
	if list, ok := core(pointee(t)).(interface{ Elem() types.Type }); ok {
		return list.Elem() == types.Typ[types.String]
	}
	return pointee(t) == types.Typ[types.String]
}

// flagText returns the value of a flag. That of a list stands for its elements.
func flagText(name string, node ast.Node) *term.Term {
	return term.At(term.Leaf(&flagSource, term.Mix(term.HashText(name), uint64(node.Pos())), &term.Site{Node: node}), name, 0, nil)
}

func returnsFlag(w *walker, c *call) *term.Term {
	if c.expr == nil {
		return nil
	}
	w.fn.impure = true
	name, _ := c.arg(0).ConstText()
	return term.List(flagText(name, c.expr), w.opaque())
}

func bindsFlag(w *walker, c *call) *term.Term {
	if c.argExpr(0) == nil {
		return nil
	}
	w.fn.impure = true
	name, _ := c.arg(1).ConstText()
	w.store(w.referent(c.argExpr(0)), flagText(name, c.expr))
	return term.List()
}

// noteFlag records the variable or field that a call binds to a flag. Parsing sets it later, when no code in view runs.
func (p *Package) noteFlag(call *ast.CallExpr) {
	name := calledName(call.Fun)
	if name == nil || len(call.Args) < 2 || !strings.Contains(name.Name, "Var") || !isFlagTarget(p.typeOf(call.Args[0])) {
		return
	}
	fn, isFunc := p.Info.Uses[name].(*types.Func)
	address, isAddress := ast.Unparen(call.Args[0]).(*ast.UnaryExpr)
	if !isFunc || !isAddress || address.Op != token.AND || p.calleeOf(fn).intrinsic == nil {
		return
	}
	if v, ok := p.Info.Uses[calledName(address.X)].(*types.Var); ok && p.flags[v.Origin()] == nil {
		var flag string
		if value := p.Info.Types[call.Args[1]].Value; value != nil && value.Kind() == constant.String {
			flag = constant.StringVal(value)
		}
		p.flags[v.Origin()] = flagText(flag, call)
		p.flagOrder = append(p.flagOrder, v.Origin())
	}
	p.flagAddresses[address] = true
}

// flagOf returns the flag that this package or the field's own binds to a field, or nil.
func (p *Package) flagOf(field *types.Var) *term.Term {
	if flag := p.flags[field]; flag != nil {
		return flag
	}
	if imported := p.importedTerm(field); imported != nil && imported.Origin() == term.FromFlag {
		return imported
	}
	return nil
}

// passFlags puts in a call's structs the flags that this package binds to their fields, which the callee's cannot know of.
func (w *walker) passFlags(c *call) {
	if len(w.flagOrder) == 0 || c.expr == nil || c.fn.Pkg() == w.Pkg {
		return
	}
	if c.recvExpr != nil {
		c.recv = w.withFlags(c.recv, w.typeOf(c.recvExpr))
	}
	for i, arg := range c.args[:min(len(c.args), len(c.expr.Args))] {
		if e := c.argExpr(i); e != nil && arg.Op != term.OpList {
			c.args[i] = w.withFlags(arg, w.typeOf(e))
		}
	}
}

func (w *walker) withFlags(x *term.Term, t types.Type) *term.Term {
	fields, ok := core(pointee(t)).(*types.Struct)
	if !ok {
		return x
	}
	for field := range fields.Fields() {
		if w.flags[field] != nil {
			x = term.SetField(x, field.Name(), w.field(x, t, field, nil))
		}
	}
	return x
}

// commandArguments returns the arguments that cobra passes as parameter i of a function, or nil.
func commandArguments(fn *function, i int) *term.Term {
	params := parametersOf(fn.signature)
	if i == 0 || i != len(params)-1 || !isNamed(params[i-1].Type(), "github.com/spf13/cobra", "Command") {
		return nil
	}
	if list, ok := params[i].Type().(*types.Slice); !ok || !isText(list.Elem()) || fn.signature.Variadic() {
		return nil
	}
	// A function that the program only calls itself gets whatever it is given.
	if fn.parent == nil && fn.usedHere {
		return nil
	}
	return term.Leaf(&flagSource, uint64(params[i].Pos()), nil)
}
