package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// This file proves the changes to constants, joins and formats.

func (t *trial) provesRespelling(c rewrite.Change) bool {
	e, ok := c.Node.(ast.Expr)
	if !ok {
		return false
	}
	text, _ := gocode.ConstantText(t.Pass.TypesInfo, e)
	isWholeURL := isWebURL(text)
	reach := t.graph().ForwardConstant(e, func(value string) bool {
		mayChange := value != "" && (strings.Contains(value, c.Old) || strings.Contains(c.Old, value))
		isWholeURL = isWholeURL && (!mayChange || isWebURL(value))
		return mayChange
	})
	isFormat := func(end trace.Reached) bool { return end.Sink == term.ToFormat }
	if formats := slices.DeleteFunc(uses(reach), func(end trace.Reached) bool { return !isFormat(end) }); len(formats) > 0 {
		// A percent sign is written twice in a format and once elsewhere, so the constant may be nothing but this one.
		if len(formats) > 1 || t.graph().HasOtherMentions(e) {
			return false
		}
	}
	switch t.finding.Kind {
	case fault.LeakedIntoFormat:
		return slices.ContainsFunc(reach.Ends, isFormat) && mayAllChange(reach)
	case fault.AppendedAfterQuery:
		if before, _, _ := strings.Cut(text, c.Old); !strings.Contains(before, "?") && !t.graph().AlwaysFollows(e, "?") {
			return false
		}
	case fault.BadLiteral:
		// A server may want two layers, or letters in a form of its own. None can want a raw space or a bad escape.
		if _, outcome := (urltext.Step{Kind: urltext.PathUnescape}).Apply(c.Old); outcome == urltext.Passed && strings.TrimSpace(c.Old) != "" {
			t.assume(assumesConstantSlip)
		}
	}
	// What else another package does with a bare value is not known.
	isGivenAway := func(end trace.Reached) bool { return end.Kind == trace.Foreign && end.Setting == trace.Alone }
	if !strings.ContainsAny(text, "/?") && slices.ContainsFunc(reach.Ends, isGivenAway) {
		return false
	}
	return !t.meetsEdit(reach) && t.printsOnlyURLs(reach) && t.isOnlyFindingsURL(reach, isWholeURL)
}

func isWebURL(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

func (t *trial) provesJoin(c rewrite.Change) bool {
	call, ok := c.Node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return false
	}
	if c.Action == rewrite.UseURLJoin {
		origins := t.origins(call.Args[0])
		mayBeRelative := func(origin trace.Origin) bool { return origin.Whole && !isAbsolute(origin) }
		isRelative := func(origin trace.Origin) bool { return origin.Kind == trace.Constant && mayBeRelative(origin) }
		switch {
		case slices.ContainsFunc(origins, isRelative):
			return false // a base that is empty or relative would now start a rooted path, or have ".." kept from it
		case slices.ContainsFunc(origins, mayBeRelative), !slices.ContainsFunc(origins, isAbsolute):
			t.assume(assumesAbsoluteBase)
		}
	}
	return t.isOnlyFindingsURL(t.graph().Forward(call), c.Action == rewrite.UseURLJoin)
}

func isAbsolute(origin trace.Origin) bool {
	return origin.Kind == trace.Constant && strings.Contains(origin.Text, "://")
}

func (t *trial) provesVerbatim(c rewrite.Change) bool {
	call, ok := c.Node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return false
	}
	if isText(t.Pass.TypesInfo.TypeOf(call)) && !mayAllChange(t.graph().Forward(call)) {
		return false
	}
	return every(t.origins(call.Args[len(call.Args)-1]), func(origin trace.Origin) bool {
		switch origin.Kind {
		case trace.Constant:
			return !strings.Contains(origin.Text, "%")
		case trace.Importer, trace.Opaque:
			return t.assume(assumesNoVerbs)
		}
		return origin.Kind != trace.Hidden && origin.Kind != trace.Respelled
	})
}

func isText(t types.Type) bool {
	return t != nil && types.Identical(t.Underlying(), types.Typ[types.String])
}
