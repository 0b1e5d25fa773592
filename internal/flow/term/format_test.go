package term

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A witness notes how fmt prints it.
type witness struct {
	number int
	seen   *[]string
}

func (w witness) Format(_ fmt.State, verb rune) {
	*w.seen = append(*w.seen, fmt.Sprintf("%d%c", w.number, verb))
}

func addFormats(f *testing.F) {
	for _, format := range []string{
		"", "/a/%s?b=%v", "100%%", "%%s%s", "%[2]s/%[1]s/%s", "%5s%-4.2f%+d% x", "%", "a%2Fb%20c%s", "%[9]s", "%[0]s", "%[x]s", "%[1", "%é%s", "%.2s", "%5%%s", "%3[2]v", "%[%s][%s", "%3[2]33v",
	} {
		f.Add(format)
	}
}

const operands = 4

// wellFormed leaves out the verbs that fmt keeps to itself, and misplaced brackets, of which only it can tell the outcome.
var wellFormed = regexp.MustCompile(`^([^%!]|%[-+# 0]*[0-9]{0,3}(\.[0-9]{0,3})?(\[[1-9]\])?[a-oq-vx-zA-SU-Z]|%%)*$`)

// printed returns what fmt makes of a well-formed format and how many operands it leaves unused, or false if it complains of more.
func printed(format string, args []any) (text string, unused int, sound bool) {
	text, extra, _ := strings.Cut(fmt.Sprintf(format, args...), "%!(EXTRA ")
	if !wellFormed.MatchString(format) || strings.Contains(text, "%!") {
		return "", 0, false
	}
	return text, strings.Count(extra, "="), true
}

func FuzzNextVerb(f *testing.F) {
	addFormats(f)
	f.Fuzz(func(t *testing.T, format string) {
		var got, want []string
		next := 0
		for rest := format; ; {
			verb, ok := NextVerb(rest)
			if !ok {
				break
			}
			if verb.End <= verb.Start || verb.End > len(rest) || strings.IndexByte(rest, '%') != verb.Start {
				t.Fatalf("%+v is no verb of %q", verb, rest)
			}
			if rest = rest[verb.End:]; verb.Operand > 0 {
				next = verb.Operand - 1
			}
			if verb.Letter != '%' {
				got = append(got, fmt.Sprintf("%d%c", next, verb.Letter))
				next++
			}
		}
		args := make([]any, operands)
		for i := range args {
			args[i] = witness{i, &want}
		}
		_, unused, sound := printed(format, args)
		want = want[:len(want)-unused] // fmt goes on to print those too
		if sound && strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("%q has the operands and verbs %q; fmt finds %q", format, got, want)
		}
	})
}

func FuzzFormat(f *testing.F) {
	addFormats(f)
	f.Fuzz(func(t *testing.T, format string) {
		args, terms := make([]any, operands), make([]*Term, operands)
		for i := range args {
			args[i], terms[i] = strconv.Itoa(i), Const(strconv.Itoa(i), nil)
		}
		got, known := Format(Const(format, nil), List(terms...)).ConstText()
		// A precision is taken to keep the text.
		if want, _, sound := printed(format, args); known && sound && got != want && !strings.Contains(format, ".") {
			t.Errorf("%q gives %q; fmt gives %q", format, got, want)
		}
	})
}

func TestFormatKnowsPlainVerbs(t *testing.T) {
	got, known := Format(Const("/%s/%[3]v%%?%[2]s", nil), List(Const("a", nil), Const("b", nil), Const("c", nil))).ConstText()
	if want := fmt.Sprintf("/%s/%[3]v%%?%[2]s", "a", "b", "c"); !known || got != want {
		t.Errorf("got %q, %t; want %q", got, known, want)
	}
}
