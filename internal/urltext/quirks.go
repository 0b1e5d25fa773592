package urltext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Quirks are the ways in which a server departs from the standards. The zero value is none.
type Quirks uint8

// The quirks.
const (
	DecodesTwice   Quirks = 1 << iota // it decodes the path, the query and a form a second time
	FormPaths                         // "+" in a path is a space
	KeepsPlus                         // "+" in a query is a plus
	EscapedSlashes                    // a value is one segment, so its slashes are sent as %2F
	PlainSlashes                      // a value's slashes are sent as they are
)

type namedQuirk struct {
	quirk Quirks
	name  string
}

var namedQuirks = []namedQuirk{
	{DecodesTwice, "decodes-twice"},
	{FormPaths, "form-paths"},
	{KeepsPlus, "keeps-plus"},
	{EscapedSlashes, "escaped-slashes"},
	{PlainSlashes, "plain-slashes"},
}

// AllQuirks holds every quirk, so it describes no server. It is there for [Quirks.Each].
const AllQuirks = DecodesTwice | FormPaths | KeepsPlus | EscapedSlashes | PlainSlashes

// ParseQuirks reads names with commas between them, as [Quirks.String] writes them.
func ParseQuirks(list string) (Quirks, error) {
	var quirks Quirks
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(namedQuirks, func(n namedQuirk) bool { return n.name == name })
		if i < 0 {
			return 0, fmt.Errorf("unknown quirk %q; the quirks are %s", name, AllQuirks)
		}
		quirks |= namedQuirks[i].quirk
	}
	return quirks, quirks.Validate()
}

// Validate returns an error if no server can have all of q.
func (q Quirks) Validate() error {
	if q.Has(EscapedSlashes | PlainSlashes) {
		return fmt.Errorf("%s contradicts %s", EscapedSlashes, PlainSlashes)
	}
	return nil
}

// Has reports whether q holds all of wanted.
func (q Quirks) Has(wanted Quirks) bool { return q&wanted == wanted }

// Over returns the quirks of a nearer directive q, with those of a farther one where q is
// silent. How slashes are sent and how text is decoded are settled apart.
func (q Quirks) Over(farther Quirks) Quirks {
	const slashes = EscapedSlashes | PlainSlashes
	return cmp.Or(q&slashes, farther&slashes) | cmp.Or(q&^slashes, farther&^slashes)
}

// Each returns the quirks in q, one by one.
func (q Quirks) Each() []Quirks {
	var each []Quirks
	for _, n := range namedQuirks {
		if q.Has(n.quirk) {
			each = append(each, n.quirk)
		}
	}
	return each
}

// String returns the names as a directive lists them.
func (q Quirks) String() string {
	var names []string
	for _, n := range namedQuirks {
		if q.Has(n.quirk) {
			names = append(names, n.name)
		}
	}
	return strings.Join(names, ",")
}
