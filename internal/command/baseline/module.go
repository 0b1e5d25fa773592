package baseline

import (
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
)

// A Module is known by its path. Its directory tells apart those that share one, as examples often do.
type Module struct {
	Path string // "-" outside modules
	Dir  string // from the repository's root, with slashes
}

// unnamed is the module of an entry of format 1.
var unnamed Module

// family leaves out the major version, so that a step to /v2 keeps the entries.
func (m Module) family() string {
	prefix, _, _ := module.SplitPathVersion(m.Path)
	return prefix
}

// A Locator tells which module a file is in.
type Locator struct {
	home  string
	byDir map[string]place
}

// A place is a module on disk.
type place struct {
	Module
	root       string // the module's
	repository string // what Dir starts from
}

// NewLocator returns a locator for the baseline in home, which outside git stands in for the repository's root.
func NewLocator(home string) *Locator { return &Locator{home, map[string]place{}} }

// locate returns a file's module, and its name there.
func (l *Locator) locate(file string) (place, string) {
	p := l.moduleAt(filepath.Dir(file))
	return p, filepath.ToSlash(codefile.Relative(p.root, file))
}

func (l *Locator) moduleAt(dir string) place {
	p, known := l.byDir[dir]
	if known {
		return p
	}
	if p.root = codefile.Above(dir, "go.mod"); p.root == "" {
		p.root, _ = os.Getwd()
	}
	p.Path = pathOfModule(p.root)
	switch p.repository = codefile.Above(p.root, ".git"); {
	case p.repository != "":
	case l.home != "" && codefile.Within(l.home, p.root):
		p.repository = l.home
	default:
		p.repository = p.root
	}
	p.Dir = filepath.ToSlash(codefile.Relative(p.repository, p.root))
	l.byDir[dir] = p
	return p
}

func pathOfModule(root string) string {
	content, _ := os.ReadFile(filepath.Join(root, "go.mod")) // without one there is no path
	if path := modfile.ModulePath(content); path != "" {
		return path
	}
	return "-"
}

// places returns the modules of the files.
func (l *Locator) places(files []string) map[Module]place {
	places := map[Module]place{}
	for _, file := range files {
		p := l.moduleAt(filepath.Dir(file))
		places[p.Module] = p
	}
	return places
}

// successor returns the module among places that a recorded one has become, if it was renamed or moved.
func successor(recorded Module, places map[Module]place) Module {
	found := recorded
	for _, p := range places {
		switch {
		case p.family() != recorded.family():
		case p.Dir == recorded.Dir:
			return p.Module
		case p.holds(recorded): // so p is a namesake
		case found == recorded || p.Dir < found.Dir:
			found = p.Module
		}
	}
	return found
}

// holds reports whether p's repository still has m where it was.
func (p place) holds(m Module) bool {
	return Module{Path: pathOfModule(filepath.Join(p.repository, m.Dir))}.family() == m.family()
}
