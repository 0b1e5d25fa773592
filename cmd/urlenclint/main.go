// Urlenclint finds and fixes URL percent-encoding bugs in Go code.
// It is a command, and a tool for go vet -vettool and go fix -fixtool.
package main

import (
	"os"

	"github.com/urlenclint/urlenclint/internal/command/cli"
	"github.com/urlenclint/urlenclint/internal/command/vettool"
)

func main() {
	if vettool.Invoked(os.Args[1:]) {
		vettool.Main()
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
