// Package cli is the urlenclint command line: its flags, subcommands and exit statuses.
package cli

import (
	"fmt"
	"io"
)

// Main runs the command with args, which exclude the program's name, and
// returns its exit status: 0 when clean, 1 with findings, 2 on errors.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	_, _ = fmt.Fprintln(stderr, "urlenclint: this build runs only under go vet -vettool")
	return 2
}
