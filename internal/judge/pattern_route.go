package judge

import (
	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These patterns find routing that decodes a path too early, or by the wrong rules.

var _ = register(Pattern{
	Name: "router-loses-plus",
	Doc:  "A router is set to decode path parameters as a form.",
	inPackage: func(m matcher) {
		for _, setting := range m.FormDecodingSettings() {
			meant, _ := urltext.Step{Kind: urltext.PathUnescape}.Apply(setting.Segment)
			got, _ := urltext.Step{Kind: urltext.QueryUnescape}.Apply(setting.Segment)
			m.found(&Finding{Fault: fault.Fault{Kind: fault.RouterLosesPlus, Node: setting.Node, Detail: setting.Name, Witness: urltext.Witness{Sent: meant, Got: got}}})
		}
	},
})

var splitSlashWitness = urltext.Witness{Sent: "a/b", Got: "a"}

var _ = register(Pattern{
	Name: "unreachable-link",
	Doc:  "A link escapes the slashes of a ref, a path, a tag or a title, for a route that the router matches on the decoded path.",
	inPackage: func(m matcher) {
		for _, router := range m.DecodedRouters() {
			for _, o := range m.Operands {
				if route, ok := m.RouteAfter(o.Label); ok && linksWithEscapedSlashes(o) {
					m.foundDecodedRouter(router, fault.Stop{Node: route, Note: "this route takes one segment"},
						fault.Stop{Node: o.Expression(), Note: "this link escapes slashes for it"})
				}
			}
		}
	},
})

func linksWithEscapedSlashes(o *evidence.Operand) bool {
	isLink := (o.Sink == term.ToRedirect || o.Sink == term.ToOutside) && !o.Layout.LiteralHost && !o.Use.InTest
	isEscaped := o.Took(urltext.PathEscape, urltext.QueryEscape) && !o.Took(urltext.Replace, urltext.Split, urltext.Base)
	return isLink && isEscaped && o.Component.InPath() && o.Expression() != nil && o.IsCalled(words.Ref|words.Path|words.Tag|words.Prose|words.URL)
}

var _ = register(Pattern{
	Name:   "decoded-routes",
	Doc:    "A router whose routes have parameters matches them on the decoded path.",
	Strict: true,
	inPackage: func(m matcher) {
		for _, router := range m.DecodedRouters() {
			var routes []fault.Stop
			for _, route := range m.Routes()[:min(len(m.Routes()), maxStops)] {
				routes = append(routes, fault.Stop{Node: route, Note: "this route takes one segment"})
			}
			if routes != nil {
				m.foundDecodedRouter(router, routes...)
			}
		}
	},
})

func (m matcher) foundDecodedRouter(router flow.RouterSetting, trail ...fault.Stop) {
	m.found(&Finding{Fault: fault.Fault{Kind: fault.RoutedDecoded, Node: router.Node, Detail: router.Name, Witness: splitSlashWitness, Trail: trail}})
}

var _ = register(Pattern{
	Name:   "decoded-path-split",
	Doc:    "A URL's decoded path is split at its slashes.",
	Strict: true,
	inPackage: func(m matcher) {
		for _, fields := range m.URLFields() {
			if len(fields.PathSplits) > 0 && !m.MentionsRawPath(fields.Function) {
				m.found(&Finding{Fault: fault.Fault{Kind: fault.DecodedPathSplit, Node: fields.PathSplits[0], Witness: splitSlashWitness}})
			}
		}
	},
})

var _ = register(Pattern{
	Name:      "undecoded-parameter",
	Doc:       "A route parameter is left encoded by the router, and reaches no decoder and no URL, unless a pattern limits it or it is an ID that is parsed.",
	Strict:    true,
	inPackage: matcher.findUndecodedParameters,
})

func (m matcher) findUndecodedParameters() {
	for _, read := range m.EncodedRouteReads() {
		if m.IsRestricted(read.Key) || m.isParsedID(read) || len(m.Package.Through(read.Call)) > 0 {
			continue
		}
		witness := urltext.Witness{Sent: "a b", Got: "a%20b"}
		if read.State == term.Mixed {
			witness = urltext.Witness{Sent: "a/b", Got: "a%2Fb"}
		}
		m.found(&Finding{Fault: fault.Fault{
			Kind: fault.NeverDecoded, Node: read.Call, Value: Quote(read.Call, []string{read.Key}), Origin: term.FromRoute, Witness: witness,
		}})
	}
}

// isParsedID reports whether a parameter is called an ID, in a function that parses numbers or UUIDs.
func (m matcher) isParsedID(read flow.RouteRead) bool {
	fn := m.Enclosing(read.Call)
	return words.Of(read.Key).Has(words.Identifier|words.Handle) && (fn == nil || evidence.Mentions(fn, "Atoi", "ParseInt", "ParseUint", "Parse"))
}
