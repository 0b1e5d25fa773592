package urltext

import (
	"cmp"
	"html"
	"math"
	"net/url"
	"strings"
	"sync"
)

// A Kind says what a step does to text.
type Kind uint8

// The steps.
const (
	None            Kind = iota
	QueryEscape          // url.QueryEscape
	PathEscape           // url.PathEscape
	StrictEscape         // RFC 3986: QueryEscape with %20 for a space
	EscapedPath          // url.URL.EscapedPath, which keeps slashes
	EscapedFragment      // url.URL.EscapedFragment
	UserEscape           // url.Userinfo.String
	FormEncode           // url.Values.Encode
	QueryUnescape        // url.QueryUnescape
	PathUnescape         // url.PathUnescape
	HTMLEscape           // html.EscapeString
	Replace              // a replacement that writes or reads percent escapes or "+"
	Keep                 // only text in the step's alphabet gets past
	Vet                  // a validator that the engine cannot read has seen the text
	Lose                 // the engine lost sight of the text, in the place that Text names
	Split                // some piece between the step's separators
	Before               // the text before the first separator
	After                // the text after the first separator
	Trim                 // trimming or slicing
	Clean                // path.Clean and the like, which resolve ".."
	Base                 // the last element of a path
)

type kindTraits struct {
	layers int    // of percent-encoding that the step adds
	coder  string // the Go code of a step that changes the spelling
	splits bool
}

// kinds leaves out the steps that only select or trim text.
var kinds = [math.MaxUint8 + 1]kindTraits{
	QueryEscape:     {layers: 1, coder: "url.QueryEscape"},
	PathEscape:      {layers: 1, coder: "url.PathEscape"},
	StrictEscape:    {layers: 1, coder: `url.QueryEscape with "+" replaced by "%20"`},
	EscapedPath:     {layers: 1, coder: "URL.EscapedPath"},
	EscapedFragment: {layers: 1, coder: "URL.EscapedFragment"},
	UserEscape:      {layers: 1, coder: "Userinfo.String"},
	FormEncode:      {layers: 1, coder: "Values.Encode"},
	QueryUnescape:   {layers: -1, coder: "url.QueryUnescape"},
	PathUnescape:    {layers: -1, coder: "url.PathUnescape"},
	HTMLEscape:      {coder: "HTML escaping"},
	Replace:         {coder: "a home-made escaper"},
	Split:           {splits: true},
	Before:          {splits: true},
	After:           {splits: true},
}

// Layers returns 1 for an encoder, -1 for a decoder, and 0 for any other step.
func (k Kind) Layers() int { return kinds[k].layers }

// Encodes reports whether k adds a layer of percent-encoding.
func (k Kind) Encodes() bool { return k.Layers() > 0 }

// Decodes reports whether k removes a layer of percent-encoding.
func (k Kind) Decodes() bool { return k.Layers() < 0 }

// Codes reports whether k changes how text is spelled, as opposed to which text it is.
func (k Kind) Codes() bool { return kinds[k].coder != "" }

// Splits reports whether k takes a piece of the text at a separator.
func (k Kind) Splits() bool { return kinds[k].splits }

// String names the Go code that performs a coding step.
func (k Kind) String() string { return cmp.Or(kinds[k].coder, "no escaping") }

// A Step is one thing done to a string.
type Step struct {
	Kind     Kind
	Text     string   // the separator, the trimmed prefix, or Replace's pairs
	Alphabet Alphabet // for Keep
}

const pairSeparator = "\x00"

// Replacement returns the step that replaces each old string by the new one after it.
// Pairs that have nothing to do with percent-encoding only narrow the alphabet.
func Replacement(oldNew ...string) Step {
	kept := Anything()
	for i := 0; i+1 < len(oldNew); i += 2 {
		old, replacement := oldNew[i], oldNew[i+1]
		writesEscape, readsEscape := strings.Contains(replacement, "%"), len(old) == EscapeLen && old[0] == '%'
		swapsPlusAndSpace := old+replacement == " +" || old+replacement == "+ "
		if writesEscape || readsEscape || swapsPlusAndSpace {
			return Step{Kind: Replace, Text: strings.Join(oldNew[:len(oldNew)&^1], pairSeparator)}
		}
		if len(old) == 1 && !strings.Contains(replacement, old) {
			kept = kept.Intersect(AlphabetOf(old).Complement())
		}
	}
	return Step{Kind: Keep, Alphabet: kept}
}

// An Outcome says how a piece of text fared in a step.
type Outcome uint8

// The outcomes of a step.
const (
	Passed   Outcome = iota
	Failed           // the step returns an error
	Excluded         // this text cannot get past the step whole
)

// Apply runs the step on text.
func (s Step) Apply(text string) (string, Outcome) {
	var err error
	switch s.Kind {
	case QueryEscape, FormEncode:
		text = url.QueryEscape(text)
	case PathEscape:
		text = url.PathEscape(text)
	case StrictEscape:
		text = strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
	case EscapedPath:
		text = (&url.URL{Path: text}).EscapedPath()
	case EscapedFragment:
		text = (&url.URL{Fragment: text}).EscapedFragment()
	case UserEscape:
		text = url.User(text).String()
	case QueryUnescape:
		text, err = url.QueryUnescape(text)
	case PathUnescape:
		text, err = url.PathUnescape(text)
	case HTMLEscape:
		text = html.EscapeString(text)
	case Replace:
		text = replacerFor(s.Text).Replace(text)
	case Keep:
		if !s.Alphabet.Admits(text) {
			return "", Excluded
		}
	case Split, Before:
		if s.Text != "" && strings.Contains(text, s.Text) {
			return "", Excluded
		}
	case Base:
		if strings.Contains(text, "/") {
			return "", Excluded
		}
	}
	if err != nil {
		return "", Failed
	}
	return text, Passed
}

// replacers holds a *strings.Replacer for each text of a Replace step, since one is slow to make.
var replacers sync.Map

func replacerFor(pairs string) *strings.Replacer {
	replacer, ok := replacers.Load(pairs)
	if !ok {
		replacer, _ = replacers.LoadOrStore(pairs, strings.NewReplacer(strings.Split(pairs, pairSeparator)...))
	}
	return replacer.(*strings.Replacer)
}
