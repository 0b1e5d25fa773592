package history

import (
	"os"
	"path"
	"strings"

	"golang.org/x/mod/modfile"
)

// followModules gives the old files of a module that moved their names in its new
// directory, since the go command cannot be started in one that no longer exists.
func (r Repository) followModules(changes []change) []change {
	var added, deleted []change
	for _, c := range changes {
		switch {
		case path.Base(c.name) != "go.mod":
		case c.deleted:
			deleted = append(deleted, c)
		case c.old == nil:
			added = append(added, c)
		}
	}
	moves := map[string]string{} // from directory to directory
	for _, from := range deleted {
		if to, ok := r.successor(from, added); ok {
			moves[path.Dir(from.name)] = path.Dir(to.name)
		}
	}
	var stayed, moved []change
	for _, c := range changes {
		if name, ok := renamed(c.name, moves); ok && c.deleted {
			moved = append(moved, change{name: name, old: c.old, deleted: path.Base(name) == "go.mod"})
		} else {
			stayed = append(stayed, c)
		}
	}
	return append(stayed, moved...)
}

// successor returns the added go.mod with the module path of the deleted one, or else with its last element.
func (r Repository) successor(deleted change, added []change) (found change, ok bool) {
	was := modfile.ModulePath(deleted.old)
	for _, c := range added {
		content, _ := os.ReadFile(r.path(c.name)) // one that cannot be read succeeds nothing
		switch is := modfile.ModulePath(content); {
		case is == was:
			return c, true
		case path.Base(is) == path.Base(was):
			found, ok = c, true
		}
	}
	return found, ok
}

// renamed applies the move of the nearest directory above name.
func renamed(name string, moves map[string]string) (string, bool) {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if to, ok := moves[dir]; ok {
			return path.Join(to, strings.TrimPrefix(name, dir+"/")), true
		}
		if dir == "." {
			return "", false
		}
	}
}
