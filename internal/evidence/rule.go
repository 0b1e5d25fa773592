package evidence

import (
	"cmp"
	"go/ast"
	"slices"
)

// A Rank says what a claim rests on.
type Rank uint8

// The ranks, lowest first.
const (
	Guessed   Rank = iota + 1 // what something is called
	Suggested                 // code nearby
	Observed                  // data flow
	Declared                  // a directive, a type or a library model
)

func (r Rank) String() string {
	return [...]string{Guessed: "guessed", Suggested: "suggested", Observed: "observed", Declared: "declared"}[r]
}

// A Rule is one reason to believe something of an operand.
type Rule struct {
	Name string
	// Doc is one sentence.
	Doc      string
	Question Question
	Rank     Rank
	// Strict rules speak only under -strict.
	Strict bool
	// Claim returns nil if the rule has nothing to say.
	Claim func(*Operand) *Claim
}

var rulesByQuestion [QuestionCount][]*Rule

func register(rule Rule) *Rule {
	rulesByQuestion[rule.Question] = append(rulesByQuestion[rule.Question], &rule)
	return &rule
}

// Rules returns every rule, by name.
func Rules() []*Rule {
	rules := slices.Concat(rulesByQuestion[:]...)
	slices.SortFunc(rules, func(a, b *Rule) int { return cmp.Compare(a.Name, b.Name) })
	return rules
}

// A Claim is a rule's answer to its question.
type Claim struct {
	Rule   *Rule
	Answer Answer
	// Basis is a clause that says what shows it, such as "it comes from the command line".
	Basis string
	// At is the code that shows it, if that is not the operand itself.
	At ast.Node
}

func claim(answer Answer, basis string) *Claim { return &Claim{Answer: answer, Basis: basis} }

func claimIf(holds bool, answer Answer, basis string) *Claim {
	if !holds {
		return nil
	}
	return claim(answer, basis)
}

func (c *Claim) at(node ast.Node) *Claim {
	c.At = node
	return c
}

// Ask returns the claims that the rules make on a question, strongest first. Of claims
// of one rank, the one that is least likely to make a finding is the stronger.
func Ask(question Question, o *Operand) []*Claim {
	var claims []*Claim
	for _, rule := range rulesByQuestion[question] {
		if c := rule.Claim(o); c != nil {
			c.Rule = rule
			claims = append(claims, c)
		}
	}
	slices.SortFunc(claims, func(a, b *Claim) int {
		return cmp.Or(
			cmp.Compare(b.Rule.Rank, a.Rule.Rank),
			cmp.Compare(b.Answer.caution(), a.Answer.caution()),
			cmp.Compare(a.Rule.Name, b.Rule.Name),
		)
	})
	return claims
}
