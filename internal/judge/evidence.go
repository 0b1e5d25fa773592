package judge

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A sibling is a name that a file escapes after a segment or a key.
type sibling struct {
	file        *token.File
	label, name string
}

func (j *judge) noteSibling(p *placement) {
	if all := p.hole.Names(); len(all) > 0 && p.Label != "" && !strings.Contains(p.Label, template.HoleByte) && !p.use.InTest {
		j.siblings[j.siblingOf(p)] = true
	}
}

func (j *judge) siblingOf(p *placement) sibling {
	s := sibling{label: p.Label}
	if all := p.hole.Names(); len(all) > 0 {
		s.name = strings.ToLower(all[0])
	}
	if i := slices.IndexFunc(p.hole.Trail, func(m template.Mark) bool { return m.Site != nil }); i >= 0 {
		s.file = j.pkg.Fset.File(p.hole.Trail[i].Site.Node.Pos())
	}
	return s
}

// accuseRaw judges a value that nothing escaped. Without a sign that it is free text, only -strict reports it.
func (j *judge) accuseRaw(p *placement, f *fault.Fault) bool {
	h := p.hole
	if p.Component == urltext.Unknown || p.Component == urltext.Signed || p.unsure || p.isCalledEncoded() || j.isPrebuilt(p) {
		return false
	}
	if p.Component == urltext.QueryKey && !strings.HasPrefix(p.rest(), "=") {
		return false
	}
	if p.isWholePath() && h.Source.Origin != term.FromRoute && p.Component.InPath() && !h.Has(urltext.Kind.Decodes) {
		f.Kind = fault.DecodedPathInURL
		f.StrictOnly = h.Source.Origin != term.FromRequestPath || p.nearestName(names.IsToken) ||
			p.use.Sink == term.ToOutside && !names.IsLink(p.use.Text) && p.layout.Scheme == ""
		if f.StrictOnly {
			f.Kind = fault.Unescaped
		}
		return true
	}
	f.Sign, f.Detail = j.sign(p)
	f.StrictOnly = f.Sign == fault.NoSign
	return true
}

// isCalledEncoded reports whether a name says that the text is escaped, where nothing says otherwise.
func (p *placement) isCalledEncoded() bool {
	h := p.hole
	return h.Source.State == term.Unstated && h.Source.Origin != term.FromJSON && !h.Has(urltext.Kind.Decodes) && p.named(names.IsEncoded)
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
	if h.Source.Origin != term.FromAnywhere || h.Source.State != term.Unstated || h.Has(urltext.Kind.Decodes) {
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
	if p.Component == urltext.Segment || p.Component == urltext.JoinedSegment {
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
		return other.hole.Source.State.IsEncoded() && !other.hole.Has(urltext.Kind.Decodes) && !other.nests()
	})
}

// sign returns the evidence that a raw value is free text, and the name that it rests on.
func (j *judge) sign(p *placement) (fault.Sign, string) {
	h, c, origin := p.hole, p.Component, p.hole.Source.Origin
	switch {
	case j.isLimited(p):
		return fault.NoSign, ""
	case origin == term.FromBase64, origin == term.FromTime, origin == term.FromJSON, origin.IsLink() && c.IsValue():
		return fault.ByOrigin, ""
	case c.IsValue() && p.isWholeValue() && names.IsPageToken(p.Label):
		return fault.ByName, p.Label
	case p.isIdentifier():
		return fault.NoSign, ""
	case p.hasFreeOrigin():
		return fault.ByOrigin, ""
	case h.Leaf.Op == term.OpParam && !j.pkg.HasUnseenCallers(h.Leaf), h.Leaf.Op == term.OpGlobal:
		return fault.NoSign, ""
	case h.Leaf.Op == term.OpParam && j.pkg.HasCallersInView(h.Leaf) && names.IsPlaceholder(h.Leaf.Text):
		return fault.NoSign, "" // only the calls tell what it is for, and each is judged
	case h.Has(urltext.Kind.Splits) && (c == urltext.Password || c == urltext.User), p.layout.Scheme == "file" && p.use.Text == "String":
		return fault.NoSign, "" // it is cut from a URL, or only shown
	case p.hasFreePosition():
		return fault.ByPosition, ""
	}
	if name, ok := j.tellingName(p); ok {
		return fault.ByName, name
	}
	switch {
	case c.IsValue() && p.Label == template.HoleByte && p.isWholeValue() && (h.Leaf.Op == term.OpElem || j.hasLoopKey(p)):
		return fault.ByPair, ""
	case h.Leaf.Op == term.OpParam && j.siblings[j.siblingOf(p)] && !p.named(names.IsHandle) && j.siblingOf(p).name != "key":
		return fault.BySibling, ""
	case p.isLeftOut():
		return fault.ByNeighbours, ""
	}
	return fault.NoSign, ""
}

// isLimited reports whether a validator, a route's pattern or the place itself keeps the value from being free text.
func (j *judge) isLimited(p *placement) bool {
	origin, scheme := p.hole.Source.Origin, p.layout.Scheme
	splitByHand := scheme != "" && scheme != template.HoleByte && !scheme.IsParsed() && p.Component.InPath()
	return splitByHand || p.Component == urltext.QueryKey || p.Component == urltext.Host || (p.hasStep(urltext.Vet) || p.hasStep(urltext.Lose)) ||
		origin == term.FromNumber || origin == term.FromRoute && p.named(j.pkg.IsRestricted)
}

// isIdentifier reports whether the value's name, or its key, says that a machine made it.
func (p *placement) isIdentifier() bool {
	byKey := p.Component.IsValue() && names.IsToken(p.Label) && !p.named(names.IsFreeInQuery) && p.hole.Source.Origin != term.FromRequest
	return byKey || p.nearestName(names.IsToken) || p.isCalled(isBucket)
}

// isTakenAsIdentifier reports whether any function on the value's way, in any package, calls it an identifier.
func (p *placement) isTakenAsIdentifier() bool {
	return slices.ContainsFunc(p.hole.Trail, func(m template.Mark) bool { return m.Op == term.OpAt && !m.Shared && names.IsToken(m.Text) })
}

// hasFreePosition reports whether whatever stands in this place is free text.
func (p *placement) hasFreePosition() bool {
	switch c := p.Component; {
	case c == urltext.Password, c == urltext.ExtValue:
		return true
	case c == urltext.User:
		return !p.Glued
	case c == urltext.CopySource:
		return p.at > 0
	case c.IsValue():
		return p.layout.Scheme == "mailto"
	case c.InPath():
		return p.layout.Scheme == "file" && (p.use.Sink != term.ToOutside || names.IsURL(p.use.Text) || p.hasStep(urltext.Keep))
	}
	return p.Component == urltext.Payload && p.layout.Scheme == "data"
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
			case h.Has(urltext.Kind.Encodes):
				escaped++
			case h.Source.Origin != term.FromNumber:
				return false
			}
		}
	}
	return escaped > 1 && p.hole.Leaf.Op == term.OpParam ||
		escaped > 0 && p.isCalled(names.IsPath) && !p.isCalled(func(name string) bool { return name == "path" })
}

func (p *placement) hasFreeOrigin() bool {
	h := p.hole
	origin := h.Source.Origin
	if h.Has(urltext.Kind.Decodes) {
		origin = term.FromRequest
	}
	switch origin {
	case term.FromArgument:
		// Another package may well take a file name or a URL there.
		return !p.nearestName(names.IsHandle) && !p.isTakenAsIdentifier() && (p.use.Site.Role != term.Result || p.Component.IsValue() || p.layout.LiteralHost)
	case term.FromRequest, term.FromRoute:
		return !p.nearestName(names.IsHandle) || p.named(names.IsFreeInPath) ||
			p.Component.IsValue() && (p.named(names.IsURL) || p.named(names.IsFreeInQuery))
	case term.FromObjectKey, term.FromFileName, term.FromFilePath:
		return !p.fromStores
	case term.FromURLPart:
		return !p.Component.InPath()
	case term.FromRequestPath:
		// A piece of it is more likely a keyword or an ID.
		return !p.hasStep(urltext.Base) && !p.hasStep(urltext.Split)
	case term.FromError:
		return p.Component.IsValue()
	}
	return slices.ContainsFunc(h.Trail, func(m template.Mark) bool { return m.Kind() == urltext.Base && m.Step.Text != "" && !p.fromStores })
}

// tellingName returns a name of the value, or its key, that says it is free text.
func (j *judge) tellingName(p *placement) (string, bool) {
	all, c := p.hole.Names(), p.Component
	var tells func(string) bool
	switch {
	case p.isInForeignURL() && (!p.layout.LiteralHost && !p.Component.IsValue() || !p.isParameter()):
		return "", false // a library knows best what it takes, and the names were not chosen for it
	case c.IsValue():
		tells = func(name string) bool {
			return names.IsFreeInQuery(name) || names.IsPhone(name) ||
				names.IsURL(name) && p.hole.Leaf.Op == term.OpParam && (names.IsReturnAddress(p.Label) || p.layout.LiteralHost)
		}
		if p.isWholeValue() && !p.named(names.IsHandle) && p.isOwn() {
			all = append(all, p.Label)
		}
	case c == urltext.User && p.layout.Scheme.IsParsed():
		tells = func(name string) bool { return strings.Contains(strings.ToLower(name), "user") }
	case c == urltext.Fragment:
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
	words := names.Words(name)
	has := func(word string) bool { return slices.Contains(words, word) }
	switch {
	case p.layout.LiteralHost && p.isParameter():
		return false
	case has("tag"):
		return true
	case (has("ref") || has("branch")) && p.Component.InPath():
		// It is mostly a hash there, or the one branch that was configured.
		return has("ref") && names.HoldsCommits(p.Label) || has("default") || p.fromStores
	case names.IsBareName(name) && p.Component.IsValue():
		return p.whole[0].Hole == nil && p.layout.Scheme == "" && p.use.Sink == term.ToURL // an API client's name of a resource
	case has("filename"), has("file") && has("name"):
		return p.Component.InPath() && !p.labelHoldsFiles() // it is mostly one of a few that the program knows
	case has("email"):
		return p.Component.InPath() && !p.isParameter()
	case has("name") && len(words) > 1:
		return p.use.Sink == term.ToOutside && p.hole.Leaf.Op == term.OpField
	}
	return false
}

// isParameter reports whether the hole is what a caller passes, with no field on its way.
func (p *placement) isParameter() bool { return p.hole.Leaf.Op == term.OpParam && !p.fromStores }

// isInForeignURL reports whether another package wrote the constant text before the hole.
func (p *placement) isInForeignURL() bool {
	return p.use.Site.Role == term.Result && p.at > 0 && p.whole[p.at-1].Hole == nil && !p.isOwn() &&
		!slices.ContainsFunc(p.whole, func(piece template.Piece) bool { return constNode(piece) != nil })
}

func (j *judge) tellsInPath(p *placement, name string) bool {
	leaf := p.hole.Leaf
	switch {
	case (names.IsQuery(name) || name == "q" && !p.layout.LiteralHost) && p.Last, strings.EqualFold(name, "path") && p.Last && p.rest() == "" && !p.labelHoldsFiles():
		return false // it is the rest of the URL
	case (name == "file" || names.IsPath(name)) && p.labelHoldsFiles():
		return true
	case names.IsPath(name):
		return leaf.Op == term.OpParam && j.pkg.IsExported(leaf) && p.Label != "" && p.Label != template.HoleByte && p.use.Sink != term.ToJoinPath &&
			!names.IsRoute(name)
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
