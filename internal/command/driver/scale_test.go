package driver_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

// chain returns a module in which each package wraps the type and the functions of the one before, and the last has a bug.
func chain(packages int) string {
	var archive strings.Builder
	archive.WriteString(goMod + `
-- p0/p.go --
package p0
import "net/url"
type T struct{ Base string }
func Get(u string) { url.Parse(u) }
func Escape(s string) string { return url.QueryEscape(s) }
`)
	for i := 1; i < packages; i++ {
		fmt.Fprintf(&archive, `-- p%d/p.go --
package p%[1]d
import previous "example.com/m/p%d"
type T struct{ Previous *previous.T }
func Get(u string) { previous.Get(u) }
func Escape(s string) string { return previous.Escape(s) }
`, i, i-1)
	}
	archive.WriteString(`func Use(name string) { Get("https://example.com/" + Escape(name)) }`)
	return archive.String()
}

func BenchmarkChainOfPackages(b *testing.B) {
	for _, packages := range []int{160, 1600} {
		b.Run(fmt.Sprint(packages), func(b *testing.B) {
			config := driver.Config{Dir: testmodule.New(b, chain(packages)), Patterns: []string{"./..."}, Env: testmodule.Env(), Analyzers: analyzer.All()}
			for b.Loop() {
				config.CacheDir = b.TempDir()
				if result, err := driver.Run(b.Context(), config); err != nil || len(result.Findings) != 1 {
					b.Fatalf("%d findings, %v, %v", len(result.Findings), result.Errors, err)
				}
			}
		})
	}
}
