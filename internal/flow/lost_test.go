package flow_test

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testpass"
	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// numbered writes text n times, with the count for #.
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)) + "\n")
	}
	return all.String()
}

// Each program sends a value to get. The reason is part of the one for which it is lost, or empty if it must not be.
var losses = []struct{ name, reason, code string }{
	{"a parameter", "", `func F(s string) { get(s) }`},
	{"a field", "", `type T struct{ s string }; func F(t T) { get(t.s) }`},
	{"a getter", "", `func F(x interface{ Name() string }) { get(x.Name()) }`},
	{"a getter's any that is asserted to be text", "", `func F(p *sync.Pool) { get(p.Get().(string)) }`},
	{"an iterator that is a parameter", "", `func F(all func(func(string) bool)) { for s := range all { get(s) } }`},
	{"a field of a struct in an any", "", `type T struct{ s string }; func F(r *http.Request) { get(r.Context().Value(0).(T).s) }`},
	{"a field of a struct from a channel", "", `type T struct{ s string }; func F(c chan T) { get((<-c).s) }`},

	{"an unknown function", "out of view", `func F(s string) { get(strings.Title(s)) }`},
	{"its list", "out of view", `func F(s string) { get(strings.FieldsFunc(s, nil)[0]) }`},
	{"a context", "out of view", `func F(r *http.Request) { get(r.Context().Value(0).(string)) }`},
	{"an any", "out of view", `func F(d interface{ Load(string) any }) { get(d.Load("path").(string)) }`},
	{"reflection", "reflection", `func F(s string) { get(reflect.ValueOf(url.QueryEscape(s)).String()) }`},
	{"a receive", "channel", `func F(c chan string) { get(<-c) }`},
	{"a range over a channel", "channel", `func F(c chan string) { for s := range c { get(s) } }`},
	{"an unknown iterator", "out of view", `func F(text string) { for s := range strings.Lines(text) { get(s) } }`},
	{"a callback", "callback", `func F(a string) { slices.IndexFunc([]string{url.QueryEscape(a)}, func(s string) bool { get(s); return false }) }`},
	{"recursion", "recursive", `func F(s string, again bool) { if again { F(url.QueryEscape(s), false); return }; get(s) }`},
	{"runes", "byte by byte", `func F(s string) { get(string([]rune(url.QueryEscape(s)))) }`},
	{"a buffer", "in place", `func F(r *strings.Reader) { b := make([]byte, 9); r.Read(b); get(string(b)) }`},
	{"a field that is recoded", "recoded", `type T struct{ s string }; func (t *T) Escape() { t.s = url.QueryEscape(t.s) }; func F(t *T) { get(t.s) }`},
	{"implementations that disagree", "differently", `type I interface{ M(string) string }
		type A struct{}; func (A) M(s string) string { return s }
		type B struct{}; func (B) M(s string) string { return url.QueryEscape(s) }
		func F(i I, s string) { get(i.M(s)) }`},
	{"a long table", "table", "var table = []string{\n" + numbered(200, `"a#",`) + "}; func F(i int) { get(table[i]) }"},
	{"a struct with too many fields", "fields", "type T struct {\n" + numbered(600, "f# string") + "}; func F(s string) { get(T{\n" + numbered(600, "f#: s,") + "}.f0) }"},
	{"too many uses", "too many uses", "func F(s string) { f(s) }; func f(s string) {\n" + numbered(600, `url.Parse("/a#/" + s)`) + "get(s) }"},
	{"too large a text", "too large", `func F(s string) { f(s) }; func f(s string) { get(s + ` + numbered(2000, `"/" +`) + `"") }`},
}

func TestLosses(t *testing.T) {
	for _, loss := range losses {
		t.Run(loss.name, func(t *testing.T) {
			holes := requested(t, loss.code)
			if len(holes) == 0 {
				t.Fatal("no value reaches the request")
			}
			for _, hole := range holes {
				i := slices.IndexFunc(hole.Trail, func(m template.Mark) bool { return m.Kind() == urltext.Lose })
				switch {
				case i < 0 && loss.reason != "":
					t.Error("the value looks raw")
				case i >= 0 && (loss.reason == "" || !strings.Contains(hole.Trail[i].Step.Text, loss.reason)):
					t.Errorf("the value is lost in %s", hole.Trail[i].Step.Text)
				}
			}
		})
	}
}

// requested returns the unknown parts of the URLs that code fetches with get.
func requested(t *testing.T, code string) (holes []*template.Hole) {
	t.Helper()
	const header = `package p
		import ("net/http"; "net/url"; "reflect"; "slices"; "strings"; "sync")
		var _, _, _, _, _ = url.Parse, reflect.ValueOf, slices.Clip[[]int], strings.Cut, sync.OnceFunc
		func get(s string) { http.Get("https://example.com/" + s) }
	`
	program := testpass.Load(testpass.Files{"example.com/p/p.go": header + code})
	if program.Err != nil {
		t.Fatal(program.Err)
	}
	pass := program.Passes[0]
	pkg := flow.New(flow.Input{
		Fset: pass.Fset, Files: pass.Files, Pkg: pass.Pkg, Info: pass.TypesInfo,
		Guess: evidence.NewGuesser(), Import: func(types.Object) []byte { return nil },
	})
	pkg.Run()
	for _, use := range pkg.Uses() {
		if use.Sink != term.ToRequest {
			continue
		}
		for _, variant := range template.Expand(use.Args[0], use.Args[1], template.Constants{}) {
			for _, piece := range variant.Template {
				if piece.Hole != nil {
					holes = append(holes, piece.Hole)
				}
			}
		}
	}
	return holes
}
