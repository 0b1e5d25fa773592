package judge

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// unprovedRule stands for the rule of a finding that rests on no claim.
const unprovedRule = "unproved"

// Describe returns the fault that the operand would have, were its cause at its use.
func (o *Outcome) Describe() fault.Fault { return o.describe(o.Use.Site.Node) }

// describe returns the fault of an operand whose cause is at node.
func (o *Outcome) describe(node ast.Node) fault.Fault {
	f := describeText(o.Kind, o.Text, node)
	f.Rule, f.StrictOnly = cmp.Or(o.rule, unprovedRule), o.StrictOnly
	f.Value, f.Origin, f.Reader = o.valueAt(node), o.Origin(), o.Reader
	f.Witness, f.Remedy, f.Trail = o.Witness, o.Remedy(), o.stops()
	if o.Kind == fault.QueryInPath {
		f.Witness = queryInPathWitness()
	}
	if content := o.Winner(evidence.AskContent); content != nil {
		f.Rule, f.Reason = cmp.Or(o.rule, content.Rule.Name), content.Basis
	}
	if o.isJoinedAt(node) {
		if part := Quote(o.Expression(), o.Hole.Names()); f.Reason != "" && part != "" {
			f.Reason = fmt.Sprintf("it holds %s (%s)", part, f.Reason)
		}
		f.Value = Quote(node, nil)
	}
	for _, m := range o.Hole.Trail {
		if m.Kind().Codes() {
			f.Codings = append(f.Codings, fault.Coding{Kind: m.Kind(), Function: o.functionOf(m, node)})
		}
	}
	for _, c := range o.Winners {
		if c.At != nil {
			f.Trail = append(f.Trail, fault.Stop{Node: c.At, Note: c.Basis})
		}
	}
	if quirk := o.ExplainingQuirk(); quirk != 0 {
		f.Trail = append(f.Trail, fault.Stop{Node: o.Use.Site.Node, Note: QuirkHint(quirk)})
	}
	return f
}

// isJoinedAt reports whether node holds the raw operand together with other text.
func (o *Outcome) isJoinedAt(node ast.Node) bool {
	return !o.Hole.Has(urltext.Kind.Encodes) && !o.blamesDecoder() && slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool {
		return m.Op == term.OpAt && m.Shared && m.Site != nil && m.Site.Node == node
	})
}

// describeText starts a fault with what is known of the text that it is in.
func describeText(kind fault.Kind, t *evidence.Text, node ast.Node) fault.Fault {
	return fault.Fault{Kind: kind, Node: node, Sink: t.Sink, Consumer: t.Use.Text, Scheme: t.Layout.Scheme, Callee: Callee(t)}
}

// Callee returns the name of the function of another package in which a text is consumed, or "".
func Callee(t *evidence.Text) string {
	if fn := calleeOf(t); fn != nil {
		return fn.Pkg().Name() + "." + fn.Name()
	}
	return ""
}

func calleeOf(t *evidence.Text) *types.Func {
	call, ok := t.Use.Site.Node.(*ast.CallExpr)
	if !ok || !t.Use.InCallee() {
		return nil
	}
	fn, ok := typeutil.Callee(t.Info, call).(*types.Func)
	if !ok || fn.Pkg() == nil || fn.Pkg() == t.Pkg {
		return nil
	}
	return fn
}

// functionOf returns the name of the function that takes a step, unless that is the one around node.
func (o *Outcome) functionOf(step template.Mark, node ast.Node) string {
	if step.Site == nil {
		return step.Text
	}
	if fn := o.Enclosing(step.Site.Node); fn != nil && fn != o.Enclosing(node) {
		return fn.Name.Name
	}
	return ""
}

// Remedy returns the step that fits the operand's place, or None.
func (o *Outcome) Remedy() urltext.Kind {
	fit := o.Reader.Fit()
	switch {
	case o.blamesDecoder():
		return o.remedy
	case o.Kind == fault.EscapedOnce && o.Component == urltext.Verbatim:
		return o.libraryComponent().Fit()
	case len(fit) == 0, o.Kind == fault.EscapedURL:
		return urltext.None
	case o.Extent == evidence.SegmentsOrOne && o.Reader.Relevant()&(urltext.EscapedSlashes|urltext.PlainSlashes) == 0:
		return urltext.None
	case fit[0].Kind == urltext.QueryEscape && o.Took(urltext.PathEscape) && o.Sink == term.ToOutside && !o.Layout.Scheme.IsWeb():
		return urltext.StrictEscape // the reader is a guess, and may be why the author wanted %20
	case fit[0].Kind == urltext.UserEscape && o.Dialect() == model.MongoURI:
		return urltext.StrictEscape // older drivers read a "+" in the userinfo as a space
	}
	return fit[0].Kind
}

// ExplainingQuirk returns a quirk of the server under which an operand's own encoders would be right, or 0.
func (o *Outcome) ExplainingQuirk() urltext.Quirks {
	if o.Encoders() == 0 || o.blamesDecoder() || o.Kind == fault.EscapedURL || o.Reader.Quirks != 0 {
		return 0
	}
	for _, quirk := range urltext.AllQuirks.Each() {
		declared := *o
		declared.Reader.Quirks = quirk
		if _, broken := declared.Replay(o.Hole.Trail); !broken && o.Component != urltext.Unknown {
			return quirk
		}
	}
	return 0
}

// QuirkHint tells how to declare a quirk that would explain a finding.
func QuirkHint(quirk urltext.Quirks) string {
	return fmt.Sprintf("if this server wants it so, declare that with //urlenclint:receiver %s", quirk)
}

// Codings returns a place for each encoder and decoder on the operand's way.
func (o *Outcome) Codings() []fault.Stop {
	var stops []fault.Stop
	for i, m := range o.Hole.Trail {
		switch {
		case !m.Kind().Codes():
		case m.Site != nil:
			stops = append(stops, fault.Stop{Node: m.Site.Node, Note: "the text goes through " + m.Kind().String() + " here"})
		case m.Text != "":
			stops = append(stops, fault.Stop{Node: o.callOf(i), Note: fmt.Sprintf("this call leads to %s, which applies %s", m.Text, m.Kind())})
		}
	}
	return stops
}

// stops returns the places on the operand's way: its origin, its codings and its use.
func (o *Outcome) stops() []fault.Stop {
	var stops []fault.Stop
	if site := o.LeafSite(); site != nil {
		stops = append(stops, fault.Stop{Node: site.Node, Note: o.Origin().String() + " is read here"})
	}
	stops = append(stops, o.Codings()...)
	switch {
	case o.Sink == term.ToDecoder, o.Sink == term.ToEncoder:
	case Callee(o.Text) != "":
		stops = append(stops, fault.Stop{Node: o.Use.Site.Node, Note: "the text is used inside " + Callee(o.Text)})
	default:
		stops = append(stops, fault.Stop{Node: o.Use.Site.Node, Note: "the text is used here"})
	}
	return stops
}

// callOf returns the call through which mark i, which is another package's, is reached.
func (o *Outcome) callOf(i int) ast.Node {
	for _, m := range o.Hole.Trail[i:] {
		if m.Site != nil && (m.Site.Role == term.Result || m.Site.Role == term.Wrapper) {
			return m.Site.Node
		}
	}
	return o.Use.Site.Node
}

// valueAt returns the code that holds the operand's text at node, before any coding there.
func (o *Outcome) valueAt(node ast.Node) string {
	var holder ast.Node
	if site := o.LeafSite(); site != nil && gocode.Within(site.Node, node) {
		holder = site.Node
	}
	for _, m := range o.Hole.Trail {
		if m.Site == nil || !gocode.Within(m.Site.Node, node) {
			continue
		}
		if m.Kind().Codes() || m.Site.Role == term.Wrapper {
			if m.Site.Input != nil {
				holder = m.Site.Input
			}
			break
		}
		if m.Op == term.OpAt && !m.Shared {
			holder = m.Site.Node
		}
	}
	if names := o.Hole.Names(); holder == nil && len(names) > 0 && o.isInputInStruct() {
		return "the field " + names[len(names)-1]
	}
	return Quote(holder, o.Hole.Names())
}

// maxQuoted bounds the code that a message repeats, in bytes.
const maxQuoted = 56

// Quote returns an expression as a message may show it, or "". It shows no string constant
// but the given keys, since any other may be a secret.
func Quote(node ast.Node, keys []string) string {
	e, ok := node.(ast.Expr)
	if !ok {
		return ""
	}
	e = ast.Unparen(e)
	if text := types.ExprString(e); len(text) <= maxQuoted && !holdsOtherStrings(e, keys) {
		return text
	}
	switch e := e.(type) {
	case *ast.CallExpr:
		if called := Quote(e.Fun, keys); called != "" {
			return called + "(…)"
		}
	case *ast.SelectorExpr:
		return "…." + e.Sel.Name
	case *ast.IndexExpr:
		if indexed := Quote(e.X, keys); indexed != "" {
			return indexed + "[…]"
		}
	}
	return ""
}

func holdsOtherStrings(e ast.Expr, keys []string) bool {
	for n := range ast.Preorder(e) {
		if literal, ok := n.(*ast.BasicLit); ok && strings.ContainsAny(literal.Value[:1], "\"`") {
			text := strings.Trim(literal.Value, "\"`")
			if len(text) > 1 && !slices.Contains(keys, text) {
				return true
			}
		}
	}
	return false
}
