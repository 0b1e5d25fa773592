package fix

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// This file proves the changes that add, drop or swap an encoder. The replay has shown that they mend what the engine saw.

func (t *trial) provesWrap(c rewrite.Change) bool {
	if t.changes[slices.IndexFunc(t.changes, func(other rewrite.Change) bool { return other.Node == c.Node })] != c {
		return true // it is a further layer for a declared receiver, around a wrap that is proved
	}
	o, origins, step := t.finding.Outcome, t.origins(c.Node), stepOf(c)
	var fits bool
	switch {
	case t.storesRaw(o):
		fits = every(origins, func(origin trace.Origin) bool { return t.isPlain(origin, step) })
	case o.Encoders() > 0 && !o.Nests():
		// Only text from a form encoder has a "+" that is a space, and only escaped text can take a further layer.
		fits = every(origins, func(origin trace.Origin) bool {
			if origin.Kind == trace.Encoded && c.Step == urltext.Replace {
				plusIsSpace := origin.Step == urltext.QueryEscape || origin.Step == urltext.FormEncode
				return plusIsSpace == (c.New == "%20")
			}
			return isEncoded(origin, "")
		}) && t.isUsualReader(c.Node)
	case o.Nests():
		fits = every(origins, func(origin trace.Origin) bool { return t.isPlainLink(origin, step) })
	default:
		fits = every(origins, func(origin trace.Origin) bool { return t.isPlain(origin, step) }) &&
			t.mayEscapeSlashes(c.Node, origins) && !t.graph().IsDecodedElsewhere(c.Node)
	}
	t.trustReader()
	_, confined := t.goesOnlyToURLs(c.Node)
	return fits && confined && t.hasNoSignedTwin(c.Node)
}

// mayEscapeSlashes reports whether a value's slashes are no separators. Where they may be, as in owner/name, that is on trust.
func (t *trial) mayEscapeSlashes(n ast.Node, origins []trace.Origin) bool {
	o := t.finding.Outcome
	claim := o.Winner(evidence.AskExtent)
	isSettled := claim != nil && claim.Rule.Rank > evidence.Guessed
	_, slash := urltext.Run(stepsOf(o.Hole.Trail), "/")
	component := o.Reader.Settled()
	isOneSegment := component.InPath() && component != component.KeepingSlashes()
	if !isOneSegment || o.Reader.Quirks.Has(urltext.EscapedSlashes) || slash == urltext.Excluded {
		return true
	}
	isOneValue := func(origin trace.Origin) bool {
		return origin.Kind != trace.Plain ||
			slices.Contains([]term.Origin{term.FromRequest, term.FromRoute, term.FromFileName, term.FromBase64, term.FromDeclaration}, origin.Source)
	}
	switch {
	case slices.ContainsFunc(origins, func(origin trace.Origin) bool { return origin.Source.IsURLPath() }):
		return isSettled && strings.HasSuffix(o.TextBefore(), "/") && t.assume(assumesOneSegment)
	case isSettled:
	case !every(origins, isOneValue), t.hasMeaningfulSlashes(n):
		return t.assume(assumesOneSegment)
	}
	return true
}

func (t *trial) provesSwap(c rewrite.Change) bool {
	reach, confined := t.goesOnlyToURLs(c.Node)
	if slash, _ := urltext.Run(stepsOf(t.finding.Outcome.Hole.Trail), "/"); c.Step == urltext.EscapedPath && strings.HasPrefix(slash, "%") {
		// The slashes come alive, and with them any "..". One at the start would follow the URL's own.
		isRooted := func(origin trace.Origin) bool {
			return origin.Text == "/" && strings.HasSuffix(t.finding.Outcome.TextBefore(), "/")
		}
		confined = confined && !reach.Cleaned && !slices.ContainsFunc(t.origins(inputOf(c)), isRooted) && t.assume(assumesSegments)
	}
	t.trustReader()
	return confined && t.canLeaveOut(c) && t.keepsWhatWasSpared(c) && !t.baresEntities(c) && t.isUsualReader(inputOf(c)) && t.hasNoSignedTwin(inputOf(c))
}

// keepsWhatWasSpared reports whether nothing relies on the characters that the old step let through and the new one escapes.
// Where "%" is one of them, the swap adds a layer, and needs the proof that a wrap does.
func (t *trial) keepsWhatWasSpared(c rewrite.Change) bool {
	o, step := t.finding.Outcome, stepOf(c)
	steps := slices.DeleteFunc(stepsOf(o.Hole.Trail), func(s urltext.Step) bool { return !s.Kind.Codes() || s.Kind.Decodes() })
	isSpared := func(r rune) bool {
		spelled, _ := urltext.Run(steps, string(r))
		return spelled == string(r)
	}
	isBared := func(r rune) bool {
		spelled, _ := step.Apply(string(r))
		return !isSpared(r) && spelled == string(r)
	}
	if c.Input != nil && strings.ContainsFunc(t.replacedBy(c), isBared) {
		t.assume(assumesNoExtraEscapes)
	}
	return every(t.origins(inputOf(c)), func(origin trace.Origin) bool {
		switch {
		case isSpared('%'):
			return t.isPlain(origin, step)
		case origin.Kind != trace.Constant || origin.Whole && !strings.Contains(origin.Text, "+"):
			return true
		}
		origin.Text = strings.Map(func(r rune) rune {
			if !isSpared(r) || !strings.ContainsRune("+&", r) {
				return -1
			}
			return r
		}, origin.Text)
		return t.isPlain(origin, step)
	})
}

// replacedBy returns the punctuation that the code of a change, around its input, escapes by replacing it.
func (t *trial) replacedBy(c rewrite.Change) string {
	var replaced []rune
	trail := t.finding.Outcome.Hole.Trail
	for _, step := range stepsOf(trail[lastMarkOf(trail, c.Input)+1 : max(lastMarkOf(trail, c.Input), lastMarkOf(trail, c.Node))+1]) {
		for _, r := range "-._~$&+=:@/" {
			if spelled, _ := step.Apply(string(r)); step.Kind == urltext.Replace && spelled != string(r) {
				replaced = append(replaced, r)
			}
		}
	}
	return string(replaced)
}

// baresEntities reports whether a swap would let "&" into markup, where a browser reads "Q&copy" as "Q©".
func (t *trial) baresEntities(c rewrite.Change) bool {
	o := t.finding.Outcome
	was, _ := urltext.Run(stepsOf(o.Hole.Trail), "&")
	is, _ := stepOf(c).Apply("&")
	return was != "&" && is == "&" && strings.Contains(o.Variant.Template.Skeleton(), "<")
}

// inputOf returns the text that a change's step is applied to or, if the step is a function value, its mention.
func inputOf(c rewrite.Change) ast.Node {
	if c.Input == nil {
		return c.Node
	}
	return c.Input
}

// canLeaveOut reports whether the code that a change replaces has no effect but its result.
func (t *trial) canLeaveOut(c rewrite.Change) bool {
	call, isCall := c.Node.(*ast.CallExpr)
	return !isCall || t.graph().OnlyComputes(call)
}

func (t *trial) provesDrop(c rewrite.Change) bool {
	o := t.finding.Outcome
	reach, confined := t.goesOnlyToURLs(c.Node)
	if !confined || !t.canLeaveOut(c) || !t.hasNoSignedTwin(c.Input) || t.hints().hasDoubleDecoderFor(o) {
		return false
	}
	// On every way, another layer must come before the step or after it.
	hadOne := every(t.origins(c.Input), func(origin trace.Origin) bool { return isEncoded(origin, "") })
	getsOne := !reach.Cleaned && every(uses(reach), func(end trace.Reached) bool { return end.Coded || t.takesPlain(end) })
	isReplaced := slices.ContainsFunc(t.changes, func(other rewrite.Change) bool {
		return other.Step != urltext.None && gocode.Within(c.Node, other.Node)
	})
	switch {
	case o.Kind == fault.EscapedURL:
		return len(uses(reach)) == 1 && t.assume(assumesURL)
	case !hadOne && !getsOne && !isReplaced, protectsDelimiter(o) && !t.storesRaw(o):
		return false
	case o.Kind == fault.LeakedAsPlain:
		return t.assume(assumesPlainReader)
	case o.Kind == fault.WrongEncoder:
		return t.assume(assumesUsualReader)
	}
	return t.assume(assumesReaderDecodesOnce)
}

// takesPlain reports whether the text at an end is escaped by a library, or is not to be escaped at all.
func (t *trial) takesPlain(end trace.Reached) bool {
	own := t.finding.Outcome
	return end.Kind == trace.Modelled && end.Sink.IsEscaped() || isUseAt(own, end) && own.Component == urltext.Verbatim
}

// provesEscapedPathForRaw proves a read of EscapedPath() in place of RawPath, which is the same text or none.
func (t *trial) provesEscapedPathForRaw(c rewrite.Change) bool {
	reach := t.graph().Forward(c.Node)
	if every(uses(reach), readsEncodedURL) {
		return true
	}
	isForURL := reach.Decoded || every(uses(reach), func(end trace.Reached) bool {
		return !isHandoff(end) || end.Kind == trace.Exported && end.Setting == trace.InURL
	})
	return isForURL && t.hasOneUse(c.Node) && t.assume(assumesStoreMeant)
}

func (t *trial) provesEscapedPath(c rewrite.Change) bool {
	if t.finding.Outcome == nil {
		return t.provesEscapedPathForRaw(c)
	}
	// The path is now as the client spelled it, so no step may read it: "%2e%2e" gets past path.Clean.
	reach, confined := t.goesOnlyToURLs(c.Node)
	isStored := t.storesRaw(t.finding.Outcome)
	isPlain := func(origin trace.Origin) bool { return t.isPlain(origin, urltext.Step{Kind: urltext.EscapedPath}) }
	return confined && !reach.Cleaned && (isStored || t.hasNoSignedTwin(c.Node) && every(t.origins(c.Node), isPlain))
}

func (t *trial) provesRawTwin(c rewrite.Change) bool {
	var stored ast.Expr
	switch store := c.Node.(type) {
	case *ast.AssignStmt:
		stored = store.Rhs[0]
	case *ast.KeyValueExpr:
		stored = store.Value
	default:
		return false
	}
	isRespelled := func(origin trace.Origin) bool {
		return origin.Node != nil && slices.ContainsFunc(t.changes, func(other rewrite.Change) bool { return other != c && gocode.Within(origin.Node, other.Node) })
	}
	// Whoever reads the plain field back would now get other text.
	if !every(uses(t.graph().Forward(stored)), func(end trace.Reached) bool { return end.IsAt(c.Node) }) {
		return false
	}
	return every(t.origins(stored), func(origin trace.Origin) bool { return isEncoded(origin, "/=&:@,") || isRespelled(origin) }) &&
		!t.hints().hasDoubleDecoderFor(t.finding.Outcome) && t.assume(assumesReaderDecodesOnce)
}
