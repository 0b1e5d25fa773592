package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

const (
	maxProblems = 10
	maxNames    = 5
)

// A cause is one reason why code was not checked in full.
type cause struct {
	headline string
	problems []driver.Problem
	outcome  []string // sentences: what was checked, what was not, and what to do
}

// causes leaves out the errors that only echo another, and joins those of missing imports, which have one cure.
func (r Report) causes() []cause {
	var causes []cause
	var missing []driver.PackageError
	for _, e := range r.Errors {
		c := cause{problems: e.Problems}
		switch e.Kind {
		case driver.Echo:
			continue
		case driver.Missing:
			missing = append(missing, e)
			continue
		case driver.Broken:
			c.headline = e.Package + " does not compile"
			c.outcome = slices.Concat(
				[]string{"It was checked in part: findings in it may be missing or wrong, and -fix leaves it alone."},
				consequences(e), []string{`Mend what "go vet" reports, and run again.`})
		case driver.BrokenTests:
			c.headline = "the tests of " + strings.TrimSuffix(e.Package, "_test") + " do not compile"
			c.outcome = []string{"The package was checked without them.", `Mend what "go vet" reports, and run again.`}
		case driver.Unchecked, driver.Unmatched:
			c.headline, c.outcome = "could not check "+e.Package, consequences(e)
		}
		causes = append(causes, c)
	}
	if len(missing) > 0 {
		causes = slices.Insert(causes, 0, missingImports(missing))
	}
	return causes
}

func missingImports(missing []driver.PackageError) cause {
	var names []string
	var all driver.PackageError
	for _, e := range missing {
		names = append(names, e.Package)
		all.Importers = append(all.Importers, e.Importers...)
		all.TestImporters = append(all.TestImporters, e.TestImporters...)
		for _, p := range e.Problems {
			if !slices.ContainsFunc(all.Problems, func(known driver.Problem) bool { return known.Message == p.Message }) {
				all.Problems = append(all.Problems, p)
			}
		}
	}
	return cause{
		headline: "could not load " + List(names),
		problems: all.Problems,
		outcome:  append(consequences(all), `Run "go mod download", "go mod tidy" or "go generate", whichever makes "go vet" work, and run again.`),
	}
}

// consequences says what an error means for the packages that import the one that has it.
func consequences(e driver.PackageError) []string {
	var sentences []string
	if len(e.Importers) > 0 {
		sentences = append(sentences, fmt.Sprintf("Checked in part, without the values that pass through that code: %s.", List(e.Importers)))
	}
	onlyTests := slices.DeleteFunc(slices.Clone(e.TestImporters), func(path string) bool { return slices.Contains(e.Importers, path) })
	if len(onlyTests) > 0 {
		sentences = append(sentences, fmt.Sprintf("Checked in full but for the tests: %s.", List(onlyTests)))
	}
	return sentences
}

// List returns the first few names in order, and counts the rest.
func List(names []string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > maxNames+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNames], ", "), len(names)-maxNames)
	}
	return strings.Join(names, ", ")
}

// describe words one problem for a format that shows each on its own. The first also tells the outcome.
func (c cause) describe(problem int) string {
	text := c.headline + ": " + c.problems[problem].Message
	if problem == 0 && len(c.outcome) > 0 {
		text += "\n" + strings.Join(c.outcome, " ")
	}
	return text
}

// ErrorText says, once for each cause, what was checked, what was not, and what to do.
func (r Report) ErrorText() string {
	var text strings.Builder
	for _, c := range r.causes() {
		if p := c.problems[0]; len(c.problems) == 1 && len(c.outcome) == 0 && !strings.Contains(p.Message, "\n") {
			fmt.Fprintf(&text, "urlenclint: %s: %s\n", printable.Line(c.headline), r.problemText(p))
			continue
		}
		fmt.Fprintf(&text, "urlenclint: %s:\n", printable.Line(c.headline))
		for _, p := range c.problems[:min(len(c.problems), maxProblems)] {
			fmt.Fprintf(&text, "\t%s\n", r.problemText(p))
		}
		if more := len(c.problems) - maxProblems; more > 0 {
			fmt.Fprintf(&text, "\tand %d more\n", more)
		}
		for _, sentence := range c.outcome {
			fmt.Fprintf(&text, "  %s\n", printable.Line(sentence))
		}
	}
	return text.String()
}

func (r Report) problemText(p driver.Problem) string {
	place := ""
	if p.File != "" {
		place = r.Place(finding.Span{File: p.File, Start: finding.Position{Line: p.Line, Column: p.Column}})
		place = strings.TrimSuffix(strings.TrimSuffix(place, ":0"), ":0") + ": "
	}
	return place + strings.ReplaceAll(printable.Text(p.Message), "\n", "\n\t")
}
