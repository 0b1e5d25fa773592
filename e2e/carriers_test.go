package e2e

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// carriers returns one module with the programs whose values travel through interfaces, input,
// the language's indirections, templates in Go source and real libraries, and the folders that they are in.
func carriers(t *testing.T) (module files, folders []string) {
	t.Helper()
	const pins = "internal/flow/model/pin/"
	module = files{}
	for _, from := range []string{
		"testdata/carriers/interfaces", "testdata/carriers/input", "testdata/carriers/language", "testdata/templates/constants",
		pins + "testdata/any/commands", pins + "testdata/newest/mysql", pins + "testdata/newest/pgx",
	} {
		folders = append(folders, path.Base(from))
		for name, content := range goFiles(t, filepath.Join(checkout, from)) {
			module[path.Join(path.Base(from), name)] = content
		}
	}
	root, err := filepath.Abs(checkout)
	must(t, err)
	pinned := readFiles(t, filepath.Join(checkout, pins), func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), "go.") })
	_, requirements, _ := strings.Cut(pinned["go.mod"], "\ngo ")
	module["go.mod"] = "module carriers\n\ngo " + replaceOnce(t, requirements, "../../../..", filepath.ToSlash(root))
	module["go.sum"] = pinned["go.sum"]
	return module, folders
}

func TestDriversAgreeOnCarriers(t *testing.T) {
	t.Parallel()
	module, folders := carriers(t)
	want := commandFindings(t, urlenclint(t), module.write(t))
	for _, folder := range folders {
		if !slices.ContainsFunc(want, func(f finding) bool { return strings.HasPrefix(f.file, folder+"/") }) {
			t.Errorf("the command finds nothing in %s", folder)
		}
	}
	for _, d := range drivers {
		t.Run(d.name, func(t *testing.T) { assertSame(t, d.lint(t, module.write(t)), want, finding.String) })
	}
}
