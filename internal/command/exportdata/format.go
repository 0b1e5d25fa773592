// Package exportdata writes a package's exported declarations, and reads them back.
//
// Other packages' types are only named. gcexportdata repeats every declaration that a package's own lead
// to, which in a large build is most of its bytes and a quarter of the time. The data has no positions, so it
// outlives edits that only move code about, and only the program that wrote it can read it.
package exportdata

// The data is a list of the paths of other packages, and a list of declarations, each with its name and its size.

// A tag starts a declaration, a type or a constant's value.
type tag byte

const (
	constDecl tag = iota
	varDecl
	funcDecl
	aliasDecl
	namedDecl

	basicType
	declaredType // a package and a name
	instanceType
	paramType // an index into the type parameters that the declaration has had so far
	pointerType
	sliceType
	arrayType
	chanType
	mapType
	funcType
	structType
	interfaceType
	unionType
	sharedType // the underlying type of another, as in "type A B"

	boolValue
	stringValue
	intValue
	ratValue
	floatValue
	complexValue
)

// The packages that are not in the list come before those that are.
const (
	universe = iota
	self
	unsafePackage
	firstListed
)
