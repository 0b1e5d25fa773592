package term

import "github.com/urlenclint/urlenclint/internal/urltext"

// A Source describes text that the engine cannot see the making of.
type Source struct {
	Origin   Origin
	State    State
	Alphabet urltext.Alphabet
	Sample   string // if set, the only probe: all values look like it
}

// An Origin says where text came from.
type Origin uint8

// The origins.
const (
	FromAnywhere    Origin = iota
	FromNumber             // digits, hex and other text made by a formatter
	FromRequest            // a query or form value
	FromRoute              // a router's path parameter
	FromRequestPath        // the path of an incoming request
	FromRequestURL         // the URL of an incoming request, parsed or as text
	FromHeader             // a header or cookie, whose encoding is the application's business
	FromURLPath            // the path of any other URL
	FromRawPath            // URL.RawPath, which is mostly empty
	FromURL                // a whole URL, or a reference to one
	FromQuery              // a whole query
	FromURLPart            // a fragment, user name or password
	FromUserinfo           // user:password, as written in a URL
	FromObjectKey          // the key in a storage event or a listing
	FromArgument           // the command line
	FromFileName
	FromFilePath
	FromBase64
	FromTime
	FromJSON
	FromError
	FromConstant    // a constant that an encoder ran over
	FromStructure   // unseen constant text, which may move what follows to any component
	FromDeclaration // a directive says that it is free text
	FromBody        // a request's body, or a field that is decoded from it or bound by a router
	FromFlag        // a variable or field that a command-line flag sets
)

// IsLink reports whether the text has URL structure of its own, which escaping it would hide.
func (o Origin) IsLink() bool { return o == FromRequestURL || o == FromURL || o == FromQuery }

// isKeyed reports whether such text comes in lists and maps whose elements have nothing to do with each other.
func (o Origin) isKeyed() bool {
	return o == FromArgument || o == FromFlag || o == FromRequest || o == FromRoute || o == FromBody
}

// IsURLPath reports whether the text is the whole path of a URL.
func (o Origin) IsURLPath() bool { return o == FromRequestPath || o == FromURLPath || o == FromRawPath }

// A State says whether text is percent-encoded.
type State uint8

// The states.
const (
	Unstated     State = iota
	Plain              // decoded, or never encoded
	PathEncoded        // "+" is a plus
	QueryEncoded       // "+" is a space
	Encoded            // encoded by either rule, as a whole URL is
	Mixed              // path-encoded if the request has a RawPath, else plain
)

// IsEncoded reports whether the text is always encoded.
func (s State) IsEncoded() bool { return PathEncoded <= s && s <= Encoded }

// IsPrinted reports whether the source may be the text of a time or a URL, as fmt prints it.
func (s *Source) IsPrinted() bool {
	return s.Origin == FromTime || s.Origin.IsLink() && s.State == Encoded
}

// String describes text of this origin, with its article.
func (o Origin) String() string {
	return [...]string{
		FromAnywhere:    "a value",
		FromNumber:      "a number",
		FromRequest:     "a query or form value",
		FromRoute:       "a route parameter",
		FromRequestPath: "the request's path",
		FromRequestURL:  "the request's URL",
		FromHeader:      "a header",
		FromURLPath:     "a URL's path",
		FromRawPath:     "a URL's raw path",
		FromURL:         "a URL",
		FromQuery:       "a query",
		FromURLPart:     "part of a URL",
		FromUserinfo:    "a URL's userinfo",
		FromObjectKey:   "an object's key",
		FromArgument:    "a command-line argument",
		FromFileName:    "a file's name",
		FromFilePath:    "a file's path",
		FromBase64:      "standard base64",
		FromTime:        "a timestamp",
		FromJSON:        "JSON",
		FromError:       "an error's text",
		FromDeclaration: "declared free text",
		FromConstant:    "a constant",
		FromBody:        "part of the request body",
		FromFlag:        "a command-line flag",
		FromStructure:   "a value",
	}[o]
}

// IsPlainPath reports whether the text is a URL's path after decoding.
func (s *Source) IsPlainPath() bool { return s.Origin.IsURLPath() && s.State == Plain }
