package proof

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

const projectRoot = "../../.."

var update = flag.Bool("update", false, "rewrite testdata/cases/known.txt and docs/checks.md")

func TestMain(m *testing.M) { testmodule.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type finding struct {
	pkg      string
	Check    string `json:"category"`
	Position string `json:"posn"`
	Message  string `json:"message"`
}

func (f finding) String() string {
	return fmt.Sprintf("%s: %s: %s", filepath.Base(f.Position), f.Check, f.Message)
}

func vet(t *testing.T, m testmodule.Module, args ...string) []finding {
	t.Helper()
	stdout, err := m.Go(append([]string{"vet", "-json", "-vettool=" + testmodule.Tool(t)}, args...)...)
	must(t, err)
	var all []finding
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); ; {
		var packages map[string]map[string]json.RawMessage
		err := decoder.Decode(&packages)
		if errors.Is(err, io.EOF) {
			return all
		}
		must(t, err)
		for pkg, checks := range packages {
			for check, result := range checks {
				var findings []finding
				if json.Unmarshal(result, &findings) != nil {
					t.Errorf("%s failed on %s: %s", check, pkg, result)
				}
				for _, f := range findings {
					f.pkg = pkg
					all = append(all, f)
				}
			}
		}
	}
}

func indent(text string) string {
	return "\t" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n\t")
}
