// Package output writes findings for people and for other programs.
package output

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

// A Report is a run's result, with what it takes to present it.
type Report struct {
	driver.Result
	Files   *codefile.Files
	Dir     string               // paths are relative to it
	Checks  []*analysis.Analyzer // those that ran
	Version string
}

// A Format is a way to write a report. It is a [flag.Value].
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	GitHub Format = "github"
)

func (f *Format) String() string { return string(*f) }

// Set selects the format with this name.
func (f *Format) Set(name string) error {
	switch format := Format(name); format {
	case Text, JSON, SARIF, GitHub:
		*f = format
		return nil
	}
	return errors.New("want text, json, sarif or github")
}

// Write writes the report in the given format.
func (r Report) Write(w io.Writer, format Format) error {
	switch format {
	case JSON:
		return writeJSON(w, r.json())
	case SARIF:
		log, err := r.sarif()
		if err != nil {
			return err
		}
		return writeJSON(w, log)
	case GitHub:
		return r.writeAnnotations(w)
	default:
		return r.writeLines(w)
	}
}

func (r Report) writeLines(w io.Writer) error {
	var text strings.Builder
	for _, f := range r.Findings {
		text.WriteString(r.line(f) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// line ends with the check, where scripts look for it.
func (r Report) line(f finding.Finding) string {
	level := ""
	if f.Fix != nil {
		level = fmt.Sprintf(" [%s fix]", f.Fix.Level())
	}
	return fmt.Sprintf("%s: %s%s (%s)", r.Place(f.Span), printable.Line(f.Message), level, f.Check)
}

// Place returns the start of span as file:line:column.
func (r Report) Place(span finding.Span) string {
	return fmt.Sprintf("%s:%d:%d", printable.Line(codefile.Relative(r.Dir, span.File)), span.Start.Line, span.Start.Column)
}

// slashPath returns a file's name for machine-readable formats.
func (r Report) slashPath(file string) string {
	return filepath.ToSlash(codefile.Relative(r.Dir, file))
}

// Count returns "1 file", "2 fixes" and so on.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	switch {
	case strings.HasSuffix(noun, "x"):
		noun += "e"
	case strings.HasSuffix(noun, "y"):
		noun = strings.TrimSuffix(noun, "y") + "ie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Summary returns the first line of a check's manual page.
func Summary(check *analysis.Analyzer) string {
	summary, _, _ := strings.Cut(strings.TrimSpace(check.Doc), "\n")
	return summary
}
