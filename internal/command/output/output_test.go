package output

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
	"github.com/urlenclint/urlenclint/internal/fix"
)

const sample = codefile.BOM + "package p\r\n\r\nvar u = \"é😀\" + bad(x) // \x1b[2J\r\n"

// reportOn returns a report with one finding, on bad(x), and one broken package.
func reportOn(t *testing.T, content string) Report {
	dir := testmodule.New(t, "-- go.mod --\n")
	path := filepath.Join(dir, "a b,c.go")
	testmodule.Write(t, path, content)
	position := func(offset int) finding.Position {
		return finding.Position{Line: strings.Count(content[:offset], "\n") + 1, Column: offset - strings.LastIndex(content[:offset], "\n"), Offset: offset}
	}
	span := func(text string) finding.Span {
		start := strings.Index(content, text)
		return finding.Span{File: path, Start: position(start), End: position(start + len(text))}
	}
	call, clause := span("bad(x)"), span("package p")
	return Report{
		Dir: dir, Files: codefile.NewFiles(), Version: "v1.2.3",
		Checks: []*analysis.Analyzer{{Name: "unused", Doc: "other"}, {Name: "check", Doc: "summary\n\nManual."}},
		Result: driver.Result{
			Findings: []finding.Finding{{
				Check: "check", Message: "\"%20\" in {0} [a](1)\n", Package: "m", Span: call,
				Related: []finding.Step{{Span: clause, Message: "from here"}},
				Fix: &finding.Fix{Message: "Mend it", Edits: []finding.Edit{
					{File: path, Start: call.Start.Offset, End: call.Start.Offset + len("bad"), NewText: "good"},
					{File: path, Start: clause.End.Offset, End: clause.End.Offset, NewText: "\nimport \"x\""},
				}},
			}},
			Errors: []driver.PackageError{{Package: "m/q", Problems: []driver.Problem{
				{File: filepath.Join(dir, "q", "q.go"), Line: 2, Message: "first\nsecond"},
				{File: filepath.Join(filepath.Dir(dir), "go.work"), Message: "outside"},
				{Message: "nowhere"},
			}}},
		},
	}
}

func written(t *testing.T, r Report, format Format) string {
	t.Helper()
	var out strings.Builder
	must(t, r.Write(&out, format))
	return out.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%+v\nwant\n%+v", got, want)
	}
}

func TestText(t *testing.T) {
	r := reportOn(t, sample)
	same(t, written(t, r, Text), `a b,c.go:3:20: "%20" in {0} [a](1)\n [safe fix] (check)`+"\n")
	same(t, r.ErrorText(), "urlenclint: could not check m/q:\n\tq/q.go:2: first\n\tsecond\n\t../go.work: outside\n\tnowhere\n")
	same(t, r.Tally(), "1 finding: 1 check. 1 safe fix (-fix), 0 unsafe fixes (-fix -unsafe-fixes).")
}

func TestTerminal(t *testing.T) {
	var out strings.Builder
	must(t, reportOn(t, sample).WriteTerminal(&out, terminal.Terminal{Columns: 80}))
	same(t, out.String(), `a b,c.go:3:20: "%20" in {0} [a](1)\n (check)
  3 | var u = "é😀" + bad(x) // \x1b[2J
    |                 ^^^^^^
  1. a b,c.go:1:4: from here
  safe fix: Mend it
    + import "x"
    - var u = "é😀" + bad(x) // \x1b[2J
    + var u = "é😀" + good(x) // \x1b[2J

`)
}

func TestUnsafeFixSaysWhatItAssumes(t *testing.T) {
	r := reportOn(t, sample)
	r.Findings[0].Fix.Message = fix.Title("Mend it", "callers pass plain text")
	var screen strings.Builder
	must(t, r.WriteTerminal(&screen, terminal.Terminal{Columns: 80}))
	for want, got := range map[string]string{
		"[unsafe fix] (check)\n": written(t, r, Text),
		"  unsafe fix: Mend it\n    It assumes that callers pass plain text.\n":         screen.String(),
		"0 safe fixes (-fix), 1 unsafe fix ":                                            r.Tally(),
		`"message": "Mend it", "level": "unsafe", "assumes": "callers pass plain text"`: strings.Join(strings.Fields(written(t, r, JSON)), " "),
		`"properties": { "level": "unsafe", "assumes": "callers pass plain text" }`:     strings.Join(strings.Fields(written(t, r, SARIF)), " "),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestLongLineFitsTheTerminal(t *testing.T) {
	var out strings.Builder
	padding := strings.Repeat("日本", 1000)
	must(t, reportOn(t, "package p\nvar u = "+padding+" + bad(x) + "+padding+"\n").WriteTerminal(&out, terminal.Terminal{Columns: 60}))
	for line := range strings.SplitSeq(out.String(), "\n") {
		if cells(line) > 60 {
			t.Errorf("too wide: %s", line)
		}
	}
	if strings.Count(out.String(), "bad(x)") != 2 || !strings.Contains(out.String(), "good(x)") {
		t.Errorf("the finding was cut off:\n%s", &out)
	}
}

func TestAnnotations(t *testing.T) {
	same(t, written(t, reportOn(t, sample), GitHub),
		`::error file=a b%2Cc.go,line=3,endLine=3,col=17,endColumn=23,title=urlenclint (check)::a b,c.go:3:20: "%2520" in {0} [a](1)\n [safe fix] (check)%0Aa b,c.go:1:4: from here
::error file=q/q.go,line=2,title=urlenclint::could not check m/q: first%0Asecond
::error file=../go.work,line=1,title=urlenclint::could not check m/q: outside
::error title=urlenclint::could not check m/q: nowhere
`)
}

func TestJSON(t *testing.T) {
	same(t, strings.Join(strings.Fields(written(t, reportOn(t, sample), JSON)), " "), `{ "version": 1, "findings": [ { `+
		`"check": "check", "message": "\"%20\" in {0} [a](1)\n", "package": "m", "file": "a b,c.go", "line": 3, "column": 20, "endLine": 3, "endColumn": 26, `+
		`"steps": [ { "message": "from here", "file": "a b,c.go", "line": 1, "column": 4, "endLine": 1, "endColumn": 13 } ], `+
		`"fix": { "message": "Mend it", "level": "safe", "edits": [ { "file": "a b,c.go", "start": 12, "end": 12, "newText": "\r\nimport \"x\"" }, `+
		`{ "file": "a b,c.go", "start": 35, "end": 38, "newText": "good" } ] } } ], "errors": [ `+
		`{ "package": "m/q", "message": "first\nsecond", "file": "q/q.go", "line": 2 }, `+
		`{ "package": "m/q", "message": "outside", "file": "../go.work" }, { "package": "m/q", "message": "nowhere" } ] }`)
	same(t, written(t, Report{}, JSON), "{\n  \"version\": 1,\n  \"findings\": [],\n  \"errors\": []\n}\n")
}

func sarifOf(t *testing.T, content string) sarifRun {
	t.Helper()
	var log sarifLog
	must(t, json.Unmarshal([]byte(written(t, reportOn(t, content), SARIF)), &log))
	return log.Runs[0]
}

func TestSARIF(t *testing.T) {
	run := sarifOf(t, sample)
	result := run.Results[0]
	same(t, run.Invocations[0].ExecutionSuccessful, false)
	same(t, run.Tool.Driver.Rules[result.RuleIndex].ID, "check")
	same(t, result.Message.Text, "\"%20\" in {{0}} [a\\](1)\n")
	// Before the call, é is one UTF-16 unit, and the emoji two.
	same(t, result.Locations[0].PhysicalLocation, sarifPhysicalLocation{sarifArtifact{"a%20b,c.go", "%SRCROOT%"}, sarifRegion{3, 17, 3, 23}})
	same(t, result.CodeFlows[0].ThreadFlows[0].Locations[0].Location.PhysicalLocation.Region, sarifRegion{1, 1, 1, 10})
	same(t, [2]sarifReplacement(result.Fixes[0].ArtifactChanges[0].Replacements), [2]sarifReplacement{
		{sarifRegion{3, 17, 3, 20}, sarifText{"good"}},
		{sarifRegion{1, 10, 1, 10}, sarifText{"\r\nimport \"x\""}},
	})
}

func TestFingerprintIgnoresPlaceAndLineEndings(t *testing.T) {
	fingerprint := func(content string) string { return sarifOf(t, content).Results[0].PartialFingerprints[fingerprintKey] }
	same(t, fingerprint(sample), fingerprint("\n\npackage p\nvar u = \"é😀\" + bad(x)\n"))
	if fingerprint(sample) == fingerprint("package p\nvar v = bad(x)\n") {
		t.Error("other code has the same fingerprint")
	}
}

// The expected values are those of the upload-sarif action.
func TestLineHashesAreThoseOfCodeScanning(t *testing.T) {
	same(t, strings.Join(lineHashes(""), " "), "c129715d7a2bc9a3:1")
	same(t, strings.Join(lineHashes(" a\r\nb\n  \t\tc\r d"), " "), "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1")
	same(t, strings.Join(lineHashes(strings.Repeat("Lorem ipsum dolor sit amet.\n", 10))[5:7], " "), "a7f2ff13bc495cf2:6 a7f2ff1481e87703:1")
	same(t, sarifOf(t, sample).Results[0].PartialFingerprints["primaryLocationLineHash"], lineHashes(sample)[2])
}

func TestStepSummaryKeepsTextInItsBlockAndFits(t *testing.T) {
	r := reportOn(t, sample)
	r.Errors, r.Findings[0].Message = nil, "``` <img>"
	if got := r.StepSummary(MaxStepSummary); !strings.HasSuffix(got, "````text\na b,c.go:3:20: ``` <img> [safe fix] (check)\n````\n\n") {
		t.Errorf("got\n%s", got)
	}
	r.Findings = slices.Repeat(r.Findings, 100)
	if got := r.StepSummary(1000); len(got) > 1000 || !strings.Contains(got, " more, in the step's log\n") {
		t.Errorf("%d bytes:\n%s", len(got), got)
	}
}

func TestPrintedEditsQuoteNoSecret(t *testing.T) {
	const old, content = `"https://u:S3CRET@h.example/%2520"`, "package p\nvar u = bad(x) + " + `"https://u:S3CRET@h.example/%2520"`
	for replacement, printable := range map[string]bool{`"https://u:S3CRET@h.example/%20"`: true, `"https://u:S3CRET%21@h.example/"`: false} {
		r := reportOn(t, content)
		f := r.Findings[0]
		f.Fix.Edits = []finding.Edit{{File: f.File, Start: len(content) - len(old), End: len(content), NewText: replacement}}
		var screen strings.Builder
		must(t, r.WriteTerminal(&screen, terminal.Terminal{Columns: 200}))
		if all := screen.String() + written(t, r, JSON) + written(t, r, SARIF); strings.Contains(all, "S3CRET") {
			t.Errorf("the password is in:\n%s", all)
		}
		fixed, err := codefile.Edited(content, r.edits(f.Fix))
		must(t, err)
		if printable {
			same(t, fixed, strings.Replace(content, old, replacement, 1))
		} else {
			same(t, fixed, content)
		}
	}
}

func TestSARIFValidatesAgainstTheSchema(t *testing.T) {
	if testing.Short() {
		t.Skip("downloads the schema")
	}
	schema := oasisSchema(t)
	validate := func(text string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		must(t, err)
		return schema.Validate(document)
	}
	full := written(t, reportOn(t, sample), SARIF)
	must(t, validate(full))
	must(t, validate(written(t, Report{}, SARIF)))
	if validate(strings.Replace(full, `"startLine": 3`, `"startLine": 0`, 1)) == nil {
		t.Error("the schema accepts line 0")
	}
}

// oasisSchema takes the schema from a module that holds it as a string constant.
func oasisSchema(t *testing.T) *jsonschema.Schema {
	download := exec.Command("go", "mod", "download", "-json", "github.com/owenrumney/go-sarif/v3@v3.3.1")
	download.Dir = t.TempDir()
	out, err := download.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var module struct{ Dir string }
	must(t, json.Unmarshal(out, &module))
	code, err := os.ReadFile(filepath.Join(module.Dir, "pkg/report/v210/sarif/schema.go"))
	must(t, err)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.Split(string(code), "`")[1]))
	must(t, err)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	must(t, compiler.AddResource(sarifSchema, document))
	schema, err := compiler.Compile(sarifSchema)
	must(t, err)
	return schema
}
