// Package inspect diagnoses URLs that were really sent. It never uses the network.
package inspect

import (
	"fmt"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// The limits on one URL.
const (
	MaxLength = 64 << 10
	MaxLayers = urltext.MaxLayers
)

// An Entry is a URL, and where it was found.
type Entry struct {
	URL  string
	File string // "" for standard input or an argument
	Line int    // 0 for an argument
	// InRequestLine says that the URL went over the wire as it stands, so no client will still escape it.
	InRequestLine bool
}

// A Position is the place of an [Entry], fit to print.
type Position struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (e Entry) position() Position { return Position{printable.Line(e.File), e.Line} }

// prefix returns the position as it stands before a message.
func (p Position) prefix() string {
	switch {
	case p.Line == 0:
		return ""
	case p.File == "":
		return fmt.Sprintf("line %d: ", p.Line)
	}
	return fmt.Sprintf("%s:%d: ", p.File, p.Line)
}

// An EntryError is about one URL or line that is past the limits. The next one can still be read.
type EntryError struct {
	Position
	Reason string
}

func (e *EntryError) Error() string { return e.prefix() + e.Reason }

// A Report is the diagnosis of one URL. Its text is printable, and holds no secret.
type Report struct {
	Position
	URL        string      `json:"url"`
	Components []Component `json:"components"`
	Faults     []Remark    `json:"faults"`
	Notes      []Remark    `json:"notes"`
	Repaired   string      `json:"repaired,omitempty"` // set if every fault has a certain repair

	masked string // the URL before it was made printable
}

// A Remark is a fault, or a note on something that may be meant.
type Remark struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
}

// Diagnose reports on an entry. It fails only with an [*EntryError].
func Diagnose(e Entry) (Report, error) {
	if len(e.URL) > MaxLength {
		return Report{}, &EntryError{e.position(), fmt.Sprintf("the URL is longer than %d KiB", MaxLength>>10)}
	}
	secrets, complete := urltext.URLSecrets(e.URL)
	if !complete {
		return Report{}, &EntryError{e.position(), fmt.Sprintf("the URL has more than %d layers of encoding", MaxLayers)}
	}
	// All that is shown comes from the masked text, so no secret can slip through.
	d := diagnose(urltext.MaskSpans(e.URL, secrets), e.InRequestLine)
	if len(secrets) > 0 {
		d.addMasked(diagnose(e.URL, e.InRequestLine), secrets)
	}
	return Report{
		Position:   e.position(),
		URL:        printable.Line(d.text),
		Components: components(d.text, d.parts),
		Faults:     distinct(d.faults),
		Notes:      distinct(d.notes),
		Repaired:   printable.Line(d.repaired()),
		masked:     d.text,
	}, nil
}

func distinct(remarks []Remark) []Remark {
	list, said := []Remark{}, map[Remark]bool{}
	for _, remark := range remarks {
		if !said[remark] {
			said[remark] = true
			list = append(list, Remark{remark.Kind, printable.Line(remark.Message)})
		}
	}
	return list
}
