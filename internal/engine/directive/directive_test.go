package directive

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"ignore urlconcat the caller escapes it", "ignore urlconcat,urljoin why // more", "ignore urlconcat", "ignore , x", "ignore",
		"receiver keeps-plus,form-paths why", "receiver keeps-plus form-paths", "receiver",
		"text free", "text safe", "text escaped a b", "text", "", "ignore \x1b[2J x", "ignore\turlfield\vwhy",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		comment := "//" + prefix + text
		if !Is(comment) {
			t.Fatal("not taken for a directive")
		}
		d, err := Parse(comment)
		switch {
		case err != nil:
			if strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
				t.Errorf("the error has a control character: %q", err)
			}
		case d.Verb == Ignore:
			words := strings.Fields(text)
			if len(words) < 3 || len(d.Checks) != strings.Count(words[1], ",")+1 || d.Parameters != nil ||
				slices.ContainsFunc(d.Checks, func(c fault.Check) bool { return !slices.Contains(fault.Checks(), c) }) {
				t.Errorf("accepted as %+v", d)
			}
		case d.Verb == Receiver:
			if d.Quirks == 0 || d.Quirks.Validate() != nil {
				t.Errorf("accepted as %+v", d)
			}
		case d.Checks != nil || strings.Join(strings.Fields(text)[:2], " ") != d.Verb.String():
			t.Errorf("accepted as %+v", d)
		}
	})
}
