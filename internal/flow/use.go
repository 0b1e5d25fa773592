package flow

import (
	"go/ast"
	"go/types"
	"strconv"
	"strings"
	"unicode"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Bounds on a summary. A use that does not fit is judged where it stands, and what callers would have filled in is lost.
const (
	fewCarriedUses   = 32  // of URL sinks, and as many again of the rest
	maxCarriedUses   = 512 // of URL sinks that the text in a parameter reaches
	maxCarriedWeight = 1500
	// maxDullWeight is the bound for text with no sign of being a URL, or of being encoded.
	maxDullWeight = 60
	smallWeight   = 12
)

// emit records that value reaches a sink at node.
func (w *walker) emit(sink term.Sink, name string, attr term.Attr, value *term.Term, node ast.Node) {
	if value.Op != term.OpZero && value != term.Digits {
		w.record(term.Use(sink, name, attr, w.sentHere(value, sink, node), w.guard, &term.Site{Node: node}))
	}
}

// record hands a use to the function whose callers can tell more of it, or else settles it.
func (w *walker) record(use *term.Term) {
	use = w.snapshot(use) // it may outlive this function's cells
	value := use.Args[0]
	if use.Sink == term.ToValidator {
		w.narrow(value.Identity(), urltext.Step{Kind: urltext.Vet})
	}
	if w.muted {
		return
	}
	if use.Attr&w.via != w.via {
		use = use.WithAttr(w.via)
	}
	switch use.Sink {
	case term.ToValidator:
		if !isParamPart(value.Bare()) {
			return
		}
		use = term.Use(use.Sink, "", 0, value.Bare(), term.True, nil)
	case term.ToOutside:
		if !w.mayBeURL(value, use.Text) {
			return
		}
	case term.ToHeader:
		if name, ok := value.Args[0].ConstText(); ok || !value.Args[0].HasParam() {
			w.setHeader(name, value.Args[1], use.Site)
			return
		}
	case term.ToCall:
		if value.Args[0].IsSettled() {
			return
		}
	}
	w.carry(use)
}

func (w *walker) carry(use *term.Term) {
	value, fn := use.Args[0], w.fn
	for fn.parent != nil && !mentions(value, fn.owner) {
		fn = fn.parent
	}
	if !value.HasParam() || fn.signature == nil {
		w.settle(use, fn, "")
		return
	}
	if value.Weight() > weightLimit(use) {
		w.settleEarly(use, fn, "a text too large to hand to the function's callers")
		return
	}
	key := term.Mix(term.Mix(valueHash(use), term.HashText(use.Text)+uint64(use.Sink)), guardHash(use))
	if fn.seen[key] {
		return
	}
	incident := use.Sink >= term.ToSplit
	if !fn.hasRoomFor(value, incident) {
		w.settleEarly(use, fn, "a function with too many uses to hand to its callers")
		return
	}
	if fn.seen == nil {
		fn.seen = map[uint64]bool{}
	}
	fn.seen[key] = true
	if guard := use.Args[1]; guard != term.True && guardHash(use) == 0 {
		use = term.Use(use.Sink, use.Text, use.Attr, value, term.True, use.Site)
	}
	fn.uses = append(fn.uses, use)
	if incident {
		fn.incidents++
	}
}

func (fn *function) hasRoomFor(value *term.Term, incident bool) bool {
	if incident {
		return fn.incidents < fewCarriedUses
	}
	count := len(fn.uses) - fn.incidents
	return count < fewCarriedUses || count < maxCarriedUses && holdsTextParam(value)
}

// holdsTextParam reports whether t is made of a parameter itself, and not only of fields, which stores can stand in for.
func holdsTextParam(t *term.Term) bool {
	found, _ := term.Search(t, func(t *term.Term) term.Verdict {
		if !t.HasParam() || t.Op == term.OpField {
			return term.Skip
		}
		return term.FoundIf(t.Op == term.OpParam)
	})
	return found
}

// valueHash tells uses apart by their values. Text that is only hashed can be at fault only for an
// encoder that it meets later, so the thousands of routes by which it may have come count as one.
func valueHash(use *term.Term) uint64 {
	if use.Sink == term.ToHash && isDull(use) {
		return use.Args[0].Shape()
	}
	return use.Args[0].Hash()
}

// guardHash tells uses apart by their guards only where a guard can matter: where something is encoded, or a caller decides.
func guardHash(use *term.Term) uint64 {
	if use.Args[1].Has(term.TypeTest) && use.Sink != term.ToStore {
		return use.Args[1].Hash()
	}
	if use.Args[0].Has(term.Coding|term.EncodedText) || use.Args[1].HasParam() && use.Args[0].Weight() <= smallWeight && use.Sink < term.ToSplit {
		return use.Args[1].Hash()
	}
	return 0
}

const telling = term.Coding | term.EncodedText | term.Scheme | term.Question

func weightLimit(use *term.Term) int {
	switch {
	case use.Sink < term.ToHash || use.Sink == term.ToTemplate || use.Args[0].Has(telling):
		return maxCarriedWeight
	case use.Sink == term.ToLookup || use.Sink == term.ToFormat:
		return smallWeight
	}
	return maxDullWeight
}

// isDull reports whether a use, of which no more will be learned, cannot be at fault.
func isDull(use *term.Term) bool {
	switch use.Sink {
	case term.ToPathField, term.ToPath, term.ToSegment, term.ToHost, term.ToEncoder, term.ToDecoder, term.ToDotDotTest:
		return false
	case term.ToValue, term.ToFragment:
		return !use.Args[0].Has(telling | term.Percent | term.Quirky)
	case term.ToFormat:
		return !use.Args[0].Has(term.Coding|term.EncodedText) && use.Attr&term.Mistyped == 0
	}
	return (use.Sink > term.ToOutside || use.Sink == term.ToHash) && !use.Args[0].Has(term.Coding|term.EncodedText)
}

const tooLarge = "a result too large to summarise"

// summarised returns what is worth telling callers of a result, which may hold text itself or only in fields.
func (p *Package) summarised(t *term.Term, isText bool) *term.Term {
	forget := func() *term.Term {
		if isText || t.Has(telling) {
			return p.lost(tooLarge)
		}
		return p.opaque()
	}
	switch {
	case t == nil:
		return term.Unknown
	case t.Weight() <= maxDullWeight:
		return t
	case t.Op == term.OpStruct && t.Weight() < 8*maxCarriedWeight:
		brief := t
		for _, entry := range t.Args[1:] {
			if value := p.summarised(entry.Args[0], entry.Args[0].Op != term.OpStruct); value != entry.Args[0] {
				brief = term.SetField(brief, entry.Text, value)
			}
		}
		t = brief
	case !t.Has(telling) && t.Op != term.OpLambda && (!t.Has(term.Template) || t.Weight() > 2*maxDullWeight):
		return forget()
	}
	if t.Weight() > maxCarriedWeight {
		return forget()
	}
	return t
}

// mentions reports whether t may depend on a parameter of owner.
func mentions(t *term.Term, owner int32) bool {
	found, cutShort := term.Search(t, func(t *term.Term) term.Verdict {
		if !t.HasParam() {
			return term.Skip
		}
		return term.FoundIf(t.Op == term.OpParam && t.Owner == owner)
	})
	return found || cutShort
}

// settleAll takes a function's uses as they stand, for callers that are not in view.
func (p *Package) settleAll(fn *function) {
	for _, use := range fn.uses {
		p.settle(use, fn, fn.blindSpot)
	}
}

// settleEarly takes a use as it stands although the function's callers could tell more.
func (p *Package) settleEarly(use *term.Term, fn *function, reason string) {
	if fn.open && !fn.usedHere {
		reason = "" // none is in view
	}
	p.settle(use, fn, reason)
}

// loseParams returns t with the parameters in it lost, if there is a reason.
func (p *Package) loseParams(t *term.Term, reason string) *term.Term {
	if reason == "" {
		return t
	}
	if r := p.losers[reason]; r != nil {
		return r.Rewrite(t)
	}
	r := &term.Rewriter{Enter: (*term.Term).HasParam, Replace: func(t *term.Term) *term.Term {
		switch t.Op {
		case term.OpParam:
			return term.Lose(t, reason)
		case term.OpLambda, term.OpField:
			return t // a field is merely unknown
		}
		return nil
	}}
	p.losers[reason] = r
	return r.Rewrite(t)
}

// settleStores takes only a function's stores as they stand.
func (p *Package) settleStores(fn *function) {
	for _, use := range fn.uses {
		if use.Sink == term.ToStore {
			p.settle(use, fn, "")
		}
	}
}

// settle takes a use as it stands. If loss is set, that is where its parameters are lost.
func (p *Package) settle(use *term.Term, fn *function, loss string) {
	value := use.Args[0]
	switch use.Sink {
	case term.ToValidator, term.ToHeader:
	case term.ToCall:
		if value.Text == "" && value.Args[0].Op != term.OpParam && !fn.inTest && !p.seen[value.Hash()] {
			p.seen[value.Hash()] = true
			p.pending = append(p.pending, use)
		}
	case term.ToTemplate:
		if !fn.inTest {
			p.templates.pending = append(p.templates.pending, use)
		}
	case term.ToStore:
		if key := term.Mix(value.Hash(), term.HashText(use.Text)); !fn.inTest && !p.seen[key] {
			p.seen[key] = true
			p.stores[use.Site.Object] = append(p.stores[use.Site.Object], p.loseParams(value, loss))
		}
	default:
		// The same text at the same place is the same use, whichever caller brought it.
		if use.Site == nil || use.Site.Node == nil {
			return
		}
		if key := term.Mix(term.Mix(valueHash(use), uint64(use.Site.Node.Pos())<<8|uint64(use.Sink)), guardHash(use)); !p.seen[key] {
			p.seen[key] = true
			p.uses = append(p.uses, Use{use, fn.inTest, loss})
		}
	}
}

func (w *walker) recordStore(v *types.Var, value *term.Term) {
	if v = v.Origin(); v.Pkg() == w.Pkg && holdsText(v.Type()) && value.Op != term.OpZero {
		// The position tells apart fields of one name, since a hash does not cover the site's object.
		w.record(term.Use(term.ToStore, strconv.Itoa(int(v.Pos())), 0, value, term.True, &term.Site{Object: v}))
	}
}

// leaves records that value may be a URL which something else will use.
func (w *walker) leaves(value *term.Term, name string, node ast.Node) {
	switch value.Bare().Op {
	case term.OpStruct, term.OpMap, term.OpLambda, term.OpFunc, term.OpRef, term.OpZero:
		return
	}
	if op := value.Bare().Op; value.Op == term.OpAt && !w.Guess(name, HoldsURL) && (op == term.OpConcat || op == term.OpChoice) {
		name = value.Text
	}
	if !w.muted && w.mayBeURL(value, name) {
		w.emit(term.ToOutside, name, 0, value, node)
	}
}

// relayURLs records that a parameter which is called a URL leaves as it came, alone or in a list. Its callers know what it is.
func (w *walker) relayURLs(arg *term.Term, node ast.Node) {
	values := []*term.Term{arg}
	if arg.Op == term.OpList {
		values = arg.Args
	}
	for _, value := range values {
		if !w.muted && value.Op == term.OpAt && value.Bare().Op == term.OpParam && w.Guess(value.Text, HoldsURL) {
			w.carry(term.Use(term.ToOutside, value.Text, w.via, value, w.guard, &term.Site{Node: node}))
		}
	}
}

// mayBeURL is a quick and generous test. The judge has the last word.
func (w *walker) mayBeURL(value *term.Term, name string) bool {
	switch bare := value.Bare(); {
	case bare.Op == term.OpConst:
		return bare.Has(term.Scheme) && strings.ContainsFunc(bare.Text, func(r rune) bool { return r == '%' || r == ' ' || r > unicode.MaxASCII })
	case bare.Op == term.OpJoin && bare.Attr&term.PathJoined != 0 && w.startsWithURL(bare.Args[0]):
		return true
	case bare.Op == term.OpConcat && value.Has(term.Slash) && w.startsWithURL(bare):
		return true
	case !value.HasTemplate():
		return w.Guess(name, HoldsLink)
	}
	return value.Has(term.Scheme) || value.Has(term.Question) && value.Has(term.Equal) || value.HasCoding() ||
		w.Guess(name, HoldsURL) || value.Has(term.Equal) && (value.Has(term.Ampersand) || w.Guess(name, HoldsQuery))
}

// startsWithURL reports whether the first item of a list, or the first part of a text, is encoded or is called a URL.
func (w *walker) startsWithURL(t *term.Term) bool {
	if t.Op != term.OpList && t.Op != term.OpConcat || len(t.Args) == 0 {
		return false
	}
	first := t.Args[0]
	return first.Op == term.OpAt && (w.Guess(first.Text, HoldsURL) || first.Has(term.EncodedText))
}

// isParamPart reports whether t is a parameter, or a field or an element of one.
func isParamPart(t *term.Term) bool {
	for t.Op == term.OpField || t.Op == term.OpElem || t.Op == term.OpIndex {
		t = t.Args[0]
	}
	return t.Op == term.OpParam
}

// lost returns text that the engine has lost sight of, and that may so have been escaped.
// The reason completes "the engine lost sight of it in".
func (p *Package) lost(reason string) *term.Term { return term.Lose(p.opaque(), reason) }
