// Package codefile reads the files that findings point into.
package codefile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// BOM is the byte order mark that a Go file may start with.
const BOM = "\uFEFF"

// Files reads each file at most once, so that all its users see one version.
type Files struct {
	disk    map[string]string
	overlay map[string]string
	hashes  map[string]finding.Hash
	secrets map[string]*Secrets
}

// NewFiles returns the files on disk.
func NewFiles() *Files { return (&Files{disk: map[string]string{}}).With(nil) }

// With returns a view of the same files, with those in overlay replaced.
func (f *Files) With(overlay map[string][]byte) *Files {
	view := &Files{disk: f.disk, overlay: map[string]string{}, hashes: map[string]finding.Hash{}, secrets: map[string]*Secrets{}}
	maps.Copy(view.overlay, f.overlay)
	for path, content := range overlay {
		view.overlay[path] = string(content)
	}
	return view
}

// Read returns a file's content.
func (f *Files) Read(path string) (string, error) {
	if content, ok := f.overlay[path]; ok {
		return content, nil
	}
	if _, ok := f.disk[path]; !ok {
		content, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		f.disk[path] = string(content)
	}
	return f.disk[path], nil
}

// Holds reports whether a file's content has the given hash.
func (f *Files) Holds(path string, hash finding.Hash) bool {
	if _, ok := f.hashes[path]; !ok {
		content, err := f.Read(path)
		if err != nil {
			return false
		}
		f.hashes[path] = finding.HashOf([]byte(content))
	}
	return f.hashes[path] == hash
}

// Around returns the line that holds offset, cut there, without a BOM or line ending.
func (f *Files) Around(path string, offset int) (before, after string, err error) {
	content, err := f.Read(path)
	if err != nil {
		return "", "", err
	}
	if offset > len(content) {
		return "", "", ChangedError(path)
	}
	before = content[strings.LastIndexByte(content[:offset], '\n')+1 : offset]
	after, _, _ = strings.Cut(content[offset:], "\n")
	return strings.TrimPrefix(before, BOM), strings.TrimSuffix(after, "\r"), nil
}

// ChangedError says that a file no longer holds what was checked.
func ChangedError(path string) error {
	return fmt.Errorf("%s changed during the run", path)
}

// Edited returns content after edits, which are one group of [ByFile].
func Edited(content string, edits []finding.Edit) (string, error) {
	var edited strings.Builder
	done := 0
	for _, edit := range edits {
		if edit.Start < done || edit.End < edit.Start || edit.End > len(content) {
			return "", fmt.Errorf("%s: the edit of bytes %d to %d overlaps another, or lies outside the file", edit.File, edit.Start, edit.End)
		}
		edited.WriteString(content[done:edit.Start])
		edited.WriteString(WithLineEndingsOf(content, edit.NewText))
		done = edit.End
	}
	return edited.String() + content[done:], nil
}

// ByFile groups edits by the file that they change, and sorts each group.
func ByFile(edits []finding.Edit) map[string][]finding.Edit {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b finding.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	groups := map[string][]finding.Edit{}
	for _, edit := range edits {
		groups[edit.File] = append(groups[edit.File], edit)
	}
	return groups
}

// WithLineEndingsOf returns text with CRLF line endings if content's first line has one.
func WithLineEndingsOf(content, text string) string {
	if first, _, _ := strings.Cut(content, "\n"); !strings.HasSuffix(first, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}

// Relative returns path as seen from dir, or unchanged if it is on another volume.
func Relative(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		return relative
	}
	return path
}

// Within reports whether path is dir, or lies under it. Both are absolute and clean.
func Within(dir, path string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator))+string(filepath.Separator))
}

// Above returns the nearest directory, from dir upwards, that has an entry of this name, or "".
func Above(dir, name string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}
