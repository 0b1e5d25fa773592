package evidence

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules say whether text is read as a URL. What reaches a modelled sink is, unless one of them objects.

// leaves reports whether the text goes to code out of view, so that only its shape and its name can tell what it is.
func (t *Text) leaves() bool { return t.Reading == Presumed && t.Sink == term.ToOutside && !t.Nested }

var _ = register(Rule{
	Name:     "url-scheme",
	Doc:      "Text that starts with a scheme such as https: is a URL. Names such as s3://bucket/key are split by hand.",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if !o.leaves() {
			return nil
		}
		var isURL bool
		switch scheme := o.Layout.Scheme; scheme {
		case "":
		case "file":
			isURL = strings.HasPrefix(o.Pieces[0].Text, "file://")
		case template.HoleByte:
			isURL = o.hasComponent(urltext.User)
		default:
			isURL = scheme.IsParsed()
		}
		return claimIf(isURL, urlReader, "it starts with a URL's scheme")
	},
})

func (t *Text) hasComponent(c urltext.Component) bool {
	return slices.ContainsFunc(t.Layout.Places, func(p template.Place) bool { return p.Component == c })
}

var skeletons = &memo[*Text, string]{func(_ *Surroundings, t *Text) string { return t.Pieces.Skeleton() }}

func (t *Text) skeleton() string { return skeletons.of(t.Surroundings, t) }

var _ = register(Rule{
	Name:     "query-shape",
	Doc:      "Text with a \"?\" and a query, after a path or alone, is a URL, and so is text that gets more pairs after a \"&\".",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if !o.leaves() {
			return nil
		}
		if pairs, follows := strings.CutPrefix(o.skeleton(), template.HoleByte+"&"); follows {
			return claimIf(template.StartsWithKey(pairs), urlReader, "it adds pairs to a query")
		}
		path, query, _ := strings.Cut(o.skeleton(), "?")
		hasPath := strings.Contains(path, "/") || path == template.HoleByte || path == "" || o.Layout.Scheme != ""
		// Whoever reads another scheme may split its path by hand.
		byHand := o.Component.InPath() && o.Layout.Scheme != "" && o.Layout.Scheme != template.HoleByte && !o.Layout.Scheme.IsParsed()
		last := o.Pieces[len(o.Pieces)-1].Hole
		hasQuery := template.StartsWithKey(query) || query == template.HoleByte && last.Source.Origin == term.FromQuery
		return claimIf(hasPath && !byHand && hasQuery, urlReader, "it has a path and a query")
	},
})

var _ = register(Rule{
	Name:     "joined-pairs",
	Doc:      "Keys and values that are joined by \"=\" and \"&\" are a query, if a loop writes them or they are called one.",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if !o.leaves() || !o.hasComponent(urltext.FormValue) || !template.StartsWithKey(o.skeleton()) || !strings.Contains(o.skeleton(), "&") {
			return nil
		}
		return claimIf(o.Label == template.HoleByte || o.kindsOf(o.Use.Text).Has(words.Query), urlReader, "it has the shape of a query")
	},
})

var _ = register(Rule{
	Name:     "name-after-base",
	Doc:      "A name, a key or search text that directly follows a base is in its path, though the base may as well end in a query.",
	Question: AskReader, Rank: Guessed, Strict: true,
	Claim: func(o *Operand) *Claim {
		isRequested := o.Sink == term.ToRequest || o.Sink == term.ToURL
		if !isRequested || !o.Glued || o.Component != urltext.Unknown || !o.isUntraced() || o.nearName().kinds.Has(words.Path|words.URL|words.Query) {
			return nil
		}
		return o.byName(typedKinds|words.Name|words.Member|words.Key, Reader{Reads: true, Component: urltext.Segment}, "a segment")
	},
})

var _ = register(Rule{
	Name:     "unseen-template",
	Doc:      "A raw value that fills a placeholder of a requested URL is one value there, though the URL's text is out of view.",
	Question: AskReader, Rank: Guessed, Strict: true,
	Claim: func(o *Operand) *Claim {
		if o.Sink != term.ToRequest && o.Sink != term.ToURL || o.Component != urltext.Unknown || o.Index == 0 || o.Hole.Has(urltext.Kind.Codes) {
			return nil
		}
		before := o.Pieces[o.Index-1].Hole
		isFilled := before != nil && before.Leaf == term.Structure && !before.Has(func(k urltext.Kind) bool { return k == urltext.Lose })
		isPart := o.Origin().IsLink() || o.nearName().kinds.Has(words.Path|words.Server)
		return claimIf(isFilled && !isPart, Reader{Reads: true, Component: urltext.Placeholder}, "it fills a placeholder")
	},
})

var _ = register(Rule{
	Name:     "extends-url",
	Doc:      "A path that follows a URL, or what is called one, makes a URL.",
	Question: AskReader, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		base := o.Pieces[0].Hole
		if !o.leaves() || base == nil || len(o.Pieces) < 3 || !strings.HasPrefix(o.Pieces[1].Text, "/") || o.Pieces[0].Join != nil {
			return nil
		}
		isURL := base.Source.Origin == term.FromURL || o.Operand(0, template.Place{}).nearName().kinds.Has(words.URL)
		return claimIf(isURL, urlReader, "it starts with a URL")
	},
})

var _ = register(Rule{
	Name:     "called-url",
	Doc:      "Joined text that is returned or stored under a name such as URL or link is a URL.",
	Question: AskReader, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		kinds := o.kindsOf(o.Use.Text)
		if !o.leaves() || !kinds.Has(words.URL) || template.StartsWithKey(o.skeleton()) {
			return nil
		}
		if scheme := o.Layout.Scheme; scheme != "" && scheme != template.HoleByte && o.Component != urltext.User && o.Component != urltext.Password {
			return nil
		}
		return claimIf(!o.IsAlone() || kinds.Has(words.Link) || o.Pieces[0].Join != nil, urlReader, "it is called "+o.Use.Text)
	},
})

var _ = register(Rule{
	Name:     "escaped-segment",
	Doc:      "A value that is escaped after a slash stands in a path, if the text follows a URL, has URL in its name, or starts as a route does.",
	Question: AskReader, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.leaves() || !o.isSegment() || !o.hasOwnEncoder() {
			return nil
		}
		base := o.Pieces[0].Hole
		isRoute := strings.HasPrefix(o.Pieces[0].Text, "/") && o.Label != "" && !o.kindsOf(o.Use.Text).Has(words.Key|words.File)
		return claimIf(isRoute || o.kindsOf(o.Use.Text).Has(words.AboutURL) || base != nil && base.Source.Origin == term.FromURL, urlReader, "its author escapes it for a URL")
	},
})

var _ = register(Rule{
	Name:     "opaque-sent",
	Doc:      "URL.Opaque is read as a path if the URL is written out, sent or exported.",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if o.Sink != term.ToOpaque {
			return nil
		}
		fn := o.Enclosing(o.Use.Site.Node)
		return claimIf(fn == nil || fn.Name.IsExported() || mentionsSending.of(o.Surroundings, fn), urlReader, "the URL is sent or written out")
	},
})

var mentionsSending = &memo[*ast.FuncDecl, bool]{func(s *Surroundings, fn *ast.FuncDecl) bool {
	for n := range ast.Preorder(fn) {
		if name, ok := n.(*ast.Ident); ok && (name.Name == "String" || name.Name == "RequestURI" || name.Name == "URL") {
			if _, isType := s.Info.Uses[name].(*types.TypeName); !isType {
				return true
			}
		}
	}
	return false
}}

var _ = register(Rule{
	Name:     "only-tested",
	Doc:      "Decoded text that goes nowhere but into tests and logs has no reader.",
	Question: AskReader, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Sink == term.ToDecoder && o.Use.Attr&term.OnlyTested != 0, noReader, "the decoded text is only tested or logged")
	},
})

var _ = register(Rule{
	Name:     "string-method",
	Doc:      "What a String or Error method decodes, or writes after file://, is for people to read.",
	Question: AskReader, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isShown := o.Sink == term.ToDecoder || o.leaves() && o.Layout.Scheme == "file"
		if !isShown {
			return nil
		}
		method := o.functionName(o.Use.Site.Node)
		return claimIf(method == "String" || method == "Error", noReader, "the method "+method+" shows it")
	},
})

var _ = register(Rule{
	Name:     "safe-file-name",
	Doc:      "Escaping a value, or replacing bytes of a URL, is a way to make a safe file name.",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if o.Sink != term.ToFile && o.Sink != term.ToObjectKey {
			return nil
		}
		flattened := o.Origin().IsLink() && o.Took(urltext.Keep, urltext.Vet)
		return claimIf(o.Encoders() > 0 || o.Took(urltext.Replace) || flattened, noReader, "it is made into a safe file name")
	},
})

var _ = register(Rule{
	Name:     "signing-layers",
	Doc:      "Signatures have their own rules for layers, in text that is hashed and in functions that are named for signing.",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if o.Sink != term.ToEncoder {
			return nil
		}
		inSigner := slices.ContainsFunc(o.Hole.Trail, func(m template.Mark) bool {
			return m.Site != nil && o.kindsOf(o.functionName(m.Site.Node)).Has(words.Signer)
		})
		hashed := o.sharingFirstEncoder(func(other *Operand) bool { return other.Sink == term.ToHash })
		return claimIf(inSigner || hashed != nil, noReader, "it is signed")
	},
})

// sharingFirstEncoder returns a wanted operand that takes its text from the same first encoder, or nil.
func (o *Operand) sharingFirstEncoder(wanted func(*Operand) bool) *Operand {
	if first, ok := o.FirstStep(urltext.Kind.Encodes); ok && first.Site != nil {
		others := o.Through(first.Site.Node)
		if i := slices.IndexFunc(others, wanted); i >= 0 {
			return others[i]
		}
	}
	return nil
}

var _ = register(Rule{
	Name:     "stored-again",
	Doc:      "Encoded text that a later statement respells, or moves from Path to RawPath, is not what is sent.",
	Question: AskReader, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		var later *Operand
		switch o.Sink {
		case term.ToRawQuery:
			later = o.sharingFirstEncoder(func(other *Operand) bool {
				return other.Sink == term.ToRawQuery && other.Use.Order > o.Use.Order && other.Took(urltext.Replace)
			})
		case term.ToPathField:
			if o.sharingFirstEncoder(func(other *Operand) bool { return other.Sink == term.ToDecoder }) != nil {
				later = o.sharingFirstEncoder(func(other *Operand) bool { return other.Sink == term.ToRawPath })
			}
		}
		if later == nil {
			return nil
		}
		return claim(noReader, "a later statement stores it again").at(later.Use.Site.Node)
	},
})

// A storedText is a value, as one function stores it after some number of coding steps.
type storedText struct {
	function *ast.FuncDecl
	leaf     uint64
	codings  int
}

func (o *Operand) asStored() storedText {
	return storedText{o.Enclosing(o.Use.Site.Node), o.Hole.Leaf.Hash(), o.Hole.Count(urltext.Kind.Codes)}
}

var storedPaths = &index[storedText]{func(o *Operand) (storedText, bool) {
	if o.Sink != term.ToPathField {
		return storedText{}, false
	}
	return o.asStored(), true
}}

var _ = register(Rule{
	Name:     "raw-path-as-path",
	Doc:      "Plain text in RawPath has no reader if Path gets it too, since net/url then escapes Path wherever that is needed.",
	Question: AskReader, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if o.Sink != term.ToRawPath || o.Encoders() > 0 {
			return nil
		}
		twin := storedPaths.find(o.Surroundings, o.asStored())
		if twin == nil {
			return nil
		}
		return claim(noReader, "Path gets the same text").at(twin.Use.Site.Node)
	},
})

var _ = register(Rule{
	Name:     "browser-filename",
	Doc:      "Browsers take the few bytes that url.PathEscape leaves in a filename* parameter.",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		isLenient := o.Component == urltext.ExtValue && o.Encoders() == 1 && o.Took(urltext.PathEscape)
		return claimIf(isLenient, Reader{Reads: true, Component: urltext.Payload}, "browsers only decode it")
	},
})

// A route is a kind of value that is all the text which some consumer gets.
type route struct{ consumer, noun string }

func (o *Operand) route() (route, bool) {
	if !o.IsAlone() || o.Sink != term.ToURL || !o.Use.InCallee() {
		return route{}, false
	}
	r := route{o.Use.Text, words.Noun(o.Key())}
	return r, r.noun != ""
}

var escapedRoutes = &index[route]{func(o *Operand) (route, bool) {
	r, ok := o.route()
	return r, ok && o.hasOwnEncoder()
}}

var _ = register(Rule{
	Name:     "escaped-route",
	Doc:      "A value that is a client's whole route is one segment, if the package escapes a value of the same name there.",
	Question: AskReader, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		sibling := o.escapedSibling()
		if !o.Leading || sibling == nil {
			return nil
		}
		return claim(Reader{Reads: true, Component: urltext.Segment}, "this package escapes it elsewhere").at(sibling.Expression())
	},
})

var _ = register(Rule{
	Name:     "relative-link",
	Doc:      "A file's name that starts a link is a path segment, as in a folder's listing.",
	Question: AskReader, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		isLink := o.Leading && o.Sink == term.ToRedirect && o.Origin() == term.FromFileName
		return claimIf(isLink, Reader{Reads: true, Component: urltext.Segment}, "a file's name starts the link")
	},
})
