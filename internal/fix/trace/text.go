package trace

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// text follows a call of a standard function that makes, tests or writes text, and reports whether it is one.
func (g *Graph) text(c *call, path, name string) bool {
	switch path {
	case "strings", "bytes":
		return g.buffer(c, name) || g.stringFunction(c, name)
	case "fmt":
		return g.formatFunction(c, name)
	}
	switch path + "." + name {
	case "path.Join", "path/filepath.Join":
		g.joinPath(c)
	case "path.Clean", "path.Dir", "path.Base", "path.Ext", "path.Split",
		"path/filepath.Clean", "path/filepath.Dir", "path/filepath.Base", "path/filepath.Ext", "path/filepath.ToSlash", "path/filepath.FromSlash",
		"html.EscapeString", "html/template.HTMLEscapeString", "strconv.Quote":
		g.alter(c, altered)
	case "io.NopCloser", "sync.OnceValue":
		g.copy(c.arg(0), c.result())
	case "cmp.Or":
		if c.expr.Ellipsis.IsValid() {
			return false
		}
		for _, arg := range c.args {
			g.copy(arg, c.result())
		}
	case "io.WriteString":
		g.write(c, 0, c.arg(1), c.argExpr(1))
	case "io.Writer.Write", "net/http.ResponseWriter.Write":
		g.stream(c, c.receiver, c.arg(0))
	case "net/http.Error":
		g.stream(c, c.arg(0), c.arg(1))
	case "strconv.Itoa", "strconv.FormatInt", "strconv.FormatUint", "strconv.FormatBool":
		g.start(c.result(), Origin{Kind: Number, Node: c.expr})
	case "encoding/hex.EncodeToString":
		g.end(c.arg(0), End{Kind: Read, Nodes: []ast.Node{c.expr}})
		g.start(c.result(), Origin{Kind: Number, Node: c.expr})
	case "encoding/base64.Encoding.EncodeToString":
		g.end(c.arg(0), End{Kind: Modelled, Sink: term.ToBasicAuth, Nodes: []ast.Node{c.expr}})
		g.start(c.result(), Origin{Kind: Plain, Source: term.FromBase64, Node: c.expr})
	case "encoding/base64.Encoding.DecodeString":
		g.end(c.arg(0), End{Kind: Modelled, Sink: term.ToBase64, Nodes: []ast.Node{c.expr}})
		g.start(c.result(), Origin{Kind: Opaque, Node: c.expr})
	case "time.Time.Format", "time.Time.String":
		if layout, isConstant := g.constantText(c.argExpr(0)); !isConstant || strings.ContainsAny(layout, "%+") {
			g.consult(c.arg(0), c.result(), nil) // the layout may be escaped already
		}
		g.end(c.arg(0), End{Kind: Read})
		g.start(c.result(), Origin{Kind: Plain, Source: term.FromTime, Node: c.expr})
	default:
		return false
	}
	return true
}

func (g *Graph) buffer(c *call, name string) bool {
	holder, method, _ := strings.Cut(name, ".")
	if holder != "Builder" && holder != "Buffer" {
		return false
	}
	contents := g.contents(c.receiver)
	switch method {
	case "Write", "WriteString":
		g.derive(c.arg(0), contents, joined, c.argExpr(0))
	case "WriteByte", "WriteRune":
		origin := Origin{Kind: Hidden, Node: c.expr} // it may be part of a home-made escaper
		if value := g.info.Types[c.argExpr(0)].Value; value != nil {
			character, _ := constant.Int64Val(value)
			origin.Kind, origin.Text = Constant, string(rune(character))
		}
		g.start(contents, origin)
	case "String", "Bytes":
		g.copy(contents, c.result())
	case "Len":
		g.end(contents, End{Kind: Read, Nodes: []ast.Node{c.expr}})
	case "Grow", "Reset":
	default:
		return false
	}
	return true
}

func (g *Graph) stringFunction(c *call, name string) bool {
	second, isConstant := g.constantText(c.argExpr(1))
	onlyDelimiters := isConstant && strings.Trim(second, "/?&") == ""
	switch name {
	case "Clone", "NewReader":
		g.copy(c.arg(0), c.result())
	case "NewBuffer", "NewBufferString":
		g.copy(c.arg(0), g.contents(c.result()))
	case "Join":
		g.derive(g.elementsOf(c.arg(0)), c.result(), listed, c.expr)
		g.derive(c.arg(1), c.result(), listed, c.expr)
	case "Replace", "ReplaceAll":
		g.replace(c)
	case "NewReplacer":
		g.newReplacer(c)
	case "Replacer.Replace":
		g.copy(c.receiver, c.result())
		g.derive(c.arg(0), c.result(), respelled, c.expr)
	case "Trim", "TrimLeft", "TrimRight", "TrimPrefix", "TrimSuffix":
		if onlyDelimiters {
			g.alter(c, tidied)
		} else {
			g.alter(c, altered)
		}
	case "TrimSpace", "ToLower", "ToUpper", "Cut", "CutPrefix", "CutSuffix", "Split", "SplitN", "SplitAfter", "Fields", "Repeat":
		g.alter(c, altered)
	case "HasPrefix", "HasSuffix", "Contains":
		kind := Read
		startsURL := name == "HasPrefix" && (onlyDelimiters || strings.HasPrefix(second, "http") && strings.Count(second, "/") <= 2)
		if startsURL || second == "?" {
			kind = Inspected
		}
		g.end(c.arg(0), End{Kind: kind, Nodes: []ast.Node{c.expr}})
		g.end(c.arg(1), End{Kind: Read, Nodes: []ast.Node{c.expr}})
	default:
		return false
	}
	return true
}

// alter makes the call's results from its first argument, under the control of the others.
func (g *Graph) alter(c *call, p passage) {
	for _, result := range c.results {
		if result != nil {
			g.derive(c.arg(0), g.innermost(result), p, c.expr)
		}
	}
	for _, arg := range c.args[min(1, len(c.args)):] {
		g.end(arg, End{Kind: Read, Nodes: []ast.Node{c.expr}})
	}
}

func isPlaceholder(text string) bool {
	return len(text) > 2 && strings.ContainsAny(text[:1], "{<") || strings.HasPrefix(text, "${")
}

func (g *Graph) replace(c *call) {
	old, _ := g.constantText(c.argExpr(1))
	replacement, isConstant := g.constantText(c.argExpr(2))
	g.end(c.arg(1), End{Kind: Read, Nodes: []ast.Node{c.expr}})
	switch template, _ := g.constantText(c.argExpr(0)); {
	case old == "+" && replacement == " ":
		if !g.inTest {
			g.plusReaders = append(g.plusReaders, c.expr)
		}
		g.derive(c.arg(0), c.result(), decoded, c.expr)
		g.end(c.arg(2), End{Kind: Read})
		g.start(c.result(), Origin{Kind: Respelled, Node: c.expr})
	case isConstant && urltext.Replacement(old, replacement).Kind == urltext.Replace:
		g.derive(c.arg(0), c.result(), respelled, c.expr)
		g.end(c.arg(2), End{Kind: Read})
		g.start(c.result(), Origin{Kind: Respelled, Node: c.expr})
	case hasDelimiter(template):
		g.derive(c.arg(0), c.result(), tidied, c.expr)
		g.derive(c.arg(2), c.result(), placed, c.argExpr(2))
	case isPlaceholder(old):
		g.derive(c.arg(0), c.result(), tidied, c.expr)
		g.derive(c.arg(2), c.result(), joined, c.argExpr(2))
	default:
		g.derive(c.arg(0), c.result(), altered, c.expr)
		g.derive(c.arg(2), c.result(), joined, c.argExpr(2))
	}
}

// newReplacer lets a replacer stand for the text that it puts in.
func (g *Graph) newReplacer(c *call) {
	if c.expr.Ellipsis.IsValid() {
		g.unseen(c, Lost, Hidden)
		return
	}
	for i, arg := range c.args {
		if i%2 == 0 {
			g.end(arg, End{Kind: Read, Nodes: []ast.Node{c.expr}})
		} else {
			g.derive(arg, c.result(), joined, c.argExpr(i))
		}
	}
}

func (g *Graph) joinPath(c *call) {
	whole := newNode(types.Typ[types.String])
	for i, arg := range c.args {
		if c.expr.Ellipsis.IsValid() {
			g.derive(g.elementsOf(arg), whole, listed, c.expr)
		} else {
			g.derive(arg, whole, placed, c.argExpr(i))
		}
	}
	g.derive(whole, c.result(), cleaned, c.expr)
}

func (g *Graph) formatFunction(c *call, name string) bool {
	text := newNode(types.Typ[types.String])
	switch name {
	case "Sprintf":
		g.format(c, 0, c.result())
	case "Sprint", "Sprintln":
		g.print(c, 0, c.result())
	case "Appendf":
		g.derive(c.arg(0), c.result(), listed, c.expr)
		g.format(c, 1, c.result())
	case "Fprintf":
		g.format(c, 1, text)
		g.write(c, 0, text, nil)
	case "Fprint", "Fprintln":
		g.print(c, 1, text)
		g.write(c, 0, text, nil)
	case "Printf":
		g.format(c, 0, text)
		g.end(text, End{Kind: Printed, Nodes: []ast.Node{c.expr}})
	case "Print", "Println":
		g.print(c, 0, text)
		g.end(text, End{Kind: Printed, Nodes: []ast.Node{c.expr}})
	default:
		return false
	}
	return true
}

// print puts the arguments from the first onwards into text, as they are.
func (g *Graph) print(c *call, first int, text *node) {
	for i := first; i < len(c.args); i++ {
		switch {
		case c.expr.Ellipsis.IsValid():
			g.derive(g.elementsOf(c.arg(i)), text, listed, c.expr)
		case len(c.args) == first+1:
			g.copy(c.arg(i), text)
		default:
			g.derive(c.arg(i), text, joined, c.argExpr(i))
		}
	}
}

// format puts the operands of the format at an index into text.
func (g *Graph) format(c *call, index int, text *node) {
	format, isConstant := g.constantText(c.argExpr(index))
	g.end(c.arg(index), End{Kind: Modelled, Sink: term.ToFormat, Nodes: []ast.Node{c.expr}})
	if !isConstant || c.expr.Ellipsis.IsValid() {
		g.derive(c.arg(index), text, formats, c.expr)
		g.print(c, index+1, text)
		return
	}
	literal, verbatim := readFormat(format)
	// Edits of the format itself are followed on from here.
	g.derive(c.arg(index), text, folded, c.expr)
	around := newNode(types.Typ[types.String])
	g.start(around, Origin{Kind: Constant, Text: literal, Node: c.argExpr(index)})
	if strings.Contains(format, "%%%02") && !g.inTest {
		g.encoded = append(g.encoded, around) // it is part of a home-made escaper
	}
	if len(verbatim) == 0 {
		g.copy(around, text)
	} else {
		g.derive(around, text, joined, c.argExpr(index))
	}
	for i := index + 1; i < len(c.args); i++ {
		p := joined
		switch operand := i - index - 1; {
		case operand >= len(verbatim) || !verbatim[operand]:
			p = altered
		case hasDelimiter(literal):
			p = placed
		case literal == "" && len(verbatim) == 1:
			p = copied
		}
		g.derive(c.arg(i), text, p, c.argExpr(i))
	}
}

// readFormat returns the text around a format's verbs, and which operands it prints as they are.
func readFormat(format string) (literal string, verbatim []bool) {
	var text strings.Builder
	next, regular := 0, true
	altering := map[int]bool{}
	for {
		verb, ok := term.NextVerb(format)
		if !ok {
			break
		}
		text.WriteString(format[:verb.Start])
		format = format[verb.End:]
		if verb.Letter == '%' {
			text.WriteByte('%')
			continue
		}
		if verb.Operand > 0 {
			next = verb.Operand - 1
		}
		regular = regular && !strings.Contains(verb.Flags, "*") && next < maxOperands
		for regular && len(verbatim) <= next {
			verbatim = append(verbatim, true)
		}
		altering[next] = altering[next] || verb.Flags != "" || verb.Letter != 's' && verb.Letter != 'v'
		next++
	}
	for i := range verbatim {
		verbatim[i] = regular && !altering[i]
	}
	return text.String() + format, verbatim
}

// maxOperands bounds the index that a verb may give.
const maxOperands = 256

// write writes text, which is an operand of the call unless that is nil, to the writer that is one of its arguments.
func (g *Graph) write(c *call, writer int, text *node, operand ast.Expr) {
	target := c.arg(writer)
	switch {
	case target == nil || !isBuffer(target.typ):
		g.stream(c, target, text)
	case operand == nil:
		g.derive(text, g.contents(target), listed, c.expr)
	default:
		g.derive(text, g.contents(target), joined, operand)
	}
}

func (g *Graph) stream(c *call, writer, text *node) {
	g.end(writer, End{Kind: discarded})
	kind := Read
	method, isMethod := ast.Unparen(c.expr.Fun).(*ast.SelectorExpr)
	if isMethod && g.isHash(g.typeOf(method.X)) || g.isHash(g.typeOf(c.argExpr(0))) {
		kind = Signed
	}
	g.end(text, End{Kind: kind, Nodes: []ast.Node{c.expr}})
}

func (g *Graph) isHash(t types.Type) bool {
	sum, _, _ := types.LookupFieldOrMethod(t, true, g.pass.Pkg, "Sum")
	return sum != nil
}
