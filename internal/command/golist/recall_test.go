package golist_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/golist"
	"github.com/urlenclint/urlenclint/internal/dev/testmodule"
)

const module = `
-- m/go.mod --
module example.com/m
go 1.24
require example.com/dep v1.0.0
replace example.com/dep => ../dep
-- m/app/app.go --
package app
import _ "example.com/m/lib/inner"
import _ "example.com/dep"
var X = 1
-- m/app/tagged.go --
//go:build extra

package app
-- m/app/nested/go.mod --
module example.com/nested
-- m/app/nested/n.go --
package nested
-- m/app/empty/README --
-- m/lib/inner/inner.go --
package inner
-- dep/go.mod --
module example.com/dep
go 1.24
-- dep/dep.go --
package dep
`

func TestRecall(t *testing.T) {
	for name, change := range map[string]struct {
		path, content string // no content removes the file
		flags, env    []string
		overlay       bool
		harmless      bool
	}{
		"nothing":                {harmless: true},
		"a declaration":          {path: "m/lib/inner/inner.go", content: "package inner\nfunc F() {}", harmless: true},
		"a file of no interest":  {path: "m/app/notes.txt", content: "x", harmless: true},
		"an import":              {path: "m/lib/inner/inner.go", content: "package inner\nimport _ \"errors\""},
		"an import in overlay":   {path: "m/lib/inner/inner.go", content: "package inner\nimport _ \"errors\"", overlay: true},
		"a build constraint":     {path: "m/app/tagged.go", content: "//go:build !extra\n\npackage app"},
		"a new file":             {path: "m/lib/inner/new.go", content: "package inner"},
		"a lost file":            {path: "m/lib/inner/inner.go"},
		"a new package":          {path: "m/app/new/deep/new.go", content: "package deep"},
		"a first Go file":        {path: "m/app/empty/new.go", content: "package empty"},
		"a module dissolved":     {path: "m/app/nested/go.mod"},
		"a module split off":     {path: "m/lib/go.mod", content: "module example.com/m/lib"},
		"go.mod":                 {path: "m/go.mod", content: "module example.com/m\ngo 1.25\nrequire example.com/dep v1.0.0\nreplace example.com/dep => ../dep"},
		"a replacement's go.mod": {path: "dep/go.mod", content: "module example.com/dep\ngo 1.23"},
		"a replacement's file":   {path: "dep/new.go", content: "package dep"},
		"a workspace":            {path: "go.work", content: "go 1.24\nuse ./m\nuse ./dep"},
		"tags":                   {flags: []string{"-tags=extra"}},
		"GOFLAGS":                {env: []string{"GOFLAGS=-tags=extra"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, store, patterns := testmodule.New(t, module), cache.Open(t.TempDir()), []string{"./app/..."}
			command := golist.Command{Dir: filepath.Join(dir, "m"), Env: testmodule.Env()}
			recall := func(ctx context.Context) (golist.Listing, error) {
				testmodule.Backdate(t, dir)
				settings, err := command.Settings(t.Context())
				if err != nil {
					t.Fatal(err)
				}
				return command.Recall(ctx, patterns, settings, store, "salt")
			}
			before, err := recall(t.Context())
			if err != nil {
				t.Fatal(err)
			}

			command.Flags, command.Env = change.flags, testmodule.Env(change.env...)
			switch path := filepath.Join(dir, change.path); {
			case change.overlay:
				command.Overlay = map[string][]byte{path: []byte(change.content)}
			case change.content != "":
				testmodule.Write(t, path, change.content)
			case change.path != "":
				if err := os.Remove(path); err != nil {
					t.Fatal(err)
				}
			}

			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if change.harmless {
				cancel() // so that go list cannot run
			}
			after, err := recall(ctx)
			if err != nil {
				t.Fatal(err)
			}
			if same := reflect.DeepEqual(before, after); same != change.harmless {
				t.Errorf("the listing stayed the same: %t", same)
			}
		})
	}
}

func TestRecallKeepsAnOverlaysListingBesideTheDisks(t *testing.T) {
	t.Parallel()
	dir, store := testmodule.New(t, module), cache.Open(t.TempDir())
	testmodule.Backdate(t, dir)
	command := golist.Command{Dir: filepath.Join(dir, "m"), Env: testmodule.Env()}
	settings, err := command.Settings(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	// An empty path stands for no overlay.
	withImport := func(ctx context.Context, path string) golist.Listing {
		command.Overlay = nil
		if path != "" {
			command.Overlay = map[string][]byte{filepath.Join(dir, "m/lib/inner/inner.go"): fmt.Appendf(nil, "package inner\nimport _ %q", path)}
		}
		listing, err := command.Recall(ctx, []string{"./app/..."}, settings, store, "salt")
		if err != nil {
			t.Fatal(err)
		}
		return listing
	}
	onDisk, overlaid := withImport(t.Context(), ""), withImport(t.Context(), "errors")
	ended, cancel := context.WithCancel(t.Context())
	cancel() // so that go list cannot run
	if !reflect.DeepEqual(withImport(ended, ""), onDisk) || !reflect.DeepEqual(withImport(ended, "errors"), overlaid) {
		t.Error("a listing has changed")
	}
	if reflect.DeepEqual(withImport(t.Context(), "unicode"), overlaid) {
		t.Error("another overlay has the same listing")
	}
}
