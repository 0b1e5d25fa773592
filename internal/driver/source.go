package driver

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urlenclint/urlenclint/internal/cache"
	"github.com/urlenclint/urlenclint/internal/outline"
)

func (r *run) readFile(path string) ([]byte, error) {
	if content, ok := r.config.Overlay[path]; ok {
		return content, nil
	}
	return os.ReadFile(path)
}

func (r *run) readFiles(paths []string) ([]outline.File, error) {
	return outline.ReadFiles(paths, r.readFile)
}

// compiledFiles returns the files that the compiler would get.
func (r *run) compiledFiles(ctx context.Context, u *unit) ([]outline.File, error) {
	if len(u.CgoFiles) == 0 {
		return r.readFiles(u.Paths(u.GoFiles))
	}
	paths, err := r.goCommand.Cgo(ctx, u.Package, r.config.Patterns)
	if err != nil {
		return nil, err
	}
	return r.readFiles(paths)
}

// cgoSettings returns what decides cgo's output, besides a package's own files.
func (r *run) cgoSettings() []string {
	settings := slices.DeleteFunc(r.goCommand.Environ(), func(pair string) bool {
		return !strings.HasPrefix(pair, "CGO_") && !strings.HasPrefix(pair, "PKG_CONFIG")
	})
	return slices.Concat(settings, r.settings.Pairs(), r.config.BuildFlags)
}

func (r *run) outline(u *unit) (outline.Outline, error) {
	files, err := r.readFiles(u.Paths(u.GoFiles, u.CgoFiles))
	if err != nil {
		return outline.Outline{}, err
	}
	return outline.Of(files, u.kind, func(path string) string {
		if imported := r.units.resolve(u, path); imported != nil {
			return imported.Name
		}
		return path // right for "C"; otherwise the outline will not compile
	})
}

func (r *run) digest(files []outline.File) cache.Key {
	if r.cache == nil {
		return cache.Key{}
	}
	parts := make([][]byte, 0, 2*len(files))
	for _, file := range files {
		parts = append(parts, []byte(file.Name), file.Content)
	}
	return cache.KeyOf(parts...)
}

// stamp returns a key for all that u's outline depends on. Where files are
// not meant to be edited, their sizes and times stand in for their content.
func (r *run) stamp(u *unit) (key cache.Key, ok bool) {
	parts := []string{"outline", r.salt, u.ImportPath, strconv.Itoa(int(u.kind))}
	for _, imported := range r.units.resolveAll(u, u.Imports) {
		parts = append(parts, imported.Name)
	}
	paths := u.Paths(u.GoFiles, u.CgoFiles)
	if !r.installed(u) || slices.ContainsFunc(paths, func(path string) bool { return r.config.Overlay[path] != nil }) {
		files, err := r.readFiles(paths)
		return cache.KeyOf(append(parts, r.digest(files).String())...), err == nil
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		// A file this new may change again within one tick of the file system's clock.
		if err != nil || time.Since(info.ModTime()) < 2*time.Second {
			return cache.Key{}, false
		}
		parts = append(parts, path, strconv.FormatInt(info.Size(), 36), strconv.FormatInt(info.ModTime().UnixNano(), 36))
	}
	return cache.KeyOf(parts...), true
}

func (r *run) installed(u *unit) bool {
	return slices.ContainsFunc([]string{r.settings["GOROOT"], r.settings["GOMODCACHE"]}, func(root string) bool {
		return root != "" && strings.HasPrefix(u.Dir, root+string(filepath.Separator))
	})
}
