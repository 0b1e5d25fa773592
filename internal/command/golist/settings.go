package golist

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Settings are the go command's variables that bear on a build.
type Settings map[string]string

// Settings asks the go command, which also knows its configuration files and defaults.
func (c Command) Settings(ctx context.Context) (Settings, error) {
	// Asking for all of them, or for CGO_CFLAGS, would start the C compiler.
	output, _, err := c.run(ctx, []string{
		"env", "-json",
		"GOVERSION", "GOROOT", "GOPATH", "GOMODCACHE", "GOMOD", "GOWORK", "GOENV", "GOFLAGS",
		"GOOS", "GOARCH", "GOEXPERIMENT", "GOFIPS140", "CGO_ENABLED", "CC",
	})
	if err != nil {
		return nil, err
	}
	var settings Settings
	if err := json.Unmarshal(output, &settings); err != nil {
		return nil, fmt.Errorf("reading the output of go env: %w", err)
	}
	return settings, nil
}

// Pairs returns each setting as "NAME=value", sorted.
func (s Settings) Pairs() []string {
	pairs := slices.Sorted(maps.Keys(s))
	for i, name := range pairs {
		pairs[i] += "=" + s[name]
	}
	return pairs
}

// Installed reports whether dir is in GOROOT or the module cache, where files are not meant to be edited.
func (s Settings) Installed(dir string) bool {
	return slices.ContainsFunc([]string{s["GOROOT"], s["GOMODCACHE"]}, func(root string) bool {
		return root != "" && strings.HasPrefix(dir, root+string(filepath.Separator))
	})
}
