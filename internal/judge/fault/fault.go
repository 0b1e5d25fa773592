// Package fault describes what the engine found, for the checks to word and repair.
package fault

import (
	"go/ast"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Check is the name of an analyzer.
type Check string

// The checks.
const (
	WrongEscape    Check = "wrongescape"
	DoubleEscape   Check = "doubleescape"
	URLConcat      Check = "urlconcat"
	DoubleUnescape Check = "doubleunescape"
	WrongUnescape  Check = "wrongunescape"
	LateUnescape   Check = "lateunescape"
	URLField       Check = "urlfield"
	URLJoin        Check = "urljoin"
	URLLiteral     Check = "urlliteral"
	EscapeLeak     Check = "escapeleak"
)

// Checks returns every check.
func Checks() []Check {
	return []Check{WrongEscape, DoubleEscape, URLConcat, DoubleUnescape, WrongUnescape, LateUnescape, URLField, URLJoin, URLLiteral, EscapeLeak}
}

// A Kind is one way of breaking the round trip.
type Kind uint8

// The kinds, grouped by check.
const (
	WrongEncoder Kind = iota
	EscapedSlashes
	EscapedURL
	EscapedHost

	EscapedTwice
	EscapedAgainByLibrary

	Unescaped

	DecodedTwice
	DecodedSometimes

	WrongDecoder
	DroppedError
	DecodedBase64
	RouterLosesPlus

	DecodedAfterCheck
	DecodedBeforeSplit

	DecodedPathInURL
	QueryInPath
	MarkInRawQuery
	QueryCopyEdited
	StaleRawPath
	RawPathRead
	RawPathAlone

	JoinedURL
	FileJoinedPath
	AppendedAfterQuery
	QueryInJoinPath
	DroppedSlash

	BadLiteral

	LeakedIntoFormat
	LeakedAsPlain
)

// Check returns the one check that reports faults of this kind.
func (k Kind) Check() Check {
	firsts := [...]Kind{WrongEncoder, EscapedTwice, Unescaped, DecodedTwice, WrongDecoder, DecodedAfterCheck, DecodedPathInURL, JoinedURL, BadLiteral, LeakedIntoFormat}
	i := len(firsts) - 1
	for k < firsts[i] {
		i--
	}
	return Checks()[i]
}

// A Sign is the evidence that an unescaped value is free text.
type Sign uint8

// The signs.
const (
	NoSign       Sign = iota // only -strict reports the value
	ByOrigin                 // see Fault.Origin
	ByPosition               // the component holds free text, as a password does
	ByName                   // see Fault.Detail
	BySibling                // the package escapes it elsewhere
	ByNeighbours             // the other values of its path are escaped
	ByPair                   // its key is a variable too
)

// A Fault is a value that does not survive its round trip.
type Fault struct {
	Kind Kind
	// Node is the code that should change.
	Node ast.Node
	// Value is the expression that holds the text, if there is one in this package.
	Value ast.Expr
	// Origin is where the text came from, and Steps are the codings that it went through.
	Origin term.Origin
	Steps  []urltext.Kind
	// Component is where it landed. Sink is what consumed it, and Consumer that sink's name.
	Component urltext.Component
	Sink      term.Sink
	Consumer  string
	Witness   urltext.Witness
	// Remedy is the step that fits. It is None where none does, or where only the server can tell.
	Remedy urltext.Kind
	Sign   Sign
	// Detail is the name or the constant text that the fault turns on.
	Detail string
	// Advice is the likeliest right spelling of a constant.
	Advice string
	Trail  []Stop
	// Repair is empty where no repair is certain.
	Repair []Change
	// Fallback serves where the code is not of a form that Repair can rewrite.
	Fallback []Change
	// InTestSupport says that the code exists for tests, though its file may not be a _test.go file.
	InTestSupport bool
	// StrictOnly faults are reported only under -strict.
	StrictOnly bool
	// DefaultOnly faults are not: under -strict, the package that builds the URL reports them.
	DefaultOnly bool
}

// A Stop is a place on a value's way: its origin, a step, or its use.
type Stop struct {
	Node ast.Node
	Step urltext.Kind // None for the origin and the use
	Use  bool
}

// An Action is a kind of edit.
type Action uint8

// The actions.
const (
	Wrap                Action = iota // put Step around the expression
	Recode                            // make the call apply Step, or nothing, to its input
	DropDecode                        // remove a decoding call and its error handling
	DecodeIfRaw                       // run the decoding call only if the request has a RawPath
	DecodeVariable                    // decode, with Step, the variable that the expression is assigned to
	DecodeVariableIfRaw               // likewise, if the request has a RawPath
	MirrorRawPath                     // repeat this edit of Path on RawPath
	SetRawTwin                        // store the text in the Raw field, and its decoded form in the plain one
	SetPlainTwin                      // after this store to a Raw field, store its decoded form
	UseEscapedPath                    // read EscapedPath() in place of the field
	StoreQuery                        // write the edited copy of a query back
	UsePathJoin                       // call path.Join in place of filepath.Join
	UseURLJoin                        // keep the base URL out of path.Join
	Respell                           // in a constant, write New for Old
	PrintVerbatim                     // print the format as an operand
	UsePlainUserinfo                  // read Username and Password in place of String
)

// A Change is one edit of a repair.
type Change struct {
	Action   Action
	Node     ast.Node
	Input    ast.Expr // the operand of the call at Node, for Recode and DropDecode
	Step     urltext.Kind
	Old, New string
}
