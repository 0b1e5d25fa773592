package urltext

import (
	"fmt"
	"mime"
	"net/url"
	"strings"
)

// A Component is a place where text lands, and so the way in which it is read back.
type Component uint8

// The components. In the examples, ^ marks the text.
const (
	Unknown       Component = iota
	Segment                 // /a/^/b
	Path                    // /a/^, where the text's own slashes separate segments
	JoinedSegment           // JoinPath(base, ^)
	JoinedPath              // JoinPath(base, ^), where the text's own slashes separate segments
	QueryKey                // ?^=1
	QueryValue              // ?a=^
	FormValue               // a=^ in a request body
	Fragment                // #^
	User                    // //^:p@h
	Password                // //u:^@h
	Host                    // //^/
	StrictValue             // mailto:x?subject=^, where "+" is a plus
	Payload                 // data:,^
	ExtValue                // filename*=UTF-8''^ (RFC 8187)
	FileName                // filename=^, whose escapes browsers decode
	Placeholder             // anywhere in a URL whose text is out of view
	Signed                  // OAuth 1 and SigV4 signing text, which must be strict RFC 3986
	CopySource              // S3's bucket/^, where "+" is a space
	Verbatim                // anything that takes plain text
	Format                  // a printf format
	SchemeName              // ^://h
)

type componentTraits struct {
	phrase          string // in a message on code
	noun            string // beside the text of a part that [SplitURL] found
	fit             Kind
	inPath, isValue bool
}

var components = [...]componentTraits{
	Unknown:       {phrase: "a URL"},
	Segment:       {phrase: "a path segment", noun: "path segment", fit: PathEscape, inPath: true},
	Path:          {phrase: "a path", fit: EscapedPath, inPath: true},
	JoinedSegment: {phrase: "a JoinPath element", fit: PathEscape, inPath: true},
	JoinedPath:    {phrase: "a JoinPath element", fit: EscapedPath, inPath: true},
	QueryKey:      {phrase: "a query key", noun: "query key", fit: QueryEscape},
	QueryValue:    {phrase: "a query value", noun: "query value", fit: QueryEscape, isValue: true},
	FormValue:     {phrase: "a form value", fit: QueryEscape, isValue: true},
	Fragment:      {phrase: "a fragment", noun: "fragment", fit: PathEscape},
	User:          {phrase: "a URL's user name", noun: "user", fit: UserEscape},
	Password:      {phrase: "a URL's password", noun: "password", fit: UserEscape},
	Host:          {phrase: "a host", noun: "host"},
	StrictValue:   {phrase: `a query whose reader keeps "+"`, fit: StrictEscape, isValue: true},
	Payload:       {phrase: "the body of an opaque URL", noun: "opaque part", fit: PathEscape},
	ExtValue:      {phrase: "a filename* parameter", fit: StrictEscape},
	FileName:      {phrase: "a filename parameter", fit: StrictEscape},
	Placeholder:   {phrase: "a placeholder of a URL", fit: StrictEscape},
	Signed:        {phrase: "signing text", fit: StrictEscape},
	CopySource:    {phrase: "an S3 copy source", fit: StrictEscape},
	Verbatim:      {phrase: "plain text"},
	Format:        {phrase: "a printf format"},
	SchemeName:    {phrase: "a scheme", noun: "scheme"},
}

// String describes the component, with its article.
func (c Component) String() string { return components[c].phrase }

// Noun names the component of a [Part], without an article.
func (c Component) Noun() string { return components[c].noun }

// InPath reports whether c is part of a URL's path.
func (c Component) InPath() bool { return components[c].inPath }

// IsValue reports whether c is the value of a key=value pair.
func (c Component) IsValue() bool { return components[c].isValue }

// KeepingSlashes returns the variant of c in which the text's slashes separate segments.
func (c Component) KeepingSlashes() Component {
	switch c {
	case Segment:
		return Path
	case JoinedSegment:
		return JoinedPath
	}
	return c
}

// EscapingSlashes returns the variant of c in which the text is one segment.
func (c Component) EscapingSlashes() Component {
	switch c {
	case Path:
		return Segment
	case JoinedPath:
		return JoinedSegment
	}
	return c
}

// Fit returns the usual encoder for c, or None if c takes no percent-encoding.
// It is only the first guess at a repair, which a replay then confirms.
func (c Component) Fit() Kind { return components[c].fit }

// Read returns what the receiver makes of wire, or false if it refuses or drops it.
func (c Component) Read(wire string) (string, bool) {
	switch c {
	case Segment, Path:
		u, err := url.Parse("/x/" + wire)
		if err != nil {
			return "", false
		}
		return readPath(strings.TrimPrefix(u.EscapedPath(), "/x/"), c == Path)
	case JoinedSegment, JoinedPath:
		joined, err := url.JoinPath("/x", wire)
		if err != nil {
			return "", false
		}
		got, ok := readPath(strings.TrimPrefix(joined, "/x/"), c == JoinedPath)
		if c == JoinedPath && strings.HasPrefix(wire, "/") {
			got = "/" + got
		}
		return got, ok
	case QueryKey:
		for key := range readQuery(UpTo(wire+"=1", "&")) {
			return key, true
		}
		return "", false
	case QueryValue, Placeholder:
		values := readQuery("k=" + wire)
		return values.Get("k"), values.Has("k")
	case FormValue:
		values, _ := url.ParseQuery("k=" + wire)
		return values.Get("k"), values.Has("k")
	case Fragment:
		u, err := url.Parse("/#" + wire)
		if err != nil {
			return "", false
		}
		return u.Fragment, true
	case User:
		u, err := url.Parse("x://" + wire + ":p@h")
		if err != nil || u.User == nil {
			return "", false
		}
		return u.User.Username(), true
	case Password:
		u, err := url.Parse("x://u:" + wire + "@h")
		if err != nil {
			return "", false
		}
		return u.User.Password()
	case Host:
		u, err := url.Parse("x://" + wire + "/")
		if err != nil {
			return "", false
		}
		return u.Host, true
	case StrictValue:
		return decode(PathUnescape, UpTo(wire, "&#"))
	case Payload:
		return decode(PathUnescape, UpTo(wire, "#"))
	case ExtValue:
		_, params, _ := mime.ParseMediaType("attachment; filename*=UTF-8''" + wire)
		name, ok := params["filename"]
		return name, ok
	case FileName:
		return decode(PathUnescape, wire)
	case Signed:
		plain, ok := decode(PathUnescape, wire)
		if canonical, _ := (Step{Kind: StrictEscape}).Apply(plain); !ok || canonical != wire {
			return wire, true
		}
		return plain, true
	case CopySource:
		return decode(QueryUnescape, UpTo(wire, "?"))
	case Format:
		return fmt.Sprintf(wire, noOperands...), true
	}
	return wire, true
}

// noOperands keeps vet from mistaking the replay of a bad format for one.
var noOperands []any

func readPath(escaped string, keepSlashes bool) (string, bool) {
	if !keepSlashes {
		escaped = UpTo(escaped, "/")
	}
	return decodePath(escaped, keepSlashes)
}

func decodePath(escaped string, keepSlashes bool) (string, bool) {
	if !keepSlashes {
		return decode(PathUnescape, escaped)
	}
	// An escaped slash separates nothing, so it is not the slash that was meant.
	return decode(PathUnescape, strings.ReplaceAll(escaped, "%2F", "%252F"))
}

func readQuery(query string) url.Values {
	u, err := url.Parse("/?" + query)
	// A space ends the target of an HTTP/1.1 request.
	if err != nil || strings.Contains(u.RawQuery, " ") {
		return nil
	}
	return u.Query()
}

func decode(kind Kind, wire string) (string, bool) {
	text, outcome := Step{Kind: kind}.Apply(wire)
	return text, outcome == Passed
}
