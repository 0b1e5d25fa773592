package judge

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/gocode"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These patterns find no fault. They are shapes in which most findings are false, and so leave them to -strict.

// isDoubtful reports whether a pattern doubts an operand whose cause is in this package.
func (j *judge) isDoubtful(o *Outcome) bool {
	node := j.locate(o)
	return node != nil && slices.ContainsFunc(patterns, func(p *Pattern) bool { return p.doubts != nil && p.doubts(o, node) && j.allows(p.Name) })
}

func (o *Outcome) isRaw() bool { return o.Kind == fault.Unescaped || o.Kind == fault.DecodedPathInURL }

var _ = register(Pattern{
	Name: "dependency-text",
	Doc:  "A raw value is left to -strict if a dependency puts it into a URL of its own making. If anything, that is its bug.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		isDependencys := func(p template.Piece) bool { return p.Const != nil && p.Const.Attr&term.Dependency != 0 }
		return o.isRaw() && o.Index > 0 && !o.IsInOwnText() && (slices.ContainsFunc(o.Pieces, isDependencys) || o.isUsedInOtherModule())
	},
})

func (o *Outcome) isUsedInOtherModule() bool {
	fn := calleeOf(o.Text)
	return fn != nil && o.Pieces[0].Join == nil && o.IsDependency(fn.Pkg())
}

var _ = register(Pattern{
	Name: "distant-text",
	Doc:  "A raw value is left to -strict if its function writes none of the text, and it gets there in a struct or the text only looks like a URL.",
	doubts: func(o *Outcome, node ast.Node) bool {
		fn := o.Enclosing(node)
		if o.Kind != fault.Unescaped || fn == nil || o.IsAlone() || o.ContentIsProved() || o.isRequestValue() {
			return false
		}
		writesText := slices.ContainsFunc(o.Pieces, func(p template.Piece) bool {
			return p.ConstNode() != nil && gocode.Within(p.ConstNode(), fn) || p.Join != nil && p.Join.Site != nil && gocode.Within(p.Join.Site.Node, fn)
		})
		isPassed := gocode.Within(node, o.Use.Site.Node)
		return !writesText && o.Use.InCallee() && (!isPassed || o.Reading == evidence.Presumed && o.Component.InPath())
	},
})

func (o *Outcome) isRequestValue() bool {
	origin := o.Origin()
	return origin == term.FromRequest || origin == term.FromRoute || origin == term.FromRequestPath
}

var _ = register(Pattern{
	Name: "optional-placeholder",
	Doc:  "An escaped value for a placeholder is left to -strict if the text is out of view, since whoever writes it picks the one that fits.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		return o.Kind == fault.EscapedAgainByLibrary && o.Encoders() > 0 && !o.Use.InCallee() && o.Pieces.HasHoleFrom(term.FromStructure)
	},
})

var _ = register(Pattern{
	Name: "seldom-encoded",
	Doc:  "A file's name or an object's key is left to -strict if it is encoded only in a URL with unusual escapes.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		isSeldom := o.Sink == term.ToFile && o.State == term.Mixed || o.Sink == term.ToObjectKey && o.Origin() == term.FromRawPath
		return o.Kind == fault.LeakedAsPlain && isSeldom
	},
})

var _ = register(Pattern{
	Name: "distant-file-name",
	Doc:  "An encoded file name is left to -strict if it comes by way of a field, since it is then mostly an ID, or names a file of the program's own.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		return o.isEncodedFileName() && !o.cutsFileScheme() && o.Hole.IsStored()
	},
})

var _ = register(Pattern{
	Name: "file-setting",
	Doc:  "A file name that file:// was cut from is left to -strict unless it is called a URI, since operators write that prefix before plain paths.",
	doubts: func(o *Outcome, cause ast.Node) bool {
		fn := o.Enclosing(cause)
		isURI := o.IsCalled(words.URI) || fn != nil && words.Of(fn.Name.Name).Has(words.URI)
		isSetting := o.Origin() == term.FromAnywhere || o.Origin() == term.FromFlag || o.Origin() == term.FromArgument
		return o.isEncodedFileName() && o.cutsFileScheme() && isSetting && !isURI
	},
})

func (o *Outcome) isEncodedFileName() bool {
	return o.Kind == fault.LeakedAsPlain && o.Sink == term.ToFile
}

func (o *Outcome) cutsFileScheme() bool {
	return slices.ContainsFunc(o.Hole.Trail, evidence.CutsFileScheme)
}

var _ = register(Pattern{
	Name: "foreign-layers",
	Doc:  "Escaping is left to -strict if a dependency applies it for a URL of its own, or it is that of a URL's user name.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		if o.Kind != fault.EscapedTwice && o.Kind != fault.EscapedAgainByLibrary && o.Kind != fault.WrongEncoder && o.Kind != fault.EscapedSlashes {
			return false
		}
		first, isEscaped := o.FirstStep(urltext.Kind.Encodes)
		isForItsOwnURL := o.isUsedInOtherModule() || !o.IsAlone() && !o.IsInOwnText() || o.Kind == fault.EscapedSlashes
		return o.Origin() == term.FromUserinfo || isEscaped && first.Attr&term.Dependency != 0 && isForItsOwnURL
	},
})

var _ = register(Pattern{
	Name: "coded-key",
	Doc:  "The wrong escaper for the key of a pair is left to -strict, since keys are a few plain words.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		return o.Kind == fault.WrongEncoder && (o.Component == urltext.QueryKey || o.Component == urltext.Signed) && strings.HasPrefix(o.TextAfter(), "=")
	},
})

var _ = register(Pattern{
	Name: "values-as-map",
	Doc:  "Text that arrived encoded is left to -strict if it is assigned to an element of url.Values, which may serve as any map.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		_, isCall := o.Use.Site.Node.(*ast.CallExpr)
		return o.Kind == fault.EscapedAgainByLibrary && o.Use.Text == "url.Values" && o.Encoders() == 0 && !isCall
	},
})

var _ = register(Pattern{
	Name: "printed-url",
	Doc:  "A printf format is left to -strict if the URL that it holds is not the request's, and nothing in view put escapes into it.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		return o.Kind == fault.LeakedIntoFormat && o.Encoders() == 0 && o.Origin() != term.FromRequestURL
	},
})

var _ = register(Pattern{
	Name: "distant-url",
	Doc:  "A whole URL in the place of plain text is left to -strict if it gets there through a field or another package, which may tell the two apart.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		return o.Origin() == term.FromURL && o.Encoders() == 0 && (o.Use.InCallee() || o.Hole.IsStored())
	},
})

var _ = register(Pattern{
	Name: "presumed-path",
	Doc:  "A raw value in a path is left to -strict if the text only looks like a URL, unless a listed file or a git ref makes a link or a web address.",
	doubts: func(o *Outcome, _ ast.Node) bool {
		inPath := o.Component.InPath() || o.Component == urltext.Fragment
		return o.isRaw() && inPath && o.onlyLooksLikeURL() && o.Origin() != term.FromDeclaration && (o.Use.InCallee() || !o.isLikelyLink())
	},
})

// onlyLooksLikeURL reports whether the text leaves with no reader in view, and no directive declares one.
func (o *Outcome) onlyLooksLikeURL() bool {
	return o.Reading == evidence.Presumed && o.Sink != term.ToOpaque && !o.receiverIsDeclared()
}

// isLikelyLink reports whether a path that only looks like a URL's is of a kind that has proved to be followed, and to hold odd names.
func (o *Outcome) isLikelyLink() bool {
	scheme, use := o.Layout.Scheme, words.Of(o.Use.Text)
	if origin := o.Origin(); origin == term.FromRequestPath || origin == term.FromFileName {
		return scheme != "" || use.Has(words.Link)
	}
	return o.IsCalled(words.Ref) && (scheme != "" && scheme.IsWeb() || use.Has(words.Link))
}
