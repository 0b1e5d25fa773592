package evidence

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Question is asked of each operand.
type Question uint8

// The questions. The last three are the parts of one: who reads this, and how?
const (
	AskContent Question = iota // which bytes can it hold? A [Content]
	AskState                   // is it encoded? A [State], or [Prebuilt]
	AskReader                  // is it read as URL text at all? A [Reader]
	AskExtent                  // which of its delimiters are meant as such? An [Extent]
	AskQuirks                  // does its reader depart from the standards? [Quirks]

	QuestionCount // is no question
)

func (q Question) String() string {
	return [...]string{AskContent: "content", AskState: "state", AskReader: "reader", AskExtent: "extent", AskQuirks: "quirks"}[q]
}

// An Answer answers a [Question].
type Answer interface {
	fmt.Stringer
	// caution is greater for an answer that leads to fewer findings.
	caution() int
}

// Content is the text that an operand can hold, once it is decoded.
type Content struct {
	Name     string
	Alphabet urltext.Alphabet
	// Sample is a typical value. If Fixed is set, all values look like it.
	Sample string
	Fixed  bool
}

func (c Content) String() string { return c.Name }

func (c Content) caution() int {
	return -bits.OnesCount64(c.Alphabet[0]) - bits.OnesCount64(c.Alphabet[1])
}

// Probes returns the values to replay, likeliest first.
func (c Content) Probes() []string {
	if c.Fixed {
		return []string{c.Sample}
	}
	probes := slices.DeleteFunc(urltext.FreeText(), func(probe string) bool { return !c.Alphabet.Admits(probe) })
	if c.Sample != "" {
		probes = slices.Insert(probes, 0, c.Sample)
	}
	return probes
}

// FreeText is the content of which nothing limits the bytes.
var FreeText = Content{Name: "free text", Alphabet: urltext.Anything()}

var simpleText = Content{Name: "nothing that needs escaping", Alphabet: urltext.Word()}

func wordsAnd(punctuation string) urltext.Alphabet {
	return urltext.Word().Union(urltext.AlphabetOf(punctuation))
}

// State is how an operand's text is spelled where it comes from, before any step in view.
type State term.State

func (s State) String() string {
	return [...]string{
		term.Unstated:     "unknown",
		term.Plain:        "plain",
		term.PathEncoded:  "encoded as a path",
		term.QueryEncoded: "encoded as a query",
		term.Encoded:      "encoded",
		term.Mixed:        "encoded if the request has a RawPath",
	}[s]
}

func (State) caution() int { return 0 }

// Prebuilt is the state of text that somebody has already made fit for its place.
type Prebuilt struct{}

func (Prebuilt) String() string { return "URL text already" }
func (Prebuilt) caution() int   { return 1 }

// A Reader says whether an operand is read as a part of a URL.
type Reader struct {
	Reads bool
	// Component is set if it is not the one that the constant text shows.
	Component urltext.Component
}

var (
	urlReader = Reader{Reads: true}
	noReader  = Reader{}
)

func (r Reader) String() string {
	switch {
	case !r.Reads:
		return "not read as a URL"
	case r.Component != urltext.Unknown:
		return "read as " + r.Component.String()
	}
	return "read as a URL"
}

func (r Reader) caution() int {
	if r.Reads {
		return 0
	}
	return 1
}

// An Extent is how much of a URL an operand is meant to be.
type Extent uint8

// The extents.
const (
	OneValue      Extent = iota // its slashes are text
	Segments                    // its slashes separate segments
	SegmentsOrOne               // only the server knows which
	WholeURL                    // all its delimiters are meant
)

func (e Extent) String() string {
	return [...]string{OneValue: "one value", Segments: "several segments", SegmentsOrOne: "one segment or several", WholeURL: "a whole URL"}[e]
}

func (e Extent) caution() int {
	return [...]int{OneValue: 0, WholeURL: 1, Segments: 2, SegmentsOrOne: 3}[e]
}

// Quirks are the habits of an operand's reader or, for a decoder, those that its sender counts on.
type Quirks urltext.Quirks

func (q Quirks) String() string { return urltext.Quirks(q).String() }
func (Quirks) caution() int     { return 0 }
