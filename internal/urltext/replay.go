package urltext

import (
	"fmt"
	"strings"
)

// FreeText returns probes that between them break every component, likeliest first.
func FreeText() []string {
	return []string{"a b", "a&b", "a+b", "a/b", "a#b", "a?b", "a%20b", "100%", "a:b", "a@b", "a=b", "a;b", "é"}
}

// A Witness is an input that does not survive the round trip.
type Witness struct {
	Sent, Got string
	Lost      bool // a decoder or the receiver refuses it, so nothing arrives
}

// String tells what happens to the input.
func (w Witness) String() string {
	if w.Lost {
		return fmt.Sprintf("%q does not arrive", w.Sent)
	}
	if strings.Contains(w.Got, `\`) {
		return fmt.Sprintf("%q arrives as %#q", w.Sent, w.Got) // so that one backslash does not look like two
	}
	return fmt.Sprintf("%q arrives as %q", w.Sent, w.Got)
}

// Replay sends each probe through the steps and has the reader read it.
// Of the probes that do not come back it prefers one that arrives changed,
// since that shows more than an error does.
func Replay(probes []string, steps []Step, r Reader) (witness Witness, broken bool) {
	for _, probe := range probes {
		wire, outcome := Run(steps, probe)
		if outcome == Excluded {
			continue
		}
		got, ok := "", false
		if outcome == Passed {
			got, ok = r.Read(wire)
		}
		switch {
		case ok && got != probe:
			return Witness{Sent: probe, Got: got}, true
		case !ok && !broken:
			witness, broken = Witness{Sent: probe, Lost: true}, true
		}
	}
	return witness, broken
}

// Run applies the steps to text, until one stops it.
func Run(steps []Step, text string) (string, Outcome) {
	outcome := Passed
	for _, step := range steps {
		if text, outcome = step.Apply(text); outcome != Passed {
			break
		}
	}
	return text, outcome
}
