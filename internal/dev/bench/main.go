//go:build linux

// Bench times urlenclint beside go vet, staticcheck and gosec, and prints a
// Markdown table. Run it from this module; docs/speed.md has the method.
//
//	go run ./internal/dev/bench [flags] MODULE_DIR...
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

type options struct {
	scenarios, peers, coldPeers []string
	programs                    map[string]string // by tool
	keep                        string
	runs, patience              int
	byCPU                       bool
}

func main() {
	o := options{programs: map[string]string{}}
	list := func(name string, into *[]string, initial string, allowed []string, usage string) {
		*into = strings.Split(initial, ",")
		flag.Func(name, fmt.Sprintf("%s: a `list` out of %s (default %s)", usage, strings.Join(allowed, ","), initial), func(value string) error {
			*into = strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
			if i := slices.IndexFunc(*into, func(item string) bool { return !slices.Contains(allowed, item) }); i >= 0 {
				return fmt.Errorf("unknown item %q", (*into)[i])
			}
			return nil
		})
	}
	list("scenarios", &o.scenarios, "cold,built,unchanged,edit", scenarios, "what to time")
	list("peers", &o.peers, strings.Join(peers, ","), peers, "whom to time")
	list("cold-peers", &o.coldPeers, vet, peers, "whom to time with an empty build cache, which each must fill")
	for _, name := range []string{staticcheck, gosec} {
		o.programs[name] = name
		flag.Func(name, "the `path` of "+name+" (default: found on PATH)", func(path string) (err error) {
			o.programs[name], err = filepath.Abs(path)
			return err
		})
	}
	flag.Func(earlier, "also time the build of urlenclint at this `path`", func(path string) (err error) {
		o.programs[earlier], err = filepath.Abs(path)
		return err
	})
	flag.BoolVar(&o.byCPU, "cpu", false, "compare CPU time, children included, as a busy machine needs")
	flag.IntVar(&o.runs, "runs", 3, "take the median of `n` runs of urlenclint, and of peers when nothing changed")
	flag.IntVar(&o.patience, "patience", 0, "stop a peer that has taken `n` times as long as urlenclint (default: never)")
	flag.Func("keep", "keep the build cache in this `directory`, for the next run", func(path string) (err error) {
		o.keep, err = filepath.Abs(path)
		return err
	})
	flag.Parse()
	if flag.NArg() == 0 || o.runs < 1 {
		fmt.Fprintln(os.Stderr, "usage: bench [flags] MODULE_DIR...")
		flag.PrintDefaults()
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Stdout, o, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, o options, modules []string) error {
	if o.keep != "" && (slices.Contains(o.scenarios, cold) || slices.Contains(o.scenarios, asVetTool)) {
		return errors.New("the scenarios cold and vettool need a new build cache, so not -keep")
	}
	for _, peer := range slices.Concat(o.peers, o.coldPeers) {
		if peer != vet {
			if _, err := exec.LookPath(o.programs[peer]); err != nil {
				return fmt.Errorf("%w; name it with -%s, or leave it out of -peers", err, peer)
			}
		}
	}
	bin, err := os.MkdirTemp("", "urlenclint-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(bin)
	const module = "github.com/urlenclint/urlenclint"
	build := exec.CommandContext(ctx, "go", "build", "-o", bin, module+"/cmd/urlenclint", module+"/internal/dev/bench/"+nothing, module+"/internal/dev/bench/"+typecheck)
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the tools: %w\n%s", err, output)
	}
	for _, tool := range []string{ours, nothing, typecheck} {
		o.programs[tool] = filepath.Join(bin, tool)
	}

	t := newTable(out, o.byCPU)
	for _, dir := range modules {
		if err := benchmark(ctx, o, dir, t); err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
	}
	t.means()
	return nil
}
