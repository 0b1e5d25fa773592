// Package vettool speaks the protocol of go vet -vettool and go fix -fixtool.
package vettool

import (
	"flag"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/urlenclint/urlenclint/analyzer"
)

// Invoked reports whether args, without the program's name, come from go vet or go fix.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	return args[0] == "-V=full" || args[0] == "-flags" || strings.HasSuffix(args[len(args)-1], ".cfg")
}

// Main answers the go command's request in os.Args, and exits.
func Main() {
	var options analyzer.Options
	analyzer.RegisterFlags(flag.CommandLine, &options)
	unitchecker.Main(analyzer.New(&options)...)
}
