package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/urlenclint/urlenclint/internal/command/inspect"
	"github.com/urlenclint/urlenclint/internal/command/output"
	"github.com/urlenclint/urlenclint/internal/command/terminal"
)

const inspectUsage = `Usage: urlenclint inspect [flags] [URL | FILE]...

Diagnoses the encoding of URLs, without using the network. A file, or standard
input if there is no argument or "-", is a list of URLs or a log: an access
log, JSON lines or logfmt. Passwords, tokens and signatures are masked.
The exit status is 0 when clean, 1 with a fault, and 2 on errors.

Flags:
`

func (c command) inspect(args []string) (status, error) {
	p := inspector{command: c, out: bufio.NewWriterSize(c.stdout, 64<<10), terminal: terminal.Of(c.stdout)}
	flags := flag.NewFlagSet("urlenclint inspect", flag.ContinueOnError)
	flags.BoolVar(&p.onlyFaults, "faults", false, "print only the URLs that have a fault")
	flags.BoolVar(&p.onlyURLs, "urls", false, "take every argument for a URL, even if a file has its name")
	summarise := flags.Bool("summary", false, "print only the faults' counts by kind and route, with an example each")
	format := flags.String("format", string(output.Text), "print in `FORMAT`: text, or json (an object a line)")
	operands, err := parse(flags, args)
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
	if *summarise {
		p.summary = new(inspect.Summary)
	}
	if len(operands) == 0 {
		operands = []string{"-"}
	}
	err = p.all(operands)
	return p.status, err
}

type inspector struct {
	command
	out        *bufio.Writer // keeps its first error
	terminal   terminal.Terminal
	json       *json.Encoder    // nil for text
	summary    *inspect.Summary // nil without -summary
	onlyFaults bool
	onlyURLs   bool
	status     status
}

// all goes on after an operand that cannot be read, and fails only if it cannot write.
func (p *inspector) all(operands []string) error {
	for _, operand := range operands {
		readErr := p.operand(operand)
		if err := p.out.Flush(); err != nil {
			return err
		}
		if readErr != nil {
			p.fail(readErr)
		}
	}
	if p.summary != nil {
		if err := p.printSummary(); err != nil {
			return err
		}
	}
	return p.out.Flush()
}

func (p *inspector) fail(err error) {
	p.complain(err)
	p.status = failed
}

func (p *inspector) operand(operand string) error {
	switch {
	case operand == "-":
		return p.log(p.stdin, "")
	case p.onlyURLs || !namesFile(operand):
		return p.one(inspect.Entry{URL: operand})
	}
	return readLog(operand, func(r io.Reader) error { return p.log(r, operand) })
}

func (p *inspector) log(input io.Reader, file string) error {
	entries := inspect.NewReader(decoded(flushingReader{input, p.out}), file)
	for read := 0; ; read++ {
		entry, err := entries.Next()
		if err == nil {
			err = p.one(entry)
		}
		_, isOfEntry := errors.AsType[*inspect.EntryError](err)
		switch {
		case isOfEntry:
			p.fail(err)
		case errors.Is(err, io.EOF):
			if read == 0 && entries.Skipped > 0 {
				p.complain(fmt.Errorf("no line of %s has a URL", cmp.Or(file, "standard input")))
			}
			return nil
		case err != nil:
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

func (p *inspector) one(entry inspect.Entry) error {
	report, err := inspect.Diagnose(entry)
	if err != nil {
		return err
	}
	if len(report.Faults) > 0 {
		p.status = max(p.status, found)
	}
	switch {
	case p.summary != nil:
		p.summary.Add(report)
	case p.onlyFaults && len(report.Faults) == 0:
	case p.json != nil:
		err = p.json.Encode(report)
	default:
		_, err = p.out.Write(report.AppendText(p.out.AvailableBuffer(), p.terminal))
	}
	return err
}

func (p *inspector) printSummary() error {
	if p.json == nil {
		_, err := p.out.WriteString(p.summary.Text(p.terminal))
		return err
	}
	for _, group := range p.summary.Groups() {
		if err := p.json.Encode(group); err != nil {
			return err
		}
	}
	return nil
}
