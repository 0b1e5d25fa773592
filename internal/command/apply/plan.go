// Package apply carries out fixes: first in memory, where they are checked, then on disk.
package apply

import (
	"fmt"
	"maps"
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// maxRounds stops fixes that undo each other.
const maxRounds = 50

// A Plan is the outcome of fixing in memory.
type Plan struct {
	Changes  []Change // sorted by path
	Fixed    int
	Refusals []Refusal
	Result   driver.Result // of the code after the changes
}

// A Change is the whole content of a file, before and after.
type Change struct {
	Path     string
	Old, New string
}

// A Refusal says why a finding's fix was not applied.
type Refusal struct {
	finding.Finding
	Reason string
}

// Overlay returns the changed files as the driver takes them.
func (p Plan) Overlay() map[string][]byte {
	overlay := map[string][]byte{}
	for _, change := range p.Changes {
		overlay[change.Path] = []byte(change.New)
	}
	return overlay
}

// A Check checks the code, with the files in overlay replaced.
type Check func(overlay map[string][]byte) (driver.Result, error)

// NewPlan applies fixes in memory until none is left, and keeps only those
// after which the code still compiles. It edits nothing under moduleCache.
func NewPlan(check Check, moduleCache string) (Plan, error) {
	result, err := check(nil)
	if err != nil {
		return Plan{}, err
	}
	p := planner{
		check: check, moduleCache: moduleCache, result: result,
		disk: codefile.NewFiles(), overlay: map[string][]byte{},
		broken: map[string]bool{}, refused: map[fixKey]string{},
	}
	for _, e := range result.Errors {
		p.broken[e.Package] = true
	}
	for rounds := 0; rounds < maxRounds; {
		batch := p.nextBatch()
		if len(batch) == 0 {
			return p.plan()
		}
		applied, err := p.applyWhatCompiles(batch)
		if err != nil {
			return Plan{}, err
		}
		if applied {
			rounds++
		}
	}
	return Plan{}, fmt.Errorf("fixes still led to other fixes after %d rounds", maxRounds)
}

type planner struct {
	check       Check
	moduleCache string
	disk        *codefile.Files
	broken      map[string]bool // packages that had errors to begin with
	refused     map[fixKey]string

	overlay map[string][]byte
	result  driver.Result // with overlay
	fixed   int
}

// A fixKey recognises a fix in a later round, when other fixes have moved it.
type fixKey struct{ file, line, message string }

func keyOf(files *codefile.Files, f finding.Finding) fixKey {
	before, after, _ := files.Around(f.File, f.Start.Offset) // an unreadable file fails its edit
	return fixKey{f.File, before + after, f.Message}
}

// nextBatch returns findings whose fixes can be applied together.
func (p *planner) nextBatch() []finding.Finding {
	files := p.files()
	var batch []finding.Finding
	taken := map[string][]finding.Edit{}
	for _, f := range p.result.Findings {
		if f.Fix == nil || len(f.Fix.Edits) == 0 || p.refusal(files, f) != "" {
			continue
		}
		if !slices.ContainsFunc(f.Fix.Edits, func(e finding.Edit) bool { return conflicts(e, taken[e.File]) }) {
			batch = append(batch, f)
			for _, edit := range f.Fix.Edits {
				taken[edit.File] = append(taken[edit.File], edit)
			}
		}
	}
	return batch
}

func (p *planner) files() *codefile.Files { return p.disk.With(p.overlay) }

// refusal returns why f's fix must not be applied, or "".
func (p *planner) refusal(files *codefile.Files, f finding.Finding) string {
	if p.broken[f.Package] {
		return "its package has errors"
	}
	for _, edit := range f.Fix.Edits {
		if isDependency(edit.File, p.moduleCache) {
			return "the module cache and vendor folders are never edited"
		}
		if !files.Holds(edit.File, f.Fix.Sources[edit.File]) {
			return "the file changed during the run"
		}
	}
	return p.refused[keyOf(files, f)]
}

// applyWhatCompiles applies as much of batch as it can. The rest waits for the
// next round, unless one fix alone is to blame.
func (p *planner) applyWhatCompiles(batch []finding.Finding) (applied bool, err error) {
	for len(batch) > 0 {
		edited, err := edit(p.files(), batch)
		if err != nil {
			return false, err
		}
		overlay := maps.Clone(p.overlay)
		maps.Copy(overlay, edited)
		result, err := p.check(overlay)
		if err != nil {
			return false, err
		}
		problems := p.newProblems(result)
		if len(problems) == 0 {
			p.overlay, p.result, p.fixed = overlay, result, p.fixed+len(batch)
			return true, nil
		}
		suspects := suspectsOf(batch, problems)
		if len(suspects) == 1 {
			p.refused[keyOf(p.files(), batch[suspects[0]])] = "the result does not compile: " + problems[0].Message
			batch = slices.Delete(batch, suspects[0], suspects[0]+1)
			continue
		}
		// Two fixes can each be right and together orphan an import.
		// Holding back every other suspect parts such pairs in all files at once.
		for i := len(suspects) - 1; i > 0; i -= 2 {
			batch = slices.Delete(batch, suspects[i], suspects[i]+1)
		}
	}
	return false, nil
}

func (p *planner) newProblems(result driver.Result) []driver.Problem {
	var problems []driver.Problem
	for _, e := range result.Errors {
		if !p.broken[e.Package] {
			problems = append(problems, e.Problems...)
		}
	}
	return problems
}

// suspectsOf returns the indexes of the fixes that edit a file with a problem, or else of all.
func suspectsOf(batch []finding.Finding, problems []driver.Problem) []int {
	failing := map[string]bool{}
	for _, problem := range problems {
		failing[problem.File] = true
	}
	var all, near []int
	for i, f := range batch {
		all = append(all, i)
		if slices.ContainsFunc(f.Fix.Edits, func(e finding.Edit) bool { return failing[e.File] }) {
			near = append(near, i)
		}
	}
	if len(near) == 0 {
		return all
	}
	return near
}

func (p *planner) plan() (Plan, error) {
	plan := Plan{Fixed: p.fixed, Result: p.result}
	for _, path := range slices.Sorted(maps.Keys(p.overlay)) {
		old, err := p.disk.Read(path)
		if err != nil {
			return Plan{}, err
		}
		if fixed := string(p.overlay[path]); fixed != old {
			plan.Changes = append(plan.Changes, Change{path, old, fixed})
		}
	}
	files := p.files()
	for _, f := range p.result.Findings {
		if f.Fix != nil && len(f.Fix.Edits) > 0 {
			plan.Refusals = append(plan.Refusals, Refusal{f, p.refusal(files, f)})
		}
	}
	return plan, nil
}
