package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

const maskedText = "the text shown as " + urltext.Masked

// unquoted describes the commonest faults of a secret.
var unquoted = map[Kind]string{
	badEscape:     `has a "%" that starts no escape; a percent sign is written "%25"`,
	doubleEncoded: "looks encoded twice",
	rawSpace:      `has an unescaped space; it is written "%20"`,
	unparsable:    `breaks the URL: a password must escape "/", "?", "#" and spaces, and a port is a number`,
}

// addMasked says what masking hid from d, without quoting it.
func (d *diagnosis) addMasked(original *diagnosis, secrets []urltext.Span) {
	shown := map[Kind]int{}
	for _, fault := range d.faults {
		shown[fault.Kind]++
	}
	for _, fault := range original.faults {
		if shown[fault.Kind]--; shown[fault.Kind] < 0 {
			d.fault(fault.Kind, "%s %s", maskedText, cmp.Or(unquoted[fault.Kind], "has a fault"))
		}
	}
	// In //u:12/ab@h, url.Parse finds a port and no password.
	if len(d.faults) == 0 && d.has(urltext.Password) && !original.has(urltext.Password) {
		d.fault(unparsable, "%s %s", maskedText, unquoted[unparsable])
	}
	// Tokens and signatures are often base64.
	question := strings.IndexByte(original.text, '?')
	hasPlusInQuery := func(s urltext.Span) bool {
		return 0 <= question && question < s.Start && strings.Contains(s.In(original.text), "+")
	}
	if d.web && slices.ContainsFunc(secrets, hasPlusInQuery) {
		d.note(plus, `%s has a "+", which is a space to a form decoder`, maskedText)
	}
}

func (d *diagnosis) has(component urltext.Component) bool {
	return slices.ContainsFunc(d.parts, func(p urltext.Part) bool { return p.Component == component })
}
