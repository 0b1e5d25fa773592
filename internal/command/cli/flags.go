package cli

import (
	"errors"
	"flag"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/output"
	"github.com/urlenclint/urlenclint/internal/command/target"
)

const usageHead = `urlenclint finds and fixes URL percent-encoding bugs in Go code.

Usage:
  urlenclint [flags] [packages]   check packages or files; the default is "."
  urlenclint explain [CHECK]      print the manual page of a check or a directive
  urlenclint why FILE:LINE        explain the URL operands on a line
  urlenclint inspect [URL...]     diagnose URLs, or those in logs or standard input
  urlenclint gopls [-o FILE]      build a gopls with the checks inside

Flags:
`

const usageTail = `
The exit status is 0 when clean, 1 with findings, and 2 on errors.
URLENCLINT_CACHE moves the cache, or turns it "off". NO_COLOR turns colour off.
`

// settings are what the command line asks of a check run.
type settings struct {
	flags    *flag.FlagSet
	patterns []string
	options  analyzer.Options
	all      []*analysis.Analyzer
	switches map[string]bool // by check, where the command line names it

	format                  output.Format
	buildFlags              []string
	fix, diff, version      bool
	unsafeFixes             bool // whether -fix and -diff use them
	baseline, writeBaseline string
	newFromRev, changeTo    string
	allModules              bool
	exclude                 []target.Glob
}

func (c command) newSettings() *settings {
	flags := flag.NewFlagSet("urlenclint", flag.ContinueOnError)
	s := &settings{flags: flags, format: output.Text, switches: map[string]bool{}}
	analyzer.RegisterFlags(flags, &s.options)
	flags.Lookup("unsafe-fixes").Usage = "let -fix and -diff also use fixes that trust code or servers out of view"
	flags.Var(&s.format, "format", "print findings in `FORMAT`: text, json, sarif or github")
	flags.BoolVar(&s.fix, "fix", false, "apply the safe fixes, and report what is left")
	flags.BoolVar(&s.diff, "diff", false, "print the safe fixes as a patch, and change nothing")
	flags.BoolVar(&s.version, "version", false, "print the version")
	flags.Func("baseline", "report only findings that are not in `FILE`", setName(&s.baseline, "a file's name"))
	flags.Func("write-baseline", "record all findings in `FILE`", setName(&s.writeBaseline, "a file's name"))
	flags.Func("new-from-rev", "report only findings that the merge base with `REV` did not have", setName(&s.newFromRev, "a revision"))
	flags.BoolVar(&s.allModules, "all-modules", false, "check every module under the patterns")
	flags.Func("C", "change to `DIR` first", setName(&s.changeTo, "a directory"))
	flags.Func("exclude", "leave out what `GLOB` matches; may be repeated", func(pattern string) error {
		glob, err := target.ParseGlob(pattern)
		s.exclude = append(s.exclude, glob)
		return err
	})
	flags.Func("tags", "set the build tags in `LIST`, separated by commas", func(tags string) error {
		s.buildFlags = []string{"-tags=" + tags}
		return nil
	})
	s.all = c.newChecks(&s.options)
	for _, check := range s.all {
		flags.BoolFunc(check.Name, "", func(value string) error {
			on, err := strconv.ParseBool(value)
			if err != nil {
				return errors.New("want true or false")
			}
			s.switches[check.Name] = on
			return nil
		})
	}
	return s
}

// setName refuses the empty name that an unset shell variable leaves.
func setName(field *string, what string) func(string) error {
	return func(name string) error {
		if *field = name; name == "" {
			return errors.New("want " + what)
		}
		return nil
	}
}

func (s *settings) validate() error {
	switch {
	case s.writeBaseline != "" && (s.baseline != "" || s.newFromRev != "" || s.fix || s.diff || s.format != output.Text):
		return errors.New("-write-baseline cannot be combined with -baseline, -new-from-rev, -fix, -diff or -format")
	case s.diff && s.format != output.Text:
		return errors.New("-diff prints a patch, so it cannot be combined with -format")
	case len(s.checks()) == 0:
		return errors.New("every check is turned off")
	}
	return nil
}

// checks follows go vet: the checks that are turned on, if any are, or else all that are not turned off.
func (s *settings) checks() []*analysis.Analyzer { return s.chosen(s.all) }

func (s *settings) chosen(all []*analysis.Analyzer) []*analysis.Analyzer {
	onlyNamed := slices.Contains(slices.Collect(maps.Values(s.switches)), true)
	return slices.DeleteFunc(slices.Clone(all), func(check *analysis.Analyzer) bool {
		on, named := s.switches[check.Name]
		return !on && (named || onlyNamed)
	})
}

func (s *settings) usage() string {
	return usageHead + flagTable(s.flags, func(f *flag.Flag) bool { return f.Usage != "" }) +
		"\nChecks (-NAME=false turns one off; -NAME runs only those named):\n" + checkTable(s.all) + usageTail
}
