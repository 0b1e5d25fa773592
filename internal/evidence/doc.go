// Package evidence asks questions of each operand of a URL: which bytes can it hold, is it
// encoded, and who reads it, how?
//
// A [Rule] sees one [Operand] and its [Surroundings], never another rule or a verdict, and may
// make a [Claim]. The claim of the highest [Rank] answers its question. Each rule registers
// itself, and has a test of the same name in testdata/rules.
package evidence
