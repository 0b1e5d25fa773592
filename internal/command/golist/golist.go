// Package golist asks the go command which packages and files make up a build.
//
// go/packages would start it several times, and cannot tell cgo files from
// others without running cgo on every dependency.
package golist

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Command runs the go command for one build configuration.
type Command struct {
	Dir     string
	Env     []string // nil for this process's
	Flags   []string
	Overlay map[string][]byte // a nil content hides the file
}

// Variables returns the entries of the environment that have one of the prefixes.
func (c Command) Variables(prefixes ...string) []string {
	return slices.DeleteFunc(c.environ(), func(pair string) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(pair, prefix) })
	})
}

func (c Command) environ() []string {
	if c.Env == nil {
		return os.Environ()
	}
	return slices.Clone(c.Env)
}

// A Package is the part of go list's output that the driver needs.
type Package struct {
	ImportPath     string // for a package rebuilt for tests, "path [tested.test]"
	Name           string
	Dir            string
	ForTest        string
	DepOnly        bool
	Match          []string
	GoFiles        []string
	CgoFiles       []string
	CFiles         []string
	HFiles         []string
	IgnoredGoFiles []string          // those of other build configurations
	Imports        []string          // by ImportPath
	ImportMap      map[string]string // from source text to ImportPath, where they differ
	Module         *Module
	Error          *Error
}

const packageFields = "ImportPath,Name,Dir,ForTest,DepOnly,Match,GoFiles,CgoFiles,CFiles,HFiles,IgnoredGoFiles,Imports,ImportMap,Module,Error"

// A Module is the module that provides a package.
type Module struct {
	Path      string
	Version   string
	GoVersion string
	Main      bool
	Replace   *Module
}

// An Error says why a package could not be loaded.
type Error struct {
	Pos string // "file:line:column", or empty
	Err string
}

// Path returns the path that the package has in Go's type system.
func (p *Package) Path() string {
	path, _, _ := strings.Cut(p.ImportPath, " ")
	return path
}

// Paths returns the absolute paths of files that are named in the package's fields.
func (p *Package) Paths(names ...[]string) []string {
	// They are clean already, and [filepath.Join] would show in a warm run.
	paths, dir := slices.Concat(names...), strings.TrimSuffix(p.Dir, string(filepath.Separator))
	for i, name := range paths {
		if !filepath.IsAbs(name) {
			paths[i] = dir + string(filepath.Separator) + name
		}
	}
	return paths
}

// A Listing holds the packages that some patterns match, their tests, and all that those import.
type Listing struct {
	Packages  []*Package // each after its imports, cycles aside
	Unmatched []string   // patterns
}

// List resolves patterns.
func (c Command) List(ctx context.Context, patterns []string) (Listing, error) {
	packages, warnings, err := list[Package](ctx, c, []string{"-deps", "-test", "-json=" + packageFields}, patterns)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Packages: slices.DeleteFunc(packages, isTestMain)}
	for line := range strings.Lines(warnings) {
		if quoted, ok := strings.CutSuffix(strings.TrimSpace(line), " matched no packages"); ok {
			if pattern, err := strconv.Unquote(strings.TrimPrefix(quoted, "go: warning: ")); err == nil {
				listing.Unmatched = append(listing.Unmatched, pattern)
			}
		}
	}
	return listing, nil
}

// isTestMain recognises the program that go test generates, which alone is listed without being asked for.
func isTestMain(p *Package) bool {
	return !p.DepOnly && p.ForTest == "" && p.Match == nil && p.Name == "main" && strings.HasSuffix(p.ImportPath, ".test")
}

func list[T any](ctx context.Context, c Command, flags, patterns []string) (packages []*T, warnings string, err error) {
	// A default.pgo would list each dependency once more for each program,
	// and -cover would hand us cgo files with counters in them.
	args := slices.Concat([]string{"list", "-e"}, c.Flags, []string{"-pgo=off", "-cover=false"}, flags)
	if len(c.Overlay) > 0 {
		dir, err := os.MkdirTemp("", "urlenclint-overlay-")
		if err != nil {
			return nil, "", err
		}
		defer os.RemoveAll(dir)
		index, err := writeOverlay(dir, c.Overlay)
		if err != nil {
			return nil, "", err
		}
		args = append(args, "-overlay="+index)
	}
	output, warnings, err := c.run(ctx, slices.Concat(args, []string{"--"}, patterns))
	if err != nil {
		return nil, "", err
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		p := new(T)
		if err := decoder.Decode(p); errors.Is(err, io.EOF) {
			return packages, warnings, nil
		} else if err != nil {
			return nil, "", fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
}

var progressLine = regexp.MustCompile(`(?m)^go: (downloading|finding) .*\n`)

func (c Command) run(ctx context.Context, args []string) (output []byte, warnings string, err error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env = c.Dir, c.Env
	// A C compiler or git outlives the go command that is killed, and holds its pipes open.
	cmd.WaitDelay = 200 * time.Millisecond
	if c.Env != nil && c.Dir != "" {
		// As os/exec does for an inherited environment, so that a linked directory keeps its name.
		if dir, err := filepath.Abs(c.Dir); err == nil {
			cmd.Env = append(slices.Clip(c.Env), "PWD="+dir)
		}
	}
	if len(c.Variables("GOGC=")) == 0 {
		cmd.Env = append(cmd.Environ(), "GOGC=400") // go list keeps nearly all that it allocates
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err = cmd.Output()
	switch message := strings.TrimSpace(progressLine.ReplaceAllString(stderr.String(), "")); {
	case ctx.Err() != nil:
		return nil, "", context.Cause(ctx)
	case errors.Is(err, exec.ErrWaitDelay): // it succeeded, and left a daemon behind
	case err != nil && message != "":
		return nil, "", errors.New(message)
	case err != nil:
		return nil, "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return output, stderr.String(), nil
}
