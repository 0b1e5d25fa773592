package output

import (
	"encoding/json"
	"io"

	"github.com/urlenclint/urlenclint/internal/command/finding"
)

type (
	jsonReport struct {
		Version  int           `json:"version"`
		Findings []jsonFinding `json:"findings"`
		Errors   []jsonError   `json:"errors"`
	}
	jsonFinding struct {
		Check   string `json:"check"`
		Message string `json:"message"`
		Package string `json:"package"`
		jsonSpan
		Steps []jsonStep `json:"steps,omitempty"`
		Fix   *jsonFix   `json:"fix,omitempty"`
	}
	jsonSpan struct {
		File      string `json:"file"`
		Line      int    `json:"line"`
		Column    int    `json:"column"`
		EndLine   int    `json:"endLine"`
		EndColumn int    `json:"endColumn"`
	}
	jsonStep struct {
		Message string `json:"message"`
		jsonSpan
	}
	jsonFix struct {
		Message string        `json:"message"`
		Level   finding.Level `json:"level"`
		Assumes string        `json:"assumes,omitempty"`
		Edits   []jsonEdit    `json:"edits"`
	}
	jsonEdit struct {
		File    string `json:"file"`
		Start   int    `json:"start"`
		End     int    `json:"end"`
		NewText string `json:"newText"`
	}
	jsonError struct {
		Package string `json:"package"`
		Message string `json:"message"`
		File    string `json:"file,omitempty"`
		Line    int    `json:"line,omitempty"`
		Column  int    `json:"column,omitempty"`
	}
)

func (r Report) json() jsonReport {
	report := jsonReport{Version: 1, Findings: []jsonFinding{}, Errors: []jsonError{}}
	for _, f := range r.Findings {
		out := jsonFinding{Check: f.Check, Message: f.Message, Package: f.Package, jsonSpan: r.jsonSpan(f.Span)}
		for _, step := range f.Related {
			out.Steps = append(out.Steps, jsonStep{step.Message, r.jsonSpan(step.Span)})
		}
		if f.Fix != nil {
			out.Fix = &jsonFix{Message: f.Fix.Remedy(), Level: f.Fix.Level(), Assumes: f.Fix.Assumption(), Edits: []jsonEdit{}}
			for _, edit := range r.edits(f.Fix) {
				out.Fix.Edits = append(out.Fix.Edits, jsonEdit{r.slashPath(edit.File), edit.Start, edit.End, edit.NewText})
			}
		}
		report.Findings = append(report.Findings, out)
	}
	for _, e := range r.Errors {
		for _, p := range e.Problems {
			report.Errors = append(report.Errors, jsonError{e.Package, p.Message, r.slashPath(p.File), p.Line, p.Column})
		}
	}
	return report
}

func (r Report) jsonSpan(span finding.Span) jsonSpan {
	return jsonSpan{r.slashPath(span.File), span.Start.Line, span.Start.Column, span.End.Line, span.End.Column}
}

func writeJSON[Document jsonReport | sarifLog](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
