package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A placement is a hole in a component.
type placement struct {
	template.Place
	hole   *template.Hole
	use    *occasion
	layout template.Layout
	// whole is the template that the hole is piece number at of.
	whole                            template.Template
	at                               int
	inFragment, fromStores, reshaped bool
	// frozen says that the reader is unknown, so the text must stay as it is.
	frozen bool
	// unsure says that the component is a guess, good for no finding on raw text.
	unsure bool
	outcome
}

type outcome struct {
	witness urltext.Witness
	broken  bool
}

// place records that piece i of t lands in a place, and replays it.
func (s *scene) place(t template.Template, i int, place template.Place, layout template.Layout) {
	p := &placement{Place: place, hole: t[i].Hole, use: s.use, layout: layout, whole: t, at: i}
	if p.hole.Source.Origin == term.FromStructure {
		return
	}
	p.fromStores, p.reshaped = s.world.FromStores, s.world.Reshaped || p.hole.IsCutElsewhere()
	p.inFragment = p.Component == urltext.Fragment
	p.Component = p.component()
	if p.hole.Inner != nil && s.use.Sink != term.ToEncoder && s.use.Sink != term.ToFormat {
		s.asNested(p.hole.Inner, p.Component == urltext.Signed)
	}
	p.outcome = s.replay(p, nil)
	s.placements = append(s.placements, p)
	s.index(p)
}

func (j *judge) index(p *placement) {
	add := func(site *term.Site) {
		if site != nil && site.Node != nil {
			if others := j.through[site.Node]; len(others) == 0 || others[len(others)-1] != p {
				j.through[site.Node] = append(others, p)
			}
		}
	}
	if p.use.Sink == term.ToEncoder || p.frozen && p.use.InTest {
		return
	}
	add(p.leafSite())
	for _, m := range p.hole.Trail {
		add(m.Site)
	}
}

func (p *placement) leafSite() *term.Site {
	if p.hole.Leaf.Op == term.OpLeaf {
		return p.hole.Leaf.Site
	}
	return nil
}

// component refines the place that the constant text gives with what is known of the hole.
func (p *placement) component() urltext.Component {
	c, h := p.Component, p.hole
	switch {
	case p.isWholePath() && (p.Leading || p.Glued) && !p.InQuery && c != urltext.User && c != urltext.Fragment && c != urltext.FormValue:
		return urltext.Path
	case p.Glued && h.Source.Origin == term.FromQuery && p.Label == template.HoleByte:
		return urltext.Unknown // two queries are put together when one is empty
	case h.Slashed && p.Glued && (c == urltext.Host || c == urltext.Unknown) && p.at > 0 && strings.HasPrefix(p.whole[p.at-1].Text, "%2F"):
		return urltext.Path
	case p.Glued && (c == urltext.Unknown || c == urltext.Host) && !h.Has(urltext.Kind.Codes) && p.named(names.IsPath) && strings.HasPrefix(p.rest(), "?"):
		return urltext.Path
	case p.Glued && c != urltext.User && (c == urltext.Host || !p.InQuery && h.Has(urltext.Kind.Codes)):
		return urltext.Unknown
	case p.Leading:
		return urltext.Unknown
	case c.InPath() && h.Source.Origin == term.FromQuery && h.Inner == nil && !h.Has(urltext.Kind.Splits):
		return urltext.Unknown
	case (c == urltext.QueryKey || c == urltext.Fragment) && h.Source.Origin == term.FromQuery && h.Source.State == term.Plain:
		// The pairs of Values.Encode stand for their values.
		if p.layout.Scheme.KeepsPlus() && p.use.Sink != term.ToURL {
			return urltext.StrictValue
		}
		return urltext.QueryValue
	case c.InPath() && p.keepsSlashes():
		return c.KeepingSlashes()
	}
	return c
}

// isWholePath reports whether the hole is the path of a URL, or what is left of it after trimming.
func (p *placement) isWholePath() bool {
	h := p.hole
	return (h.Source.Origin.IsURLPath() || h.Source.Origin == term.FromRoute && p.named(isWildcard)) &&
		!slices.ContainsFunc(h.Trail, func(m template.Mark) bool {
			return m.Kind() == urltext.Base || m.Kind().Splits() && m.Kind() != urltext.After
		})
}

func isWildcard(name string) bool { return strings.HasPrefix(name, "*") }

func (p *placement) named(is func(string) bool) bool { return slices.ContainsFunc(p.hole.Names(), is) }

// isCalled reports whether the hole's latest name is of a kind.
func (p *placement) isCalled(is func(string) bool) bool {
	all := p.hole.Names()
	return len(all) > 0 && is(all[len(all)-1])
}

func (p *placement) hasStep(kind urltext.Kind) bool {
	return p.hole.Has(func(k urltext.Kind) bool { return k == kind })
}

// keepsSlashes reports whether the slashes in the hole are meant to separate segments.
func (p *placement) keepsSlashes() bool {
	h := p.hole
	hidden := h.Has(func(k urltext.Kind) bool {
		return k == urltext.QueryEscape || k == urltext.PathEscape || k == urltext.UserEscape
	})
	switch {
	case p.hasStep(urltext.EscapedPath) && !hidden, p.isWholePath() && !hidden:
		return true
	case hidden:
		// Slashes that were escaped and then put back are meant to stay.
		if wire, _ := urltext.Run(p.steps(nil), "/"); wire == "/" {
			return true
		}
		return p.Last && !namesOneResource(p.Label, p.whole) && p.isPathByMaking()
	case p.hasStep(urltext.Replace):
		wire, _ := urltext.Run(p.steps(nil), "/")
		return wire == "/"
	}
	return p.followsBucket() || p.layout.Scheme == "file" || h.Source.Origin == term.FromFilePath || p.hasStep(urltext.Clean) ||
		p.named(names.IsPath) || p.named(names.MayKeepSlashes) && !p.followedByConstant()
}

// followsBucket reports whether the hole ends a path in which it follows a bucket, so that it is an object's key.
func (p *placement) followsBucket() bool {
	return p.Last && p.at > 1 && p.whole[p.at-2].Hole != nil && slices.ContainsFunc(p.whole[p.at-2].Hole.Names(), isBucket)
}

// isPathByMaking reports whether the code itself shows that the hole has several segments.
func (p *placement) isPathByMaking() bool {
	h := p.hole
	if h.Inner != nil {
		return strings.HasPrefix(h.Source.Sample, "/") && !strings.Contains(h.Source.Sample, "?")
	}
	if p.hasStep(urltext.Base) || p.hasStep(urltext.Split) {
		return false
	}
	return h.Slashed && !p.fromStores && h.Leaf.Op != term.OpField || p.isWholePath() || p.hasStep(urltext.Clean) && h.Leaf.Op == term.OpParam || strings.HasPrefix(h.Source.Sample, "/")
}

// followedByConstant reports whether a constant segment comes after the hole.
func (p *placement) followedByConstant() bool {
	return !p.Last && p.at+1 < len(p.whole) && len(p.whole[p.at+1].Text) > 1
}

// namesOneResource reports whether APIs are known to want a whole slashed name, escaped, after this segment.
func namesOneResource(label string, t template.Template) bool {
	if label == "files" {
		return strings.Contains(t.Skeleton(), "repository/files")
	}
	return slices.Contains([]string{"projects", "groups", "namespaces", "repositories", "branches", "tags", "packages", "o", "wikis"}, label)
}

// nests reports whether a link in this place is one value, to be escaped as a whole.
func (p *placement) nests() bool {
	h := p.hole
	if !h.Source.State.IsEncoded() && h.Source.Origin != term.FromQuery {
		return false
	}
	if h.Has(urltext.Kind.Splits) && !h.Source.Origin.IsURLPath() && h.Source.Origin != term.FromRequestURL && h.Source.Origin != term.FromURL {
		return false
	}
	switch link := h.Source.Origin.IsLink(); {
	case !link && !p.isWholePath(), h.Source.Origin == term.FromRoute:
		return false
	case p.Component.IsValue():
		return !p.pairsAtKey()
	case p.Component == urltext.Signed:
		return h.Source.State != term.Plain || p.layers() > 1
	case p.use.Sink == term.ToValue, p.use.Sink == term.ToEncoder:
		return true
	case p.use.Sink == term.ToFragment, p.Component == urltext.Fragment:
		return h.Source.Origin != term.FromQuery
	case p.use.Sink == term.ToSegment, p.use.Sink == term.ToUserinfo:
		return link
	default:
		return link && (p.Component == urltext.Segment || p.Component == urltext.JoinedSegment) && h.Has(urltext.Kind.Encodes) &&
			!p.hasStep(urltext.EscapedPath) && h.Source.State != term.Plain
	}
}

// pairsAtKey reports whether the hole is a whole query, in the place of a query.
func (p *placement) pairsAtKey() bool {
	return p.hole.Source.Origin == term.FromQuery && p.Label == "" && (p.InQuery || p.inFragment)
}

// layers counts the encoders that the hole went through.
func (p *placement) layers() int { return p.hole.Count(urltext.Kind.Encodes) }
