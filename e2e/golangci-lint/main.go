// Golangci-lint is the real golangci-lint with this checkout's plugin inside,
// for the end-to-end tests and the project's own CI. It is a module of its own
// so that depending on urlenclint does not bring in golangci-lint.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/urlenclint/urlenclint/plugin"
)

func main() {
	// With no Version, results are cached by the executable's hash, so a rebuilt plugin replays none.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
