package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/codec"
	"github.com/urlenclint/urlenclint/internal/fault"
	"github.com/urlenclint/urlenclint/internal/model"
	"github.com/urlenclint/urlenclint/internal/names"
	"github.com/urlenclint/urlenclint/internal/template"
	"github.com/urlenclint/urlenclint/internal/term"
)

// A sibling is a name that the package escapes after a segment or a key.
type sibling struct{ label, name string }

func (j *judge) noteSibling(p *placement) {
	if all := p.hole.Names(); len(all) > 0 && p.Label != "" && !strings.Contains(p.Label, template.HoleByte) && !p.use.InTest {
		j.siblings[sibling{p.Label, strings.ToLower(all[0])}] = true
	}
}

// accuseRaw judges a value that nothing escaped. Without a sign that it is free text, only -strict reports it.
func (j *judge) accuseRaw(p *placement, f *fault.Fault) bool {
	h := p.hole
	if p.Component == codec.Unknown || p.Component == codec.Signed || p.unsure || h.Source.State == term.Unstated && !h.Has(codec.Kind.Decodes) && h.Source.Origin != term.FromJSON && p.named(names.IsEncoded) || j.isPrebuilt(p) {
		return false
	}
	if p.Component == codec.QueryKey && !strings.HasPrefix(p.rest(), "=") {
		return false
	}
	if p.isWholePath() && h.Source.Origin != term.FromRoute && p.Component.InPath() && !h.Has(codec.Kind.Decodes) {
		f.Kind = fault.DecodedPathInURL
		f.StrictOnly = h.Source.Origin != term.FromRequestPath || p.nearestName(names.IsToken) || p.use.Sink == term.ToOutside && !names.IsLink(p.use.Text) && p.layout.Scheme == ""
		if f.StrictOnly {
			f.Kind = fault.Unescaped
		}
		return true
	}
	f.Sign, f.Detail = j.sign(p)
	f.StrictOnly = f.Sign == fault.NoSign
	return true
}

// rest returns the constant text that follows the hole.
func (p *placement) rest() string {
	if p.at+1 < len(p.whole) {
		return p.whole[p.at+1].Text
	}
	return ""
}

// isWholeValue reports whether the hole is all of the value of a pair.
func (p *placement) isWholeValue() bool {
	return p.Value == "" && (p.at+1 == len(p.whole) || strings.HasPrefix(p.rest(), "&") || strings.HasPrefix(p.rest(), "#"))
}

// hasLoopKey reports whether the hole's key is each key or element of a collection in turn, in a loop or a callback.
func (j *judge) hasLoopKey(p *placement) bool {
	if p.at < 2 || p.whole[p.at-2].Hole == nil {
		return false
	}
	key := p.whole[p.at-2].Hole.Leaf
	isCallback := key.Op == term.OpParam && p.hole.Leaf.Op == term.OpParam && key.Owner == p.hole.Leaf.Owner && j.pkg.IsClosureParam(key)
	return isCallback || (key.Op == term.OpKey || key.Op == term.OpElem) && p.hole.Leaf.Op != term.OpParam && len(p.hole.Names()) < 2
}

// isPrebuilt reports whether the hole is a parameter that callers fill with URL text.
func (j *judge) isPrebuilt(p *placement) bool {
	h := p.hole
	if h.Source.Origin != term.FromAnywhere || h.Source.State != term.Unstated || h.Has(codec.Kind.Decodes) {
		return false
	}
	if p.named(names.IsURL) && !p.Component.IsValue() {
		return true
	}
	if h.Leaf.Op != term.OpParam && h.Leaf.Op != term.OpElem {
		return false
	}
	for _, m := range h.Trail {
		if m.Op != term.OpAt || m.Site == nil || m.Shared {
			continue
		}
		// Past the first place that it is written, a site may be a helper's, which others use differently.
		return j.carriesURLText(p, m.Site)
	}
	return false
}

// carriesURLText reports whether the site also carries text that is meant as part of a URL, where the hole is a value.
func (j *judge) carriesURLText(p *placement, site *term.Site) bool {
	structure := "%?&"
	if p.Component == codec.Segment || p.Component == codec.JoinedSegment {
		structure += "/"
	}
	return j.constants.Has(site, structure) || j.hasEscapedThrough(site)
}

// hasEscapedThrough reports whether text that is already escaped passes the site.
func (j *judge) hasEscapedThrough(site *term.Site) bool {
	return slices.ContainsFunc(j.through[site.Node], func(other *placement) bool {
		for _, m := range other.hole.Trail {
			if m.Site == site {
				break
			}
			if m.Kind().Encodes() {
				return true
			}
		}
		return other.hole.Source.State.IsEncoded() && !other.hole.Has(codec.Kind.Decodes) && !other.nests()
	})
}

// sign returns the evidence that a raw value is free text, and the name that it rests on.
func (j *judge) sign(p *placement) (fault.Sign, string) {
	h, c := p.hole, p.Component
	scheme := p.layout.Scheme
	switch {
	case p.hasStep(codec.Vet), h.Source.Origin == term.FromRoute && p.named(j.pkg.IsRestricted), c == codec.QueryKey, c == codec.Host, h.Source.Origin == term.FromNumber:
		return fault.NoSign, ""
	case scheme != "" && scheme != template.HoleByte && !model.IsURLScheme(scheme) && c.InPath():
		return fault.NoSign, ""
	case h.Source.Origin == term.FromBase64, h.Source.Origin == term.FromTime, h.Source.Origin == term.FromJSON, h.Source.Origin.IsLink() && c.IsValue():
		return fault.ByOrigin, ""
	case c.IsValue() && p.isWholeValue() && names.IsPageToken(p.Label):
		return fault.ByName, p.Label
	case p.nearestName(names.IsToken) || c.IsValue() && names.IsToken(p.Label) && !p.named(names.IsFreeInQuery) && h.Source.Origin != term.FromRequest:
		return fault.NoSign, ""
	case p.isCalled(isBucket):
		return fault.NoSign, ""
	case p.hasFreeOrigin():
		return fault.ByOrigin, ""
	case h.Leaf.Op == term.OpParam && !j.pkg.HasUnseenCallers(h.Leaf), h.Leaf.Op == term.OpGlobal:
		return fault.NoSign, ""
	case h.Has(codec.Kind.Splits) && (c == codec.Password || c == codec.User), scheme == "file" && p.use.Text == "String":
		return fault.NoSign, "" // it is cut from a URL, or only shown
	case c == codec.Password, c == codec.User && !p.Glued, c == codec.ExtValue, c.IsValue() && scheme == "mailto", c.InPath() && scheme == "file", c == codec.Payload && scheme == "data":
		return fault.ByPosition, ""
	case c == codec.CopySource && p.at > 0:
		return fault.ByPosition, ""
	}
	if name, ok := j.tellingName(p); ok {
		return fault.ByName, name
	}
	if c.IsValue() && p.Label == template.HoleByte && p.isWholeValue() && (h.Leaf.Op == term.OpElem || j.hasLoopKey(p)) {
		return fault.ByPair, ""
	}
	if all := h.Names(); len(all) > 0 && j.siblings[sibling{p.Label, strings.ToLower(all[0])}] && !p.named(names.IsHandle) && !strings.EqualFold(all[0], "key") {
		return fault.BySibling, all[0]
	}
	if p.isLeftOut() {
		return fault.ByNeighbours, ""
	}
	return fault.NoSign, ""
}

// isLeftOut reports whether the hole is the one raw value in a path whose others are escaped.
// One escaped neighbour may be special, so it takes two, or a name that says path.
func (p *placement) isLeftOut() bool {
	if !p.Component.InPath() || p.Glued || p.named(names.IsHandle) || p.named(names.IsRoute) || len(p.hole.Names()) == 0 {
		return false
	}
	escaped := 0
	for i, piece := range p.whole {
		if h := piece.Hole; h != nil && i != p.at && i < len(p.layout.Places) && p.layout.Places[i].Component.InPath() {
			switch {
			case h.Has(codec.Kind.Encodes):
				escaped++
			case h.Source.Origin != term.FromNumber:
				return false
			}
		}
	}
	return escaped > 1 && p.hole.Leaf.Op == term.OpParam || escaped > 0 && p.isCalled(names.IsPath) && !p.isCalled(func(name string) bool { return name == "path" })
}

func (p *placement) hasFreeOrigin() bool {
	h := p.hole
	origin := h.Source.Origin
	if h.Has(codec.Kind.Decodes) {
		origin = term.FromRequest
	}
	switch origin {
	case term.FromArgument:
		// Another package may well take a file name or a URL there.
		return !p.nearestName(names.IsHandle) && (p.use.Site.Role != term.Result || p.Component.IsValue() || p.layout.LiteralHost)
	case term.FromRequest, term.FromRoute:
		return !p.nearestName(names.IsHandle) || p.named(names.IsFreeInPath) || p.Component.IsValue() && (p.named(names.IsURL) || p.named(names.IsFreeInQuery))
	case term.FromObjectKey, term.FromFileName, term.FromFilePath:
		return !p.fromStores
	case term.FromURLPart:
		return !p.Component.InPath()
	case term.FromRequestPath:
		// A piece of it is more likely a keyword or an ID.
		return !p.hasStep(codec.Base) && !p.hasStep(codec.Split)
	case term.FromError:
		return p.Component.IsValue()
	}
	return slices.ContainsFunc(h.Trail, func(m template.Mark) bool { return m.Kind() == codec.Base && m.Step.Text != "" && !p.fromStores })
}

// tellingName returns a name of the value, or its key, that says it is free text.
func (j *judge) tellingName(p *placement) (string, bool) {
	all, c := p.hole.Names(), p.Component
	var tells func(string) bool
	switch {
	case c.IsValue():
		tells = func(name string) bool {
			return names.IsFreeInQuery(name) || names.IsPhone(name) ||
				names.IsURL(name) && p.hole.Leaf.Op == term.OpParam && (names.IsReturnAddress(p.Label) || p.layout.LiteralHost)
		}
		if p.isWholeValue() && !p.named(names.IsHandle) && p.isOwn() {
			all = append(all, p.Label)
		}
	case c == codec.User && model.IsURLScheme(p.layout.Scheme):
		tells = func(name string) bool { return strings.Contains(strings.ToLower(name), "user") }
	case c == codec.Fragment:
		tells = names.IsFreeInPath
	case !c.InPath() || p.Glued:
		return "", false
	default:
		tells = func(name string) bool { return j.tellsInPath(p, name) }
	}
	if i := slices.IndexFunc(all, func(name string) bool { return tells(name) && !p.isVouchedFor(name) }); i >= 0 {
		return all[i], true
	}
	return "", false
}

// isVouchedFor reports whether the place suggests that a service has limited what goes by this name.
func (p *placement) isVouchedFor(name string) bool {
	switch words := names.Words(name); {
	case slices.Contains(words, "tag"):
		return !p.layout.LiteralHost
	case slices.Contains(words, "ref"):
		return p.Label == "statuses" // it is a commit's hash
	case slices.Contains(words, "email"):
		return p.Component.InPath() && (p.hole.Leaf.Op != term.OpParam || p.fromStores)
	}
	return false
}

func (j *judge) tellsInPath(p *placement, name string) bool {
	leaf := p.hole.Leaf
	switch {
	case names.IsQuery(name) && p.Last, strings.EqualFold(name, "path") && p.Last && p.rest() == "" && !p.labelHoldsFiles():
		return false // it is the rest of the URL
	case (name == "file" || names.IsPath(name)) && p.labelHoldsFiles():
		return true
	case names.IsPath(name):
		return leaf.Op == term.OpParam && j.pkg.IsExported(leaf) && p.Label != "" && p.Label != template.HoleByte && p.use.Sink != term.ToJoinPath && !names.IsRoute(name)
	case names.IsBareName(name):
		return p.layout.LiteralHost && p.use.Sink != term.ToOutside && leaf.Op == term.OpParam
	}
	return names.IsFreeInPath(name)
}

// labelHoldsFiles reports whether the segment before the hole names a collection of files.
func (p *placement) labelHoldsFiles() bool {
	label := p.Label
	if label == template.HoleByte && p.at > 2 {
		label = path.Base(p.whole[p.at-3].Text) // as in /blob/{commit}/{file}
	}
	return slices.Contains([]string{"contents", "files", "file", "raw", "blob", "tree", "src", "download", "objects"}, label)
}

// isOwn reports whether this package wrote the constant text before the hole.
func (p *placement) isOwn() bool {
	return p.at > 0 && p.whole[p.at-1].Const != nil && p.whole[p.at-1].Const.Site != nil
}

func isBucket(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), "name"), "bucket")
}
