// Package inspect diagnoses URLs that were really sent. It never uses the network.
package inspect

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/engine/printable"
	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// The limits on one URL.
const (
	MaxLength = 64 << 10
	MaxLayers = urltext.MaxLayers
)

var errTooLong = fmt.Errorf("the URL is longer than %d KiB", MaxLength>>10)

// A Report is the diagnosis of one URL. Its text is printable, and holds no password.
type Report struct {
	Line       int         `json:"line,omitempty"` // of the input
	URL        string      `json:"url"`
	Components []Component `json:"components"`
	Faults     []Remark    `json:"faults"`
	Notes      []Remark    `json:"notes"`
	Repaired   string      `json:"repaired,omitempty"` // set if every fault has a certain repair
}

// A Remark is a fault, or a note on something that may be meant.
type Remark struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// URL diagnoses text. It fails only on text past the limits.
func URL(text string) (Report, error) {
	if len(text) > MaxLength {
		return Report{}, errTooLong
	}
	passwords, complete := urltext.URLSecrets(text)
	if !complete {
		return Report{}, fmt.Errorf("the URL has more than %d layers of encoding", MaxLayers)
	}
	// All that is shown comes from the masked text, so no password can slip through.
	d := diagnose(urltext.MaskSpans(text, passwords))
	if len(passwords) > 0 {
		d.passwordFaults(text, passwords)
	}
	if len(d.Faults) > 0 && !d.uncertain {
		if repaired := literal.Repaired(d.text, d.repairs); len(diagnose(repaired).Faults) == 0 {
			d.Repaired = printable.Line(repaired)
		}
	}
	return d.Report, nil
}

type diagnosis struct {
	Report
	text      string
	repairs   []literal.Problem
	uncertain bool // some fault has no certain repair
	hasSocket bool
	said      map[Remark]bool
}

func diagnose(text string) *diagnosis {
	d := &diagnosis{text: text, Report: Report{URL: printable.Line(text), Faults: []Remark{}, Notes: []Remark{}}}
	parts := slices.DeleteFunc(urltext.SplitURL(text), func(p urltext.Part) bool { return p.Start == p.End })
	d.Components = components(text, parts)
	problems := literal.Diagnose(text, literal.URL)
	for _, part := range parts {
		raw := text[part.Start:part.End]
		if part.Component != urltext.Host {
			d.hiddenDots(part.Component, raw)
			d.plus(part.Component, raw)
			d.controls(part.Component, raw)
		} else if repair, ok := d.host(part); ok {
			// This repair goes all the way to Punycode, so it stands in for that of the escapes.
			problems = slices.DeleteFunc(problems, func(p literal.Problem) bool { return p.Start == part.Start })
			d.repairs = append(d.repairs, repair)
		}
	}
	for _, p := range problems {
		d.remark(&d.Faults, p.Kind.String(), p.Detail)
		d.repairs, d.uncertain = append(d.repairs, p), d.uncertain || !p.Certain
	}
	slices.SortFunc(d.repairs, func(a, b literal.Problem) int { return a.Start - b.Start })
	// Database drivers read a socket's path as a host, which url.Parse does not.
	if len(d.Faults) == 0 && !d.hasSocket {
		if _, err := url.Parse(text); err != nil {
			d.fault("unparsable", "url.Parse refuses the URL: "+errors.Unwrap(err).Error())
		}
	}
	return d
}

// fault records a fault that has no certain repair.
func (d *diagnosis) fault(kind, message string) {
	d.uncertain = true
	d.remark(&d.Faults, kind, message)
}

func (d *diagnosis) note(kind, message string) { d.remark(&d.Notes, kind, message) }

func (d *diagnosis) remark(list *[]Remark, kind, message string) {
	remark := Remark{kind, printable.Line(message)}
	if d.said == nil {
		d.said = map[Remark]bool{}
	}
	if !d.said[remark] {
		d.said[remark], *list = true, append(*list, remark)
	}
}

// passwordFaults says what masking hid, without quoting it.
func (d *diagnosis) passwordFaults(original string, passwords []urltext.Span) {
	before := len(d.Faults)
	for _, p := range literal.Diagnose(original, literal.URL) {
		if slices.ContainsFunc(passwords, func(s urltext.Span) bool { return s.Start <= p.Start && p.End <= s.End }) {
			d.fault(p.Kind.String(), p.Kind.InPassword())
		}
	}
	shown, err := url.Parse(d.text)
	if err != nil || len(d.Faults) > before {
		return
	}
	if _, err := url.Parse(original); err != nil || shown.User != nil && !strings.Contains(authorityOf(original), "@") {
		d.fault("unparsable", `the text shown as `+urltext.Masked+` breaks the URL: a password must escape "/", "?", "#" and spaces, and a port is a number`)
	}
}

func authorityOf(text string) string {
	_, rest, _ := strings.Cut(text, "//")
	return rest[:indexAny(rest, "/?#")]
}

// indexAny returns the offset of the first of chars in s, or len(s).
func indexAny(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}
