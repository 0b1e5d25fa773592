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
		"text safe", "text escaped a b", "text", "", "ignore \x1b[2J x", "ignore\turlfield\vwhy",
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
		case d.Checks != nil || strings.Fields(text)[1] != map[Verb]string{Safe: "safe", Escaped: "escaped"}[d.Verb]:
			t.Errorf("accepted as %+v", d)
		}
	})
}
