// Package why explains what the judge made of the operands on one line, reported or silent.
package why

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine"
	"github.com/urlenclint/urlenclint/internal/engine/check"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge"
)

// Name is the name of the analyzer, and so the check of its findings.
const Name = "why"

// A Line is a line of a file, which is named by its absolute path.
type Line struct {
	File   string
	Number int
}

// Analyzer returns an analyzer with a diagnostic for each operand on the line. Its message is
// a number, a tab and a headline, and each of its related entries is a row: a label, a tab and a sentence.
func Analyzer(line Line, opts *engine.Options) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             Name,
		Doc:              "explain the URL operands on a line",
		Requires:         []*analysis.Analyzer{engine.Analyzer},
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			result := pass.ResultOf[engine.Analyzer].(*engine.Result)
			report, err := result.Report(pass, *opts)
			if err != nil {
				return nil, err
			}
			outcomes, err := result.Outcomes(pass, opts.IncludeTests || gocode.IsTestFile(line.File))
			explainer{pass, line, *opts, report}.explain(outcomes)
			return nil, err
		},
	}
}

type explainer struct {
	pass   *analysis.Pass
	line   Line
	opts   engine.Options
	report *engine.Report
}

func (e explainer) explain(outcomes []*judge.Outcome) {
	told := map[string]bool{}
	for _, o := range outcomes {
		node := e.nodeOnLine(o)
		if node == nil || isIncidental(o) || o.Use.InTest && !o.InTest(node.Pos()) {
			continue
		}
		d := analysis.Diagnostic{Pos: node.Pos(), End: node.End(), Category: Name, Message: e.headline(o, node)}
		key := fmt.Sprint(d.Pos, d.Message)
		for _, r := range e.rows(o) {
			at := cmp.Or(r.at, node)
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: at.Pos(), End: at.End(), Message: r.label + "\t" + r.text})
			key += fmt.Sprint(at.Pos(), r.text)
		}
		// Variants of one text often differ only in other operands.
		if !told[key] {
			told[key] = true
			// A driver merges diagnostics with one position and message.
			d.Message = fmt.Sprintf("%06d\t%s", len(told), d.Message)
			e.pass.Report(d)
		}
	}
}

// isIncidental reports whether an operand is no use of the text, but only a step or a test on the way to one.
func isIncidental(o *judge.Outcome) bool {
	isStep := o.Sink == term.ToEncoder || o.Sink == term.ToDotDotTest || o.Sink == term.ToSplit
	return isStep && o.Finding == nil
}

func (e explainer) isOnLine(pos token.Pos) bool {
	at := e.pass.Fset.Position(pos)
	return at.Line == e.line.Number && at.Filename == e.line.File
}

// nodeOnLine returns where the operand shows on the line: as a value, or else as a step, its cause or its use.
func (e explainer) nodeOnLine(o *judge.Outcome) ast.Node {
	onLine := func(m template.Mark) bool { return m.Site != nil && e.isOnLine(m.Site.Node.Pos()) }
	for _, wanted := range []func(template.Mark) bool{
		func(m template.Mark) bool { return onLine(m) && !m.Shared && m.Op == term.OpAt },
		onLine,
	} {
		if i := slices.IndexFunc(o.Hole.Trail, wanted); i >= 0 {
			return o.Hole.Trail[i].Site.Node
		}
	}
	switch site := o.LeafSite(); {
	case site != nil && e.isOnLine(site.Node.Pos()):
		return site.Node
	case o.Status == judge.Reported && e.isOnLine(o.Finding.Node.Pos()):
		return o.Finding.Node
	case e.isOnLine(o.Use.Site.Node.Pos()):
		return o.Use.Site.Node
	}
	return nil
}

func (e explainer) headline(o *judge.Outcome, node ast.Node) string {
	name := o.Origin().String()
	if names := o.Hole.Names(); len(names) > 0 {
		name = names[len(names)-1]
	}
	if slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Site != nil && m.Site.Node == node && !m.Shared }) {
		name = cmp.Or(judge.Quote(node, o.Hole.Names()), name)
	}
	return name + ": " + e.verdict(o)
}

var silences = map[judge.Status]string{
	judge.Unread:    "nothing is known to read it as a part of a URL",
	judge.Lost:      "the engine lost sight of it",
	judge.Prebuilt:  "it is taken to be URL text already",
	judge.Intact:    "whatever it holds arrives whole",
	judge.Simple:    "it is believed to hold nothing that would break",
	judge.Unproved:  "nothing shows that it holds text that would break",
	judge.Unchecked: "no check covers the way in which it can change",
	judge.Excused:   "it works on another branch, whose condition may know why",
	judge.Elsewhere: "the cause is in another package, or only a test brings it about",
}

func (e explainer) verdict(o *judge.Outcome) string {
	if o.Finding == nil {
		return "silent, since " + silences[o.Status]
	}
	f := o.Finding
	by := string(f.Kind.Check())
	if !e.isOnLine(f.Node.Pos()) {
		by += ", on the line of its cause"
	}
	switch {
	case slices.ContainsFunc(e.report.Findings, func(shown engine.Finding) bool { return shown.Finding == f }):
		return "reported by " + by
	case f.StrictOnly && !e.opts.Strict:
		return "silent, but -strict reports it by " + by
	}
	return "found by " + by + ", but left out: a directive silences it, or the code is generated or for tests"
}

// place says who reads the operand.
func place(o *judge.Outcome) string {
	f := o.Describe()
	switch {
	case o.Sink == term.ToDecoder:
		return check.LastDecoder(f) + " decodes it"
	case o.Status == judge.Unread:
		return strings.TrimSuffix("it goes to code out of view as "+o.Use.Text, " as ")
	case o.Sink.IsEscaped():
		return check.Consumer(f) + " takes plain text, and escapes it"
	case o.Sink.TakesPlain():
		return check.Consumer(f) + " takes plain text"
	}
	return "it is read as " + check.Place(f)
}
