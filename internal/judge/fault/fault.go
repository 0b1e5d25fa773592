// Package fault describes what the engine found, for the checks to word and repair.
package fault

import (
	"go/ast"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Fault is a value that does not survive its round trip.
type Fault struct {
	Kind Kind
	// Node is the code that should change.
	Node ast.Node
	// Rule names the rule or the pattern that decided it.
	Rule string

	// Value is the code that holds the text, as it stands at Node. It is empty if there is none, or it may hold a secret.
	Value  string
	Origin term.Origin
	// Reason is a clause that says why the text is believed to be what it is.
	Reason string
	// Codings are the encoders and decoders that the text went through.
	Codings []Coding

	// Reader reads the text, which Sink consumed under the name Consumer.
	Reader   urltext.Reader
	Sink     term.Sink
	Consumer string
	Scheme   urltext.Scheme
	// Callee names the function of another package in which it is consumed, if there is one.
	Callee string

	Witness urltext.Witness
	// Remedy is the step that fits. It is None where none does, or where only the server can tell.
	Remedy urltext.Kind
	// Detail is the name or the constant text that the fault turns on.
	Detail string
	// Advice is the likeliest right spelling of a constant, and Spellings are the ones that are certain.
	Advice    string
	Spellings []Spelling
	Trail     []Stop

	// InTestSupport says that the code exists for tests, though its file may not be a _test.go file.
	InTestSupport bool
	// StrictOnly faults are reported only under -strict.
	StrictOnly bool
}

// A Coding is one encoder or decoder on a value's way.
type Coding struct {
	Kind urltext.Kind
	// Function names the function that applies it, if that is not the one which holds the fault.
	Function string
}

func (c Coding) String() string {
	if c.Function == "" {
		return c.Kind.String()
	}
	return c.Kind.String() + " in " + c.Function
}

// A Spelling is text of a constant as it is written, and as it should be.
type Spelling struct{ Old, New string }

// A Stop is a place that explains a fault.
type Stop struct {
	Node ast.Node
	Note string
}
