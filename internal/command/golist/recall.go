package golist

import (
	"bytes"
	"context"
	"encoding/gob"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urlenclint/urlenclint/internal/command/cache"
)

// Recall is List, but reuses an earlier listing if nothing that it was derived
// from has changed: go list takes several times as long as all the rest of a
// warm run. salt must change with the program.
func (c Command) Recall(ctx context.Context, patterns []string, settings Settings, store *cache.Cache, salt string) (Listing, error) {
	dir, err := filepath.Abs(c.Dir)
	trees, plain := treesOf(patterns, dir)
	if store == nil || err != nil || !plain || !c.singleModule(settings) || c.addsOrHidesFiles() {
		return c.List(ctx, patterns)
	}
	key := cache.KeyOf(slices.Concat(
		[]string{"listing", salt, dir}, settings.Pairs(), c.Variables("GO", "CGO_"), c.Flags, []string{"--"}, patterns,
	)...)

	keys := []cache.Key{key}
	// -fix checks the same edits more than once. Their listing must not displace that of the code on disk.
	if len(c.Overlay) > 0 {
		keys = append(keys, cache.KeyOf("overlaid", key.String()))
	}
	for _, key := range keys {
		var listing Listing
		if fields := store.Get(key); len(fields) == 2 && gob.NewDecoder(bytes.NewReader(fields[1])).Decode(&listing) == nil {
			if sum, _ := c.fingerprint(listing, trees, settings, time.Time{}); bytes.Equal(sum[:], fields[0]) {
				return listing, nil
			}
		}
	}

	started := time.Now()
	listing, err := c.List(ctx, patterns)
	// An error may be cured in ways that leave no trace in the files that a listing names.
	if err != nil || len(listing.Unmatched) > 0 ||
		slices.ContainsFunc(listing.Packages, func(p *Package) bool { return p.Error != nil }) {
		return listing, err
	}
	var encoded bytes.Buffer
	if sum, settled := c.fingerprint(listing, trees, settings, started); settled && gob.NewEncoder(&encoded).Encode(listing) == nil {
		store.Put(keys[len(keys)-1], sum[:], encoded.Bytes())
	}
	return listing, nil
}

// singleModule reports whether one go.mod on disk decides the build's modules.
func (c Command) singleModule(settings Settings) bool {
	gomod, gowork := settings["GOMOD"], settings["GOWORK"]
	flags := strings.Join(c.Flags, " ") + " " + settings["GOFLAGS"]
	return gomod != "" && gomod != os.DevNull && (gowork == "" || gowork == "off") &&
		!strings.Contains(flags, "-modfile") && !strings.Contains(flags, "-overlay")
}

// treesOf returns the directories that patterns such as "./..." search.
// Other wildcards are not plain: they search every module.
func treesOf(patterns []string, dir string) (trees []string, plain bool) {
	for _, pattern := range patterns {
		root, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		switch {
		case strings.Contains(root, "..."), slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, pattern):
			return nil, false
		case !isTree:
		case filepath.IsAbs(root):
			trees = append(trees, filepath.Clean(root))
		case build.IsLocalImport(root):
			trees = append(trees, filepath.Join(dir, root))
		default:
			return nil, false
		}
	}
	return trees, true
}
