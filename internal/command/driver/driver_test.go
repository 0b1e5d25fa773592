package driver_test

import (
	"context"
	"errors"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

const goMod = "-- go.mod --\nmodule example.com/m\ngo 1.24\n"

// app sees low's method only through mid's result.
const layers = goMod + `
-- low/low.go --
package low
type T struct{}
func (T) BadMethod() {}
func Bad() {}
-- mid/mid.go --
package mid
import "example.com/m/low"
func Get() low.T { low.Bad(); return low.T{} }
-- app/app.go --
package app
import "example.com/m/mid"
func F() {
	mid.Get().
		BadMethod()
}
`

var layerFindings = []string{"app.go:4 Get>Bad", "app.go:4 BadMethod", "mid.go:3 Bad"}

func TestFinding(t *testing.T) {
	t.Parallel()
	const source = "\ufeffpackage m\r\n//line other.y:40\r\nfunc Bad() {}\r\nfunc é() { Bad() }\r\n"
	s := newSession(t, goMod)
	s.write("m.go", source)
	file, start := s.path("m.go"), strings.LastIndex(source, "Bad")
	at := func(n int) finding.Position { return finding.Position{Line: 4, Column: 13 + n, Offset: start + n} }
	want := driver.Result{Packages: 1, Files: []string{file}, Imports: driver.Imports{}, Findings: []finding.Finding{{
		Check: "calls", Message: "Bad", Package: "example.com/m",
		Span:    finding.Span{File: file, Start: at(0), End: at(5)},
		Related: []finding.Step{{Span: finding.Span{File: file, Start: at(3), End: at(3)}, Message: "called"}},
		Fix: &finding.Fix{
			Message: "drop",
			Edits:   []finding.Edit{{File: file, Start: start, End: start + 5, NewText: "\xff"}},
			Sources: map[string]finding.Hash{file: finding.HashOf([]byte(source))},
		},
	}}}
	for range 2 {
		if got := s.run(); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers+"-- app/other.go --\npackage app\nfunc G() { F() }\n-- docs/README --\n")
	s.Patterns = []string{"./app/app.go"}
	s.expect(layerFindings[:2]...)
	s.Patterns = []string{"example.com/m/mid", "./docs/...", "./missing"}
	s.expect("mid.go:3 Bad", "error ./docs/...", "error ./missing")
	s.Dir, s.Patterns = s.path("mid"), nil
	s.expect("mid.go:3 Bad")
}

func TestTests(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers+`
-- low/export_test.go --
package low
func (T) Hook() { Bad() }
-- low/low_test.go --
package low_test
import "example.com/m/mid"
func f() { mid.Get().Hook() }
-- only/only_test.go --
package only_test
import "example.com/m/low"
func f() { low.Bad() }
`)
	s.Patterns = []string{"./low", "./only"}
	for range 2 {
		result := s.expect("export_test.go:2 Bad", "low_test.go:3 Get>Bad", "low_test.go:3 Hook>Bad", "only_test.go:3 Bad")
		if result.Packages != 2 || result.Findings[1].Package != "example.com/m/low_test" {
			t.Errorf("%d packages, %+v", result.Packages, result.Findings[1])
		}
	}
}

func TestTestsDoNotMultiplyTheWork(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers+`
-- low/export_test.go --
package low
func (T) Hook() { Bad() }
-- low/low_test.go --
package low_test
import "example.com/m/mid"
func f() { mid.Get().Hook() }
`)
	s.expect("app.go:4 Get>Bad", "app.go:4 BadMethod", "export_test.go:2 Bad", "low_test.go:3 Get>Bad", "low_test.go:3 Hook>Bad", "mid.go:3 Bad")
	s.expectAnalysed("app", "low", "low_test", "mid")
}

func TestSkippedTestsAreReadOnlyForFixes(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers+`
-- mid/plain_test.go --
package mid
import ("example.com/m/low"; "example.com/m/tool")
func helper() low.T { tool.Bad(); return undefined }
-- mid/url_test.go --
package mid
import _ "net/url"
func f() { helper().BadMethod() }
-- mid/outer_test.go --
package mid_test
import "example.com/m/tool"
func f() { tool.Bad() }
-- tool/tool.go --
package tool
func Bad() {}
-- only/only_test.go --
package only_test
import "example.com/m/low"
func f() { low.Bad() }
`)
	s.Patterns, s.SkipTests = []string{"./mid", "./only"}, true
	result := s.expect("mid.go:3 Bad", "url_test.go:3 BadMethod", "only_test.go:3 Bad")
	s.expectAnalysed("low", "mid", "only_test")
	if !result.Checked(s.path("mid/outer_test.go")) {
		t.Errorf("a skipped test counts as left out of the build: %q", result.Files)
	}

	s.write("mid/url_test.go", "package mid\nimport _ \"net/url\"\nvar _ int = helper()")
	if errs := s.run().Errors; len(errs) != 1 || errs[0].Kind != driver.BrokenTests {
		t.Errorf("a test that is read does not compile, but got %+v", errs)
	}
}

func TestTestsThatImportEachOthersPackage(t *testing.T) {
	t.Parallel()
	s := newSession(t, goMod+`
-- a/a.go --
package a
func Bad() {}
-- a/a_test.go --
package a
import "example.com/m/b"
func f() { b.Bad() }
-- b/b.go --
package b
func Bad() {}
-- b/b_test.go --
package b
import "example.com/m/a"
func f() { a.Bad() }
`)
	s.expect("a_test.go:3 Bad", "b_test.go:3 Bad")
}

func TestCodeThatCompilesOnlyWithItsTests(t *testing.T) {
	t.Parallel()
	s := newSession(t, goMod+`
-- a/a.go --
package a
func F() { helper() }
-- a/a_test.go --
package a
func helper() {}
-- b/b.go --
package b
import "example.com/m/a"
func f() { a.F() }
`)
	s.expect("error example.com/m/a")
}

func TestBuildConfiguration(t *testing.T) {
	t.Parallel()
	s := newSession(t, goMod+`
-- m.go --
package m
import "unsafe"
func Bad() {}
var _ [unsafe.Sizeof(0) - 8]byte
-- m_plan9.go --
package m
func f() { Bad() }
-- tagged.go --
//go:build extra

package m
func g() { Bad() }
`)
	testmodule.Backdate(t, s.Dir)
	s.Env = testmodule.Env("GOOS=linux", "GOARCH=amd64")
	s.expect()
	s.BuildFlags = []string{"-tags=extra"}
	s.expect("tagged.go:4 Bad")
	s.BuildFlags, s.Env = nil, testmodule.Env("GOOS=plan9", "GOARCH=amd64", "GOFLAGS=-tags=extra")
	s.expect("m_plan9.go:2 Bad", "tagged.go:4 Bad")
	s.Env = testmodule.Env("GOOS=linux", "GOARCH=386")
	s.expect("error example.com/m")
}

func TestOtherModules(t *testing.T) {
	t.Parallel()
	s := newSession(t, `
-- m/go.mod --
module example.com/m
go 1.24
require example.com/dep v1.0.0
replace example.com/dep => ../dep
-- m/m.go --
package m
import "example.com/dep"
func f() {
	dep.BadRead()
	dep.BadUnread()
}
-- dep/go.mod --
module example.com/dep
go 1.24
-- dep/read.go --
package dep
import _ "net/url"
func BadRead() {}
-- dep/unread.go --
package dep
func BadUnread() {}
`)
	root := s.Dir
	s.Dir = s.path("m")
	s.expect("m.go:4 BadRead")

	s.write("../go.work", "go 1.24\nuse ./m\nuse ./dep\n")
	s.expect("m.go:4 BadRead", "m.go:5 BadUnread")

	s.Env = testmodule.Env("GOWORK=off")
	vendor := exec.Command("go", "mod", "vendor")
	vendor.Dir, vendor.Env = s.Dir, s.Env
	if output, err := vendor.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, body := range []string{"BadRead()", "         "} {
		s.write("vendor/example.com/dep/read.go", "package dep\nimport _ \"net/url\"\nfunc BadRead() {}\nfunc BadUnread() { "+body+" }")
		s.write("vendor/example.com/dep/unread.go", "package dep")
		testmodule.Backdate(t, root)
		want := "m.go:5 BadUnread"
		if body == "BadRead()" {
			want += ">BadRead"
		}
		s.expect("m.go:4 BadRead", want)
	}
}

func TestDependencyIsAnalysedOnlyIfAFactIsAskedFor(t *testing.T) {
	t.Parallel()
	s := newSession(t, `
-- go.mod --
module example.com/m
go 1.24
require example.com/sdk v1.0.0
-- m.go --
package m
import "example.com/sdk"
func f(c sdk.Client) { c.Users.Get() }
-- vendor/modules.txt --
# example.com/sdk v1.0.0
## explicit; go 1.24
example.com/sdk
example.com/sdk/groups
example.com/sdk/users
-- vendor/example.com/sdk/sdk.go --
package sdk
import ("example.com/sdk/groups"; "example.com/sdk/users")
type Client struct { Groups groups.Service; Users users.Service }
-- vendor/example.com/sdk/groups/groups.go --
package groups
import _ "net/url"
type Service struct{}
func (Service) BadList() {}
-- vendor/example.com/sdk/users/users.go --
package users
import _ "net/url"
type Service struct{}
func (Service) BadGet() {}
func (s Service) Get() { s.BadGet() }
`)
	s.expect("m.go:3 Get>BadGet")
	s.expectAnalysed("m", "users")

	s.write("m.go", "package m\nimport \"example.com/sdk\"\nfunc f(c sdk.Client) { c.Users.Get(); c.Groups.BadList() }")
	s.expect("m.go:3 Get>BadGet", "m.go:3 BadList")
	s.expectAnalysed("groups", "m")
	if findings := s.runUncached().Findings; len(findings) != 2 {
		t.Errorf("without a cache: %+v", findings)
	}
}

func TestBrokenPackagesAreNamedAndTheRestChecked(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers+`
-- low/broken.go --
package low
var _ int = "text"
-- syntax/syntax.go --
package syntax
func (
-- lost/lost.go --
package lost
import "example.com/m/nowhere"
-- egg/egg.go --
package egg
import _ "example.com/m/hen"
-- hen/hen.go --
package hen
import _ "example.com/m/egg"
-- fails/fails.go --
package fails
-- panics/panics.go --
package panics
-- badtest/a.go --
package badtest
-- badtest/a_test.go --
package badtest
var _ = undefined
`)
	want := layerFindings
	for _, name := range strings.Fields("badtest egg fails hen lost low nowhere panics syntax") {
		want = append(want, "error example.com/m/"+name)
	}
	for range 2 {
		for _, e := range s.expect(want...).Errors {
			want, ok := map[string]driver.Problem{
				"example.com/m/low":     {File: s.path("low/broken.go"), Line: 2, Column: 13},
				"example.com/m/nowhere": {File: s.path("lost/lost.go"), Line: 2, Column: 8},
			}[e.Package]
			if want.Message = e.Problems[0].Message; ok && e.Problems[0] != want {
				t.Errorf("got %+v, want %+v", e.Problems[0], want)
			}
		}
	}
}

func TestOverlay(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers)
	testmodule.Backdate(t, s.Dir)
	s.expect(layerFindings...)
	s.Overlay = map[string][]byte{
		s.path("mid/mid.go"): []byte("package mid\nimport (\"example.com/m/low\"; \"unicode/utf8\")\nfunc Get() low.T { _ = utf8.UTFMax; return low.T{} }"),
	}
	s.expect("app.go:4 BadMethod")
	s.Overlay = nil
	s.expect(layerFindings...)
}

func TestCgo(t *testing.T) {
	if enabled, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); testing.Short() || !strings.HasPrefix(string(enabled), "1") {
		t.Skip("needs the C compiler")
	}
	t.Parallel()
	const source = "package m\n// #include \"m.h\"\nimport \"C\"\nfunc f() { _ = C.one(); Bad() }\n"
	s := newSession(t, goMod+"-- c.go --\n"+source+`
-- m.h --
static int one(void) { return 1; }
-- m.go --
package m
func Bad() {}
-- m_test.go --
package m
func g() { Bad() }
`)
	found := s.expect("c.go:4 Bad", "m_test.go:2 Bad").Findings
	if got := source[found[0].Start.Offset:found[0].End.Offset]; got != "Bad()" || found[0].Fix != nil || found[1].Fix == nil {
		t.Errorf("spans %q, with fixes %v and %v", got, found[0].Fix, found[1].Fix)
	}
	s.write("m.h", "")
	s.expect("error example.com/m")
}

func TestStandardLibrary(t *testing.T) {
	t.Parallel()
	s := newSession(t, goMod)
	s.Patterns = []string{"unsafe", "cmd/internal/sys", "vendor/golang.org/x/text/transform"}
	if testing.Short() {
		s.Patterns = []string{"unsafe", "internal/goarch", "internal/goos"}
	}
	if result := s.expect(); result.Packages != 3 {
		t.Errorf("%d packages", result.Packages)
	}
}

func TestRunFails(t *testing.T) {
	t.Parallel()
	s := newSession(t, layers)
	ctx, cancel := context.WithCancel(t.Context())
	s.Progress = func(int, int) { cancel() }
	if _, err := driver.Run(ctx, s.Config); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
	s.expect(layerFindings...) // and left nothing half done in the cache

	s.write("go.mod", "nonsense")
	if _, err := driver.Run(t.Context(), s.Config); err == nil || !strings.Contains(err.Error(), "go.mod") {
		t.Errorf("a bad go.mod gave %v", err)
	}
}
