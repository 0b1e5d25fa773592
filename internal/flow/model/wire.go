package model

import (
	"go/types"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

var eventKey = []Row{{Origin: term.FromObjectKey, State: term.QueryEncoded}}

// Wire returns the model of a field that is part of a service's wire format, whichever package
// declares it: programs often copy these types. The owner is the name of the field's struct
// type, or the two fields that lead to that struct.
func Wire(owner, field string) []Row {
	switch {
	case field == "Key" && owner == "S3.Object":
		return eventKey
	case owner == "ALBTargetGroupRequest" && (field == "QueryStringParameters" || field == "MultiValueQueryStringParameters"):
		return []Row{{Origin: term.FromRequest, State: term.QueryEncoded}}
	case field == "CopySource" && (owner == "CopyObjectInput" || owner == "UploadPartCopyInput"):
		return []Row{{Sink: term.ToCopySource}}
	}
	return nil
}

// WireField is [Wire] for a field of a named type. It may ask for the [EventObjects] of the package that reads or writes it.
func WireField(owner *types.TypeName, field string, eventObjects func() []*types.TypeName) []Row {
	// A type's name shows nothing: the entries of a listing, whose keys are plain, are often called S3Object too.
	if field == "Key" && (memberType(owner.Type(), "Sequencer") != nil || slices.Contains(eventObjects(), owner)) {
		return eventKey
	}
	return Wire(owner.Name(), field)
}

// EventObjects returns the types of a package that it puts where an S3 event has its object.
// Of other packages, drivers show different sets of declarations.
func EventObjects(pkg *types.Package) (objects []*types.TypeName) {
	for _, name := range pkg.Scope().Names() {
		if reached, ok := types.Unalias(follow(pkg.Scope().Lookup(name).Type(), "S3", "Object")).(*types.Named); ok && reached.Obj().Pkg() == pkg {
			objects = append(objects, reached.Obj())
		}
	}
	return objects
}
