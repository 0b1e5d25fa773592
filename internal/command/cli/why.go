package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/driver"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/why"
	"github.com/urlenclint/urlenclint/internal/engine"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
	"github.com/urlenclint/urlenclint/internal/gocode"
)

const whyUsage = `urlenclint why explains each URL operand on a line, reported or silent.

Usage:
  urlenclint why [flags] FILE:LINE [packages]

The packages are those that use a template file; the default for one is "./...".

Flags:
`

func (c command) why(args []string) error {
	flags := flag.NewFlagSet("urlenclint why", flag.ContinueOnError)
	var options analyzer.Options
	analyzer.RegisterFlags(flags, &options)
	tags := flags.String("tags", "", "set the build tags in `LIST`, separated by commas")
	operands, err := parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return c.print(whyUsage + flagTable(flags, func(f *flag.Flag) bool { return f.Name != "unsafe-fixes" }))
	case err != nil:
		return err
	case len(operands) == 0:
		return errors.New("why needs a FILE:LINE")
	}
	line, err := parseLine(operands[0])
	if err != nil {
		return err
	}
	options = engine.WithoutFixes(options)
	driver.TuneCollector()
	config := driver.Config{
		Patterns:   operands[1:],
		Analyzers:  append(c.newChecks(&options), why.Analyzer(line, &options)),
		OptionsKey: fmt.Sprintf("%+v %v", options, line),
		SkipTests:  !options.IncludeTests && !gocode.IsTestFile(line.File),
		CacheDir:   cache.DefaultDir(),
	}
	if *tags != "" {
		config.BuildFlags = []string{"-tags=" + *tags}
	}
	switch {
	case len(config.Patterns) > 0:
	case filepath.Ext(line.File) == ".go":
		config.Dir = filepath.Dir(line.File)
	default:
		config.Patterns = []string{"./..."}
	}
	result, err := driver.Run(context.Background(), config)
	if err != nil {
		return err
	}
	if len(result.Errors) > 0 {
		failure := result.Errors[0]
		fmt.Fprintf(c.stderr, "urlenclint: %s has errors, so this may be incomplete: %s\n", failure.Package, printable.Line(failure.Problems[0].Message))
	}
	return c.print(explanation(line, result.Findings))
}

// fileAndLine also takes a position as a finding prints it, with a column and a last colon.
var fileAndLine = regexp.MustCompile(`^(.+?):([0-9]{1,9})(:[0-9]+)?:?$`)

func parseLine(operand string) (why.Line, error) {
	match := fileAndLine.FindStringSubmatch(operand)
	if match == nil {
		return why.Line{}, fmt.Errorf("%q is not of the form FILE:LINE", operand)
	}
	file, err := filepath.Abs(match[1])
	if err != nil {
		return why.Line{}, err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return why.Line{}, err
	}
	number, _ := strconv.Atoi(match[2]) // the pattern admits only a small number
	if lines := strings.Count(strings.TrimSuffix(string(content), "\n"), "\n") + 1; number < 1 || number > lines {
		return why.Line{}, fmt.Errorf("%s has no line %d; it has %d", match[1], number, lines)
	}
	return why.Line{File: file, Number: number}, nil
}

// explanation prints the checks' findings on the line, and then each operand with its rows.
func explanation(line why.Line, findings []finding.Finding) string {
	dir, _ := os.Getwd() // without it, paths are absolute
	position := func(span finding.Span) string {
		return fmt.Sprintf("%s:%d:%d", codefile.Relative(dir, span.File), span.Start.Line, span.Start.Column)
	}
	var reported, operands strings.Builder
	for _, f := range findings {
		if f.Check != why.Name {
			if f.File == line.File && f.Start.Line == line.Number {
				fmt.Fprintln(&reported, printable.Line(fmt.Sprintf("%s: %s (%s)", position(f.Span), f.Message, f.Check)))
			}
			continue
		}
		_, headline, _ := strings.Cut(f.Message, "\t")
		fmt.Fprintf(&operands, "\n%s\n", printable.Line(position(f.Span)+": "+headline))
		for _, row := range f.Related {
			label, text, _ := strings.Cut(row.Message, "\t")
			if row.Span != f.Span {
				text += " [" + position(row.Span) + "]"
			}
			fmt.Fprintf(&operands, "  %-8s %s\n", label, printable.Line(text))
		}
	}
	if reported.Len()+operands.Len() == 0 {
		return fmt.Sprintf("%s:%d: no value on this line is seen to reach a URL or a decoder\n",
			printable.Line(codefile.Relative(dir, line.File)), line.Number)
	}
	return strings.TrimPrefix(reported.String()+operands.String(), "\n")
}
