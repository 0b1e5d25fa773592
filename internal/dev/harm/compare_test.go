package harm

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/urlenclint/urlenclint/internal/dev/harm/trial"
)

// harmsToBehaviour returns the first example of each kind of harm.
func harmsToBehaviour(before, after []trial.Outcome, mayLoseRoundTrip bool) []string {
	var panicked, changed, lost string
	for i, was := range slices.Backward(before) {
		now := after[i]
		if now.Panic != "" && was.Panic == "" {
			panicked = fmt.Sprintf("%q now panics: %s", was.Input, now.Panic)
			continue
		}
		if !sameSecondUses(was, now, mayLoseRoundTrip) {
			changed = fmt.Sprintf("for %q a second use saw %s and now sees %s", was.Input, was.Seen, now.Seen)
		}
		for _, sense := range was.Intact {
			if !mayLoseRoundTrip && !slices.Contains(now.Intact, sense) {
				lost = fmt.Sprintf("%q no longer arrives %s: %q became %q", was.Input, sense, was.Delivered, now.Delivered)
			}
		}
	}
	return slices.DeleteFunc([]string{panicked, changed, lost}, func(harm string) bool { return harm == "" })
}

// sameSecondUses allows for the uses that a program never reached because it gave up.
func sameSecondUses(was, now trial.Outcome, mayLoseRoundTrip bool) bool {
	switch {
	case was.Delivered == "" && now.Delivered != "":
		return isSubsequence(was.Seen, now.Seen)
	case now.Delivered == "" && mayLoseRoundTrip:
		return isSubsequence(now.Seen, was.Seen)
	default:
		return slices.Equal(was.Seen, now.Seen)
	}
}

func isSubsequence(part, whole []string) bool {
	for _, each := range whole {
		if len(part) > 0 && part[0] == each {
			part = part[1:]
		}
	}
	return len(part) == 0
}

var comment = regexp.MustCompile(`(?m)/\* aside \d+ \*/|// remark \d+$`)

func harmsToSource(before, changed map[string]string) (harms []string) {
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		text := changed[name]
		kept := comment.FindAllString(text, -1)
		for _, c := range comment.FindAllString(before[name], -1) {
			if !slices.Contains(kept, c) {
				harms = append(harms, "it lost the comment "+c)
			}
		}
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			harms = append(harms, "it is not gofmt-clean")
		}
		if assignsToItself(text) {
			harms = append(harms, "it assigns something to itself")
		}
	}
	return harms
}

func assignsToItself(source string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	for node := range ast.Preorder(file) {
		if assignment, ok := node.(*ast.AssignStmt); ok && assignment.Tok == token.ASSIGN {
			if types.ExprString(assignment.Lhs[0]) == types.ExprString(assignment.Rhs[0]) {
				return true
			}
		}
	}
	return false
}

func differences(before, changed map[string]string) string {
	var diff strings.Builder
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		diff.WriteString(udiff.Unified(name, name, before[name], changed[name]))
	}
	return diff.String()
}

func TestHarmsToBehaviour(t *testing.T) {
	was := trial.Outcome{Delivered: "a+b", Intact: []string{"as text"}, Seen: []string{"3"}}
	tests := []struct {
		name             string
		was, now         trial.Outcome
		mayLoseRoundTrip bool
		want             string
	}{
		{name: "respelled", was: was, now: trial.Outcome{Delivered: "a%20b", Intact: was.Intact, Seen: was.Seen}},
		{name: "goes further", was: trial.Outcome{Seen: was.Seen}, now: trial.Outcome{Delivered: "a", Seen: []string{"3", "4"}}},
		{name: "assumed", was: was, now: trial.Outcome{Delivered: "a%2Bb", Seen: was.Seen}, mayLoseRoundTrip: true},
		{name: "garbled", was: was, now: trial.Outcome{Delivered: "a%2Bb", Seen: was.Seen}, want: "no longer arrives"},
		{name: "panics", was: was, now: trial.Outcome{Panic: "nil"}, mayLoseRoundTrip: true, want: "panics"},
		{name: "evaluated twice", was: was, now: trial.Outcome{Delivered: "a", Seen: []string{"3", "3"}}, mayLoseRoundTrip: true, want: "second use"},
	}
	for _, test := range tests {
		got := strings.Join(harmsToBehaviour([]trial.Outcome{test.was}, []trial.Outcome{test.now}, test.mayLoseRoundTrip), "; ")
		if (got == "") != (test.want == "") || !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestHarmsToSource(t *testing.T) {
	const before = "package p\n\nfunc f(s string) {\n\ts = g(s) // remark 1\n}\n"
	for after, want := range map[string][]string{
		strings.Replace(before, "g(s)", "h(s)", 1):     nil,
		strings.Replace(before, " // remark 1", "", 1): {"it lost the comment // remark 1"},
		strings.Replace(before, "g(s)", "h( s)", 1):    {"it is not gofmt-clean"},
		strings.Replace(before, "g(s)", "s", 1):        {"it assigns something to itself"},
	} {
		if got := harmsToSource(map[string]string{"p.go": before}, map[string]string{"p.go": after}); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q for\n%s", got, want, after)
		}
	}
}
