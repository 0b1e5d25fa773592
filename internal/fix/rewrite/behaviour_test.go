package rewrite_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/format"
	"go/types"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
	"github.com/urlenclint/urlenclint/internal/dev/testpass"
	"github.com/urlenclint/urlenclint/internal/fix/rewrite"
)

var handlers = flag.Int("handlers", 100, "how many random handlers to fix and run")

// In these statements, DECODE is a needless decoder, VAR a variable, and BODY more statements.
var statements = []string{
	"VAR, err := DECODE\nif TEST {\nBODY\n}\nsay(VAR)",
	"VAR, err := DECODE\nif err != nil {\nEXIT\n}\nsay(VAR)",
	"VAR, err := DECODE\nif TEST {\nBODY\n} else {\nBODY\n}\nsay(VAR)",
	"VAR, err := DECODE\nif err == nil {\nout = VAR\n}",
	"VAR, err := DECODE\nsay(VAR)",
	"VAR, _ := DECODE\nsay(VAR)",
	"out, err = DECODE\nif err != nil {\nEXIT\n}",
	"out, err = DECODE",
	"if out, err = DECODE; TEST {\nBODY\n}",
	"if VAR, err := DECODE; TEST {\nsay(VAR)\nBODY\n}",
	"if VAR, err := DECODE; TEST {\nBODY\n} else if VAR != \"\" {\nBODY\n}",
	"if VAR, err := DECODE; err == nil {\nreturn VAR, nil\n}",
	"if VAR, err := DECODE; err == nil {\nout = VAR\n}",
	"VAR, err := fail()\nsay(VAR)",
	"_, err = fail()",
	"if _, err = fail(); err != nil {\nEXIT\n}",
	"say(err)",
	"if err != nil {\nBODY\n}",
	"defer func() { say(err) }()",
	"for range 2 {\nBODY\n}",
	"for range 2 {\nBODY\nif coin() {\ncontinue\n}\nBODY\n}",
	"if coin() {\nBODY\n}",
	"if coin() {\nEXIT\n}",
	"func() (out string, err error) {\nBODY\nreturn\n}()",
}

func randomBody(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	if depth == 0 {
		return pick("say(1)", "say(err)", "_, err = fail()")
	}
	var body []string
	for range 1 + random.IntN(depth+1) {
		s := strings.NewReplacer(
			"VAR", pick("a", "b", "c", "d", "e", "f"),
			"DECODE", `url.QueryUnescape(r.FormValue("a"))`,
			"TEST", pick("err != nil", "err == nil", "err != nil || coin()", "coin() || err != nil", "err == nil && coin()", "coin() && err != nil", "!(err != nil)"),
			"EXIT", pick("return", `return "", err`, `return "exit", nil`),
		).Replace(pick(statements...))
		for strings.Contains(s, "BODY") {
			s = strings.Replace(s, "BODY", randomBody(random, depth-1), 1)
		}
		body = append(body, s)
	}
	return strings.Join(body, "\n")
}

const handlersHead = `package main

import (
	"net/http"
	"net/url"
)

var _ url.URL

func init() { handlers = append(handlers, %[1]s) }

func %[1]s(r *http.Request) %s {
%s
}
`

const handlersSupport = `package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
)

var (
	handlers []func(*http.Request) (string, error)
	coins    int
)

func coin() bool { coins = coins>>1 | coins&1<<4; return coins&1 == 1 }

func fail() (string, error) {
	if coin() {
		return "", errors.New("failed")
	}
	return "fine", nil
}

func say(v any) { fmt.Print(v, " ") }

func main() {
	for i, handler := range handlers {
		for n := range 32 {
			coins = n
			fmt.Print(i, ": ")
			fmt.Println(handler(&http.Request{URL: &url.URL{RawQuery: "a=text"}}))
		}
	}
}
`

// TestDroppingDecodersKeepsBehaviour runs random error handling before and after its fixes, on text that decoding leaves alone.
func TestDroppingDecodersKeepsBehaviour(t *testing.T) {
	if testing.Short() {
		t.Skip("builds programs")
	}
	random, before, after := rand.New(rand.NewPCG(1, 2)), "", ""
	for n, changed := 0, 0; changed < *handlers; n++ {
		body := randomBody(random, 2)
		results, body := "(out string, err error)", body+"\nreturn"
		if n%2 == 0 {
			results, body = "(string, error)", "var out string\n"+[]string{"", "var err error\n"}[n/2%2]+body+" out, nil"
		}
		name := fmt.Sprintf("h%05d", n)
		source, _ := format.Source(fmt.Appendf(nil, handlersHead, name, results, body)) // what does not compile is passed over
		files := testpass.Files{"p/main.go": handlersSupport, "p/h.go": string(source)}
		program := testpass.Load(files)
		if program.Err != nil {
			continue
		}
		var err error
		fixed := files
		var all []analysis.TextEdit
		for _, own := range dropEveryDecoder(program.Passes[0]) {
			all = append(all, own...)
			for _, edits := range [][]analysis.TextEdit{own, all} {
				if fixed, err = program.Apply(edits); err == nil {
					err = testpass.Load(fixed).Err
				}
				if err != nil {
					t.Fatalf("%v\n%s\n%s", err, source, fixed["p/h.go"])
				}
			}
		}
		if fixed["p/h.go"] != files["p/h.go"] {
			changed++
			before += "-- " + name + ".go --\n" + files["p/h.go"]
			after += "-- " + name + ".go --\n" + fixed["p/h.go"]
		} else if n > 100**handlers {
			t.Fatal("too few handlers have a fix")
		}
	}
	if want, got := run(t, before), run(t, after); got != want {
		diff := udiff.Unified("before", "after", want, got)
		t.Errorf("fixed handlers behave otherwise:\n%.2000s", diff)
	}
}

// dropEveryDecoder goes round the gate, which would refuse a value that is said more than once.
func dropEveryDecoder(pass *analysis.Pass) [][]analysis.TextEdit {
	var repairs [][]rewrite.Change
	for _, file := range pass.Files {
		for n := range ast.Preorder(file) {
			if call, ok := n.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "url.QueryUnescape" {
				repairs = append(repairs, []rewrite.Change{{Action: rewrite.DropDecode, Node: call, Input: call.Args[0]}})
			}
		}
	}
	editable, taken := func(*ast.File) bool { return true }, func(string) bool { return false }
	return rewrite.NewWriter(pass, editable, taken).Write(repairs)
}

func run(t *testing.T, archive string) string {
	t.Helper()
	cmd := exec.Command("go", "run", "-gcflags=-N -l", ".")
	cmd.Dir, cmd.Env = testmodule.New(t, archive+"-- go.mod --\nmodule p\ngo 1.26\n-- main.go --\n"+handlersSupport), testmodule.Env()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}
