package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/urlenclint/urlenclint/internal/command/atomicfile"
)

// A run is what one build found. It holds no labels, so a saved one can be scored again.
type run struct {
	// Projects and Fixes are keyed by revision; a fix has the outcome of its parent.
	Projects, Fixes map[string]outcome
	// RulesOff is whether each rule was switched off in turn.
	RulesOff bool
}

// An outcome is the result of checking one checkout.
type outcome struct {
	Findings []finding `json:",omitempty"` // sorted, one for each spot
	Problems []string  `json:",omitempty"` // one for each package that has errors
	Failure  string    `json:",omitempty"` // why nothing was checked
	Seconds  float64
}

// A finding is all that was reported at one spot, under any setting.
type finding struct {
	spot
	Message string
	Steps   []place `json:",omitempty"`
	Rule    string  `json:",omitempty"` // the one that decided it
	// Default and Strict say which settings report it.
	Default, Strict bool
	// DependsOn lists the rules that reverse Default when they are switched off.
	DependsOn []string `json:",omitempty"`
}

// A setting says whether a finding is reported.
type setting func(finding) bool

func byDefault(f finding) bool   { return f.Default }
func underStrict(f finding) bool { return f.Strict }
func strictOnly(f finding) bool  { return f.Strict && !f.Default }

// without is the default with one rule switched off.
func without(rule string) setting {
	return func(f finding) bool { return f.Default != slices.Contains(f.DependsOn, rule) }
}

// A checker finds what one build of urlenclint reports in a module. It may list a spot more than once.
type checker func(ctx context.Context, in checkout, m module) (outcome, error)

// offline returns an environment in which the go command downloads and rewrites nothing.
func offline() []string {
	return append(os.Environ(), "GOPROXY=off", "GOFLAGS=-buildvcs=false", "GOWORK=off", "GOTOOLCHAIN=local")
}

// measure checks every project, and the parent of every fix.
func measure(ctx context.Context, c *corpus, root string, check checker, progress io.Writer) *run {
	r := &run{Projects: map[string]outcome{}, Fixes: map[string]outcome{}}
	total := len(c.projects) + len(c.fixes)
	announce := func(at revision) { fmt.Fprintf(progress, "%d/%d %s\n", len(r.Projects)+len(r.Fixes)+1, total, at) }
	for _, p := range c.projects {
		announce(p.revision)
		r.Projects[p.String()] = checkAll(ctx, check, checkoutOf(root, p.revision), p.modules)
	}
	for _, f := range c.fixes {
		announce(f.parent)
		parent := checkoutOf(root, f.parent)
		r.Fixes[f.String()] = checkAll(ctx, check, parent, parent.modulesOf(f.places))
	}
	return r
}

func checkAll(ctx context.Context, check checker, in checkout, modules []module) outcome {
	if !in.has(".") {
		return outcome{Failure: "no checkout"}
	}
	var all outcome
	start := time.Now()
	for _, m := range modules {
		one, err := check(ctx, in, m)
		if err != nil {
			return outcome{Failure: err.Error()}
		}
		all.Findings = append(all.Findings, one.Findings...)
		all.Problems = append(all.Problems, one.Problems...)
	}
	all.Findings = mergeSpots(all.Findings)
	all.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	return all
}

// mergeSpots leaves one finding for each spot, as that is what a label can tell apart.
func mergeSpots(findings []finding) []finding {
	slices.SortStableFunc(findings, func(a, b finding) int { return a.compare(b.spot) })
	var merged []finding
	for _, f := range findings {
		if len(merged) == 0 || merged[len(merged)-1].spot != f.spot {
			merged = append(merged, f)
			continue
		}
		kept := &merged[len(merged)-1]
		kept.Strict = kept.Strict || f.Strict
		if f.Default && !kept.Default {
			f.Strict = kept.Strict
			*kept = f
		}
	}
	return merged
}

func (r *run) save(path string) error {
	content, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, content)
}

func loadRun(path string) (*run, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := new(run)
	if err := json.Unmarshal(content, r); err != nil {
		return nil, fmt.Errorf("%s is not a saved run: %w", path, err)
	}
	if r.Projects == nil {
		return nil, fmt.Errorf("%s is not a saved run", path)
	}
	return r, nil
}
