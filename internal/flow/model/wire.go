package model

import "github.com/urlenclint/urlenclint/internal/flow/term"

// Wire returns the model of a field that is part of a service's wire format, whichever package
// declares it: programs often copy these types. The owner is the name of the field's struct
// type, or the two fields that lead to that struct.
func Wire(owner, field string) []Row {
	switch {
	case field == "Key" && (owner == "S3Object" || owner == "S3.Object"):
		return []Row{{Origin: term.FromObjectKey, State: term.QueryEncoded}}
	case owner == "ALBTargetGroupRequest" && (field == "QueryStringParameters" || field == "MultiValueQueryStringParameters"):
		return []Row{{Origin: term.FromRequest, State: term.QueryEncoded}}
	case field == "CopySource" && (owner == "CopyObjectInput" || owner == "UploadPartCopyInput"):
		return []Row{{Sink: term.ToCopySource}}
	}
	return nil
}
