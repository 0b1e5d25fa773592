package fix

import (
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge"
)

// The engine takes url.User(x).String() and (&url.URL{Path: x}).EscapedPath() both for a use of x and for an encoder.
// To a fix they are only encoders: what counts is where their result goes.

// onwardUses returns the later uses of an operand whose own use is such an encoder.
func onwardUses(v *judge.Verdict, o *judge.Outcome) []*judge.Outcome {
	if o.Sink != term.ToUserinfo && o.Sink != term.ToPathField || o.Expression() == nil {
		return nil
	}
	isOwnUse := func(m template.Mark) bool {
		return m.Kind().Encodes() && m.Site != nil && m.Site.Input != nil && gocode.Within(o.Use.Site.Node, m.Site.Node) && !gocode.Within(o.Use.Site.Node, m.Site.Input)
	}
	return slices.DeleteFunc(v.Through(o.Expression()), func(later *judge.Outcome) bool {
		return later.Hole.Leaf.Hash() != o.Hole.Leaf.Hash() || !slices.ContainsFunc(later.Hole.Trail, isOwnUse)
	})
}

// subjectOf returns a finding as it shows in the URL that is finally made.
func subjectOf(v *judge.Verdict, f *judge.Finding) *judge.Finding {
	if f.Outcome == nil {
		return f
	}
	for _, later := range onwardUses(v, f.Outcome) {
		if later.Finding != nil && len(onwardUses(v, later)) == 0 {
			subject := *f
			subject.Outcome, subject.Text, subject.Kind, subject.Remedy = later, later.Text, later.Kind, later.Remedy()
			return &subject
		}
	}
	return f
}

// coverage returns, for each finding, the operands that it stands for and that a fix can be replayed on.
func coverage(v *judge.Verdict) func(*judge.Finding) []*judge.Outcome {
	covered := map[ast.Node][]*judge.Outcome{}
	for _, o := range v.Outcomes {
		if f := o.Finding; f != nil && o.Sink != term.ToEncoder && o.StrictOnly == f.StrictOnly && !o.Use.InTest && len(onwardUses(v, o)) == 0 {
			covered[f.Node] = append(covered[f.Node], o)
		}
	}
	return func(f *judge.Finding) []*judge.Outcome { return covered[f.Node] }
}
