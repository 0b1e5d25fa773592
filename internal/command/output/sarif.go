package output

import (
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/urlenclint/urlenclint/internal/command/baseline"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// Section numbers are those of the SARIF 2.1.0 specification.
const (
	sarifSchema    = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sourceRoot     = "%SRCROOT%"
	fingerprintKey = "urlenclintEntry/v1"
	lineHashKey    = "primaryLocationLineHash"
)

func (r Report) sarif() (sarifLog, error) {
	run := sarifRun{
		ColumnKind: "utf16CodeUnits", DefaultEncoding: "utf-8",
		Results: []sarifResult{}, Invocations: []sarifInvocation{r.invocation()},
	}
	run.Tool.Driver = sarifDriver{Name: "urlenclint", Version: r.Version, InformationURI: "https://github.com/urlenclint/urlenclint"}
	ruleIndex := map[string]int{}
	for i, check := range r.Checks {
		ruleIndex[check.Name] = i
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{
			ID: check.Name, ShortDescription: message(Summary(check)), FullDescription: message(Summary(check)), Help: message(check.Doc),
		})
	}
	entries, err := baseline.NewLocator("").Entries(r.Files, r.Findings)
	if err != nil {
		return sarifLog{}, err
	}
	occurrences := map[finding.Hash]int{}
	hashesOfLines := map[string][]string{}
	for i, f := range r.Findings {
		result, err := r.result(f)
		if err != nil {
			return sarifLog{}, err
		}
		e := entries[i]
		hash := finding.HashOf([]byte(strings.Join([]string{e.File, e.Function, e.Check, e.Code}, "\x00")))
		occurrences[hash]++
		if hashesOfLines[f.File] == nil {
			content, _ := r.Files.Read(f.File) // the result has just been located in it
			hashesOfLines[f.File] = lineHashes(content)
		}
		result.RuleIndex = ruleIndex[f.Check]
		result.PartialFingerprints = map[string]string{
			fingerprintKey: fmt.Sprintf("%.32s:%d", hash, occurrences[hash]),
			lineHashKey:    hashesOfLines[f.File][result.Locations[0].PhysicalLocation.Region.StartLine-1],
		}
		run.Results = append(run.Results, result)
	}
	return sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}}, nil
}

func (r Report) invocation() sarifInvocation {
	invocation := sarifInvocation{ExecutionSuccessful: len(r.Errors) == 0}
	for _, c := range r.causes() {
		for i, p := range c.problems {
			notification := sarifNotification{Level: "error", Message: message(c.describe(i))}
			if p.File != "" {
				notification.Locations = []sarifLocation{{PhysicalLocation: sarifPhysicalLocation{r.artifact(p.File), sarifRegion{StartLine: p.Line}}}}
			}
			invocation.Notifications = append(invocation.Notifications, notification)
		}
	}
	return invocation
}

func (r Report) result(f finding.Finding) (sarifResult, error) {
	here, err := r.location(f.Span)
	if err != nil {
		return sarifResult{}, err
	}
	result := sarifResult{RuleID: f.Check, Level: "warning", Message: message(f.Message), Locations: []sarifLocation{{PhysicalLocation: here}}}
	var flow []sarifFlowLocation
	for _, step := range f.Related {
		there, err := r.location(step.Span)
		if err != nil {
			return sarifResult{}, err
		}
		flow = append(flow, sarifFlowLocation{sarifLocation{there, message(step.Message)}})
	}
	if len(flow) > 0 {
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{{flow}}}}
	}
	if f.Fix == nil {
		return result, nil
	}
	result.Properties.FixLevel = f.Fix.Level()
	edits := r.edits(f.Fix)
	if len(edits) == 0 {
		return result, nil
	}
	fix, err := r.fix(f.Fix, edits)
	result.Fixes = []sarifFix{fix}
	return result, err
}

func (r Report) fix(fix *finding.Fix, edits []finding.Edit) (sarifFix, error) {
	out := sarifFix{Description: message(fix.Message), Properties: sarifFixProperties{fix.Level(), fix.Assumption()}}
	byFile := codefile.ByFile(edits)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		change := sarifChange{ArtifactLocation: r.artifact(file)}
		// From the end, so that each region is right both before and after the earlier replacements (3.57.1).
		for _, edit := range slices.Backward(byFile[file]) {
			region, err := r.region(file, edit.Start, edit.End)
			if err != nil {
				return sarifFix{}, err
			}
			change.Replacements = append(change.Replacements, sarifReplacement{region, sarifText{edit.NewText}})
		}
		out.ArtifactChanges = append(out.ArtifactChanges, change)
	}
	return out, nil
}

func (r Report) location(span finding.Span) (sarifPhysicalLocation, error) {
	region, err := r.region(span.File, span.Start.Offset, span.End.Offset)
	return sarifPhysicalLocation{r.artifact(span.File), region}, err
}

// region converts byte offsets to lines and UTF-16 columns, in which a BOM does not count (3.30.2).
func (r Report) region(file string, start, end int) (region sarifRegion, err error) {
	if region.StartLine, region.StartColumn, err = r.lineAndColumn(file, start); err != nil {
		return region, err
	}
	region.EndLine, region.EndColumn, err = r.lineAndColumn(file, end)
	return region, err
}

func (r Report) lineAndColumn(file string, offset int) (line, column int, err error) {
	before, _, err := r.Files.Around(file, offset)
	if err != nil {
		return 0, 0, err
	}
	content, err := r.Files.Read(file)
	return strings.Count(content[:offset], "\n") + 1, len(utf16.Encode([]rune(before))) + 1, err
}

func (r Report) artifact(file string) sarifArtifact {
	path := r.slashPath(file)
	if filepath.IsLocal(path) {
		return sarifArtifact{URI: (&url.URL{Path: path}).String(), URIBaseID: sourceRoot}
	}
	// A file outside the source root is in a dependency, or another module of the workspace.
	return sarifArtifact{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()}
}

// message keeps text from being read as a placeholder (3.11.5) or a link (3.11.6).
func message(text string) sarifText {
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace(text)}
}
