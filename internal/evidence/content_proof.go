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
	Doc:      "A number, a constant, a timestamp or base64 holds only the bytes of its format.",
	Question: AskContent, Rank: Declared,
	Claim: func(o *Operand) *Claim {
		switch source := o.Hole.Source; source.Origin {
		case term.FromBase64:
			return claim(Content{Name: "base64", Alphabet: source.Alphabet, Sample: "ab+c/d==", Fixed: true}, "it is standard base64")
		case term.FromTime:
			return claim(Content{Name: "a timestamp", Alphabet: source.Alphabet, Sample: source.Sample, Fixed: true}, "it is a timestamp")
		case term.FromNumber:
			if source.Sample != "" && !o.isText() {
				return claim(Content{Name: "a number", Alphabet: source.Alphabet, Sample: source.Sample, Fixed: true}, "it is a number with an exponent")
			}
			return claim(simpleText, "its type or its making limits it")
		case term.FromConstant:
			return claim(Content{Name: "a constant's bytes", Alphabet: urltext.Word().Union(source.Alphabet)}, "it is a constant")
		}
		return nil
	},
})

// isText reports whether the operand is a string where it is written. A number that was made one earlier is mostly an ID out of JSON.
func (o *Operand) isText() bool {
	switch e := o.Expression().(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return o.Info.TypeOf(e.(ast.Expr)) == types.Typ[types.String]
	}
	return false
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
	Doc:      "Text that a validator has examined is simple, unless it is a password, is encoded, or its author still codes it.",
	Question: AskContent, Rank: Observed,
	Claim: func(o *Operand) *Claim {
		return claimIf(o.Took(urltext.Vet) && o.Component != urltext.Password && !o.endsCoded() && !o.sourceState().IsEncoded(), simpleText, "a validator has examined it")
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
