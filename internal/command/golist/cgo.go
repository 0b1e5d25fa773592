package golist

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Cgo runs cgo on a package, and returns the Go files that take the place of its CgoFiles.
// patterns are those of the listing that p came from.
func (c Command) Cgo(ctx context.Context, p *Package, patterns []string) ([]string, error) {
	// The go command insists on compiling the C code too. Nothing will run it.
	cflags, _, err := c.run(ctx, []string{"env", "CGO_CFLAGS"})
	if err != nil {
		return nil, err
	}
	c.Env = append(c.environ(), "CGO_CFLAGS="+strings.TrimSpace(string(cflags))+" -O0")

	type compiled struct {
		CompiledGoFiles []string
		Error           *Error
	}
	if p.Path() != "command-line-arguments" {
		patterns = []string{p.Path()}
	}
	packages, warnings, err := list[compiled](ctx, c, []string{"-find", "-compiled", "-json=CompiledGoFiles,Error"}, patterns)
	if err != nil {
		return nil, err
	}
	for _, found := range packages {
		if found.Error != nil {
			return nil, errors.New(strings.TrimSpace(found.Error.Err))
		}
		// Generated files lie in the build cache; p's own have bare names.
		generated := slices.DeleteFunc(found.CompiledGoFiles, func(name string) bool { return !filepath.IsAbs(name) })
		if len(generated) > 0 {
			return generated, nil
		}
	}
	return nil, fmt.Errorf("cgo failed: %s", strings.TrimSpace(warnings))
}
