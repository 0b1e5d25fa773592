package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// openAll opens the Go files of the shop module in dir, but not those of its dependency.
func openAll(t *testing.T, dir string) *editor {
	t.Helper()
	e := startEditor(t, command(dir, gopls(t)), dir, nil)
	e.open(slices.DeleteFunc(goFiles(t, dir).names(), func(name string) bool { return strings.HasPrefix(name, "third_party/") })...)
	return e
}

func isError(d diagnostic) bool { return d.Severity == severityError }

func TestGoplsFollowsUnsavedEdits(t *testing.T) {
	t.Parallel()
	e := openAll(t, shop(t).write(t))
	for _, test := range []struct {
		name, file, from, to string
		callerFrom, callerTo string // an edit to the "want" comments of api/users.go
		breaksBuild          bool
	}{
		{
			name: "a new bug", file: "api/users.go",
			from: `url.PathEscape(team))`, to: `url.QueryEscape(team)) // want wrongescape`,
		},
		{
			name: "a bug repaired", file: "api/users.go",
			from: `url.QueryEscape(name)) // want wrongescape`, to: `url.PathEscape(name))`,
		},
		{
			name: "a bug caused in another package", file: "links/links.go",
			from: `url.PathEscape(text)`, to: `url.QueryEscape(text)`,
			callerFrom: `links.Segment(title))`, callerTo: `links.Segment(title)) // want wrongescape`,
		},
		{
			name: "a type error in the same file", file: "api/users.go", breaksBuild: true,
			from: `func Ping() {}`, to: `func Ping() { undefined(1 + "") }`,
		},
		{
			name: "a syntax error in the same file", file: "api/users.go", breaksBuild: true,
			from: `func Ping() {}`, to: `func Ping() { println(1 2) }`,
		},
		{
			name: "a type error in an imported package", file: "links/links.go", breaksBuild: true,
			from: `func Unfinished() {}`, to: `func Unfinished() missing { return undefined }`,
		},
		{
			name: "a syntax error in an imported package", file: "links/links.go", breaksBuild: true,
			from: `func Unfinished() {}`, to: `func Unfinished() { if x := ; { `,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			e.t = t
			defer e.setText(test.file, e.buffers[test.file])
			e.replace(test.file, test.from, test.to)
			if broken := slices.ContainsFunc(e.diagnostics[e.uri(test.file)], isError); broken != test.breaksBuild {
				t.Fatalf("gopls sees a compile error: %t, want %t", broken, test.breaksBuild)
			}
			// The caller's buffer stays as it is: only the facts that it imports have changed.
			want := maps.Clone(e.buffers)
			if test.callerFrom != "" {
				want["api/users.go"] = replaceOnce(t, want["api/users.go"], test.callerFrom, test.callerTo)
			}
			assertSame(t, e.findings(), want.wanted(), finding.place)
		})
	}
}

func TestGoplsExplainsAndFixes(t *testing.T) {
	t.Parallel()
	const file = "api/twice.go"
	e := openAll(t, shop(t).write(t))
	reports := e.reports(file)
	if len(reports) != 1 {
		t.Fatalf("got %+v, want one finding", reports)
	}
	d := reports[0]
	if d.Code != "doubleescape" || d.Severity != severityWarning {
		t.Errorf("got %+v, want a warning with the code doubleescape", d)
	}
	shown := []string{d.Range.in(e.buffers[file])}
	for _, step := range d.Related {
		shown = append(shown, step.Location.Range.in(e.buffers[e.name(step.Location.URI)]))
	}
	for _, call := range []string{"url.PathEscape(title)", "url.PathEscape(escaped)"} {
		if !slices.Contains(shown, call) {
			t.Errorf("the finding and its steps show %q, but not %s", shown, call)
		}
	}

	if !e.quickFix(file, d) {
		t.Fatal("no quick fix")
	}
	if left := e.diagnostics[e.uri(file)]; len(left) > 0 || strings.Count(e.buffers[file], "url.PathEscape") != 1 {
		t.Errorf("the quick fix left %+v in:\n%s", left, e.buffers[file])
	}
}

func TestGoplsTurnsOneCheckOff(t *testing.T) {
	t.Parallel()
	dir := shop(t).write(t)
	e := startEditor(t, command(dir, gopls(t)), dir, map[string]bool{"urlconcat": false})
	e.open("api/users.go")
	assertSame(t, e.findings(), withoutCheck(e.buffers.wanted(), "urlconcat"), finding.place)
}
