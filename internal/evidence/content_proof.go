package evidence

import (
	"go/ast"
	"go/types"

	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// These rules limit what an operand can hold. The alphabets that guards enforce need no rule:
// they are steps, which let no other probe through.

var _ = register(Rule{
	Name:     "known-alphabet",
	Doc:      "A number, a constant, a timestamp or the base64 of binary data holds only the bytes of its format.",
	Question: AskContent, Rank: Declared,
	Claim: func(o *Operand) *Claim {
		switch source := o.Hole.Source; source.Origin {
		case term.FromBase64:
			if o.isBase64OfText() {
				return nil
			}
			return claim(Content{Name: "base64", Alphabet: source.Alphabet, Sample: "ab+c/d==", Fixed: true}, "it is standard base64")
		case term.FromTime:
			return claim(Content{Name: "a timestamp", Alphabet: source.Alphabet, Sample: source.Sample, Fixed: true}, "it is a timestamp")
		case term.FromNumber:
			if source.Sample != "" && o.isFloat() {
				return claim(Content{Name: "a number", Alphabet: source.Alphabet, Sample: source.Sample, Fixed: true}, "it is a number with an exponent")
			}
			return claim(simpleText, "its type or its making limits it")
		case term.FromConstant:
			return claim(Content{Name: "a constant's bytes", Alphabet: urltext.Word().Union(source.Alphabet)}, "it is a constant")
		}
		return nil
	},
})

// isBase64OfText reports whether the operand is the base64 of a string, which has a "+" or a "/" only for a few unusual bytes.
func (o *Operand) isBase64OfText() bool {
	site := o.LeafSite()
	if site == nil {
		return false
	}
	encode, ok := site.Node.(*ast.CallExpr)
	if !ok || len(encode.Args) != 1 {
		return false
	}
	conversion, ok := encode.Args[0].(*ast.CallExpr)
	return ok && o.Info.Types[conversion.Fun].IsType()
}

// isFloat reports whether the operand is still a float, or is formatted, where it is written. One that was stored as anything else is mostly an ID out of JSON.
func (o *Operand) isFloat() bool {
	switch e := o.Expression().(type) {
	case *ast.Ident, *ast.SelectorExpr:
		basic, ok := o.Info.TypeOf(e.(ast.Expr)).Underlying().(*types.Basic)
		return ok && basic.Info()&types.IsFloat != 0
	}
	return true
}

var _ = register(Rule{
	Name:     "route-pattern",
	Doc:      "A route parameter that a pattern limits, as in {id:[0-9]+}, is simple.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Origin() == term.FromRoute && o.IsRestricted(o.Key()), simpleText, "its route limits it by a pattern")
	},
})

var _ = register(Rule{
	Name:     "validated",
	Doc:      "Text that a validator has examined is simple, unless it is a password or an e-mail address in a query, is encoded, or its author still codes it.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		if !o.Took(urltext.Vet) {
			return nil
		}
		staysOdd := o.Component == urltext.Password || o.Component.IsValue() && o.IsCalled(words.Email)
		return claimIf(!staysOdd && !o.endsCoded() && !o.sourceState().IsEncoded(), simpleText, "a validator has examined it")
	},
})

var _ = register(Rule{
	Name:     "validated-type",
	Doc:      "A value of a string type that has a method to validate it is simple, unless its author still codes it.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		e, ok := o.Expression().(ast.Expr)
		isChecked := ok && (o.canValidateItself(o.Info.TypeOf(e)) || o.canValidateItself(o.Info.TypeOf(unconverted(e))))
		return claimIf(isChecked && !o.endsCoded(), simpleText, "its type has a validator")
	},
})

// unconverted returns x of string(x) or x.String().
func unconverted(e ast.Expr) ast.Expr {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return e
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "String" {
		return method.X
	}
	if flow.LastName(call.Fun) == "string" && len(call.Args) == 1 {
		return call.Args[0]
	}
	return e
}

func (s *Surroundings) canValidateItself(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Underlying() != types.Typ[types.String] {
		return false
	}
	for method := range named.Methods() {
		if s.kindsOf(method.Name()).Has(words.Validator) {
			return true
		}
	}
	return false
}

// endsCoded reports whether the operand is a decoder's input, or an encoder's output.
func (o *Operand) endsCoded() bool {
	return o.Sink == term.ToDecoder || o.Encoders() > o.Hole.Count(urltext.Kind.Decodes)
}
