package fix

import (
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge"
)

// This file proves what becomes of a changed value.

// goesOnlyToURLs reports whether a new spelling of an expression shows nowhere but in URLs that were replayed with it.
func (t *trial) goesOnlyToURLs(n ast.Node) (trace.Reach, bool) {
	reach := t.graph().Forward(n)
	if reach.Altered || reach.Decoded || t.reached[n] || t.meetsEdit(reach) {
		return reach, false
	}
	t.respelled, t.reaches = append(t.respelled, n), append(t.reaches, reach.Expressions...)
	// The engine must have seen each way: it may have lost the value, or have left out a branch.
	seen := map[ast.Node]bool{}
	for o, replayed := range t.replayed {
		for _, m := range o.Hole.Trail {
			if replayed && m.Site != nil {
				seen[m.Site.Node] = true
			}
		}
	}
	if !every(slices.Concat(reach.Joints, reach.Codings), func(n ast.Node) bool { return seen[n] }) {
		return reach, false
	}
	return reach, t.printsOnlyURLs(reach) && every(reach.Ends, func(end trace.Reached) bool { return t.admits(end, reach) })
}

// printsOnlyURLs reports whether the URLs and queries that libraries print from a value may change with it.
func (t *trial) printsOnlyURLs(reach trace.Reach) bool {
	return mayAllChange(t.graph().Onward(reach)...)
}

// mayAllChange reports whether finished text, in one copy or several, has one use or only those that every URL may have.
func mayAllChange(copies ...trace.Reach) bool {
	var ends []trace.Reached
	for _, reach := range copies {
		if reach.Altered {
			return false
		}
		ends = append(ends, uses(reach)...)
	}
	ends = slices.DeleteFunc(ends, func(end trace.Reached) bool { return isOnlyShown(end) || end.Sink == term.ToFormat })
	return !slices.ContainsFunc(ends, func(end trace.Reached) bool {
		isOther := func(other trace.Reached) bool { return other.End != end.End }
		return end.MayComeBack() || isHandoff(end) && slices.ContainsFunc(ends, isOther)
	})
}

func isOnlyShown(end trace.Reached) bool {
	return end.Kind == trace.Logged || end.Kind == trace.Complained || end.Kind == trace.Printed || end.Kind == trace.Inspected
}

// isHandoff reports whether an end does something with a URL that may be other than following it.
func isHandoff(end trace.Reached) bool {
	return !isOnlyShown(end) && !end.IsResult() && (!readsURL(end) || end.Sink == term.ToHeader)
}

// isSecondUse reports whether an end takes a finished URL, for a purpose that is not known, which has another use too.
func isSecondUse(end trace.Reached, reach trace.Reach) bool {
	return isHandoff(end) && slices.ContainsFunc(reach.Ends, func(other trace.Reached) bool {
		return other.End != end.End && !isOnlyShown(other) && (end.Quotes(other) || other.Quotes(end))
	})
}

// meetsEdit reports whether a value flows into an expression whose spelling another fix changes.
func (t *trial) meetsEdit(reach trace.Reach) bool {
	return slices.ContainsFunc(reach.Expressions, func(e ast.Node) bool { return t.edited[e] })
}

// admits reports whether an end may see the new spelling.
func (t *trial) admits(end trace.Reached, reach trace.Reach) bool {
	own := t.finding.Outcome
	isOwn := isUseAt(own, end) && (end.Kind == trace.Modelled || end.Setting != trace.Alone || own.IsAlone())
	isReplayed, inOwnText := t.isReplayedAt(end)
	// isFinished reports whether the end gets a URL that was replayed, and not a piece of one in other text.
	isFinished := func(gets func(trace.Reached) bool) bool {
		return slices.ContainsFunc(reach.Ends, func(other trace.Reached) bool {
			replayed, _ := t.isReplayedAt(other)
			return replayed && gets(other)
		})
	}
	if end.MayComeBack() || isSecondUse(end, reach) {
		return false
	}
	switch end.Kind {
	case trace.Inspected, trace.Complained, trace.Logged:
		return end.Setting != trace.Alone
	case trace.Printed:
		return end.Setting == trace.InURL && isFinished(end.Quotes)
	case trace.Modelled:
		return isReplayed && (isOwn || readsURL(end))
	case trace.Read, trace.Lost:
		return isReplayed && (isOwn || end.Setting == trace.InURL)
	case trace.Foreign:
		// What else another package does with a bare value is not known.
		return isReplayed && (end.Setting == trace.InURL || end.Setting == trace.InText && inOwnText)
	case trace.Exported:
		if isReplayed && (end.Setting != trace.Alone || isOwn && own.Sink != term.ToOutside) {
			return true
		}
		isOnlyUse := end.Setting == trace.InURL && len(uses(reach)) == 1
		return (isOnlyUse || end.Setting != trace.Alone && isFinished(end.HasTextOf)) && t.assume(assumesURLElsewhere)
	}
	return false
}

// isUseAt reports whether an operand's use is an end of the trace.
func isUseAt(o *judge.Outcome, end trace.Reached) bool {
	return o.Sink != term.ToEncoder && end.IsAt(o.Use.Site.Node) && (end.Kind != trace.Modelled || end.Sink == o.Use.Sink || end.Sink == term.ToHeader)
}

// isReplayedAt reports whether the engine saw a use at an end, and all of it was replayed; and if so, whether this package wrote its constant text.
func (t *trial) isReplayedAt(end trace.Reached) (isReplayed, inOwnText bool) {
	inOwnText = true
	for o, replayed := range t.replayed {
		if !isUseAt(o, end) {
			continue
		}
		if !replayed {
			return false, false
		}
		isReplayed, inOwnText = true, inOwnText && o.IsInOwnText()
	}
	return isReplayed, inOwnText
}

// readsURL reports whether a library takes the text at an end as a URL, or puts it in one.
func readsURL(end trace.Reached) bool {
	switch {
	case end.Kind != trace.Modelled:
		return false
	case end.Sink == term.ToHeader:
		return end.Setting == trace.InURL
	}
	return !end.Sink.TakesPlain() || end.Sink.IsEscaped()
}

// readsEncodedURL is [readsURL] without the libraries that escape the text themselves.
func readsEncodedURL(end trace.Reached) bool { return readsURL(end) && !end.Sink.TakesPlain() }

// uses returns the ends that depend on a value's text, each once.
func uses(reach trace.Reach) []trace.Reached {
	var ends []trace.Reached
	for _, end := range reach.Ends {
		isKnown := slices.ContainsFunc(ends, func(other trace.Reached) bool { return other.End == end.End })
		if end.Kind != trace.Logged && end.Kind != trace.Complained && !isKnown {
			ends = append(ends, end)
		}
	}
	return ends
}

// hasOneUse reports whether an expression whose text is to be restored has one use that is in view, or only goes into URLs.
// Of several uses, some may have come to rely on the text as it is.
func (t *trial) hasOneUse(n ast.Node) bool {
	ends := uses(t.graph().Forward(n))
	if len(ends) > 1 {
		// What importers do with a result is as far out of view as it is when that is the one use.
		ends = slices.DeleteFunc(ends, func(end trace.Reached) bool { return end.IsRelayed() && t.assume(assumesPlainReader) })
	}
	if len(ends) == 1 {
		return ends[0].Kind != trace.Lost
	}
	return every(ends, readsURL)
}

// isOnlyFindingsURL reports whether text that is to be rebuilt goes nowhere but into the URL that the finding is in.
// A whole URL is wrong wherever it goes, so it may go to any reader of URLs.
func (t *trial) isOnlyFindingsURL(reach trace.Reach, isWholeURL bool) bool {
	if reach.Altered || reach.Decoded || len(reach.Codings) > 0 || len(reach.Joints) > 1 && !isWholeURL {
		return false
	}
	if text := t.finding.Text; text != nil && text.Reading == evidence.Presumed && !isWholeURL {
		t.assume(assumesURL)
	}
	isFindings := func(end trace.Reached) bool { return t.finding.Text != nil && end.IsAt(t.finding.Text.Use.Site.Node) }
	ends := slices.DeleteFunc(uses(reach), func(end trace.Reached) bool { return end.Sink == term.ToFormat && !isFindings(end) })
	return every(ends, func(end trace.Reached) bool {
		switch {
		case end.MayComeBack(), len(ends) > 1 && isHandoff(end):
			return false
		case isFindings(end):
			return true
		case !isWholeURL:
			return false
		case end.Kind == trace.Exported:
			return t.assume(assumesURLElsewhere)
		}
		return end.Kind == trace.Printed || readsEncodedURL(end)
	})
}
