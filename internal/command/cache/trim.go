package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	trimInterval = time.Hour
	maxAge       = 5 * 24 * time.Hour
	maxSize      = 1 << 30

	// Trim touches only files with this suffix, whatever else the directory holds.
	entrySuffix = ".entry"
	lastTrim    = "last-trim"
)

// Trim removes entries that have long been unused, and the least recently
// used ones beyond the size limit. It does nothing if it ran a short while ago.
func (c *Cache) Trim() {
	if c == nil {
		return
	}
	stamp := filepath.Join(c.dir, lastTrim)
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return
	}
	_ = os.WriteFile(stamp, nil, 0o600) // a full disk needs the trim all the more

	files, _ := os.ReadDir(c.dir)
	var entries []fs.FileInfo
	for _, file := range files {
		if key, ok := strings.CutSuffix(file.Name(), entrySuffix); !ok || len(key) != 2*len(Key{}) {
			continue
		}
		if info, err := file.Info(); err == nil {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, entry := range entries {
		size += entry.Size()
		if size > maxSize || time.Since(entry.ModTime()) > maxAge || isPublic(entry) {
			_ = os.Remove(filepath.Join(c.dir, entry.Name())) // another process may have
		}
	}
}

// isPublic recognises the entries of earlier releases, which others could read. Windows has no such modes.
func isPublic(entry fs.FileInfo) bool {
	return runtime.GOOS != "windows" && entry.Mode().Perm()&0o044 != 0
}
