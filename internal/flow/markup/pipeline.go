package markup

import (
	"go/ast"
	"go/types"
	"strings"
	"text/template/parse"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

var (
	stringType = types.Typ[types.String]
	number     = Value{term.Digits, types.Typ[types.Int]}
)

// spell returns the node for the start of a pipeline.
func (r *run) spell(commands []*parse.CommandNode) ast.Expr {
	pipe := parse.PipeNode{Cmds: commands}
	return r.source().node(int(commands[0].Pos), pipe.String())
}

// spellOperand returns the node for an operand. The parser puts .A.B and $a.B at their second name.
func (r *run) spellOperand(n parse.Node) ast.Expr {
	start := int(n.Position())
	switch n := n.(type) {
	case *parse.FieldNode:
		if len(n.Ident) > 1 {
			start -= len(".") + len(n.Ident[0])
		}
	case *parse.VariableNode:
		if len(n.Ident) > 1 {
			start -= len(n.Ident[0])
		}
	case *parse.ChainNode:
		return r.source().node(start, "."+strings.Join(n.Field, "."))
	}
	return r.source().node(start, n.String())
}

// An argument is a value, and where it is written.
type argument struct {
	Value
	node ast.Expr
}

func (r *run) pipeline(pipe *parse.PipeNode, dot Value) Value {
	var piped []argument
	for i, command := range pipe.Cmds {
		var args []argument
		for _, arg := range command.Args[1:] {
			args = append(args, argument{r.evaluate(arg, dot, nil, nil), r.spellOperand(arg)})
		}
		node := r.spell(pipe.Cmds[:i+1])
		piped = []argument{{r.evaluate(command.Args[0], dot, append(args, piped...), node), node}}
	}
	return piped[0].Value
}

// evaluate returns the value of an operand. If it has arguments, call spells it with them.
func (r *run) evaluate(operand parse.Node, dot Value, args []argument, call ast.Expr) Value {
	switch n := operand.(type) {
	case *parse.DotNode:
		return dot
	case *parse.StringNode:
		return Value{term.Const(n.Text, nil), stringType}
	case *parse.NumberNode:
		return Value{term.Literal(n.Text), number.Type}
	case *parse.PipeNode:
		return r.pipeline(n, dot)
	case *parse.FieldNode:
		return r.members(dot, n.Ident, args, n)
	case *parse.ChainNode:
		return r.members(r.evaluate(n.Node, dot, nil, nil), n.Field, args, n)
	case *parse.VariableNode:
		if v := r.variable(n.Ident[0]); v != nil {
			return r.members(v.value, n.Ident[1:], args, n)
		}
		return Value{Term: term.Structure}
	case *parse.IdentifierNode:
		if call == nil {
			call = r.spellOperand(n)
		}
		return r.call(n.Ident, args, call)
	}
	return number
}

func (r *run) members(x Value, names []string, args []argument, n parse.Node) Value {
	for i, name := range names {
		var given []Value
		if i == len(names)-1 {
			given = values(args)
		}
		x = r.Member(x, name, given, r.spellOperand(n))
	}
	return x
}

func values(args []argument) []Value {
	list := make([]Value, len(args))
	for i, arg := range args {
		list[i] = Value{term.At(arg.Term, "", 0, &term.Site{Node: arg.node, Role: term.Argument}), arg.Type}
	}
	return list
}

// operand returns the text that a value prints as, marked with the place where it does.
func operand(v Value, node ast.Expr) *term.Term {
	if v.Type != nil && !types.IsInterface(v.Type) {
		basic, ok := v.Type.Underlying().(*types.Basic)
		switch {
		case !ok:
			return term.Lose(term.Opaque(v.Term.Hash()), "a value that prints itself")
		case basic.Info()&types.IsString == 0:
			return term.Digits
		}
	}
	return term.At(v.Term, "", 0, &term.Site{Node: node, Role: term.Operand})
}

// call calls a function. The program's own replace the predefined ones.
func (r *run) call(name string, args []argument, node ast.Expr) Value {
	site := &term.Site{Node: node}
	if len(args) == 1 {
		site.Input = args[0].node
	}
	if name == "dict" {
		return dictionary(args)
	}
	if result, ok := r.Call(name, values(args), site); ok {
		return result
	}
	texts := make([]*term.Term, len(args))
	for i, arg := range args {
		texts[i] = operand(arg.Value, arg.node)
	}
	if len(args) > 0 {
		if result, ok := r.predefined(name, args, texts, site); ok {
			return result
		}
	}
	return Value{Term: term.Lose(term.Opaque(uint64(node.Pos())), "the template function "+name)}
}

// dictionary interprets the function by which, by a wide convention, one template gives several values to another.
func dictionary(pairs []argument) Value {
	entries := term.Map()
	for i := 0; i+1 < len(pairs); i += 2 {
		value := pairs[i+1].Term
		if pairs[i+1].Type == stringType {
			value = term.At(value, "", term.IsText, nil)
		}
		entries = term.SetKey(entries, pairs[i].Term, value)
	}
	return Value{Term: entries}
}

func (r *run) predefined(name string, args []argument, texts []*term.Term, site *term.Site) (Value, bool) {
	switch name {
	case "urlquery":
		return Value{term.Apply(urltext.Step{Kind: urltext.QueryEscape}, term.Concat(texts...), site), stringType}, true
	case "print", "html", "js": // the browser undoes the last two before it sees a URL
		return Value{term.Concat(texts...), stringType}, true
	case "printf":
		return Value{term.Format(texts[0], term.List(texts[1:]...)), stringType}, true
	case "len", "not", "eq", "ne", "lt", "le", "gt", "ge":
		return number, true
	case "or":
		result := args[0].Value
		for _, arg := range args[1:] {
			result = either(result, arg.Value)
		}
		return result, true
	case "index":
		result := args[0].Value
		for _, arg := range args[1:] {
			if key, ok := arg.Term.ConstText(); ok && arg.Type == stringType {
				result = r.Member(result, key, nil, site.Node.(ast.Expr))
			} else {
				_, result = r.Element(result)
			}
		}
		return result, true
	}
	return Value{}, false
}
