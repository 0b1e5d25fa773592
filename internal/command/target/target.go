// Package target turns a command line's patterns and files into runs of the
// driver, one for each module or workspace, and joins their results.
package target

import (
	gobuild "go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Request is what the command line says to check.
type Request struct {
	Dir        string // the working directory
	Patterns   []string
	AllModules bool
	Exclude    []Glob
}

// Excludes reports whether a file or directory is to be left out.
func (r Request) Excludes(path string) bool {
	return slices.ContainsFunc(r.Exclude, func(g Glob) bool { return g.matches(r.Dir, path) })
}

// A Target is the code to check.
type Target struct {
	Request
	builds []*build
	named  []string // packages that were asked for by name, as directories or import paths
	nested []string // modules under the patterns that those do not reach
	whole  bool     // the result of Whole
}

// A build is one configuration of the go command, with what to ask of it.
type build struct {
	dir       string
	alone     bool       // it must not heed a workspace that does not list it
	root      string     // the go.work or go.mod that decides its modules; empty outside modules
	manifests []manifest // that file, and each go.mod of a workspace
	modules   []string   // by directory

	patterns []string
	guessed  []string // among the patterns, those that may match nothing
	files    []string // if any, then the patterns are their packages
}

// Resolve finds the modules that the request covers.
func Resolve(request Request) Target {
	t := Target{Request: request}
	patterns := request.Patterns
	switch {
	case len(patterns) > 0:
	case request.AllModules:
		patterns = []string{"./..."}
	default:
		patterns = []string{"."}
	}
	for _, pattern := range patterns {
		t.add(pattern)
	}
	return t
}

func (t *Target) add(pattern string) {
	name, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	path := absolute(t.Dir, name)
	info, err := os.Stat(path)
	isPath := gobuild.IsLocalImport(name) || filepath.IsAbs(name)
	switch {
	case err == nil && !info.IsDir() && !isTree && isGoFile(name):
		t.addFile(path)
	case err != nil || !isPath:
		t.named = append(t.named, name)
		t.here().add(pattern)
	case isTree:
		if path != moduleOf(path) {
			t.named = append(t.named, path)
		}
		t.addTree(pattern, path)
	case t.AllModules && moduleOf(path) != "":
		t.named = append(t.named, path)
		t.buildOf(moduleOf(path), false).add(path)
	default:
		t.named = append(t.named, path)
		t.here().add(pattern)
	}
}

// addFile asks for the file's whole package, without which it would not compile.
func (t *Target) addFile(path string) {
	dir := filepath.Dir(path)
	t.named = append(t.named, dir)
	b := t.buildOf(moduleOf(dir), true)
	b.files = append(b.files, path)
	if len(b.modules) > 0 {
		b.add(dir)
	}
}

func (t *Target) addTree(pattern, root string) {
	modules := modulesUnder(root, t.Excludes)
	enclosing := moduleOf(root)
	treeOf := func(module string) string {
		if module == enclosing {
			return tree(root)
		}
		return tree(module)
	}
	if t.AllModules && len(modules) > 0 {
		for _, module := range modules {
			t.buildOf(module, false).guess(treeOf(module))
		}
		return
	}
	here := t.here()
	members := slices.DeleteFunc(slices.Clone(modules), func(module string) bool { return !slices.Contains(here.modules, module) })
	// The go command refuses a tree that starts outside the modules of its workspace.
	if slices.Contains(here.modules, enclosing) || len(members) == 0 {
		here.add(pattern)
		members = []string{enclosing}
	} else {
		for _, module := range members {
			here.guess(treeOf(module))
		}
	}
	for _, module := range modules {
		if !slices.Contains(members, module) {
			t.nested = append(t.nested, module)
		}
	}
}

func tree(dir string) string { return filepath.Join(dir, "...") }

func (b *build) add(pattern string) {
	if !slices.Contains(b.patterns, pattern) {
		b.patterns = append(b.patterns, pattern)
	}
}

func (b *build) guess(pattern string) {
	b.add(pattern)
	b.guessed = append(b.guessed, pattern)
}

// here returns the build that the go command would make in the working directory.
func (t *Target) here() *build {
	b := t.intern(newBuild(moduleOf(t.Dir), workspaceFile(t.Dir)), false)
	b.dir = t.Dir // where its relative patterns start
	return b
}

// buildOf returns the build of a module: its workspace's, if that lists it. For no module, it is that of loose files.
func (t *Target) buildOf(module string, forFiles bool) *build {
	if module == "" {
		return t.intern(&build{dir: t.Dir}, forFiles)
	}
	b := newBuild(module, workspaceFile(module))
	if !slices.Contains(b.modules, module) {
		b = newBuild(module, "")
		b.alone = true
	}
	return t.intern(b, forFiles)
}

func newBuild(module, workspace string) *build {
	b := new(build)
	switch {
	case workspace != "":
		b.root, b.manifests = workspace, []manifest{readManifest(workspace, true)}
		b.modules = b.manifests[0].uses
	case module != "":
		b.root, b.modules = filepath.Join(module, "go.mod"), []string{module}
	}
	b.dir = filepath.Dir(b.root)
	return b
}

// intern returns the target's build with b's configuration, which is b if it had none.
// Files get a build of their own, since they narrow its report.
func (t *Target) intern(b *build, forFiles bool) *build {
	for _, known := range t.builds {
		if known.root == b.root && (len(known.files) > 0) == forFiles {
			return known
		}
	}
	for _, module := range b.modules {
		b.manifests = append(b.manifests, readModule(module))
	}
	t.builds = append(t.builds, b)
	return b
}

// reads reports whether the build has code of one of the modules, other than from the module cache.
func (b *build) reads(modules map[string]bool) bool {
	among := func(dirs []string) bool {
		return slices.ContainsFunc(dirs, func(dir string) bool { return modules[dir] })
	}
	// A workspace's vendor folder lies beside go.work, where there may be no module.
	return len(b.modules) == 0 || among(b.modules) || modules[moduleOf(filepath.Dir(b.root))] ||
		slices.ContainsFunc(b.manifests, func(m manifest) bool { return among(m.replaces) })
}

// modulesOf returns the modules that hold the files.
func modulesOf(files []string) map[string]bool {
	modules, seen := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		if dir := filepath.Dir(file); !seen[dir] {
			seen[dir], modules[moduleOf(dir)] = true, true
		}
	}
	return modules
}

// Unaffected returns a test for the files whose findings cannot depend on the changed ones.
func (t Target) Unaffected(changed []string) func(file string) bool {
	modules, apart := modulesOf(changed), map[string]bool{}
	for _, b := range t.builds {
		if !b.reads(modules) {
			for _, module := range b.modules {
				apart[module] = true
			}
		}
	}
	return func(file string) bool { return apart[moduleOf(filepath.Dir(file))] }
}

// Whole widens the target to every package of those of its builds that may read one of the files.
func (t Target) Whole(files []string) Target {
	whole := Target{Request: Request{Dir: t.Dir}, named: t.named, whole: true}
	modules := modulesOf(files)
	for _, b := range t.builds {
		if !b.reads(modules) {
			continue
		}
		wider := *b
		wider.patterns, wider.guessed = slices.Clone(b.patterns), slices.Clone(b.guessed)
		for _, module := range b.modules {
			// The same patterns again let the driver recall what the go command said.
			if module != b.dir || !slices.Contains(b.patterns, "./...") {
				wider.guess(tree(module))
			}
		}
		whole.builds = append(whole.builds, &wider)
	}
	return whole
}

// Several reports whether the target takes more than one run of the driver.
func (t Target) Several() bool { return len(t.builds) > 1 }

// LeftOut returns the modules under the patterns of which no file was checked.
func (t Target) LeftOut(checked []string) []string {
	if len(t.nested) == 0 {
		return nil
	}
	reached := modulesOf(checked)
	modules := slices.DeleteFunc(slices.Clone(t.nested), func(module string) bool { return reached[module] })
	slices.Sort(modules)
	return slices.Compact(modules)
}
