//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// The scenarios, in the order that lets each use the caches of those before.
const (
	cold        = "cold"
	built       = "built"
	unchanged   = "unchanged"
	edit        = "edit"
	editLargest = "edit-largest"
	asVetTool   = "vettool"
	limit       = "limit"
	why         = "why"
	newFromRev  = "new-from-rev"
	allModules  = "all-modules"
	fix         = "fix"
)

var scenarios = []string{cold, built, unchanged, edit, editLargest, asVetTool, limit, why, newFromRev, allModules, fix}

const (
	ours        = "urlenclint"
	earlier     = "earlier"
	nothing     = "nothing"
	typecheck   = "typecheck"
	vet         = "vet"
	staticcheck = "staticcheck"
	gosec       = "gosec"
)

var peers = []string{vet, staticcheck, gosec}

// A bench runs the scenarios on one module.
type bench struct {
	options
	*workspace
	compiled bool            // the build cache holds every package, tests included
	warm     map[string]bool // by tool: its cache holds a whole run
}

func benchmark(ctx context.Context, o options, dir string, t *table) error {
	w, err := newWorkspace(ctx, dir, o.keep)
	if err != nil {
		return err
	}
	defer os.RemoveAll(w.root)
	b := &bench{options: o, workspace: w, warm: map[string]bool{}}
	for _, scenario := range scenarios {
		if !slices.Contains(o.scenarios, scenario) {
			continue
		}
		times, err := b.run(ctx, scenario)
		if err != nil {
			return err
		}
		t.row(w.name, scenario, times)
		// The table has room for only one of the two clocks.
		for _, tool := range slices.Sorted(maps.Keys(times)) {
			fmt.Fprintf(os.Stderr, "%s: %s: %s: %v\n", w.name, scenario, tool, times[tool])
		}
	}
	return nil
}

// run returns each tool's usage in a scenario.
func (b *bench) run(ctx context.Context, scenario string) (map[string]usage, error) {
	if commands[scenario] != nil {
		u, err := b.runCommand(ctx, scenario)
		return map[string]usage{ours: u}, err
	}
	contenders := b.peers
	if scenario == cold {
		contenders = b.coldPeers
	} else if len(b.peers) > 0 || scenario == asVetTool {
		if err := b.compile(ctx); err != nil {
			return nil, err
		}
	} else if err := b.runGo(ctx, "list", "-e", "-deps", "-test", "./..."); err != nil { // the go command's index is all that we use
		return nil, err
	}
	if b.programs[earlier] != "" {
		contenders = append(slices.Clip(contenders), earlier)
	}
	times := map[string]usage{}
	if scenario == asVetTool {
		for column, tool := range map[string]string{vet: nothing, earlier: earlier, ours: ours} {
			if b.programs[tool] == "" {
				continue
			}
			var err error
			if times[column], err = b.measure(ctx, 0, "go", "vet", "-vettool="+b.programs[tool], "./..."); err != nil {
				return nil, err
			}
		}
		return times, nil
	}

	var patience time.Duration // none if 0
	for _, tool := range slices.Concat([]string{ours, earlier}, peers) {
		if tool != ours && !slices.Contains(contenders, tool) {
			continue
		}
		runs := make([]usage, 1)
		if tool == ours || tool == earlier || scenario == unchanged {
			runs = make([]usage, b.runs)
		}
		for i := range runs {
			var err error
			if runs[i], err = b.once(ctx, scenario, tool, patience); err != nil {
				return nil, err
			}
		}
		times[tool] = median(runs, b.byCPU)
		switch took := times[tool].time(b.byCPU); {
		case tool == ours:
			patience = time.Duration(b.patience) * took
		case slices.Contains(peers, tool):
			patience = min(cmp.Or(patience, took), took)
		}
	}
	return times, nil
}

// once times a tool. Only the fastest peer matters, so one is stopped once its
// time passes patience, unless a later scenario needs its cache filled.
func (b *bench) once(ctx context.Context, scenario, tool string, patience time.Duration) (u usage, err error) {
	command := b.commandOf(tool)
	switch scenario {
	case cold, built:
		if err := os.RemoveAll(b.cacheOf(tool)); err != nil {
			return u, err
		}
		if scenario == cold && tool != vet {
			// go vet's is the build cache that the later scenarios inherit.
			command = slices.Concat([]string{"env", "GOCACHE=" + filepath.Join(b.cacheOf(tool), "build")}, command)
		}
		needsCache := slices.ContainsFunc(b.scenarios, func(s string) bool { return s == unchanged || s == edit || s == editLargest })
		if scenario == built && tool != gosec && needsCache || scenario == cold && tool == vet {
			patience = 0
		}
		if scenario == cold && tool == vet {
			b.compiled, command = true, []string{"go", "vet", "./..."}
		}
	default:
		if err := b.warmUp(ctx, tool); err != nil {
			return u, err
		}
		if file := b.edited[scenario]; file != "" {
			// A tool's own edit, so that it cannot use what another has compiled.
			restore, err := b.edit(file)
			if err != nil {
				return u, err
			}
			defer func() { err = cmp.Or(err, restore()) }()
		}
	}
	b.warm[tool] = scenario != cold
	if !slices.Contains(peers, tool) {
		patience = 0
	}
	return b.measure(ctx, patience, command...)
}

func (b *bench) warmUp(ctx context.Context, tool string) error {
	if b.warm[tool] || tool == gosec { // which has no cache
		return nil
	}
	b.warm[tool] = true
	_, err := b.measure(ctx, 0, b.commandOf(tool)...)
	return err
}

// compile leaves the build cache as go build would, and with the tests' packages too.
func (b *bench) compile(ctx context.Context) error {
	args := []string{"list", "-export", "./..."}
	if !b.compiled {
		args = []string{"list", "-export", "-test", "./..."}
	}
	b.compiled = true
	return b.runGo(ctx, args...)
}

func (b *bench) commandOf(tool string) []string {
	switch tool {
	case vet:
		// A flag of no effect, to hide the results of earlier runs but not what they compiled.
		return []string{"go", "vet", fmt.Sprint("-printf.funcs=noSuchFunction", os.Getpid()), "./..."}
	case earlier:
		return []string{"env", "URLENCLINT_CACHE=" + b.cacheOf(earlier), b.programs[earlier], "./..."}
	case gosec:
		return []string{b.programs[gosec], "-quiet", "./..."}
	}
	return []string{b.programs[tool], "./..."}
}

// median has the highest peak of all the runs.
func median(runs []usage, byCPU bool) usage {
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.seconds(byCPU), b.seconds(byCPU)) })
	middle := runs[len(runs)/2]
	for _, u := range runs {
		middle.peak = max(middle.peak, u.peak)
	}
	return middle
}
