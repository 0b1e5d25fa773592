// Package cli is the urlenclint command line: its flags, subcommands and exit statuses.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/goplsbuild"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

type status int

const (
	clean status = iota
	found
	failed
)

// Main runs the command with args, which exclude the program's name, and
// returns its exit status: 0 when clean, 1 with findings, 2 on errors.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return int(command{stdin, stdout, stderr, analyzer.New}.run(args))
}

type command struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	newChecks      func(*analyzer.Options) []*analysis.Analyzer
}

func (c command) run(args []string) status {
	name, rest := "", args
	if len(args) > 0 {
		name, rest = args[0], args[1:]
	}
	var result status
	var err error
	switch name {
	case "gopls":
		return status(goplsbuild.Main(rest, c.stdout, c.stderr))
	case "explain":
		err = c.explain(rest)
	case "why":
		err = c.why(rest)
	case "inspect":
		result, err = c.inspect(rest)
	case "help":
		result, err = c.check([]string{"-h"})
	default:
		result, err = c.check(args)
	}
	if err != nil {
		c.complain(err)
		return failed
	}
	return result
}

func (c command) complain(err error) {
	fmt.Fprintf(c.stderr, "urlenclint: %s\n", printable.Text(err.Error()))
}

func (c command) print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

// parse is flags.Parse, except that flags may also follow operands, up to a "--".
func parse(flags *flag.FlagSet, args []string) (operands []string, err error) {
	flags.SetOutput(io.Discard)
	for len(args) > 0 {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%w\nRun %q for usage", err, flags.Name()+" -h")
		}
		rest := flags.Args()
		if parsed := len(args) - len(rest); len(rest) == 0 || parsed > 0 && args[parsed-1] == "--" {
			return append(operands, rest...), nil
		}
		operands, args = append(operands, rest[0]), rest[1:]
	}
	return operands, nil
}

// flagTable lists the flags that shown accepts, one a line.
func flagTable(flags *flag.FlagSet, shown func(*flag.Flag) bool) string {
	var table strings.Builder
	flags.VisitAll(func(f *flag.Flag) {
		if shown(f) {
			argument, usage := flag.UnquoteUsage(f)
			fmt.Fprintf(&table, "  %-21s %s\n", "-"+f.Name+" "+argument, usage)
		}
	})
	return table.String()
}

// decoded reads text that a Windows program may have saved, with a BOM or as UTF-16.
func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionLine() string {
	return fmt.Sprintf("urlenclint %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
