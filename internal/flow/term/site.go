package term

import (
	"go/ast"
	"go/types"
)

// A Site is a place in the package under analysis.
type Site struct {
	Node ast.Node
	Role Role
	// Input is the expression that a step or a call at this site transforms, if it is written there.
	Input ast.Expr
	// Object is the function, field or variable that the site names.
	Object types.Object
}

// A Role says what an expression does for the value that it yields.
type Role uint8

// The roles.
const (
	Mention  Role = iota
	Operand       // it is joined to other text, or stored
	Argument      // it is passed to a function
	Result        // it is a call that returns the value
	Wrapper       // it is a call that does nothing but encode its input
	Supplier      // it is a call that hands another package the method which makes the value
)
