package markup

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Value is what a template computes with. Its type is nil if it is not known.
type Value struct {
	Term *term.Term
	Type types.Type
}

// A Host is the Go program around a template.
type Host interface {
	// Member returns a field or a map's entry, or calls a method. The node spells the whole selection.
	Member(x Value, name string, args []Value, node ast.Expr) Value
	// Element returns what a range over x gives.
	Element(x Value) (key, element Value)
	// Call calls the program's function of this name, if it has one in view.
	Call(name string, args []Value, site *term.Site) (Value, bool)
	// Lookup returns the template of this name, or nil.
	Lookup(name string) *Tree
	// Use records that text reaches a sink.
	Use(sink term.Sink, name string, text *term.Term, node ast.Expr)
	// Note records a comment.
	Note(Comment)
}

// An Engine is the package that executes a template.
type Engine string

// The engines.
const (
	Text Engine = "text/template"
	HTML Engine = "html/template"
)

// maxNodes bounds the work on one execution. Past it, other templates are no longer entered.
const maxNodes = 50000

// A run is one execution.
type run struct {
	Host
	context
	engine     Engine
	active     []*Tree // the innermost is last
	variables  []variable
	nodes      int
	wordsSoFar int
}

type variable struct {
	name  string
	value Value
}

// An action is one that prints.
type action struct {
	Value
	node ast.Expr
	// endsInURLQuery says that its last command is urlquery, which html/template lets stand for its own escaper.
	endsInURLQuery bool
}

// Execute tells the host of the links that a template writes. It returns all the
// output as text/template writes it.
func (t *Tree) Execute(engine Engine, data Value, host Host) *term.Term {
	r := &run{Host: host, engine: engine}
	output := r.enter(t, data)
	r.endWord()
	return output
}

func (r *run) enter(t *Tree, dot Value) *term.Term {
	if t == nil || slices.Contains(r.active, t) || r.nodes > maxNodes {
		r.word = append(slices.Clip(r.word), term.Structure)
		return term.Structure
	}
	outer := r.variables
	r.active, r.variables = append(r.active, t), []variable{{"$", dot}}
	output := r.list(t.root, dot)
	r.active, r.variables = r.active[:len(r.active)-1], outer
	return output
}

func (r *run) source() *Source { return r.active[len(r.active)-1].source }

func (r *run) list(list *parse.ListNode, dot Value) *term.Term {
	if list == nil {
		return term.Zero
	}
	output := make([]*term.Term, len(list.Nodes))
	for i, node := range list.Nodes {
		r.nodes++
		output[i] = r.node(node, dot)
	}
	return term.Concat(output...)
}

func (r *run) node(node parse.Node, dot Value) *term.Term {
	switch n := node.(type) {
	case *parse.TextNode:
		r.text(string(n.Text))
		return term.Const(string(n.Text), nil)
	case *parse.CommentNode:
		r.Note(r.source().comment(n))
	case *parse.ActionNode:
		value := r.pipeline(n.Pipe, dot)
		if len(n.Pipe.Decl) == 0 {
			last := n.Pipe.Cmds[len(n.Pipe.Cmds)-1].Args[0].String()
			return r.print(&action{value, r.spell(n.Pipe.Cmds), last == "urlquery"})
		}
		r.bind(n.Pipe, value)
	case *parse.IfNode:
		return r.branch(&n.BranchNode, dot, func(value Value) Value {
			r.bind(n.Pipe, value)
			return dot
		})
	case *parse.WithNode:
		return r.branch(&n.BranchNode, dot, func(value Value) Value {
			r.bind(n.Pipe, value)
			return value
		})
	case *parse.RangeNode:
		return r.branch(&n.BranchNode, dot, func(collection Value) Value {
			key, element := r.Element(collection)
			r.bind(n.Pipe, key, element)
			return element
		})
	case *parse.TemplateNode:
		data := Value{Term: term.Zero}
		if n.Pipe != nil {
			data = r.pipeline(n.Pipe, dot)
		}
		return r.enter(r.Lookup(n.Name), data)
	}
	return term.Zero
}

// branch runs both lists of an if, a with or a range, whose body is taken to run at most once.
// Open binds the variables of the first list, and returns its dot.
func (r *run) branch(n *parse.BranchNode, dot Value, open func(Value) Value) *term.Term {
	before, outer := r.context, slices.Clone(r.variables)
	thenOutput := r.list(n.List, open(r.pipeline(n.Pipe, dot)))
	afterThen, thenVariables := r.context, r.variables

	r.context, r.variables = before, outer
	elseOutput := r.list(n.ElseList, dot)

	r.context, r.variables = r.join(before, afterThen, r.context), r.variables[:len(outer)]
	for i, v := range r.variables {
		r.variables[i].value = either(thenVariables[i].value, v.value)
	}
	return term.Either(0, thenOutput, elseOutput)
}

func either(a, b Value) Value {
	if a.Term == b.Term {
		return a
	}
	if a.Type != b.Type {
		a.Type = nil
	}
	return Value{term.Either(0, a.Term, b.Term), a.Type}
}

// bind gives the last of the values to the variables that a pipeline declares or assigns.
func (r *run) bind(pipe *parse.PipeNode, values ...Value) {
	for i, declared := range pipe.Decl {
		v := variable{declared.Ident[0], values[max(0, len(values)-len(pipe.Decl)+i)]}
		v.value.Term = term.At(v.value.Term, strings.TrimPrefix(v.name, "$"), 0, nil)
		if known := r.variable(v.name); pipe.IsAssign && known != nil {
			*known = v
		} else {
			r.variables = append(r.variables, v)
		}
	}
}

func (r *run) variable(name string) *variable {
	for i := range slices.Backward(r.variables) {
		if r.variables[i].name == name {
			return &r.variables[i]
		}
	}
	return nil
}

// print adds an action's text to the word, and returns it.
func (r *run) print(a *action) *term.Term {
	text := operand(a.Value, a.node)
	if r.state == beforeValue {
		r.state = inValue
	}
	if r.state == inText || r.state == inValue || r.state == inRawText {
		r.word = append(slices.Clip(r.word), r.escaped(a, text))
		if r.first == nil {
			r.first = a
		}
	}
	return text
}

// escaped returns what stands in the link for an action's text. What html/template
// escapes is a use of its own, and cannot harm the link.
func (r *run) escaped(a *action, text *term.Term) *term.Term {
	switch {
	case r.engine == Text, r.kind() != escapedLink, r.part == beforeQuery:
		return text
	case r.part == eitherPart:
		return term.Structure
	case a.endsInURLQuery, isTrusted(a.Type):
		return text
	case (a.Type == nil || types.IsInterface(a.Type)) && !isEscapedString(a.Term):
	case text.Origin() == term.FromQuery && r.startsPair():
		return term.Apply(urltext.Step{Kind: urltext.QueryEscape}, text, nil).WithText(string(HTML))
	default:
		r.Use(term.ToValue, string(HTML), text, a.node)
	}
	return term.Digits
}

// startsPair reports whether the link has got to where a key would be.
func (r *run) startsPair() bool {
	if len(r.word) == 0 {
		return false
	}
	last, _ := r.word[len(r.word)-1].ConstText()
	return strings.HasSuffix(last, "?") || strings.HasSuffix(last, "&")
}

func isTrusted(t types.Type) bool {
	return t != nil && types.TypeString(types.Unalias(t), nil) == "html/template.URL"
}

// isEscapedString reports whether t comes straight from an encoder, and so is a string whatever type it is held as.
func isEscapedString(t *term.Term) bool {
	for t.Op == term.OpAt && t.Attr&term.Trusted == 0 {
		t = t.Args[0]
	}
	return t.Op == term.OpStep && t.Step.Kind.Encodes()
}
