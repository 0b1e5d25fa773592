package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/analyzer"
)

const (
	rulesGo    = "github.com/bazelbuild/rules_go@v0.62.0"
	rulesGoSum = "h1:FpVmU5mfoqSiY6dLquUAtldkcKOMLrmNaWrSnXuGPF4="
)

// nogoSources are the files of rules_go's target //go/tools/builders:nogo_srcs that today's Go compiles.
var nogoSources = []string{
	"constants.go", "env.go", "flags.go", "nogo_fix.go", "nogo_goversions_go122.go",
	"nogo_main.go", "nogo_typeparams_go118.go", "nogo_version.go", "nolint.go",
}

// nogo is Bazel's analysis driver with every check inside, built as rules_go builds it.
var nogo = program("nogo", func(t testing.TB, path string) *exec.Cmd {
	var download struct{ Dir, Sum string }
	must(t, json.Unmarshal([]byte(mustRun(t, command(scratch, "go", "mod", "download", "-json", rulesGo))), &download))
	if download.Sum != rulesGoSum {
		t.Fatalf("%s has the hash %s", rulesGo, download.Sum)
	}
	ours := sourceFiles(t)
	driver := files{"go.mod": ours["go.mod"], "go.sum": ours["go.sum"], "analyzers.go": nogoAnalyzers()}
	for _, name := range nogoSources {
		source, err := os.ReadFile(filepath.Join(download.Dir, "go", "tools", "builders", name))
		must(t, err)
		driver[name] = string(source)
	}
	root, err := filepath.Abs(checkout)
	must(t, err)
	dir := driver.write(t)
	// The driver imports an internal package of x/tools, which Bazel allows and the go command only from within.
	mustRun(t, command(dir, "go", "mod", "edit", "-module=golang.org/x/tools/nogo",
		"-require="+modulePath+"@v0.0.0", "-replace="+modulePath+"="+root))
	return command(dir, "go", "build", "-o", path)
})

// nogoAnalyzers returns the file that the nogo rule generates from its deps.
func nogoAnalyzers() string {
	var imports, analyzers strings.Builder
	for _, check := range analyzer.All() {
		fmt.Fprintf(&imports, "import %q\n", modulePath+"/passes/"+check.Name)
		fmt.Fprintf(&analyzers, "%s.Analyzer, ", check.Name)
	}
	return fmt.Sprintf(`package main
import "golang.org/x/tools/go/analysis"
%s
var analyzers = []*analysis.Analyzer{%s}
var configs map[string]config
const debugMode = false
`, &imports, &analyzers)
}

type listedPackage struct {
	ImportPath, Dir, Export string
	Standard, DepOnly       bool
	GoFiles, Imports        []string
}

// listCompiled returns the packages of the module in dir, each after those that it imports.
func listCompiled(t *testing.T, dir string) []listedPackage {
	t.Helper()
	var packages []listedPackage
	decoder := json.NewDecoder(strings.NewReader(mustRun(t, command(dir, "go", "list", "-export", "-deps", "-json", "./..."))))
	for decoder.More() {
		var p listedPackage
		must(t, decoder.Decode(&p))
		packages = append(packages, p)
	}
	return packages
}

// nogoRun runs nogo once for each package, as Bazel does: with the facts of direct imports only,
// and never on the standard library. It returns the findings, and the patches that nogo wrote.
func nogoRun(t *testing.T, dir string) (found []finding, patches []string) {
	t.Helper()
	packages := listCompiled(t, dir)
	var importcfg strings.Builder
	for _, p := range packages {
		if p.ImportPath != "unsafe" {
			fmt.Fprintf(&importcfg, "packagefile %s=%s\n", p.ImportPath, p.Export)
		}
	}
	importcfgFile := filepath.Join(files{"importcfg": importcfg.String()}.write(t), "importcfg")
	facts := map[string]string{}
	for _, p := range packages {
		if p.Standard {
			continue
		}
		out := t.TempDir()
		facts[p.ImportPath] = filepath.Join(out, "facts")
		args := []string{"-p", p.ImportPath, "-importcfg", importcfgFile, "-x", facts[p.ImportPath], "-fix_dir", out, fmt.Sprint("-facts_only=", p.DepOnly)}
		for _, imported := range p.Imports {
			if file, ok := facts[imported]; ok {
				args = append(args, "-fact", imported+"="+file)
			}
		}
		for _, name := range p.GoFiles {
			args = append(args, relative(t, dir, filepath.Join(p.Dir, name)))
		}
		found = append(found, nogoFindings(t, run(t, command(dir, nogo(t), args...)))...)
		written, err := filepath.Glob(filepath.Join(out, "*.patch"))
		must(t, err)
		patches = append(patches, written...)
	}
	return found, patches
}

func nogoFindings(t *testing.T, got outcome) []finding {
	t.Helper()
	if got.status == 0 {
		return nil
	}
	list, ok := strings.CutPrefix(got.stderr, "nogo: errors found by nogo during build-time code analysis:\n")
	if !ok {
		t.Fatalf("nogo failed: %s", got)
	}
	var found []finding
	for line := range strings.Lines(list) {
		found = append(found, parseFinding(t, strings.TrimSuffix(line, "\n")))
	}
	return found
}

func TestNogo(t *testing.T) {
	// Bazel asks nothing of an import path: it needs no dot, and may start as a standard one does.
	for _, path := range []string{"example.com/shop", "shop", "database/shop"} {
		t.Run(path, func(t *testing.T) {
			module := shop(t)
			for name, content := range module {
				module[name] = strings.ReplaceAll(content, "example.com/shop", path)
			}
			dir := module.write(t)
			got, patches := nogoRun(t, dir)
			assertSame(t, got, commandFindings(t, urlenclint(t), dir), finding.String)
			if len(patches) == 0 {
				t.Fatal("nogo wrote no patch")
			}
			mustRun(t, command(dir, "git", append([]string{"apply"}, patches...)...))
			if left, _ := nogoRun(t, dir); len(left) >= len(got) {
				t.Errorf("the patches mend nothing: %v", left)
			}
		})
	}
}
