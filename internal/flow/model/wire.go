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

// WireField is [Wire] for a field of a named type that the package user reads or writes.
func WireField(owner *types.TypeName, field string, user *types.Package) []Row {
	if field == "Key" && isEventObject(owner, user) {
		return eventKey
	}
	return Wire(owner.Name(), field)
}

// isEventObject reports whether a type has the shape of the object in an S3 event.
// Its name shows nothing: the entries of a listing, whose keys are plain, are often called S3Object too.
func isEventObject(object *types.TypeName, user *types.Package) bool {
	if memberType(object.Type(), "Sequencer") != nil {
		return true
	}
	// Of other packages, drivers show different sets of declarations.
	if object.Pkg() != user {
		return false
	}
	return slices.ContainsFunc(user.Scope().Names(), func(name string) bool {
		reached := follow(user.Scope().Lookup(name).Type(), "S3", "Object")
		return reached != nil && types.Identical(reached, object.Type())
	})
}
