package cli

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/docs"
	"github.com/urlenclint/urlenclint/internal/command/output"
)

func (c command) explain(args []string) error {
	checks := c.newChecks(new(analyzer.Options))
	names, err := parse(flag.NewFlagSet("urlenclint explain", flag.ContinueOnError), args)
	switch {
	case err != nil && !errors.Is(err, flag.ErrHelp):
		return err
	case len(names) == 0:
		return c.print("\"urlenclint explain CHECK\" prints the manual page of one of these:\n\n" + checkTable(checks) + directiveList)
	case len(names) > 1:
		return errors.New("explain takes one check")
	}
	for _, check := range checks {
		if check.Name == names[0] {
			return c.print(check.Name + ": " + strings.TrimSpace(check.Doc) + "\n")
		}
	}
	if page, ok := directivePage(names[0]); ok {
		return c.print(page)
	}
	return fmt.Errorf("there is no check %q; the checks are:\n%s", names[0], strings.TrimSuffix(checkTable(checks)+directiveList, "\n"))
}

const directiveList = "\nThe directives have pages too: ignore, text and receiver.\n"

// directivePage returns the section of the manual on a directive, which may be named as it is written.
func directivePage(name string) (string, bool) {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "//"), "urlenclint:")
	// A checkout on Windows may have given the page CRLF.
	_, rest, found := strings.Cut(strings.ReplaceAll(docs.Directives, "\r", ""), "\n## "+name+"\n")
	section, _, _ := strings.Cut(rest, "\n## ")
	return strings.TrimSpace(section) + "\n", found
}

func checkTable(checks []*analysis.Analyzer) string {
	var table strings.Builder
	for _, check := range checks {
		fmt.Fprintf(&table, "  %-15s %s\n", check.Name, output.Summary(check))
	}
	return table.String()
}
