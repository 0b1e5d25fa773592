package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/urlenclint/urlenclint/internal/command/inspect"
	"github.com/urlenclint/urlenclint/internal/command/output"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
)

const inspectUsage = `Usage: urlenclint inspect [flags] [URL...]

Diagnoses the encoding of each URL, without using the network. With no URL, or
with "-", it takes one from each line of standard input, which may be a log.
The exit status is 0 when clean, 1 with a fault, and 2 on errors.

Flags:
`

func (c command) inspect(args []string) (status, error) {
	p := inspector{command: c, out: bufio.NewWriterSize(c.stdout, 64<<10), terminal: terminal.Of(c.stdout)}
	flags := flag.NewFlagSet("urlenclint inspect", flag.ContinueOnError)
	flags.BoolVar(&p.onlyFaults, "faults", false, "print only the URLs that have a fault")
	format := flags.String("format", string(output.Text), "print in `FORMAT`: text, or json (an object a line)")
	urls, err := parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return clean, c.print(inspectUsage + flagTable(flags, func(*flag.Flag) bool { return true }))
	case err != nil:
		return failed, err
	case output.Format(*format) == output.JSON:
		p.json = json.NewEncoder(p.out)
		p.json.SetEscapeHTML(false)
	case output.Format(*format) != output.Text:
		return failed, fmt.Errorf("inspect has no format %q: want text or json", *format)
	}
	if len(urls) == 0 {
		urls = []string{"-"}
	}
	for _, url := range urls {
		if url == "-" {
			err = p.lines()
		} else {
			err = p.one(url, 0)
		}
		if err != nil {
			break
		}
	}
	if flushErr := p.out.Flush(); err == nil {
		err = flushErr
	}
	return p.status, err
}

type inspector struct {
	command
	out        *bufio.Writer
	terminal   terminal.Terminal
	json       *json.Encoder // nil for text
	onlyFaults bool
	status     status
}

func (p *inspector) lines() error {
	lines := inspect.NewReader(decoded(flushingReader{p.stdin, p.out}))
	for {
		url, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = p.one(url, lines.Line)
		}
		if err != nil {
			return err
		}
	}
}

// A flushingReader shows all results so far before it waits for input, as from tail -f.
type flushingReader struct {
	input  io.Reader
	output *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.output.Flush(); err != nil {
		return 0, err
	}
	return r.input.Read(p)
}

// one prints the report on a URL. The line of an argument is 0.
func (p *inspector) one(url string, line int) error {
	report, err := inspect.URL(url)
	if err != nil {
		if line > 0 {
			err = fmt.Errorf("line %d: %w", line, err)
		}
		p.complain(err)
		p.status = failed
		return nil
	}
	report.Line = line
	if len(report.Faults) > 0 {
		p.status = max(p.status, found)
	} else if p.onlyFaults {
		return nil
	}
	if p.json != nil {
		return p.json.Encode(report)
	}
	_, err = p.out.Write(report.AppendText(p.out.AvailableBuffer(), p.terminal))
	return err
}
