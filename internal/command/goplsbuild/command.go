// Package goplsbuild implements "urlenclint gopls". gopls loads no plugins, so
// the command compiles a gopls release together with the checks.
package goplsbuild

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"syscall"
)

const usage = `Usage: urlenclint gopls [-o FILE]

Builds gopls with urlenclint's checks inside, and prints the settings that point
an editor at it. Run it again after upgrading Go or urlenclint.

  -o FILE  where to write it (default: ` + defaultName + `, where "go install" puts programs)
`

const editorSettings = `Built %[1]s

Point your editor at it:

  VS Code  settings.json   "go.alternateTools": {"gopls": %[2]s}
  Neovim   init.lua        vim.lsp.config("gopls", {cmd = {%[2]s}})
  Helix    languages.toml  language-server.gopls.command = %[2]s
  Zed      settings.json   "lsp": {"gopls": {"binary": {"path": %[2]s}}}
`

// Main runs the command with the arguments that follow "gopls", and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("urlenclint gopls", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	output := flags.String("o", "", "")
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		_, _ = io.WriteString(stdout, usage)
		return 0
	}
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "urlenclint gopls: %v\n\n%s", err, usage)
		return 2
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	path, err := run(ctx, *output, stderr)
	if err != nil {
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		_, _ = fmt.Fprintf(stderr, "urlenclint gopls: %v\n", err)
		return 2
	}
	_, _ = fmt.Fprintf(stdout, editorSettings, path, strconv.Quote(path))
	return 0
}

// run builds gopls, installs it as output and returns its absolute path.
func run(ctx context.Context, output string, progress io.Writer) (string, error) {
	tools, err := findToolchain(ctx)
	if err != nil {
		return "", err
	}
	version, err := goplsFor(tools.GOVERSION)
	if err != nil {
		return "", err
	}
	output, err = outputPath(output, tools)
	if err != nil {
		return "", err
	}
	if err := checkReplaceable(output); err != nil {
		return "", err
	}

	work, err := os.MkdirTemp("", "urlenclint-gopls-")
	if err != nil {
		return "", fmt.Errorf("%w; set TMPDIR to a folder that you can write to", err)
	}
	defer func() { _ = os.RemoveAll(work) }()

	_, _ = fmt.Fprintf(progress, "Building gopls %s with %s; the first build takes a minute or two.\n", version, tools.GOVERSION)
	program, err := build(ctx, tools, version, work)
	if err != nil {
		return "", err
	}
	return output, install(program, output)
}
