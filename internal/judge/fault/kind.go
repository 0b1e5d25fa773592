package fault

// A Check is the name of an analyzer.
type Check string

// The checks.
const (
	WrongEscape    Check = "wrongescape"
	DoubleEscape   Check = "doubleescape"
	URLConcat      Check = "urlconcat"
	DoubleUnescape Check = "doubleunescape"
	WrongUnescape  Check = "wrongunescape"
	LateUnescape   Check = "lateunescape"
	URLField       Check = "urlfield"
	URLJoin        Check = "urljoin"
	URLLiteral     Check = "urlliteral"
	EscapeLeak     Check = "escapeleak"
)

// Checks returns every check.
func Checks() []Check {
	return []Check{WrongEscape, DoubleEscape, URLConcat, DoubleUnescape, WrongUnescape, LateUnescape, URLField, URLJoin, URLLiteral, EscapeLeak}
}

// A Kind is one way of breaking the round trip.
type Kind uint8

// The kinds, grouped by check.
const (
	WrongEncoder Kind = iota
	EscapedSlashes
	EscapedURL
	EscapedHost
	EscapedOnce // for a server that is declared to decode twice

	EscapedTwice
	EscapedAgainByLibrary

	Unescaped

	DecodedTwice
	DecodedSometimes

	WrongDecoder
	DroppedError
	DecodedBase64
	RouterLosesPlus

	DecodedAfterCheck
	DecodedBeforeSplit

	DecodedPathInURL
	QueryInPath
	MarkInRawQuery
	QueryCopyEdited
	StaleRawPath
	RawPathRead
	RawPathAlone
	PlainCutFromRawPath
	PathCopiedAlone
	DecodedPathSplit
	RoutedDecoded

	JoinedURL
	FileJoinedPath
	AppendedAfterQuery
	QueryInJoinPath
	DroppedSlash
	QueryAfterForeignURL
	ForeignQueryReplaced

	BadLiteral

	LeakedIntoFormat
	LeakedAsPlain
	NeverDecoded
	PairsNeverDecoded
)

var checkOf = [...]Check{
	WrongEncoder:   WrongEscape,
	EscapedSlashes: WrongEscape,
	EscapedURL:     WrongEscape,
	EscapedHost:    WrongEscape,
	EscapedOnce:    WrongEscape,

	EscapedTwice:          DoubleEscape,
	EscapedAgainByLibrary: DoubleEscape,

	Unescaped: URLConcat,

	DecodedTwice:     DoubleUnescape,
	DecodedSometimes: DoubleUnescape,

	WrongDecoder:    WrongUnescape,
	DroppedError:    WrongUnescape,
	DecodedBase64:   WrongUnescape,
	RouterLosesPlus: WrongUnescape,

	DecodedAfterCheck:  LateUnescape,
	DecodedBeforeSplit: LateUnescape,

	DecodedPathInURL:    URLField,
	QueryInPath:         URLField,
	MarkInRawQuery:      URLField,
	QueryCopyEdited:     URLField,
	StaleRawPath:        URLField,
	RawPathRead:         URLField,
	RawPathAlone:        URLField,
	PlainCutFromRawPath: URLField,
	PathCopiedAlone:     URLField,
	DecodedPathSplit:    URLField,
	RoutedDecoded:       URLField,

	JoinedURL:            URLJoin,
	FileJoinedPath:       URLJoin,
	AppendedAfterQuery:   URLJoin,
	QueryInJoinPath:      URLJoin,
	DroppedSlash:         URLJoin,
	QueryAfterForeignURL: URLJoin,
	ForeignQueryReplaced: URLJoin,

	BadLiteral: URLLiteral,

	LeakedIntoFormat:  EscapeLeak,
	LeakedAsPlain:     EscapeLeak,
	NeverDecoded:      EscapeLeak,
	PairsNeverDecoded: EscapeLeak,
}

// Check returns the one check that reports faults of this kind.
func (k Kind) Check() Check { return checkOf[k] }
