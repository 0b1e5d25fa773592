package judge

import (
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

func (j *judge) repairRaw(p *placement, f *fault.Fault, accused map[*placement]bool) {
	var candidates []edit
	if site := p.leafSite(); f.Kind == fault.DecodedPathInURL && site != nil && !p.hasStep(urltext.Keep) {
		if sel, ok := site.Node.(*ast.SelectorExpr); ok && sel.Sel.Name == "Path" {
			candidates = append(candidates, edit{wrapLeaf, urltext.EscapedPath, site})
		}
	}
	wrappable := true
	for _, m := range slices.Backward(p.hole.Trail) {
		if m.Op == term.OpStep && m.Kind() != urltext.Keep && m.Kind() != urltext.Vet && (m.Kind() != urltext.Trim || !m.Shared) {
			wrappable = false
		}
		if m.Op != term.OpAt || m.Site == nil || m.Shared || j.carriesURLText(p, m.Site) {
			continue
		}
		if f.Node == nil {
			f.Node, f.Value = m.Site.Node, m.Site.Node.(ast.Expr)
		}
		if wrappable && j.canWrap(m, urltext.Step{Kind: f.Remedy}) && j.wrapsOnlyAccused(p, m.Site, accused, f.StrictOnly) {
			candidates = append(candidates, edit{wrap, f.Remedy, m.Site})
		}
	}
	if j.taken[f.Node] {
		return
	}
	if p.dependsOnServer() {
		f.Remedy = urltext.None
		return
	}
	for _, e := range candidates {
		if j.adopt(p, []edit{e}, f) {
			f.Value = e.site.Node.(ast.Expr)
			return
		}
	}
}

// wrapsOnlyAccused reports whether escaping at the site spares the parameters that callers out of view may have escaped.
func (j *judge) wrapsOnlyAccused(p *placement, site *term.Site, accused map[*placement]bool, strict bool) bool {
	return !slices.ContainsFunc(j.through[site.Node], func(other *placement) bool {
		sure, isAccused := accused[other]
		return other != p && other.broken && !sure && (!strict || !isAccused) && other.hole.Leaf.Op == term.OpParam && !other.use.InTest
	})
}

// dependsOnServer reports whether only the server can say if the value's slashes should be escaped.
func (p *placement) dependsOnServer() bool {
	if p.Component != urltext.Path && p.Component != urltext.JoinedPath {
		return false
	}
	if namesOneResource(p.Label, p.whole) {
		return true
	}
	return !p.isWholePath() && p.layout.Scheme != "file" && p.hole.Source.Origin != term.FromFilePath && !p.hasStep(urltext.Clean) &&
		!p.named(names.IsPath) && p.named(isRefLike)
}

func isRefLike(name string) bool { return names.MayKeepSlashes(name) && names.IsHandle(name) }
