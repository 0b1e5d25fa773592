//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/urlenclint/urlenclint/internal/command/golist"
)

// A workspace is a copy of a module, with caches of its own.
type workspace struct {
	name       string
	root       string
	buildCache string
	edited     map[string]string // the file that a scenario edits
	edits      int
}

// settling is how old a file must be for the go command to index it.
const settling = 2 * time.Second

// newWorkspace leaves what is compiled in keep, unless that is empty.
func newWorkspace(ctx context.Context, dir, keep string) (w *workspace, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	w = new(workspace)
	if keep == "" {
		w.root, err = os.MkdirTemp("", "urlenclint-bench-")
		w.buildCache = filepath.Join(w.root, "build")
	} else {
		// The build cache knows a module's own packages by their place.
		w.root, w.buildCache = filepath.Join(keep, "urlenclint-bench-"+filepath.Base(dir)), filepath.Join(keep, "build")
		err = os.RemoveAll(w.root) // a peer that was stopped may have left files
	}
	if err != nil {
		return nil, err
	}
	if err := w.fill(ctx, dir); err != nil {
		return nil, errors.Join(err, os.RemoveAll(w.root))
	}
	return w, nil
}

func (w *workspace) dir() string { return filepath.Join(w.root, "module") }

func (w *workspace) cacheOf(tool string) string { return filepath.Join(w.root, tool+"-cache") }

func (w *workspace) env() []string {
	return append(os.Environ(), "GOWORK=off", "TMPDIR="+w.root, "GOCACHE="+w.buildCache,
		"URLENCLINT_CACHE="+w.cacheOf(ours), "STATICCHECK_CACHE="+w.cacheOf(staticcheck))
}

func (w *workspace) fill(ctx context.Context, dir string) error {
	content, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return err
	}
	gomod, err := modfile.Parse("go.mod", content, nil)
	if err != nil {
		return err
	}
	if err := os.CopyFS(w.dir(), os.DirFS(dir)); err != nil {
		return err
	}
	for _, replace := range gomod.Replace {
		if build.IsLocalImport(replace.New.Path) && !filepath.IsLocal(replace.New.Path) {
			old := strings.TrimSuffix(replace.Old.Path+"@"+replace.Old.Version, "@")
			if err := w.runGo(ctx, "mod", "edit", "-replace="+old+"="+filepath.Join(dir, replace.New.Path)); err != nil {
				return err
			}
		}
	}
	// This also downloads the dependencies, and with the user's build cache, not ours.
	listing, err := golist.Command{Dir: w.dir(), Env: append(os.Environ(), "GOWORK=off")}.List(ctx, []string{"./..."})
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(listing.Packages, func(p *golist.Package) bool { return p.DepOnly || p.ForTest != "" || len(p.GoFiles) == 0 })
	if len(own) == 0 {
		return errors.New("no Go files")
	}
	w.edited = map[string]string{edit: firstFile(mostImported(own)), editLargest: firstFile(largest(own))}
	w.name = gomod.Module.Mod.Path
	for _, scenario := range [...]string{edit, editLargest} {
		fmt.Fprintf(os.Stderr, "%s: the file for %s is %s\n", w.name, scenario, strings.TrimPrefix(w.edited[scenario], w.dir()+"/"))
	}
	time.Sleep(settling)
	return nil
}

func firstFile(p *golist.Package) string { return p.Paths(p.GoFiles)[0] }

// mostImported returns the package that most of the others import directly.
func mostImported(packages []*golist.Package) *golist.Package {
	importers := map[string]int{}
	for _, p := range packages {
		for _, path := range p.Imports {
			importers[path]++
		}
	}
	return slices.MaxFunc(packages, func(a, b *golist.Package) int { return importers[a.ImportPath] - importers[b.ImportPath] })
}

// largest goes by the bytes outside tests.
func largest(packages []*golist.Package) *golist.Package {
	sizes := map[*golist.Package]int64{}
	for _, p := range packages {
		for _, path := range p.Paths(p.GoFiles) {
			if info, err := os.Stat(path); err == nil {
				sizes[p] += info.Size()
			}
		}
	}
	return slices.MaxFunc(packages, func(a, b *golist.Package) int { return cmp.Compare(sizes[a], sizes[b]) })
}

// edit adds a new exported function to a file, which no importer can ignore.
func (w *workspace) edit(file string) (restore func() error, err error) {
	original, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	w.edits++
	edited := fmt.Appendf(slices.Clip(original), "\nfunc BenchmarkEdit%d() {}\n", w.edits)
	return func() error { return os.WriteFile(file, original, 0o666) }, os.WriteFile(file, edited, 0o666)
}

func (w *workspace) command(ctx context.Context, words ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Env = w.dir(), w.env()
	// Stopping a tool must stop the compilers that it started.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

func (w *workspace) runGo(ctx context.Context, args ...string) error {
	if output, err := w.command(ctx, append([]string{"go"}, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, output)
	}
	return nil
}
