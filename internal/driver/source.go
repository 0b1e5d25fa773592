package driver

import (
	"context"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/urlenclint/urlenclint/internal/cache"
	"github.com/urlenclint/urlenclint/internal/outline"
)

func (r *run) readFiles(paths []string) ([]outline.File, error) {
	return outline.ReadFiles(paths, r.goCommand.ReadFile)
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
	return slices.Concat(r.goCommand.Variables("CGO_", "PKG_CONFIG"), r.settings.Pairs(), r.config.BuildFlags)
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
	if !r.settings.Installed(u.Dir) || slices.ContainsFunc(paths, func(path string) bool { return r.config.Overlay[path] != nil }) {
		files, err := r.readFiles(paths)
		return cache.KeyOf(append(parts, r.digest(files).String())...), err == nil
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !cache.Settled(info, time.Now()) {
			return cache.Key{}, false
		}
		parts = append(parts, path, cache.Stamp(info))
	}
	return cache.KeyOf(parts...), true
}
