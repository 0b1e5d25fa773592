package apply

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/gocode"
)

// earlier is what is known of the code before a round. To watch all of it would cost as much as
// a trial, mostly for its tests, so it is asked only about the findings and errors that a trial has.
type earlier struct {
	files *codefile.Files
	watch func(only []string) (driver.Result, error)

	had    driver.Result
	asked  []string // the files of which had has all the findings
	hasAll bool
}

// complete learns every finding and error.
func (e *earlier) complete() (err error) {
	if !e.hasAll {
		e.had, err = e.watch(nil)
		e.hasAll = true
	}
	return err
}

// newErrors describes the packages that fail in a trial, and did not before.
func (e *earlier) newErrors(watched driver.Result) ([]harm, error) {
	if len(watched.Errors) == 0 {
		return nil, nil
	}
	err := e.complete()
	return newErrors(failing(e.had), watched), err
}

// newFindings returns those of a trial's findings that the code did not have.
func (e *earlier) newFindings(after *codefile.Files, has []finding.Finding) ([]finding.Finding, error) {
	for {
		fresh, err := newFindings(e.files, after, e.had.Findings, has)
		if err != nil || e.hasAll {
			return fresh, err
		}
		var unasked []string
		for _, f := range fresh {
			if !slices.Contains(e.asked, f.File) && !slices.Contains(unasked, f.File) {
				unasked = append(unasked, f.File)
			}
		}
		switch {
		case len(unasked) > 0:
			err = e.ask(unasked)
		case slices.ContainsFunc(fresh, func(f finding.Finding) bool { return gocode.IsTestFile(f.File) }):
			err = e.complete() // it may rest on another file's tests
		default:
			return fresh, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

func (e *earlier) ask(files []string) error {
	result, err := e.watch(files)
	e.asked = append(e.asked, files...)
	e.learn(result.Findings)
	return err
}

func (e *earlier) learn(findings []finding.Finding) {
	e.had.Findings = append(e.had.Findings, findings...)
	e.had.Tidy()
}
