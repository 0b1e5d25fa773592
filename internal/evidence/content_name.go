package evidence

import (
	"cmp"
	"path"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules guess an operand's alphabet from what it, or its key, is called.

var (
	refText   = Content{Name: "a git ref", Alphabet: urltext.AlphabetOf(` ~^:?*[\`).Complement()}
	emailText = Content{Name: "an e-mail address", Alphabet: wordsAnd("+@#&'/=?%"), Sample: "a+b@example.com"}
	phoneText = Content{Name: "a phone number", Alphabet: wordsAnd("+ "), Sample: "+4712345678"}
	tokenText = Content{Name: "base64", Alphabet: wordsAnd("+/="), Sample: "ab+c/d==", Fixed: true}
)

// inValue guesses from the name or the key of a query or form value.
func (o *Operand) inValue(kinds words.Kinds, content Content, what string) *Claim {
	if !o.Component.IsValue() && !o.libraryFallsShort() {
		return nil
	}
	return cmp.Or(o.byName(kinds, content, what), o.byKey(kinds, content, what))
}

// inSegment guesses from the name of a path segment or a fragment.
func (o *Operand) inSegment(kinds words.Kinds, content Content, what string) *Claim {
	if !o.isSegment() && o.Component != urltext.Fragment {
		return nil
	}
	return o.byName(kinds, content, what)
}

func (o *Operand) inValueOrSegment(kinds words.Kinds, content Content, what string) *Claim {
	return cmp.Or(o.inValue(kinds, content, what), o.inSegment(kinds, content, what))
}

var _ = register(Rule{
	Name:     "identifier-name",
	Doc:      "What is called an ID, a hash, an owner or the like is simple, and so is the value of the key \"id\".",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if o.kindsOf(o.Label).Has(words.Cursor) {
			return nil
		}
		return cmp.Or(o.byName(words.Identifier|words.Handle, simpleText, "an identifier"), claimIf(o.isValueOfID(), simpleText, `its key is "id"`))
	},
})

var _ = register(Rule{
	Name:     "search-name",
	Doc:      "What is called a query, a term or a filter is free text.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if o.isSegment() && o.Last && (!o.Layout.LiteralHost || o.IsCalled(words.Path)) {
			return nil // it may be the rest of the URL
		}
		return o.inValueOrSegment(words.Search, FreeText, "search text")
	},
})

var _ = register(Rule{
	Name:     "prose-name",
	Doc:      "What is called a title, a label or a password is free text, and so is a query value that is called a message.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		const what = "text that a person writes"
		return cmp.Or(o.inValueOrSegment(words.Prose|words.Password, FreeText, what), o.inValue(words.Message, FreeText, what))
	},
})

var _ = register(Rule{
	Name:     "contact-name",
	Doc:      "What is called an e-mail address or a phone number can hold a plus.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if o.isSegment() && !o.isParameter() {
			return nil // "+" and "@" are harmless there, and the other bytes are rare
		}
		return cmp.Or(o.inValueOrSegment(words.Email, emailText, "an e-mail address"), o.inValue(words.Phone, phoneText, "a phone number"))
	},
})

var _ = register(Rule{
	Name:     "ref-value",
	Doc:      "A query value that is called a branch or a ref can hold all that git allows.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim { return o.inValue(words.Ref, refText, "a git ref") },
})

var _ = register(Rule{
	Name:     "ref-segment",
	Doc:      "A parameter in a path that is called a branch or a ref can hold all that git allows, unless it stands for a commit.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		// What the package stores in a field is mostly the one branch that was configured.
		if o.Index == 0 || o.Hole.IsStored() || o.kindsOf(o.Label).Has(words.Commits) || o.Hole.Leaf.Op != term.OpParam && !o.nearName().kinds.Has(words.Ref) {
			return nil
		}
		return o.inSegment(words.Ref, refText, "a git ref")
	},
})

var _ = register(Rule{
	Name:     "tag-name",
	Doc:      "What is called a tag can hold all that git allows, though most services keep their tags simple.",
	Question: AskContent, Rank: Guessed, Strict: true,
	Claim: func(o *Operand) *Claim { return o.inValueOrSegment(words.Tag, refText, "a git tag") },
})

var _ = register(Rule{
	Name:     "file-value",
	Doc:      "A query value that is called a file or a path is free text.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim { return o.inValue(words.File|words.Path, FreeText, "a file's name") },
})

var _ = register(Rule{
	Name:     "file-segment",
	Doc:      "What is called a file, a path or a key is free text after a segment such as /files/, and so is a file's path anywhere, or a parameter for a file under a literal host.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		label := o.Label
		if label == template.HoleByte && o.Index > 2 {
			label = path.Base(o.Pieces[o.Index-3].Text) // as in /blob/{commit}/{file}
		}
		// Elsewhere a "path" is mostly a route that the program makes up.
		isFile := o.IsCalled(words.File) && (o.isParameter() && o.Layout.LiteralHost || o.IsCalled(words.Path) && !o.Hole.IsStored())
		if !o.kindsOf(label).Has(words.Files) && !isFile {
			return nil
		}
		if o.Component.InPath() && o.Glued && isFile && o.IsCalled(words.Path) {
			return o.byName(words.File, FreeText, "a file's path")
		}
		return o.inSegment(words.File|words.Path|words.Key, FreeText, "a file's name")
	},
})

var _ = register(Rule{
	Name:     "member-name",
	Doc:      "A query value that is called the name of a user or a group is free text.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim { return o.inValue(words.Member, FreeText, "the name of a user or a group") },
})

// asName guesses that a query value is free text if it is called a name where it is written, by its caller or by its key.
func (o *Operand) asName() *Claim {
	if o.nearName().kinds.Has(words.Name) || o.isParameter() {
		return o.inValue(words.Name, FreeText, "free text")
	}
	return o.byKey(words.Name, FreeText, "free text")
}

var _ = register(Rule{
	Name:     "name-value",
	Doc:      "A query value that is called a name is free text, in a function that makes the request itself.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		at := o.Expression()
		if !o.isReadHere() || o.Sink == term.ToRedirect || o.Sink == term.ToBody || at == nil || o.Enclosing(at) != o.Enclosing(o.Use.Site.Node) {
			return nil
		}
		return o.asName()
	},
})

var _ = register(Rule{
	Name:     "object-key",
	Doc:      "What is called an object's key, or a file after a bucket, is free text at the end of a path.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.isSegment() || !o.Last {
			return nil
		}
		if o.followsBucket() {
			return o.byName(words.File|words.Path|words.Object, FreeText, "an object's key")
		}
		return o.byName(words.Object, FreeText, "an object's key")
	},
})

var _ = register(Rule{
	Name:     "client-name-value",
	Doc:      "Any other query value that is called a name may be free text, though an API client mostly knows that its service limits it.",
	Question: AskContent, Rank: Guessed, Strict: true,
	Claim: func(o *Operand) *Claim { return o.asName() },
})

var _ = register(Rule{
	Name:     "name-segment",
	Doc:      "A parameter that is called just \"name\", in a request to a literal host, is free text.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		isRequest := o.Layout.LiteralHost && o.Sink != term.ToOutside
		return claimIf(isRequest && o.isSegment() && o.isParameter() && strings.EqualFold(o.Key(), "name"), FreeText, "its name suggests free text")
	},
})

var _ = register(Rule{
	Name:     "cursor-key",
	Doc:      "The value of a key such as nextToken is standard base64.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim { return o.byKey(words.Cursor, tokenText, "base64") },
})

var _ = register(Rule{
	Name:     "return-address",
	Doc:      "A parameter that is called a URL, as the value of a key such as redirect_uri or under a literal host, has a query of its own.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.Component.IsValue() || !o.isParameter() || !o.Layout.LiteralHost && !o.kindsOf(o.Label).Has(words.ReturnAddress) {
			return nil
		}
		if o.kindsOf(o.Label).Has(words.ReturnAddress) {
			return o.byName(words.URL|words.ReturnAddress, FreeText, "a URL")
		}
		return o.byName(words.URL, FreeText, "a URL")
	},
})
