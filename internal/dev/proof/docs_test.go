package proof

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/imports"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// directiveCheck reports comments, so its page has no program to run.
const directiveCheck = "urldirective"

// An example is the part of a check's page that can be run.
type example struct {
	wrong, right  string // each declares func Example(s string) string
	sent, arrives string
}

var witnessLine = regexp.MustCompile(`(?m)^Witness: ("(?:[^"\\]|\\.)*") arrives as ("(?:[^"\\]|\\.)*")\.$`)

func readExample(t *testing.T, check *analysis.Analyzer) example {
	t.Helper()
	code := func(heading string) string {
		section := regexp.MustCompile(`(?m)^` + heading + `\n((?:(?:\t.*)?\n)+)`).FindStringSubmatch(check.Doc + "\n")
		if section == nil {
			t.Fatalf("the page of %s has no code under %q", check.Name, heading)
		}
		return section[1]
	}
	witness := witnessLine.FindStringSubmatch(check.Doc)
	if witness == nil {
		t.Fatalf("the page of %s has no line that matches %s", check.Name, witnessLine)
	}
	sent, err := strconv.Unquote(witness[1])
	must(t, err)
	arrives, err := strconv.Unquote(witness[2])
	must(t, err)
	if sent == arrives {
		t.Fatalf("the witness of %s shows no change", check.Name)
	}
	return example{code("Wrong:"), code("Right:"), sent, arrives}
}

func TestExamples(t *testing.T) {
	files := map[string]string{"go.mod": "module examples\n\ngo 1.26.0\n"}
	want := make(map[string]string) // what each package's Example returns
	var specs, calls strings.Builder
	for _, check := range analyzer.All() {
		if check.Name == directiveCheck {
			continue
		}
		e := readExample(t, check)
		want[check.Name+"/wrong"], want[check.Name+"/right"] = e.arrives, e.sent
		for version, code := range map[string]string{"wrong": e.wrong, "right": e.right} {
			dir := check.Name + "/" + version
			source, err := imports.Process("example.go", []byte("package example\n"+code), nil)
			if err != nil {
				t.Fatalf("%s: %v", dir, err)
			}
			files[dir+"/example.go"] = string(source)
			fmt.Fprintf(&specs, "\t%s %q\n", check.Name+version, "examples/"+dir)
			fmt.Fprintf(&calls, "\t\t%q: %s.Example(%q),\n", dir, check.Name+version, e.sent)
		}
	}
	if len(want) == 0 {
		t.Fatal("there are no checks")
	}
	files["main.go"] = fmt.Sprintf(exampleRunner, &specs, &calls)
	m := testmodule.Create(t, "examples", files)
	binary, err := m.Link(t)
	must(t, err)
	got := testmodule.Report[string](t, binary)
	findings := make(map[string][]finding)
	for _, f := range vet(t, m, "./...") {
		dir := strings.TrimPrefix(f.pkg, "examples/")
		findings[dir] = append(findings[dir], f)
	}

	for _, dir := range slices.Sorted(maps.Keys(want)) {
		if got[dir] != want[dir] {
			t.Errorf("%s returns %q, but its page says %q", dir, got[dir], want[dir])
		}
		check, version := path.Dir(dir), path.Base(dir)
		if version == "wrong" && len(findings[dir]) == 0 {
			t.Errorf("%s is not reported", dir)
		}
		for _, f := range findings[dir] {
			if version == "right" || f.Check != check {
				t.Errorf("%s has an unexpected finding: %s", dir, f)
			}
		}
	}
}

const exampleRunner = `package main

import (
	"encoding/json"
	"os"

%s)

func main() {
	err := json.NewEncoder(os.Stdout).Encode(map[string]string{
%s	})
	if err != nil {
		panic(err)
	}
}
`
