// Package apply carries out fixes: first in memory, where they are checked, then on disk.
package apply

import (
	"cmp"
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
	Brings *finding.Finding // the new finding, if that is the reason
}

// Overlay returns the changed files as the driver takes them.
func (p Plan) Overlay() map[string][]byte {
	overlay := map[string][]byte{}
	for _, change := range p.Changes {
		overlay[change.Path] = []byte(change.New)
	}
	return overlay
}

// A Job says what to fix, and how to look at the code with the files in an overlay replaced.
type Job struct {
	// Check returns the findings that the user asked for.
	Check func(overlay map[string][]byte) (driver.Result, error)
	// Watch returns every finding, under any setting, in the packages that the
	// changed files can affect, whether the user named them or not.
	// If only is set, it returns those in these files, and need read no other file's tests.
	Watch func(overlay map[string][]byte, changed, only []string) (driver.Result, error)

	Unsafe      bool                   // apply unsafe fixes too
	ModuleCache string                 // nothing under it is edited
	Excluded    func(path string) bool // nor is a file that this accepts, if it is set
}

// NewPlan applies fixes in memory until none is left. It keeps only those
// after which the code still compiles, and has no new finding.
func NewPlan(job Job) (Plan, error) {
	result, err := job.Check(nil)
	if err != nil {
		return Plan{}, err
	}
	p := planner{
		Job: job, result: result,
		disk: codefile.NewFiles().With(result.Overlay), overlay: map[string][]byte{},
		broken: failing(result), refused: map[fixKey]Refusal{},
	}
	for range maxRounds {
		batch := p.nextBatch()
		if len(batch) == 0 {
			return p.plan()
		}
		if err := p.applyHarmless(batch); err != nil {
			return Plan{}, err
		}
	}
	return Plan{}, fmt.Errorf("fixes still led to other fixes after %d rounds", maxRounds)
}

type planner struct {
	Job
	disk    *codefile.Files
	broken  map[string]bool // packages that had errors to begin with
	refused map[fixKey]Refusal

	overlay map[string][]byte
	result  driver.Result     // with overlay
	watched []finding.Finding // likewise, as far as they are known
	fixed   int
}

// wants reports whether f has a fix of a level that the user asked for.
func (j Job) wants(f finding.Finding) bool {
	return f.Fix != nil && len(f.Fix.Edits) > 0 && (j.Unsafe || f.Fix.Level() == finding.Safe)
}

// A fixKey recognises a fix in a later round, when other fixes have moved it.
type fixKey struct{ file, line, message string }

func keyOf(files *codefile.Files, f finding.Finding) fixKey {
	before, after, _ := files.Around(f.File, f.Start.Offset) // an unreadable file fails its edit
	return fixKey{f.File, before + after, f.Message}
}

// nextBatch returns findings whose fixes can be applied together. The safe ones
// come first, so that where two fixes are harmful together, an unsafe one gives way.
func (p *planner) nextBatch() []finding.Finding {
	files := p.files()
	var batch []finding.Finding
	taken := map[string][]finding.Edit{}
	wanted := slices.DeleteFunc(slices.Clone(p.result.Findings), func(f finding.Finding) bool { return !p.wants(f) })
	slices.SortStableFunc(wanted, func(a, b finding.Finding) int { return cmp.Compare(a.Fix.Level(), b.Fix.Level()) })
	for _, f := range wanted {
		if p.refusal(files, f) != "" {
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
		if isDependency(edit.File, p.ModuleCache) {
			return "the module cache and vendor folders are never edited"
		}
		if _, replaced := p.result.Overlay[edit.File]; replaced {
			return "GOFLAGS=-overlay replaces the file"
		}
		if p.Excluded != nil && p.Excluded(edit.File) {
			return "it would edit a file that -exclude leaves out"
		}
		if !files.Holds(edit.File, f.Fix.Sources[edit.File]) {
			return "the file changed during the run"
		}
	}
	return p.refused[keyOf(files, f)].Reason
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
		if p.wants(f) {
			plan.Refusals = append(plan.Refusals, Refusal{f, p.refusal(files, f), p.refused[keyOf(files, f)].Brings})
		}
	}
	return plan, nil
}
