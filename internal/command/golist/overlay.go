package golist

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/cache"
)

// An overlayIndex is the file that go's -overlay flag names. An empty replacement hides a file.
type overlayIndex struct{ Replace map[string]string }

// ReadFile returns a file as the go command would see it.
func (c Command) ReadFile(path string) ([]byte, error) {
	content, replaced := c.Overlay[path]
	switch {
	case !replaced:
		return cache.ReadFile(path)
	case content == nil:
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return content, nil
}

// A word of GOFLAGS may be quoted as a whole.
var flagWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

// flag returns the value that GOFLAGS gives a flag, or "".
func (s Settings) flag(name string) string {
	value := ""
	for _, word := range flagWord.FindAllString(s["GOFLAGS"], -1) {
		if len(word) > 1 && strings.ContainsAny(word[:1], `"'`) {
			word = word[1 : len(word)-1]
		}
		if found, ok := strings.CutPrefix(strings.TrimLeft(word, "-"), name+"="); ok {
			value = found
		}
	}
	return value
}

// FlagOverlay returns the files that -overlay in GOFLAGS replaces.
func (c Command) FlagOverlay(settings Settings) (map[string][]byte, error) {
	name := settings.flag("overlay")
	if name == "" {
		return nil, nil
	}
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return nil, err
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(dir, path)
	}
	data, err := os.ReadFile(absolute(name))
	if err != nil {
		return nil, fmt.Errorf("reading the overlay of GOFLAGS: %w", err)
	}
	var index overlayIndex
	if err := json.Unmarshal(data, &index); err != nil {
		return nil, fmt.Errorf("reading the overlay %s: %w", name, err)
	}
	overlay := map[string][]byte{}
	for path, replacement := range index.Replace {
		var content []byte
		if replacement != "" {
			if content, err = os.ReadFile(absolute(replacement)); err != nil {
				return nil, fmt.Errorf("reading the overlay %s: %w", name, err)
			}
		}
		overlay[absolute(path)] = content
	}
	return overlay, nil
}

// Over returns the command with its overlay laid over another.
func (c Command) Over(below map[string][]byte, settings Settings) Command {
	// The go command must not amend go.mod to suit code that is not on disk.
	if len(c.Overlay) > 0 && settings.flag("mod") == "mod" {
		c.Flags = append(slices.Clip(c.Flags), "-mod=readonly")
	}
	overlay := map[string][]byte{}
	maps.Copy(overlay, below)
	for path, content := range c.Overlay {
		// CI may keep these in the work tree. The go command refuses to replace a file of the module cache.
		if !settings.Installed(path) {
			overlay[path] = content
		}
	}
	c.Overlay = overlay
	return c
}

func (c Command) addsOrHidesFiles() bool {
	for path, content := range c.Overlay {
		if _, err := os.Stat(path); err != nil || content == nil {
			return true
		}
	}
	return false
}

// writeOverlay stores files in dir, and returns the argument of go's -overlay flag.
func writeOverlay(dir string, files map[string][]byte) (string, error) {
	replace := map[string]string{}
	for path, content := range files {
		if content == nil {
			replace[path] = ""
			continue
		}
		replace[path] = filepath.Join(dir, strconv.Itoa(len(replace))+filepath.Ext(path))
		if err := os.WriteFile(replace[path], content, 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(overlayIndex{replace})
	if err != nil {
		return "", err
	}
	index := filepath.Join(dir, "overlay.json")
	return index, os.WriteFile(index, data, 0o600)
}
