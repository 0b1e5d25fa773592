package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestDirectivesHoldAcrossPackagesAndModules(t *testing.T) {
	module := archived(t, "directives")
	dir := module.write(t)
	for _, name := range []string{"command", "command from its cache"} {
		t.Run(name, func(t *testing.T) {
			assertSame(t, commandFindings(t, urlenclint(t), dir), module.wanted(), finding.place)
		})
	}
	t.Run("go vet", func(t *testing.T) { assertSame(t, vetFindings(t, dir), module.wanted(), finding.place) })
	t.Run("nogo", func(t *testing.T) {
		got, _ := nogoRun(t, dir)
		assertSame(t, got, module.wanted(), finding.place)
	})
}

func TestFindingNamesTheQuirkThatWouldExplainIt(t *testing.T) {
	module := archived(t, "directives")
	dir := module.write(t)
	before, _, _ := strings.Cut(module["app/app.go"], "func Other")
	place := fmt.Sprintf("app/app.go:%d", strings.Count(before, "\n")+1)
	if got := run(t, command(dir, urlenclint(t), "why", place)); !strings.Contains(got.stdout, "//urlenclint:receiver form-paths") {
		t.Errorf("why gives no hint: %s", got)
	}
}

var goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

// TestExplainedDirectives lints the example in each page that explain prints.
func TestExplainedDirectives(t *testing.T) {
	module := files{"go.mod": "module example.com/manual\n\ngo 1.26.0\n"}
	var want []finding
	for _, name := range []string{"ignore", "text", "receiver"} {
		page := mustRun(t, command(scratch, urlenclint(t), "explain", name))
		example := goBlock.FindStringSubmatch(page)
		if example == nil || !strings.HasPrefix(page, "`//urlenclint:"+name) {
			t.Fatalf("explain %s prints:\n%s", name, page)
		}
		file := name + ".go"
		module[file] = "package manual\nimport \"net/url\"\nvar _ = url.Parse\n\n" + example[1]
		for i, line := range strings.Split(module[file], "\n") {
			if strings.HasSuffix(line, "// reported") {
				want = append(want, finding{file: file, line: i + 1})
			}
		}
	}
	got := commandFindings(t, urlenclint(t), module.write(t))
	assertSame(t, got, want, func(f finding) string { return fmt.Sprint(f.file, ":", f.line) })
}

// TestFixesSuitDeclaredReceivers runs the fixed code against servers that have the quirks.
func TestFixesSuitDeclaredReceivers(t *testing.T) {
	dir := archived(t, "receivers").write(t)
	runExpecting(t, 1, command(dir, "go", "test", "./..."))
	mustRun(t, command(dir, urlenclint(t), "-fix", "-unsafe-fixes", "./..."))
	mustRun(t, command(dir, "go", "test", "./..."))
	mustRun(t, command(dir, urlenclint(t), "./..."))
}
