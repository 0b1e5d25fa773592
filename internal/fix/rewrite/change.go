package rewrite

import (
	"go/ast"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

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
	Action Action
	Node   ast.Node
	Input  ast.Expr // the operand of the call at Node, for Recode and DropDecode
	Step   urltext.Kind
	// Old and New are the text that Respell replaces, or a Wrap in Replace does. For SetPlainTwin, New is the field.
	Old, New string
}
