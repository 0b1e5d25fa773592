package driver

import (
	"context"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/outline"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// A form is the source that a unit is checked from.
type form struct {
	extent  extent
	digest  cache.Key // of the files, and whatever else cgo would read
	imports []string
	read    bool     // whether it can yield facts
	used    []string // of an outline: the imports of the files that can
	files   []outline.File
	ignored []outline.File // of other build configurations; they bear on fixes alone
}

type extent uint8

const (
	whole extent = iota
	outlined
	testsOutlined
)

func (r *run) readForm(u *unit, e extent) (form, error) {
	files, err := r.readFiles(u.Paths(u.GoFiles, u.CgoFiles))
	if err != nil {
		return form{}, err
	}
	return r.formOf(u, e, files)
}

func (r *run) formOf(u *unit, e extent, files []outline.File) (f form, err error) {
	packageName := func(path string) string {
		if imported := r.units.resolve(u, path); imported != nil {
			return imported.Name
		}
		return path // right for "C"; otherwise the outline will not compile
	}
	kept := outline.Outline{Files: files, Imports: allImports(u), Read: u.kind != scope.Standard}
	switch e {
	case outlined:
		kept, err = outline.Of(files, u.kind, packageName)
		return form{e, r.digest(kept.Files), kept.Imports, kept.Read, kept.Used, kept.Files, nil}, err
	case testsOutlined:
		if kept, err = outline.OfTests(files, packageName); err != nil {
			return form{}, err
		}
	case whole:
	}
	var ignored []outline.File
	for _, path := range u.Paths(u.IgnoredGoFiles) {
		// One that cannot be read is still listed, and fails the analyzer that asks for it.
		if content, err := r.goCommand.ReadFile(path); err == nil {
			ignored = append(ignored, outline.File{Name: path, Content: content})
		}
	}
	f = form{e, r.digest(slices.Concat(kept.Files, ignored)), kept.Imports, kept.Read, nil, kept.Files, ignored}
	if len(ignored) > 0 { // the same files may part another way under other tags
		f.digest = cache.KeyOf(append([]string{f.digest.String()}, u.IgnoredGoFiles...)...)
	}
	if e == testsOutlined { // see allImported
		f.digest = cache.KeyOf(append([]string{f.digest.String()}, u.Imports...)...)
	}
	if len(u.CgoFiles) > 0 {
		inC, err := r.readFiles(u.Paths(u.CFiles, u.HFiles))
		if err != nil {
			return form{}, err
		}
		f.digest = cache.KeyOf(slices.Concat(
			[]string{f.digest.String(), r.digest(inC).String()},
			r.goCommand.Variables("CGO_", "PKG_CONFIG"), r.settings.Pairs(), r.config.BuildFlags,
		)...)
	}
	return f, nil
}

// allImports includes those of the files that cgo generates.
func allImports(u *unit) []string {
	if len(u.CgoFiles) > 0 {
		return slices.Concat(u.Imports, []string{"runtime/cgo", "syscall"})
	}
	return u.Imports
}

// compiledFiles returns the files of a form as the compiler would get them.
func (r *run) compiledFiles(ctx context.Context, u *unit, f form) ([]outline.File, error) {
	if f.extent == outlined || len(u.CgoFiles) == 0 {
		return f.files, nil
	}
	paths, err := r.goCommand.Cgo(ctx, u.Package, r.config.Patterns)
	if err != nil {
		return nil, err
	}
	generated, err := r.readFiles(paths)
	return slices.Concat(f.files[:len(u.GoFiles)], generated), err
}

func (r *run) readFiles(paths []string) ([]outline.File, error) {
	return outline.ReadFiles(paths, r.goCommand.ReadFile)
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
	if !r.settings.Installed(u.Dir) || slices.ContainsFunc(paths, func(path string) bool { return r.goCommand.Overlay[path] != nil }) {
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
