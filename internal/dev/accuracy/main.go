// Accuracy measures urlenclint's precision and recall on checkouts of the corpus.
// It downloads nothing. See testdata/corpus/README.md.
//
//	go run ./internal/dev/accuracy [flags] CHECKOUTS
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
)

func main() {
	// Type checking leaves much garbage, and memory is cheaper here than time.
	debug.SetGCPercent(300)
	err := execute(context.Background(), os.Args[1:], os.Stdout, os.Stderr)
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

type options struct {
	corpus, checkouts string
	batches, repos    regexp.Regexp
	tool, load        string
	rulesOff          bool
	save, since       string
	show              []section
	sampleSize        int
	seed              uint64
}

// A section is one part of the output.
type section func(*score, io.Writer)

func (o *options) sections() map[string]section {
	return map[string]section{
		"tables":     (*score).writeTables,
		"projects":   (*score).writeProjects,
		"problems":   (*score).writeProblems,
		"missed":     (*score).writeMissed,
		"false":      (*score).writeFalse,
		"unlabelled": (*score).writeUnlabelled,
		"unjudged":   (*score).writeUnjudged,
		"silenced":   (*score).writeSilenced,
		"sample":     func(s *score, w io.Writer) { s.writeSample(w, o.sampleSize, o.seed) },
	}
}

func parseOptions(args []string, stderr io.Writer) (*options, error) {
	o := new(options)
	sections := o.sections()
	names := strings.Join(slices.Sorted(maps.Keys(sections)), ", ")
	flags := flag.NewFlagSet("accuracy [flags] CHECKOUTS", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&o.corpus, "corpus", "testdata/corpus", "read the batches in `DIR`")
	flags.TextVar(&o.batches, "batch", regexp.MustCompile(""), "use only the batches that match `REGEXP`")
	flags.TextVar(&o.repos, "project", regexp.MustCompile(""), "use only the repositories that match `REGEXP`")
	flags.StringVar(&o.tool, "tool", "", "measure the urlenclint `COMMAND` instead of this source tree")
	flags.StringVar(&o.load, "load", "", "score the run saved in `FILE` instead of analysing")
	flags.BoolVar(&o.rulesOff, "rules", false, "also switch each rule off in turn")
	flags.StringVar(&o.save, "save", "", "save the run in `FILE`")
	flags.StringVar(&o.since, "since", "", "print what changed since the run saved in `FILE`")
	show := flags.String("show", "tables,problems,missed,unlabelled,unjudged", "print this `LIST` of: "+names)
	flags.IntVar(&o.sampleSize, "sample", 10, "put `N` findings of each rule in the sample")
	flags.Uint64Var(&o.seed, "seed", 1, "draw the sample with seed `N`")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	switch {
	case flags.NArg() != 1:
		return nil, errors.New("name the folder of checkouts, after any flags")
	case o.load != "" && (o.tool != "" || o.rulesOff):
		return nil, errors.New("-load analyses nothing, so it cannot go with -tool or -rules")
	case o.tool != "" && o.rulesOff:
		return nil, errors.New("-rules cannot switch off the rules of a -tool")
	}
	for name := range strings.FieldsFuncSeq(*show, func(r rune) bool { return r == ',' }) {
		if sections[name] == nil {
			return nil, fmt.Errorf("cannot show %q; choose from: %s", name, names)
		}
		o.show = append(o.show, sections[name])
	}
	var err error
	if o.checkouts, err = filepath.Abs(flags.Arg(0)); err != nil {
		return nil, err
	}
	_, err = os.ReadDir(o.checkouts)
	return o, err
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	o, err := parseOptions(args, stderr)
	if err != nil {
		return err
	}
	c, err := readCorpus(o.corpus, &o.batches, &o.repos)
	if err != nil {
		return err
	}
	// This comes first, since -save may name the same file.
	var earlier *run
	if o.since != "" {
		if earlier, err = loadRun(o.since); err != nil {
			return err
		}
	}
	r, err := o.obtainRun(ctx, c, stderr)
	if err != nil {
		return err
	}
	// A run takes minutes, so its figures are printed even if it cannot be saved.
	if o.save != "" {
		err = r.save(o.save)
	}
	s := newScore(c, r, o.checkouts)
	for _, write := range o.show {
		write(s, stdout)
	}
	if earlier != nil {
		writeChanges(stdout, s, earlier)
	}
	return err
}

func (o *options) obtainRun(ctx context.Context, c *corpus, progress io.Writer) (*run, error) {
	if o.load != "" {
		return loadRun(o.load)
	}
	check := currentChecker(o.rulesOff)
	if o.tool != "" {
		tool, err := exec.LookPath(o.tool)
		if err != nil {
			return nil, err
		}
		if tool, err = filepath.Abs(tool); err != nil {
			return nil, err
		}
		check = toolChecker(tool)
	}
	r := measure(ctx, c, o.checkouts, check, progress)
	r.RulesOff = o.rulesOff
	return r, nil
}
