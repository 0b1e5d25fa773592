package judge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/urlenclint/urlenclint/internal/dev/testpass"
	"github.com/urlenclint/urlenclint/internal/engine"
	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/judge"
)

// examples holds a file for each rule and pattern. CONTRIBUTING.md has the format.
const examples = "../../testdata/rules"

// TestEachRule requires of every rule and pattern an example whose result it alone decides, and a near miss.
func TestEachRule(t *testing.T) {
	strict := map[string]bool{}
	add := func(name string, isStrict bool) {
		if _, taken := strict[name]; taken {
			t.Errorf("two rules are named %s", name)
		}
		strict[name] = isStrict
	}
	for _, rule := range evidence.Rules() {
		add(rule.Name, rule.Strict)
	}
	for _, pattern := range judge.Patterns() {
		add(pattern.Name, pattern.Strict)
	}
	files, err := filepath.Glob(filepath.Join(examples, "*"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if _, known := strict[strings.TrimSuffix(filepath.Base(file), ".txtar")]; !known {
			t.Errorf("%s is no rule's example", file)
		}
	}
	for name, isStrict := range strict {
		t.Run(name, func(t *testing.T) { testRule(t, name, isStrict) })
	}
}

var marker = regexp.MustCompile(`// (fires|near miss): (.+)`)

func testRule(t *testing.T, name string, isStrict bool) {
	text, err := os.ReadFile(filepath.Join(examples, name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	archive := txtar.Parse(text)
	files := testpass.Archive(string(text))
	files["p/p.go"] = preamble(string(archive.Comment), files) + string(archive.Comment)
	with, without := results(t, files, name)

	seen := map[string]bool{}
	for i, line := range strings.Split(string(archive.Comment), "\n") {
		on, off := with[i+1], without[i+1]
		match := marker.FindStringSubmatch(line)
		if match == nil {
			if on.check != "" && !on.strict {
				t.Errorf("line %d: unexpected finding %v", i+1, on)
			}
			continue
		}
		seen[match[1]] = true
		if on.String() != match[2] {
			t.Errorf("line %d: got %q, want %q", i+1, on, match[2])
		}
		// What a rule for -strict finds, -strict may also find without it.
		decides := on.String() != off.String() || on.remedy != off.remedy || isStrict && on.rule == name
		if decides != (match[1] == "fires") {
			t.Errorf("line %d is marked %q, but gives %#v with the rule and %#v without", i+1, match[1], on, off)
		}
	}
	if len(seen) < 2 {
		t.Error(`the example needs a line marked "fires" and one marked "near miss"`)
	}
}

// preamble returns, on one line, the package clause and the imports that the code uses.
func preamble(code string, others testpass.Files) string {
	paths := strings.Fields("bytes crypto/hmac crypto/sha1 database/sql encoding/base64 encoding/json flag fmt html io log net/http " +
		"net/http/httputil net/url os path path/filepath regexp strconv strings time unicode")
	for name := range others {
		paths = append(paths, filepath.ToSlash(filepath.Dir(name)))
	}
	slices.Sort(paths)
	text := "package p;"
	for _, path := range slices.Compact(paths) {
		if regexp.MustCompile(`[^\w."/]` + filepath.Base(path) + `\.[A-Z]`).MatchString(code) {
			text += fmt.Sprintf("import %q;", path)
		}
	}
	return text + "\n"
}

// A result is the finding on a line. The zero value is none.
type result struct {
	check, remedy, rule string
	strict              bool
}

func (r result) String() string {
	switch {
	case r.check == "":
		return "silent"
	case r.strict:
		return r.check + " -strict"
	}
	return r.check
}

// results returns the findings of p/p.go by line, with all rules and without one.
func results(t *testing.T, files testpass.Files, rule string) (with, without map[int]result) {
	t.Helper()
	program := testpass.Load(files)
	if program.Err != nil {
		t.Fatal(program.Err)
	}
	byLine := func(report *engine.Report, err error) map[int]result {
		if err != nil {
			t.Fatal(err)
		}
		lines := map[int]result{}
		for _, f := range report.Findings {
			line := program.Fset.Position(f.Node.Pos()).Line - 1 // after the preamble
			if known, ok := lines[line]; !ok || known.strict {
				lines[line] = result{string(f.Kind.Check()), f.Remedy.String(), f.Rule, f.StrictOnly}
			}
		}
		return lines
	}
	probe := &analysis.Analyzer{Name: "probe", Requires: []*analysis.Analyzer{engine.Analyzer}, Run: func(pass *analysis.Pass) (any, error) {
		if found := pass.ResultOf[engine.Analyzer].(*engine.Result); pass.Pkg.Path() == "p" {
			with = byLine(found.Report(pass, engine.Options{Strict: true}))
			without = byLine(found.Without(pass, rule, engine.Options{Strict: true}))
		}
		return nil, nil
	}}
	if _, err := program.Analyze([]*analysis.Analyzer{probe}); err != nil {
		t.Fatal(err)
	}
	return with, without
}
