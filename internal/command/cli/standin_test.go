package cli

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
	"github.com/urlenclint/urlenclint/internal/fix"
)

// Most tests use checks of their own, which can offer the faulty fixes that the
// real ones never should. Each reports calls by name, and fixes them with a replacement.
func standIns(options *analyzer.Options) []*analysis.Analyzer {
	return []*analysis.Analyzer{
		callCheck("swap", func() map[string]string {
			return map[string]string{
				"old": "good()", "older": "old()", "split": "good()\ngood( )", "wrong": "missing()",
				"ping": "pong()", "pong": "ping()", "lib.Old": "good()",
				"risky": "good()", "toRisky": "risky()", "toStuck": "stuck()", "toLatent": "latent()",
			}
		}),
		callCheck("stuck", func() map[string]string {
			if options.Strict {
				return map[string]string{"stuck": "", "latent": ""}
			}
			return map[string]string{"stuck": ""}
		}),
	}
}

func callCheck(name string, replacements func() map[string]string) *analysis.Analyzer {
	run := func(pass *analysis.Pass) (any, error) {
		for _, file := range pass.Files {
			for node := range ast.Preorder(file) {
				call, ok := node.(*ast.CallExpr)
				if !ok {
					continue
				}
				callee := types.ExprString(call.Fun)
				replacement, ok := replacements()[callee]
				if !ok {
					continue
				}
				d := analysis.Diagnostic{Pos: call.Pos(), End: call.End(), Category: name, Message: fmt.Sprintf("call of %s", callee)}
				if replacement != "" {
					edits := []analysis.TextEdit{{Pos: call.Pos(), End: call.End(), NewText: []byte(replacement)}}
					if callee == "lib.Old" && usesOfImports(pass, file) == 1 {
						edits = append(edits, analysis.TextEdit{Pos: file.Decls[0].Pos(), End: file.Decls[0].End()})
					}
					title := "Replace it"
					if callee == "risky" {
						title = fix.Title(title, "all is well")
					}
					d.SuggestedFixes = []analysis.SuggestedFix{{Message: title, TextEdits: edits}}
				}
				pass.Report(d)
			}
		}
		return nil, nil
	}
	return &analysis.Analyzer{Name: name, Doc: "summary of " + name + "\n\nThe manual of " + name + ".", Run: run}
}

func usesOfImports(pass *analysis.Pass, file *ast.File) int {
	n := 0
	for id, object := range pass.TypesInfo.Uses {
		if _, ok := object.(*types.PkgName); ok && file.Pos() <= id.Pos() && id.Pos() < file.End() {
			n++
		}
	}
	return n
}

const declarations = "package p\n\nvar good, old, older, split, wrong, ping, pong, stuck, latent, risky, toRisky, toStuck, toLatent func()\n"

// goFile returns a gofmt-clean file whose first statement is on line 4.
func goFile(statements ...string) string {
	return "package p\n\nfunc _() {\n\t" + strings.Join(statements, "\n\t") + "\n}\n"
}

// enter makes a module of the files in archive, and makes it the working directory.
func enter(t *testing.T, archive string) string {
	t.Helper()
	dir := testmodule.New(t, "-- go.mod --\nmodule m\n\ngo 1.26\n"+archive)
	t.Chdir(dir)
	for name, value := range map[string]string{"URLENCLINT_CACHE": "off", "GOFLAGS": "-buildvcs=false", "GOPROXY": "off", "GOWORK": "off", "GITHUB_WORKSPACE": "", "GITHUB_STEP_SUMMARY": ""} {
		t.Setenv(name, value)
	}
	return dir
}

// enterPackage is enter for a module whose root package has a.go and the declarations.
func enterPackage(t *testing.T, a string) string {
	t.Helper()
	return enter(t, "-- decl.go --\n"+declarations+"-- a.go --\n"+a)
}

type outcome struct {
	t              *testing.T
	args           []string
	status         status
	stdout, stderr string
}

func runWith(t *testing.T, checks func(*analyzer.Options) []*analysis.Analyzer, stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	result := command{strings.NewReader(stdin), &stdout, &stderr, checks}.run(args)
	return outcome{t, args, result, stdout.String(), stderr.String()}
}

func run(t *testing.T, args ...string) outcome { return runWith(t, standIns, "", args...) }

func (o outcome) exits(want status) outcome {
	o.t.Helper()
	if o.status != want {
		o.t.Errorf("%q: status %d, want %d\n%s%s", o.args, o.status, want, o.stdout, o.stderr)
	}
	return o
}

func (o outcome) prints(want string) outcome {
	o.t.Helper()
	if o.stdout != want {
		o.t.Errorf("%q: standard output is\n%s\nwant\n%s\nstandard error is\n%s", o.args, o.stdout, want, o.stderr)
	}
	return o
}

func (o outcome) mentions(want string) outcome {
	o.t.Helper()
	if !strings.Contains(o.stdout, want) {
		o.t.Errorf("%q: standard output lacks %q:\n%s", o.args, want, o.stdout)
	}
	return o
}

func (o outcome) says(want string) outcome {
	o.t.Helper()
	if !strings.Contains(o.stderr, want) {
		o.t.Errorf("%q: standard error lacks %q:\n%s", o.args, want, o.stderr)
	}
	return o
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got := contentOf(t, path); got != want {
		t.Errorf("%s holds\n%q\nwant\n%q", path, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
