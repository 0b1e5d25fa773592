package judge

import (
	"go/ast"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// culprit returns the place in this package where a coding step went wrong, or nil if it is another package's doing.
func (j *judge) culprit(p *placement) ast.Node {
	if node := p.localNode(func(m template.Mark) bool { return m.Kind().Codes() && !m.Kind().Decodes() }); node != nil {
		return node
	}
	if node := p.localNode(cutsFileScheme); node != nil {
		return node
	}
	// The step is in another package: blame the call that brought its result here.
	stepped := false
	for _, m := range p.hole.Trail {
		if stepped = stepped || m.Kind().Codes(); stepped && m.Site != nil && (!m.Shared || m.Site.Role == term.Result) {
			if m.Shared && p.isForeignURL() {
				return nil
			}
			return m.Site.Node
		}
	}
	if stateOf(p.hole) <= term.Plain {
		return nil
	}
	if p.fromStores && p.leafSite() != nil {
		return p.leafSite().Node // once, however many uses the field has
	}
	if node := p.localNode(func(m template.Mark) bool {
		return !m.Shared && within(m.Site.Node, p.use.Site.Node)
	}); node != nil {
		return node
	}
	if p.use.Site.Role == term.Result && p.lastLocalNode() == nil {
		return nil
	}
	return p.use.Site.Node
}

func cutsFileScheme(m template.Mark) bool {
	return m.Op == term.OpStep && !m.Shared && strings.HasPrefix(m.Step.Text, "file:")
}

// isForeignURL reports whether another package wrote the start of the URL, and so could see the fault itself.
func (p *placement) isForeignURL() bool {
	first := p.whole[0]
	return p.layout.Scheme != "" && first.Const != nil && first.Const.Site == nil
}

func within(inner, outer ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}
