package inspect

// A Kind is a class of fault or note. Those of [literal.Kind] keep their names.
type Kind string

const (
	controlCharacter Kind = "control-character"
	doubleEncoded    Kind = "double-encoded"
	badEscape        Kind = "bad-escape"
	escapedQuery     Kind = "escaped-query"
	hiddenDotDot     Kind = "hidden-dot-dot"
	htmlEscaped      Kind = "html-escaped"
	invalidHost      Kind = "invalid-host"
	mojibake         Kind = "mojibake"
	needsIDNA        Kind = "needs-idna"
	nestedRaw        Kind = "nested-raw"
	plus             Kind = "plus"
	printfVerb       Kind = "printf"
	punycode         Kind = "punycode"
	rawSpace         Kind = "raw-space"
	secondQuestion   Kind = "second-question-mark"
	semicolon        Kind = "semicolon"
	unparsable       Kind = "unparsable"
)
