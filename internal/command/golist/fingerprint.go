package golist

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/urlenclint/urlenclint/internal/command/cache"
)

// fingerprint sums up the files that a listing was derived from. If since is
// set, it also reports whether all of them have stood still since then.
func (c Command) fingerprint(listing Listing, trees []string, settings Settings, since time.Time) (sum cache.Key, settled bool) {
	f := &fingerprinter{Command: c, since: since, inputs: map[string]func() cache.Key{}, directories: map[string][]fs.DirEntry{}}
	root := filepath.Dir(settings["GOMOD"])
	for _, path := range []string{settings["GOENV"], settings["GOMOD"], filepath.Join(root, "go.sum"), filepath.Join(root, "vendor", "modules.txt")} {
		f.addFile(path)
	}
	for _, tree := range trees {
		f.addTree(tree)
	}
	for _, p := range listing.Packages {
		if settings.Installed(p.Dir) {
			f.addInstalled(p)
			continue
		}
		f.addDirectory(p.Dir)
		// A go.mod anywhere above makes it another module's, or changes what its own requires.
		for dir := p.Dir; dir != root && f.addFile(filepath.Join(dir, "go.mod")); {
			dir = filepath.Dir(dir)
		}
	}

	paths := slices.Sorted(maps.Keys(f.inputs))
	parts := make([]string, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() error {
			key := f.inputs[path]()
			parts[i] = path + string(key[:])
			return nil
		})
	}
	_ = group.Wait() // a file that cannot be read counts as absent
	return cache.KeyOf(parts...), !f.unsettled.Load()
}

type fingerprinter struct {
	Command
	since       time.Time
	inputs      map[string]func() cache.Key // by path
	directories map[string][]fs.DirEntry
	unsettled   atomic.Bool
}

// addFile reports whether path is new to f.
func (f *fingerprinter) addFile(path string) bool {
	_, known := f.inputs[path]
	f.inputs[path] = func() cache.Key {
		content, err := f.read(path)
		if err != nil {
			return cache.Key{}
		}
		return cache.KeyOf(content)
	}
	return !known
}

// addTree follows the go command's search, or goes further.
func (f *fingerprinter) addTree(root string) {
	for _, entry := range f.addDirectory(root) {
		if !entry.IsDir() || hidden(entry) || entry.Name() == "testdata" {
			continue
		}
		dir := filepath.Join(root, entry.Name())
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			continue
		}
		if entry.Name() == "vendor" {
			f.addDirectory(dir)
		} else {
			f.addTree(dir)
		}
	}
}

func hidden(entry fs.DirEntry) bool { return entry.Name()[0] == '.' || entry.Name()[0] == '_' }

// addDirectory adds the names of source files, and what the go command reads of each Go file. It returns the directory's entries.
func (f *fingerprinter) addDirectory(dir string) []fs.DirEntry {
	entries, known := f.directories[dir]
	if known {
		return entries
	}
	entries, _ = os.ReadDir(dir)
	f.directories[dir] = entries
	f.inputs[dir] = func() cache.Key {
		var parts [][]byte
		for _, entry := range entries {
			switch extension := strings.ToLower(filepath.Ext(entry.Name())); {
			case hidden(entry):
			case extension == ".go":
				content, _ := f.read(filepath.Join(dir, entry.Name()))
				parts = append(parts, []byte(entry.Name()), header(content))
			case slices.Contains(otherSource, extension):
				parts = append(parts, []byte(entry.Name()), nil)
			}
		}
		f.checkSettled(dir)
		return cache.KeyOf(parts...)
	}
	return entries
}

var otherSource = []string{".c", ".cc", ".cpp", ".cxx", ".f", ".f90", ".for", ".h", ".m", ".s", ".swig", ".swigcxx"}

// header returns a Go file up to the end of its imports.
func header(content []byte) []byte {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", content, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return content
	}
	return content[:fset.File(file.Pos()).Offset(file.End())]
}

// addInstalled trusts a package's stamps, the directory's for which files it has.
func (f *fingerprinter) addInstalled(p *Package) {
	if _, known := f.inputs[p.Dir]; known {
		return
	}
	f.inputs[p.Dir] = func() cache.Key {
		paths := []string{p.Dir}
		// The go command itself never looks twice at a file in the module cache.
		if p.Module == nil || p.Module.Version == "" {
			paths = append(paths, p.Paths(p.GoFiles, p.CgoFiles)...)
		}
		for i, path := range paths {
			if info, err := os.Stat(path); err == nil {
				paths[i] = cache.Stamp(info)
			}
		}
		return cache.KeyOf(paths...)
	}
}

func (f *fingerprinter) read(path string) ([]byte, error) {
	defer f.checkSettled(path)
	return f.ReadFile(path)
}

// checkSettled must follow the reading of path, or a change could slip in between.
func (f *fingerprinter) checkSettled(path string) {
	if f.since.IsZero() {
		return
	}
	if info, err := os.Stat(path); err == nil && !cache.Settled(info, f.since) {
		f.unsettled.Store(true)
	}
}
