package pin

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/dev/wanted"
)

var older = flag.Bool("older", false, "the tests were built with -modfile=older.mod")

var olderModule, _ = filepath.Abs("older.mod")

func buildFlags() []string {
	if *older {
		return []string{"-modfile=" + olderModule}
	}
	return nil
}

// TestFindings checks programs that use the libraries. Those in "newest" and "older" are alike but for their findings.
func TestFindings(t *testing.T) {
	if *older {
		wanted.Check(t, driver.Config{Dir: "testdata/older", BuildFlags: buildFlags()})
		return
	}
	wanted.Check(t, driver.Config{Dir: "testdata/newest"})
	wanted.Check(t, driver.Config{Dir: "testdata/any"})
}
