package target

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
)

// A manifest is what a go.mod or go.work file says. One that cannot be read
// says nothing here, and is left for the go command to complain of.
type manifest struct {
	path      string
	goVersion string   // such as "1.26.0"; empty if it states none
	uses      []string // a workspace's modules, by directory
	replaces  []string // the directories that stand in for other modules
	ignores   []string
}

func readManifest(path string, isWorkspace bool) manifest {
	m := manifest{path: path}
	content, _ := os.ReadFile(path)
	var version *modfile.Go
	var replaces []*modfile.Replace
	if isWorkspace {
		file, err := modfile.ParseWork(path, content, nil)
		if err != nil {
			return m
		}
		version, replaces = file.Go, file.Replace
		for _, use := range file.Use {
			m.uses = append(m.uses, absolute(filepath.Dir(path), use.Path))
		}
	} else {
		file, err := modfile.Parse(path, content, nil)
		if err != nil { // it may have a directive of a later Go
			if file, err = modfile.ParseLax(path, content, nil); err != nil {
				return m
			}
		}
		version, replaces = file.Go, file.Replace
		for _, ignore := range file.Ignore {
			m.ignores = append(m.ignores, ignore.Path)
		}
	}
	if version != nil {
		m.goVersion = version.Version
	}
	for _, replace := range replaces {
		if replace.New.Version == "" {
			m.replaces = append(m.replaces, absolute(filepath.Dir(path), replace.New.Path))
		}
	}
	return m
}

func readModule(dir string) manifest { return readManifest(filepath.Join(dir, "go.mod"), false) }

// ignoresDir applies the ignore directives: "./x" is one directory, and "x" any of that name.
func (m manifest) ignoresDir(dir string) bool {
	return slices.ContainsFunc(m.ignores, func(path string) bool {
		if strings.HasPrefix(path, "./") {
			return dir == filepath.Join(filepath.Dir(m.path), path)
		}
		return strings.HasSuffix(dir, string(filepath.Separator)+filepath.Clean(path))
	})
}

// workspaceFile returns the go.work that the go command heeds in dir, or "".
func workspaceFile(dir string) string {
	switch setting := os.Getenv("GOWORK"); setting {
	case "off":
		return ""
	case "", "auto":
		if root := codefile.Above(dir, "go.work"); root != "" {
			return filepath.Join(root, "go.work")
		}
		return ""
	default:
		return setting
	}
}

// moduleOf returns the root of the module that holds dir, or "".
func moduleOf(dir string) string { return codefile.Above(dir, "go.mod") }

// modulesUnder returns the modules that have Go files under root, where "./..." would look.
func modulesUnder(root string, excluded func(string) bool) []string {
	found := map[string]bool{}
	var modules []string
	var visit func(dir string, module manifest)
	visit = func(dir string, module manifest) {
		entries, _ := os.ReadDir(dir) // the go command reports what cannot be read
		if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "go.mod" && !entry.IsDir() }) {
			module = readModule(dir)
		}
		for _, entry := range entries {
			name := entry.Name()
			path := filepath.Join(dir, name)
			switch {
			case name[0] == '.' || name[0] == '_':
			case entry.IsDir():
				if name != "testdata" && name != "vendor" && !module.ignoresDir(path) && !excluded(path) {
					visit(path, module)
				}
			case module.path != "" && !found[module.path] && isGoFile(name) && !excluded(path):
				found[module.path] = true
				modules = append(modules, filepath.Dir(module.path))
			}
		}
	}
	var enclosing manifest
	if dir := moduleOf(root); dir != "" {
		enclosing = readModule(dir)
	}
	visit(root, enclosing)
	slices.Sort(modules)
	return modules
}

func isGoFile(name string) bool { return filepath.Ext(name) == ".go" }

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
