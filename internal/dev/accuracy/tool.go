package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// toolReport is the part of urlenclint's -format=json that is scored.
type toolReport struct {
	Findings []struct {
		toolPlace
		Check, Message string
		Steps          []toolPlace
	}
	Errors []struct{ Package, Message string }
}

type toolPlace struct {
	File         string
	Line, Column int
}

// toolChecker runs the urlenclint command at an absolute path, which may be of any release.
func toolChecker(tool string) checker {
	return func(ctx context.Context, in checkout, m module) (outcome, error) {
		var o outcome
		dir := in.path(m.dir)
		locate := func(at toolPlace) (place, bool) {
			if !filepath.IsAbs(at.File) {
				at.File = filepath.Join(dir, at.File)
			}
			return in.place(at.File, at.Line)
		}
		for _, strict := range []bool{false, true} {
			report, err := runTool(ctx, tool, dir, strict, m.patterns)
			if err != nil {
				return outcome{}, err
			}
			for _, reported := range report.Findings {
				at, _ := locate(reported.toolPlace)
				f := finding{spot: spot{at, reported.Column, reported.Check}, Message: reported.Message, Default: !strict, Strict: strict}
				for _, step := range reported.Steps {
					if at, inside := locate(step); inside {
						f.Steps = append(f.Steps, at)
					}
				}
				o.Findings = append(o.Findings, f)
			}
			o.Problems = report.problems()
		}
		return o, nil
	}
}

func runTool(ctx context.Context, tool, dir string, strict bool, patterns []string) (toolReport, error) {
	cmd := exec.CommandContext(ctx, tool, slices.Concat([]string{"-format=json", fmt.Sprint("-strict=", strict)}, patterns)...)
	cmd.Dir, cmd.Env = dir, offline()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	// Findings and broken packages give an exit status too, so only the lack of a report is a failure.
	output, exit := cmd.Output()
	var report toolReport
	if err := json.Unmarshal(output, &report); err != nil {
		return toolReport{}, fmt.Errorf("%w: %s", cmp.Or(exit, err), strings.TrimSpace(stderr.String()))
	}
	return report, nil
}

// problems returns the first error of each package.
func (r toolReport) problems() []string {
	var problems []string
	for i, e := range r.Errors {
		if i == 0 || e.Package != r.Errors[i-1].Package {
			problems = append(problems, e.Package+": "+e.Message)
		}
	}
	return problems
}
