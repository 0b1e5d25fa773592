package fix

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A proposal is changes that may repair a finding. Nothing is known of it until it has passed the gate.
type proposal []rewrite.Change

func only(c rewrite.Change) []proposal { return []proposal{{c}} }

// propose returns the ways to repair a finding, which covers some operands, best first.
func propose(v *judge.Verdict, f *judge.Finding, covered []*judge.Outcome) []proposal {
	o := f.Outcome
	if o == nil {
		return proposeForPattern(f)
	}
	if o.Sink == term.ToEncoder && hasUnlikeEncoders(o) {
		return nil // with no reader in view, nothing says which of them fits
	}
	if o.Component == urltext.Placeholder {
		return nil // it may as well stand for several segments
	}
	switch f.Kind {
	case fault.Unescaped, fault.DecodedPathInURL:
		return proposeWraps(f)
	case fault.WrongEncoder, fault.EscapedSlashes, fault.EscapedTwice, fault.EscapedURL:
		return slices.Concat(proposeRecodings(o, f.Remedy), proposeForEachCall(covered), proposeAdditions(o, f.Remedy))
	case fault.EscapedOnce:
		if o.Encoders() == 0 { // the one layer is a library's
			return proposeWraps(f)
		}
		return proposeAdditions(o, f.Remedy)
	case fault.EscapedAgainByLibrary:
		return slices.Concat(proposeDecoding(o), proposeTwins(v, o), proposeRecodings(o, urltext.None))
	case fault.LeakedAsPlain:
		if site := o.LeafSite(); site != nil && o.Origin() == term.FromUserinfo {
			return only(rewrite.Change{Action: rewrite.UsePlainUserinfo, Node: site.Node})
		}
		return slices.Concat(proposeDecoding(o), proposeRecodings(o, urltext.None))
	case fault.LeakedIntoFormat:
		return only(rewrite.Change{Action: rewrite.PrintVerbatim, Node: f.Node})
	case fault.WrongDecoder, fault.DecodedBase64, fault.DecodedTwice, fault.DecodedSometimes, fault.DecodedBeforeSplit:
		return proposeForDecoder(v, f)
	}
	return nil
}

// patternActions holds the one edit for each fault that lies in the shape of the code.
var patternActions = map[fault.Kind]rewrite.Action{
	fault.StaleRawPath:    rewrite.MirrorRawPath,
	fault.RawPathAlone:    rewrite.SetPlainTwin,
	fault.RawPathRead:     rewrite.UseEscapedPath,
	fault.QueryCopyEdited: rewrite.StoreQuery,
	fault.JoinedURL:       rewrite.UseURLJoin,
	fault.FileJoinedPath:  rewrite.UsePathJoin,
}

func proposeForPattern(f *judge.Finding) []proposal {
	if action, ok := patternActions[f.Kind]; ok {
		return only(rewrite.Change{Action: action, Node: f.Node, New: f.Detail})
	}
	var changes proposal
	for _, s := range f.Spellings {
		changes = append(changes, rewrite.Change{Action: rewrite.Respell, Node: f.Node, Old: s.Old, New: s.New})
	}
	if changes == nil {
		return nil
	}
	return []proposal{changes}
}

func proposeForDecoder(v *judge.Verdict, f *judge.Finding) []proposal {
	decoder := lastDecoderAt(f.Outcome, f.Node)
	if decoder == nil {
		return nil
	}
	change := rewrite.Change{Action: rewrite.DropDecode, Node: f.Node, Input: decoder.Input}
	switch {
	case f.Kind == fault.WrongDecoder, f.Kind == fault.DecodedBase64 && f.Sink == term.ToBase64:
		change.Action, change.Step = rewrite.Recode, f.Remedy
	case change.Input == nil, f.Sink == term.ToSplit: // the pieces would each need a decoder
		return nil
	case f.Kind == fault.DecodedSometimes:
		change.Action = rewrite.DecodeIfRaw
	}
	changes := proposal{change}
	// One finding covers any needless decoder that follows.
	for _, later := range v.Through(f.Node) {
		if site := decoderSite(later); site != nil && site.Node != f.Node && later.Finding == f {
			if drop := (rewrite.Change{Action: rewrite.DropDecode, Node: site.Node, Input: site.Input}); !slices.Contains(changes, drop) {
				changes = append(changes, drop)
			}
		}
	}
	return []proposal{changes}
}

// decoderSite returns the site of the decoder that is an operand's use, or nil.
func decoderSite(o *judge.Outcome) *term.Site {
	if decoder, found := o.LastStep(urltext.Kind.Decodes); found && o.Sink == term.ToDecoder {
		return decoder.Site
	}
	return nil
}

// proposeDecoding proposes to decode text that arrives encoded, where it is read.
func proposeDecoding(o *judge.Outcome) []proposal {
	if o.Hole.Has(urltext.Kind.Codes) {
		return nil
	}
	change := rewrite.Change{Action: rewrite.DecodeVariable, Step: urltext.PathUnescape}
	origin := o.Origin()
	switch cut := slices.IndexFunc(o.Hole.Trail, evidence.CutsFileScheme); {
	case cut >= 0 && o.Hole.Trail[cut].Site != nil:
		change.Node = o.Hole.Trail[cut].Site.Node
	case o.LeafSite() == nil, origin != term.FromRoute && origin != term.FromRequestPath && origin != term.FromObjectKey:
		return nil
	case origin == term.FromRequestPath && o.Sink == term.ToPathField:
		return nil // an escaped slash must stay one
	default:
		change.Node = o.LeafSite().Node
	}
	// Decoding would let "%2e%2e%2f" out of a folder, which only io/fs refuses.
	if origin != term.FromAnywhere && origin != term.FromArgument && o.Sink == term.ToFile && !strings.HasPrefix(o.Use.Text, "fs.") {
		return nil
	}
	switch o.State {
	case term.Mixed:
		change.Action = rewrite.DecodeVariableIfRaw
	case term.QueryEncoded:
		change.Step = urltext.QueryUnescape
	}
	return only(change)
}

// isOperand reports whether a mark is an expression that could be wrapped.
func isOperand(m template.Mark) bool {
	return m.Op == term.OpAt && m.Site != nil && (m.Site.Role == term.Operand || m.Site.Role == term.Argument)
}

// wrappable returns the places after the operand's last step where it stands alone, nearest to its use first.
func wrappable(o *judge.Outcome) []ast.Node {
	var nodes []ast.Node
	for _, m := range slices.Backward(o.Hole.Trail) {
		isTest := m.Kind() == urltext.Keep || m.Kind() == urltext.Vet
		if m.Op == term.OpStep && !isTest && (m.Kind() != urltext.Trim || !m.Shared) {
			break
		}
		if isOperand(m) && !m.Shared && len(nodes) < maxPlaces {
			nodes = append(nodes, m.Site.Node)
		}
	}
	return nodes
}

// maxPlaces bounds the places on one value's way that are tried.
const maxPlaces = 5

func proposeWraps(f *judge.Finding) []proposal {
	o := f.Outcome
	if f.Remedy == urltext.None {
		return nil
	}
	var proposals []proposal
	isURLPath := f.Kind == fault.DecodedPathInURL || o.Origin() == term.FromURLPath && f.Remedy == urltext.EscapedPath
	if site := o.LeafSite(); isURLPath && site != nil && !o.Took(urltext.Keep, urltext.Vet) && o.Reader.Quirks == 0 {
		if field, ok := site.Node.(*ast.SelectorExpr); ok && field.Sel.Name == "Path" {
			proposals = only(rewrite.Change{Action: rewrite.UseEscapedPath, Node: field})
		}
	}
	nodes := wrappable(o)
	// The finding may be on text of several pieces, such as "repo:" + name, that is one value.
	if slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Shared && isOperand(m) && m.Site.Node == f.Node }) {
		nodes = slices.Insert(nodes, 0, f.Node)
	}
	for _, node := range nodes {
		proposals = append(proposals, fitting(node, f.Remedy, o.Reader))
	}
	return proposals
}

// fitting returns the wraps that make plain text fit a reader, innermost first.
func fitting(node ast.Node, first urltext.Kind, reader urltext.Reader) proposal {
	changes := proposal{{Action: rewrite.Wrap, Node: node, Step: first}}
	for i, step := range reader.Fit() {
		if i > 0 {
			changes = append(changes, wrapIn(node, step))
		}
	}
	return changes
}

func wrapIn(node ast.Node, step urltext.Step) rewrite.Change {
	change := rewrite.Change{Action: rewrite.Wrap, Node: node, Step: step.Kind}
	if step.Kind == urltext.Replace {
		change.Old = "+"
		change.New, _ = step.Apply("+")
	}
	return change
}

// proposeAdditions proposes steps at the use that make up for an encoder which cannot change, or is one too few.
func proposeAdditions(o *judge.Outcome, fit urltext.Kind) []proposal {
	var proposals []proposal
	for _, node := range wrappable(o) {
		if o.Encoders() > 0 {
			proposals = append(proposals, proposal{wrapIn(node, urltext.Replacement("+", "%20"))}, proposal{wrapIn(node, urltext.Replacement("+", "%2B"))})
		}
		if fit != urltext.None && o.Reader.Layers() > o.Encoders() {
			proposals = append(proposals, proposal{{Action: rewrite.Wrap, Node: node, Step: fit}})
		}
	}
	return proposals
}

// proposeRecodings returns the ways to drop or swap the operand's steps, smallest first.
func proposeRecodings(o *judge.Outcome, fit urltext.Kind) []proposal {
	type candidate struct {
		changes proposal
		cost    int
	}
	candidates, places := []candidate{{}}, 0
	for _, m := range slices.Backward(o.Hole.Trail) {
		if m.Kind().Decodes() || places == maxPlaces {
			break
		}
		options := recodingsOf(o, m, fit)
		if options != nil {
			places++
		}
		for _, chosen := range candidates {
			if slices.ContainsFunc(chosen.changes, func(c rewrite.Change) bool { return options != nil && c.Node == m.Site.Node }) {
				continue
			}
			for _, option := range options {
				candidates = append(candidates, candidate{append(slices.Clone(chosen.changes), option), chosen.cost + costOf(option, m)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.cost - b.cost })
	var proposals []proposal
	for _, c := range candidates[1:] {
		proposals = append(proposals, c.changes)
	}
	return proposals
}

// proposeForEachCall proposes to replace a wrong helper, which cannot change itself, at each of its calls.
func proposeForEachCall(operands []*judge.Outcome) []proposal {
	var changes proposal
	for _, o := range operands {
		i := slices.IndexFunc(o.Hole.Trail, func(m template.Mark) bool { return m.Site != nil && m.Site.Role == term.Wrapper && !m.Shared })
		if i < 0 || o.Remedy() == urltext.None {
			return nil
		}
		site := o.Hole.Trail[i].Site
		if !slices.ContainsFunc(changes, func(c rewrite.Change) bool { return c.Node == site.Node }) {
			changes = append(changes, rewrite.Change{Action: rewrite.Recode, Node: site.Node, Input: site.Input, Step: o.Remedy()})
		}
	}
	if len(changes) < 2 {
		return nil
	}
	return []proposal{changes}
}

// costOf puts fewer changes first, then those of an encoder itself before those of a helper's call, then drops before swaps.
func costOf(c rewrite.Change, m template.Mark) int {
	cost := 4
	if m.Site.Role == term.Wrapper {
		cost += 2
	}
	if c.Step != urltext.None {
		cost++
	}
	return cost
}

// recodingsOf returns the changes that can be made to a step, or to the call of a helper that only wraps one.
func recodingsOf(o *judge.Outcome, m template.Mark, fit urltext.Kind) []rewrite.Change {
	site := m.Site
	if site == nil || !m.Kind().Codes() && (site.Role != term.Wrapper || m.Shared) {
		return nil
	}
	var options []rewrite.Change
	// Dropping a step also bares the constant text that it covers, which suits only some places.
	spared := m.Op == term.OpAt || o.Constants.Spared(site, *m.Step)
	if site.Input != nil && (spared || o.Component == urltext.Verbatim || o.Leading || o.Component == urltext.QueryKey) {
		options = append(options, rewrite.Change{Action: rewrite.Recode, Node: site.Node, Input: site.Input})
	}
	_, isCall := site.Node.(*ast.CallExpr)
	isRenamed := !isCall && (fit == urltext.PathEscape || fit == urltext.QueryEscape)
	switch {
	case m.Kind() == urltext.FormEncode && isCall:
		options = append(options, wrapIn(site.Node, urltext.Replacement("+", "%20")))
	case fit != urltext.None && fit != m.Kind() && (site.Input != nil || isRenamed):
		options = append(options, rewrite.Change{Action: rewrite.Recode, Node: site.Node, Input: site.Input, Step: fit})
	}
	return options
}

// proposeTwins proposes to store escaped text in RawPath or RawFragment, where dropping its encoder would bare a delimiter.
func proposeTwins(v *judge.Verdict, o *judge.Outcome) []proposal {
	if o.Use.InCallee() || !protectsDelimiter(o) {
		return nil
	}
	store := o.Use.Site.Node
	twin := proposal{{Action: rewrite.SetRawTwin, Node: store}}
	for _, other := range v.Outcomes {
		site := other.LeafSite()
		isReadInStore := other.Use.Site.Node == store && site != nil && gocode.Within(site.Node, store)
		if !isReadInStore || !other.Origin().IsURLPath() || other.State != term.Plain {
			continue
		}
		// The path that it is added to must be spelled as a Raw field is.
		change := rewrite.Change{Action: rewrite.UseEscapedPath, Node: site.Node}
		if other.Pieces[other.Index].Join != nil || other.Hole.Has(func(k urltext.Kind) bool { return k != urltext.None }) {
			change = rewrite.Change{Action: rewrite.Wrap, Node: other.Expression(), Step: urltext.EscapedPath}
		}
		if change.Node != nil && !slices.Contains(twin, change) {
			twin = append(twin, change)
		}
	}
	proposals := []proposal{twin}
	for _, recoding := range proposeRecodings(o, asRawField(o).Reader.Component.Fit()) {
		proposals = append(proposals, slices.Concat(recoding, twin))
	}
	return proposals
}

// protectsDelimiter reports whether the operand's encoding hides a slash in URL.Path, or an ampersand in URL.Fragment.
func protectsDelimiter(o *judge.Outcome) bool {
	switch {
	case o.Sink == term.ToFragment:
		return o.Origin() == term.FromQuery || template.StartsWithKey(o.Pieces.Skeleton())
	case o.Sink != term.ToPathField && o.Sink != term.ToPath:
		return false
	case o.Encoders() == 0:
		return o.State == term.PathEncoded && o.Origin() != term.FromRoute
	}
	mayHoldSlash := o.Hole.Source.Alphabet.Admits("/") && !o.Took(urltext.Base, urltext.Split)
	isPath := o.IsAlone() || o.IsCalled(words.Path) || o.Hole.Slashed || o.IsWholePath()
	return mayHoldSlash && !isPath && o.Took(urltext.PathEscape, urltext.QueryEscape, urltext.UserEscape)
}

// asRawField returns an operand of URL.Path or URL.Fragment as it would be read from the Raw twin.
func asRawField(o *judge.Outcome) *judge.Outcome {
	raw := *o
	switch {
	case o.Sink == term.ToFragment:
		raw.Reader.Component = urltext.QueryValue
	case o.IsWholePath(), o.Took(urltext.EscapedPath) && o.Encoders() == 1:
		raw.Reader.Component = urltext.Path
	default:
		raw.Reader.Component = urltext.Segment
	}
	return &raw
}

func hasUnlikeEncoders(o *judge.Outcome) bool {
	first, _ := o.FirstStep(urltext.Kind.Encodes)
	return o.Hole.Has(func(k urltext.Kind) bool { return k.Encodes() && k != first.Kind() })
}
