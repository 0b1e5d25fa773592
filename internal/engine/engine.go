// Package engine is the analyzer that every check requires.
package engine

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// Analyzer exports function summaries as facts. It reports nothing itself.
var Analyzer = &analysis.Analyzer{
	Name:             "urlencflow",
	Doc:              "follow strings to the places where they are read as URLs",
	Run:              func(*analysis.Pass) (any, error) { return new(Result), nil },
	RunDespiteErrors: true,
	ResultType:       reflect.TypeFor[*Result](),
	FactTypes:        []analysis.Fact{new(Summary)},
}

// Result is what the engine found in one package.
type Result struct{}

// Summary is the fact on a function or package variable.
type Summary struct{ Encoded []byte }

// AFact marks Summary as a fact.
func (*Summary) AFact() {}
