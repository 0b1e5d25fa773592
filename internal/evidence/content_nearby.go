package evidence

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules see free text in where an operand stands, and in what the code around it does.

// A slot is a kind of value after a segment or a key.
type slot struct{ label, noun string }

func (o *Operand) slot() (slot, bool) {
	s := slot{o.Label, words.Noun(o.nearName().text)}
	return s, s.label != "" && s.noun != "" && !strings.Contains(s.label, template.HoleByte)
}

// hasOwnEncoder reports whether this package escapes the operand by itself.
func (o *Operand) hasOwnEncoder() bool {
	m, ok := o.FirstStep(urltext.Kind.Encodes)
	return ok && m.Site != nil && !m.Shared
}

// isLostInEscaper reports whether the operand is the result of a function that is named for escaping, and that the engine cannot follow.
func (o *Operand) isLostInEscaper() bool {
	call, ok := o.Expression().(*ast.CallExpr)
	return ok && o.Took(urltext.Lose) && o.kindsOf(flow.LastName(call.Fun)).Has(words.Escaper)
}

var escapedSlots = &index[slot]{func(o *Operand) (slot, bool) {
	if o.Reading == Unread || !o.hasOwnEncoder() {
		return slot{}, false
	}
	return o.slot()
}}

// escapedSibling returns an operand of the same name and place that the package escapes, or nil.
func (o *Operand) escapedSibling() *Operand {
	if o.Hole.Has(urltext.Kind.Codes) {
		return nil
	}
	if r, ok := o.route(); ok {
		return escapedRoutes.find(o.Surroundings, r)
	}
	if s, ok := o.slot(); ok {
		return escapedSlots.find(o.Surroundings, s)
	}
	return nil
}

// escapedLead holds, for each slot, twice the count of its escaped expressions, less that of the raw ones.
var escapedLead = &memo[struct{}, map[slot]int]{func(s *Surroundings, _ struct{}) map[slot]int {
	lead, counted := map[slot]int{}, map[ast.Node]bool{}
	for _, o := range s.Operands {
		at, ok := o.slot()
		if !ok || o.Use.InTest || o.Origin() == term.FromNumber || counted[o.Expression()] {
			continue
		}
		if counted[o.Expression()] = true; o.Encoders() > 0 {
			lead[at] += 2
		} else {
			lead[at]--
		}
	}
	return lead
}}

// isOftenEscaped reports whether at least a third of the values in the operand's slot are escaped.
func (o *Operand) isOftenEscaped() bool {
	at, _ := o.slot()
	return escapedLead.of(o.Surroundings, struct{}{})[at] >= 0
}

var _ = register(Rule{
	Name:     "escaped-elsewhere",
	Doc:      "The package escapes a value of the same name after the same segment or key: anywhere for a ref, and in a third of its places for a query value.",
	Question: AskContent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		sibling := o.escapedSibling()
		if sibling == nil || o.nearName().kinds.Has(words.Identifier|words.Slug|words.Key|words.Link) || o.kindsOf(o.Label).Has(words.Commits) {
			return nil
		}
		// Clients escape simple names in a path out of habit.
		if !o.IsCalled(words.Ref) && (!o.Component.IsValue() || !o.isOftenEscaped()) {
			return nil
		}
		return claim(FreeText, "this package escapes the same value in another URL").at(sibling.Expression())
	},
})

var _ = register(Rule{
	Name:     "escaped-neighbours",
	Doc:      "A parameter is the one raw value in a path whose others are escaped.",
	Question: AskContent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if !o.isSegment() || o.Hole.Has(urltext.Kind.Codes) || o.Origin() != term.FromAnywhere || o.IsCalled(words.Identifier|words.Handle) {
			return nil
		}
		escaped, raw := o.neighbours()
		// One escaped neighbour may be special, so it takes two, or a name that says more.
		convincing := escaped > 1 && o.isParameter() || escaped > 0 && o.IsCalled(words.Path|words.File|words.Ref|words.Tag)
		return claimIf(raw == 0 && convincing && (o.Reading == Modelled || o.IsCalled(words.Path|words.File|words.Ref|words.Tag)), FreeText, "the values beside it are escaped")
	},
})

// maxNeighbours bounds the pieces of a text whose operands are compared with each other.
const maxNeighbours = 64

// neighbours counts the other values in the operand's path.
func (o *Operand) neighbours() (escaped, raw int) {
	if len(o.Layout.Places) > maxNeighbours {
		return 0, 0
	}
	for i, place := range o.Layout.Places {
		switch h := o.Pieces[i].Hole; {
		case h == nil || i == o.Index || !place.Component.InPath():
		case h.Has(urltext.Kind.Encodes), o.Operand(i, place).isLostInEscaper():
			escaped++
		case h.Source.Origin != term.FromNumber:
			raw++
		}
	}
	return escaped, raw
}

var _ = register(Rule{
	Name:     "any-key",
	Doc:      "Where a loop writes out keys and values for URL.RawQuery or a literal host, the values can hold anything.",
	Question: AskContent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		if !o.isWholeValue() || o.Label != template.HoleByte {
			return nil
		}
		// Other pairs are as often text to sign, or a client's own few parameters.
		if o.Reading != Modelled || o.Sink != term.ToRawQuery && !o.Layout.LiteralHost {
			return nil
		}
		return claimIf(o.Hole.Leaf.Op == term.OpElem || o.hasLoopKey(), FreeText, "it may be the value of any key")
	},
})

// hasLoopKey reports whether the operand's key is each key or element of a collection in turn, in a loop or a callback.
func (o *Operand) hasLoopKey() bool {
	if o.Index < 2 || o.Pieces[o.Index-2].Hole == nil {
		return false
	}
	key, value := o.Pieces[o.Index-2].Hole.Leaf, o.Hole.Leaf
	if value.Op == term.OpParam {
		return key.Op == term.OpParam && key.Owner == value.Owner && o.IsClosureParam(key)
	}
	return (key.Op == term.OpKey || key.Op == term.OpElem) && len(o.allNames()) < 2
}

var _ = register(Rule{
	Name:     "credential",
	Doc:      "A password in a URL can hold anything, unless it is a token or a key, or was cut from a URL. So can a user name, if a constant password follows it.",
	Question: AskContent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		isCredential := o.Component == urltext.Password || o.Component == urltext.User && o.precedesConstantPassword()
		return claimIf(isCredential && !o.Hole.Has(urltext.Kind.Splits) && !o.IsCalled(words.Identifier|words.Key), FreeText, "credentials can hold any character")
	},
})

// precedesConstantPassword reports whether the operand is the only thing in its userinfo that varies.
func (o *Operand) precedesConstantPassword() bool {
	return strings.HasPrefix(o.TextAfter(), ":") && strings.Index(o.TextAfter(), "@") > len(":")
}

var _ = register(Rule{
	Name:     "file-place",
	Doc:      "A filename* parameter and the key in an S3 copy source are files' names.",
	Question: AskContent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		isKey := o.Component == urltext.CopySource && o.Index > 0 && o.Last && !o.IsCalled(words.Bucket)
		return claimIf((o.Component == urltext.ExtValue || isKey) && !o.IsCalled(words.Identifier), FreeText, "it is a file's name")
	},
})

var _ = register(Rule{
	Name:     "file-url",
	Doc:      "The path of a file: URL is a file's, if it comes from the file system, or the text is parsed or called a URL.",
	Question: AskContent, Rank: Suggested, Strict: true,
	Claim: func(o *Operand) *Claim {
		if o.Layout.Scheme != "file" || !o.Component.InPath() || o.IsCalled(words.Identifier) {
			return nil
		}
		// With no reader in view, file: without slashes is a database's name, and mostly the program's own choice.
		if o.Reading != Modelled && !strings.HasPrefix(o.Pieces[0].Text, "file://") {
			return nil
		}
		// Programs also write file:// before a plain path, for themselves to cut off again.
		isURL := o.isReadHere() || o.Sink == term.ToOutside && o.kindsOf(o.Use.Text).Has(words.URL)
		return claimIf(o.Origin() == term.FromFilePath || isURL && !o.IsCalled(words.URL) && !slices.ContainsFunc(o.Hole.Trail, CutsFileScheme), FreeText, "it stands for a file's path")
	},
})

var _ = register(Rule{
	Name:     "message-field",
	Doc:      "The fields of a mailto: URL and the body of a data: URL are prose.",
	Question: AskContent, Rank: Suggested,
	Claim: func(o *Operand) *Claim {
		isField := o.Layout.Scheme == "mailto" && o.Component.IsValue() || o.Layout.Scheme == "data" && o.Component == urltext.Payload
		return claimIf(isField && !o.IsCalled(words.Identifier), FreeText, "it is the text of a message or a document")
	},
})
