package term

// A Sink is a way in which a string is consumed.
type Sink uint8

// The sinks that read encoded text.
const (
	NoSink        Sink = iota
	ToURL              // parsed as a URL, which may be relative
	ToRequest          // fetched, so it must be absolute
	ToRedirect         // a Location, or a link that a browser follows
	ToQuery            // parsed as a query
	ToRawQuery         // URL.RawQuery
	ToBody             // a request body, which may be a form
	ToRawPath          // an encoded path
	ToJoinPath         // an element of JoinPath
	ToOpaque           // URL.Opaque
	ToCopySource       // S3's encoded bucket/key
	ToDSN              // a data source name; the use's name is its dialect
	ToHeader           // a header, whose name is the argument before its value
	ToDisposition      // the Content-Disposition header
	ToHash             // hashed or signed
	ToOutside          // returned, stored or passed on under the use's name, and not seen again
)

// The sinks that take plain text.
const (
	ToValue     = iota + ToOutside + 1 // a query or form value that a library escapes
	ToSegment                          // a path segment that a library escapes, slashes included
	ToPath                             // a path that a library escapes
	ToPathField                        // URL.Path
	ToFragment                         // URL.Fragment
	ToUserinfo                         // a user name or password that a library escapes
	ToHost                             // URL.Host
	ToFile                             // a file name
	ToObjectKey                        // the key of a stored object
	ToBasicAuth                        // Basic credentials, or base64 that may be them
	ToBase64                           // decoded as base64
	ToFormat                           // a printf format
)

// The sinks that only tell the engine what a function does.
const (
	ToEncoder    = iota + ToFormat + 1 // the value is an encoding step
	ToDecoder                          // the value is a decoding step
	ToTemplate                         // the value is a template that is parsed or executed
	ToSplit                            // split at the use's name
	ToLookup                           // a map's key
	ToDotDotTest                       // tested for ".."
	ToValidator                        // examined byte by byte
	ToStore                            // stored in the field or package variable of the use's site
	ToCall                             // the value is a call of a function that a caller supplies
)

// IsEscaped reports whether a library escapes the sink's text, and sends it to a server.
func (s Sink) IsEscaped() bool {
	return s == ToValue || s == ToSegment || s == ToPath || s == ToPathField
}

// TakesPlain reports whether the sink reads its text as it stands.
func (s Sink) TakesPlain() bool { return ToValue <= s && s <= ToFormat }
