package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// excuses reports whether other code in view shows that a fault's encoding is meant.
func (j *judge) excuses(p *placement, f fault.Fault) bool {
	i := slices.IndexFunc(p.hole.Trail, func(m template.Mark) bool { return m.Kind().Encodes() })
	if i < 0 || p.hole.Trail[i].Site == nil {
		return false
	}
	first := p.hole.Trail[i].Site.Node
	also := func(wanted func(*placement) bool) bool { return slices.ContainsFunc(j.through[first], wanted) }
	switch f.Kind {
	case fault.EscapedTwice, fault.EscapedAgainByLibrary:
		// The first layer may make a stored name, be decoded again, or be part of a signature's rules.
		return also(func(o *placement) bool {
			return (o.use.Sink == term.ToFile || o.use.Sink == term.ToObjectKey) && o.layers() == 1
		}) ||
			f.Kind == fault.EscapedAgainByLibrary && j.decoders.reads[first] && p.use.Sink == term.ToPathField &&
				also(func(o *placement) bool { return o.use.Sink == term.ToRawPath }) ||
			p.use.Sink == term.ToEncoder && (also(func(o *placement) bool { return o.use.Sink == term.ToHash }) || j.isInSigner(p))
	case fault.WrongEncoder:
		mended := func(o *placement) bool {
			return o.use.Sink == term.ToRawQuery && p.use.Sink == term.ToRawQuery && o.use.order > p.use.order && !o.broken &&
				o.hasStep(urltext.Replace)
		}
		return also(mended) || slices.ContainsFunc(j.decoders.all, func(d decoding) bool { return j.arePeers(p, d) })
	}
	return false
}

// isInSigner reports whether the value is handled by a function that is named for signing.
func (j *judge) isInSigner(p *placement) bool {
	return slices.ContainsFunc(p.hole.Trail, func(m template.Mark) bool { return m.Site != nil && names.IsSigning(j.pkg.FunctionName(m.Site.Node)) })
}

// arePeers reports whether one file form-encodes a path segment, and form-decodes what follows the same segment.
func (j *judge) arePeers(p *placement, d decoding) bool {
	if !p.Component.InPath() || p.Label == "" || !p.hasStep(urltext.QueryEscape) || d.fault == nil || d.fault.Kind != fault.WrongDecoder ||
		d.step().Kind() != urltext.QueryUnescape {
		return false
	}
	return j.pkg.Fset.File(p.use.Site.Node.Pos()) == j.pkg.Fset.File(d.use.Site.Node.Pos()) &&
		slices.ContainsFunc(d.hole.Trail, func(m template.Mark) bool {
			return m.Op == term.OpStep && strings.HasSuffix(m.Step.Text, "/"+p.Label+"/")
		})
}

// excusesDecoder reports whether other code in view shows that a decoding is right after all.
func (j *judge) excusesDecoder(d decoding) bool {
	site := d.step().Site
	switch d.fault.Kind {
	case fault.DroppedError:
		return j.parsed[d.hole.Leaf.Hash()] && d.hole.Source.Origin == term.FromQuery
	case fault.WrongDecoder:
		return site != nil && d.step().Kind() == urltext.PathUnescape && j.pkg.TestsFor(site.Node, "mailto", "mailto:", "otpauth", "sms") ||
			slices.ContainsFunc(j.suspects, func(p *placement) bool { return j.arePeers(p, d) })
	case fault.DecodedAfterCheck:
		// An os.Root or an fs.FS checks a whole name again.
		confined := func(p *placement) bool {
			return len(p.whole) == 1 && p.whole[0].Join == nil && (strings.HasPrefix(p.use.Text, "os.Root.") || strings.HasPrefix(p.use.Text, "fs."))
		}
		return site != nil && len(j.through[site.Node]) > 0 &&
			!slices.ContainsFunc(j.through[site.Node], func(p *placement) bool { return !confined(p) })
	}
	return false
}
