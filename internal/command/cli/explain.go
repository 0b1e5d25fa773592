package cli

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/output"
)

func (c command) explain(args []string) error {
	checks := c.newChecks(new(analyzer.Options))
	names, err := parse(flag.NewFlagSet("urlenclint explain", flag.ContinueOnError), args)
	switch {
	case err != nil && !errors.Is(err, flag.ErrHelp):
		return err
	case len(names) == 0:
		return c.print("\"urlenclint explain CHECK\" prints the manual page of one of these:\n\n" + checkTable(checks))
	case len(names) > 1:
		return errors.New("explain takes one check")
	}
	for _, check := range checks {
		if check.Name == names[0] {
			return c.print(check.Name + ": " + strings.TrimSpace(check.Doc) + "\n")
		}
	}
	return fmt.Errorf("there is no check %q; the checks are:\n%s", names[0], strings.TrimSuffix(checkTable(checks), "\n"))
}

func checkTable(checks []*analysis.Analyzer) string {
	var table strings.Builder
	for _, check := range checks {
		fmt.Fprintf(&table, "  %-15s %s\n", check.Name, output.Summary(check))
	}
	return table.String()
}
