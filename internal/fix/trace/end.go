package trace

import (
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// An End is a place beyond which a value is not followed.
type End struct {
	Kind EndKind
	// Sink is what the library's model says of a [Modelled] end.
	Sink term.Sink
	// Nodes are the code that consumes the value, and the expression that it is given there.
	Nodes  []ast.Node
	InTest bool
	// outside says that only callers out of view take the value here.
	outside bool
	result  *node // what they take it from
	// final says that it goes to a function that is not known to keep values for the program.
	final bool
	// beside are all the arguments of the call that consumes it.
	beside []*node
}

// IsAt reports whether n is one of the end's nodes.
func (e *End) IsAt(n ast.Node) bool { return slices.Contains(e.Nodes, n) }

// IsResult reports whether the end is the result of an exported function.
func (e *End) IsResult() bool { return e.Kind == Exported && e.outside }

// IsRelayed reports whether the end is a result that callers in the package get too.
func (e *End) IsRelayed() bool { return e.IsResult() && len(e.result.out) > 0 }

// MayComeBack reports whether the value is lost in something that is there to hand it on, such as a channel or a pointer.
func (e *End) MayComeBack() bool { return e.Kind == Lost && !e.final }

// An EndKind is a way in which a value is consumed.
type EndKind uint8

// The kinds of end.
const (
	Lost       EndKind = iota // by a construct that is not understood, from which it may go anywhere
	Foreign                   // by a function of another package that is not standard
	Exported                  // by whoever reads an exported result, field or variable
	Read                      // compared, measured, used as a key or written to a stream
	Signed                    // hashed or signed
	Modelled                  // by a library, as its model says
	Printed                   // written to the standard output
	Logged                    // written to a log
	Complained                // written into an error
	Inspected                 // tested for a delimiter or a scheme
	discarded                 // not at all, or only tested for being empty
	called                    // it is a function, and is called
)

// hands reports whether the consumer gets the value to do with as it likes.
func (k EndKind) hands() bool { return k == Lost || k == Foreign || k == Exported }

// An Origin is a place before which a value is not followed.
type Origin struct {
	Kind OriginKind
	// Node is the expression that yields the text, if there is one.
	Node ast.Node
	// Via is the call of a function out of view that was given the text, and returned the value. It may be nil.
	Via ast.Node
	// Text is the value of a [Constant].
	Text string
	// Step is the encoder whose output an [Encoded] text is or resembles, or None for a whole URL.
	Step urltext.Kind
	// Source is what a library's model says of the text.
	Source term.Origin
	// Whole says that the value is this text and nothing else, and not made from it.
	Whole  bool
	InTest bool
	// outside says that only callers out of view supply the value here.
	outside bool
}

// An OriginKind is what is known of the text from an origin.
type OriginKind uint8

// The kinds of origin.
const (
	Hidden    OriginKind = iota // it came by a way that is in the package and cannot be followed
	Opaque                      // it came out of code that is not in view, which the package may have given it to
	Importer                    // an importer supplies it
	Constant                    // see [Origin.Text]
	Number                      // it needs no escaping
	Plain                       // a library or a decoder yields it decoded
	Encoded                     // see [Origin.Step]
	Respelled                   // a replacement has written or read percent escapes in it
)

func (k OriginKind) isOutOfView() bool { return k == Hidden || k == Opaque || k == Importer }
