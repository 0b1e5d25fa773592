package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// hints are the signs in a package that the other side of its URLs is not as the standards have it.
type hints struct {
	writers, readers []party
	habits           map[side]bool
	// lostWriters gives those whose URLs get out of view. Only a decoder's fix needs them.
	lostWriters func() []party
	// routes are the package's literals that may be the patterns of routes.
	routes []string
	// slashed holds the expressions in which the package looks for a slash.
	slashed map[ast.Node]bool
	// signed holds the values that the engine saw signed with some coding, which may be in another package.
	signed map[uint64]bool
	// makesRequests says that the package fills in a request's URL by hand, so its Path may carry any text.
	makesRequests bool
}

// A side is a part of a URL that has its own rule for "+".
type side uint8

const (
	neither side = iota
	inPath
	inQuery
)

// A party is a place that encodes a value for a URL, or decodes one from a request.
type party struct {
	side side
	// keys are the query keys or the segments before the value. With none, it may be any.
	keys []string
	// isForm says that it writes or reads "+" as a space, and isDouble that it codes twice.
	isForm, isDouble bool
	outcome          *judge.Outcome // nil for one that cannot be followed, of which all this is only feared
}

// isUnusual reports whether the party treats "+" against the rule of its side.
func (p party) isUnusual() bool { return !p.isDouble && p.isForm == (p.side == inPath) }

func (p party) mayTalkTo(other party) bool {
	shareKey := slices.ContainsFunc(p.keys, func(key string) bool { return key != noKey && slices.Contains(other.keys, key) })
	return p.side != neither && p.side == other.side && (p.keys == nil || other.keys == nil || shareKey)
}

func readHints(r Request, graph *trace.Graph) *hints {
	h := &hints{signed: map[uint64]bool{}, slashed: map[ast.Node]bool{}}
	for _, file := range graph.Files() {
		for n := range ast.Preorder(file) {
			if literal, ok := n.(*ast.BasicLit); ok && mayBeRoute(literal) {
				h.routes = append(h.routes, literal.Value)
			}
			if call, ok := n.(*ast.CallExpr); ok && seeksSlash(call) {
				h.slashed[call.Args[0]] = true
			}
			if literal, ok := n.(*ast.CompositeLit); ok && isRequestWithURL(r.Pass.TypesInfo, literal) {
				h.makesRequests = h.makesRequests || !gocode.InTest(r.Pass.Fset, n.Pos())
			}
		}
	}
	for _, coder := range graph.HiddenCoders() {
		if coder.Decodes {
			h.readers = append(h.readers, feared(coder)...)
		} else {
			h.writers = append(h.writers, feared(coder)...)
		}
	}
	h.lostWriters = sync.OnceValue(func() (parties []party) {
		for _, coder := range graph.LostWriters() {
			parties = append(parties, feared(coder)...)
		}
		return parties
	})
	for _, o := range r.Verdict.Outcomes {
		switch {
		case o.Use.InTest:
		case o.Sink == term.ToHash:
			h.signed[o.Hole.Leaf.Hash()] = true
		case o.Sink == term.ToEncoder && o.Finding != nil && !slices.ContainsFunc(r.Verdict.Through(o.Use.Site.Node), hasSide):
			// Nothing shows which URL its two layers are for.
			h.writers = append(h.writers, party{side: inPath, isDouble: true}, party{side: inQuery, isDouble: true})
		case o.Sink == term.ToDecoder:
			h.readers = append(h.readers, h.reader(o))
		case o.Encoders() > 0 && o.Status != judge.Unread && len(onwardUses(r.Verdict, o)) == 0:
			h.writers = append(h.writers, writer(o))
		}
	}
	h.habits = map[side]bool{inPath: h.isHabit(inPath), inQuery: h.isHabit(inQuery)}
	return h
}

func isRequestWithURL(info *types.Info, literal *ast.CompositeLit) bool {
	return slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		pair, isPair := element.(*ast.KeyValueExpr)
		if !isPair {
			return false
		}
		key, _ := pair.Key.(*ast.Ident)
		field, isField := info.Uses[key].(*types.Var)
		return isField && field.IsField() && field.Name() == "URL" && field.Pkg().Path() == "net/http"
	})
}

// mayBeRoute reports whether a literal has a slash, and a mark that routers write parameters with.
func mayBeRoute(literal *ast.BasicLit) bool {
	return literal.Kind == token.STRING && strings.Contains(literal.Value, "/") && strings.ContainsAny(literal.Value, "{:*")
}

// seeksSlash reports whether a call counts or finds the slashes in its first argument, or splits it at them.
func seeksSlash(call *ast.CallExpr) bool {
	called, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) < 2 {
		return false
	}
	sought, ok := call.Args[1].(*ast.BasicLit)
	return ok && (sought.Value == `"/"` || sought.Value == `'/'`) &&
		slices.Contains([]string{"Contains", "ContainsRune", "Count", "Cut", "Index", "IndexByte", "Split", "SplitN"}, called.Sel.Name)
}

// feared takes a coder that cannot be followed to be wrong in every way, for the keys and segments that it names.
func feared(coder trace.Coder) (parties []party) {
	keys := append(wordsOf(strings.Join(coder.Literals, " ")), noKey)
	for _, s := range []side{inPath, inQuery} {
		parties = append(parties, party{side: s, keys: keys, isDouble: true}, party{side: s, keys: keys, isForm: s == inPath})
	}
	return parties
}

// noKey keeps a list of keys from standing for any.
const noKey = "?"

func writer(o *judge.Outcome) party {
	steps := stepsOf(o.Hole.Trail)
	space, _ := urltext.Run(slices.DeleteFunc(slices.Clone(steps), func(s urltext.Step) bool { return !s.Kind.Codes() }), " ")
	p, key, layers := party{isForm: space == "+", outcome: o}, o.Label, urltext.Layers(steps)
	switch {
	case o.Component.InPath():
		p.side = inPath
	case o.Component.IsValue():
		p.side = inQuery
	case o.Sink == term.ToValue:
		// The last mark, which is nowhere in the code, has the key.
		if last := o.Hole.Trail[len(o.Hole.Trail)-1]; last.Op == term.OpAt && last.Site == nil {
			key = last.Text
		}
		if pair, ok := o.Use.Site.Node.(*ast.KeyValueExpr); ok && o.Info.Types[pair.Key].Value != nil {
			key = o.Info.Types[pair.Key].Value.String()
		}
		p.side, layers = inQuery, layers+1
	case o.Sink == term.ToPathField, o.Sink == term.ToPath, o.Sink == term.ToSegment:
		if before := wordsOf(o.TextBefore()); before != nil {
			key = before[len(before)-1]
		}
		p.side, layers = inPath, layers+1
	}
	p.isDouble, p.keys = layers > 1, wordsOf(key)
	if p.side == inPath {
		// Nothing ties a path with no constant segment to a route.
		p.keys = append(p.keys, noKey)
	}
	return p
}

func hasSide(o *judge.Outcome) bool {
	return o.Component != urltext.Unknown && o.Sink != term.ToEncoder
}

func (h *hints) reader(o *judge.Outcome) party {
	decoder, _ := o.LastStep(urltext.Kind.Decodes)
	p := party{outcome: o, isForm: decoder.Term != nil && decoder.Kind() == urltext.QueryUnescape}
	p.isDouble = o.Hole.Source.State == term.Plain || o.Hole.Count(urltext.Kind.Decodes) > 1
	switch origin := o.Origin(); {
	case o.Encoders() > 0:
		return p // it reads what the package has just encoded
	case origin == term.FromRoute:
		p.side, p.keys = inPath, append(h.segmentsOfRoutesWith(o.Key()), noKey)
	case origin.IsURLPath(), origin == term.FromRequestURL:
		p.side = inPath
	case origin == term.FromRequest, origin == term.FromQuery:
		p.side, p.keys = inQuery, wordsOf(o.Key())
	}
	for _, step := range stepsOf(o.Hole.Trail) {
		if step.Kind == urltext.Trim || step.Kind == urltext.After {
			p.keys = append(p.keys, wordsOf(step.Text)...)
		}
	}
	return p
}

func (h *hints) segmentsOfRoutesWith(parameter string) []string {
	var segments []string
	for _, route := range h.routes {
		if slices.ContainsFunc([]string{"{", "/:", "/*"}, func(mark string) bool { return strings.Contains(route, mark+parameter) }) {
			segments = append(segments, wordsOf(route)...)
		}
	}
	return segments
}

// wordsOf returns the keys and segments in constant text, or nil.
func wordsOf(text string) []string {
	return slices.Collect(strings.FieldsFuncSeq(text, func(r rune) bool { return !urltext.Word().Admits(string(r)) }))
}

// habitPlaces is how many places make a habit.
const habitPlaces = 2

// isHabit reports whether the package writes one side of its URLs unusually in several places, and never as usual.
func (h *hints) isHabit(s side) bool {
	places := map[ast.Node]bool{}
	for _, p := range h.writers {
		switch {
		case p.side != s || p.isDouble || p.outcome == nil:
		case !p.isUnusual():
			return false
		default:
			places[p.outcome.Expression()] = true
		}
	}
	return len(places) >= habitPlaces
}
