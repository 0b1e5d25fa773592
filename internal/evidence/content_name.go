package evidence

import (
	"cmp"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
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
	Doc:      "What is called a query or a term is free text, as all of a value, or after a key or a segment that is called so too.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		// Elsewhere it may be the rest of the URL.
		if !o.isWholeValue() && !o.libraryFallsShort() && !o.kindsOf(o.Label).Has(words.Search) {
			return nil
		}
		return o.byName(words.Search, FreeText, "search text")
	},
})

var _ = register(Rule{
	Name:     "password-name",
	Doc:      "A query value that is called a password is free text.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.isStillCalled(words.Password) {
			return nil
		}
		return o.inValue(words.Password, FreeText, "text that a person writes")
	},
})

var _ = register(Rule{
	Name:     "prose-name",
	Doc:      "What is called a title is free text if a known reader gets it, and so is a query value that is called a message or a label.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		const kinds = words.Prose | words.Message
		// Whoever calls a function that only returns a URL has often escaped the value.
		if !o.isStillCalled(kinds) || o.Reading != Modelled && o.declaredQuirks() == 0 {
			return nil
		}
		if o.isSegment() || o.Component == urltext.Fragment {
			return o.byName(words.Prose, FreeText, "text that a person writes")
		}
		return o.inValue(kinds, FreeText, "text that a person writes")
	},
})

// isStillCalled reports whether the operand's newest name, or its key, is of any of the kinds.
// Text that has been renamed since is mostly one known message, or one kind of secret.
func (o *Operand) isStillCalled(kinds words.Kinds) bool {
	return o.nearName().kinds.Has(kinds) || o.kindsOf(o.Label).Has(kinds)
}

var _ = register(Rule{
	Name:     "contact-name",
	Doc:      "A query value that is called an e-mail address or a phone number can hold a plus.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		return cmp.Or(o.inValue(words.Email, emailText, "an e-mail address"), o.inValue(words.Phone, phoneText, "a phone number"))
	},
})

var _ = register(Rule{
	Name:     "ref-value",
	Doc:      "A parameter that is called a branch or a ref can hold all that git allows, as a query value.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		if !o.isParameter() {
			return nil // a setting, or a service's answer, is mostly the default branch
		}
		return o.inValue(words.Ref, refText, "a git ref")
	},
})

var _ = register(Rule{
	Name:     "file-value",
	Doc:      "The value of a key that is called a file or a path is free text in a request, if it is called so too.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		const kinds = words.File | words.Path
		if key := o.kindsOf(o.Label); !key.Has(kinds) || key.Has(words.ReturnAddress) || o.Sink == term.ToDSN {
			return nil
		}
		return o.inValue(kinds, FreeText, "a file's name")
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
	Doc:      "A parameter that is called a URL, as the value of a key such as redirect_uri, has a query of its own.",
	Question: AskContent, Rank: Guessed,
	Claim: func(o *Operand) *Claim {
		// A setting is mostly one fixed address, with no query.
		if !o.Component.IsValue() || !o.isParameter() || !o.kindsOf(o.Label).Has(words.ReturnAddress) {
			return nil
		}
		return o.byName(words.URL|words.ReturnAddress, FreeText, "a URL")
	},
})

var _ = register(Rule{
	Name:     "telling-name",
	Doc:      "Anything else that is called a ref, a tag, a file or a name may be free text, though most services keep theirs simple.",
	Question: AskContent, Rank: Guessed, Strict: true,
	Claim: func(o *Operand) *Claim { return cmp.Or(o.byTellingName(), o.byName(words.Tag, refText, "a git tag")) },
})

// byTellingName guesses from any name that suggests more than a keyword, wherever the operand stands.
func (o *Operand) byTellingName() *Claim {
	return cmp.Or(
		o.byName(words.Ref, refText, "a git ref"),
		o.byName(words.File, FreeText, "a file's name"),
		o.byName(words.Prose|words.Message|words.Search|words.Password, FreeText, "text that a person writes"),
		o.inValue(words.Member|words.Name, FreeText, "free text"),
	)
}
