package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A corpus holds the chosen rows of the tables that testdata/corpus/README.md describes.
type corpus struct {
	projects []*project
	fixes    []*fix // only those that are scored
}

// A revision is a repository at one commit.
type revision struct{ repo, commit string }

// String returns the name of the revision's checkout.
func (r revision) String() string { return strings.ReplaceAll(r.repo, "/", "+") + "@" + r.commit }

// A place is a line of a file. The path has slashes, and starts at the root of the checkout.
type place struct {
	File string
	Line int
}

// A spot identifies a finding within a checkout.
type spot struct {
	place
	Column int
	Check  string
}

func (s spot) compare(other spot) int {
	return cmp.Or(
		cmp.Compare(s.File, other.File),
		cmp.Compare(s.Line, other.Line),
		cmp.Compare(s.Column, other.Column),
		cmp.Compare(s.Check, other.Check),
	)
}

// A module is the folder of a go.mod in a checkout, with the package patterns to check there.
type module struct {
	dir      string
	patterns []string
}

type project struct {
	revision
	batch   string
	modules []module
	labels  map[spot]label
}

// A verdict is the label column of labels.tsv. It is empty for a finding without a label.
type verdict string

const (
	isTrue   verdict = "true"
	isLatent verdict = "latent"
	isFalse  verdict = "false"
)

func (v verdict) wanted() bool { return v == isTrue || v == isLatent }

type label struct {
	verdict verdict
	reason  string
}

// A fix is a commit that mended an encoding bug.
type fix struct {
	revision
	batch   string
	parent  revision
	places  []place // in the parent; the first is the faulty line
	check   string
	reach   string
	summary string
	same    map[spot]bool // whether a finding in the parent describes the bug
}

var (
	projectColumns = strings.Fields("repo commit module packages note")
	labelColumns   = strings.Fields("repo commit file line column check label reason")
	fixColumns     = strings.Fields("repo fix parent file line also check reach summary")
	catchColumns   = strings.Fields("repo fix file line column check same reason")

	scoredReaches = strings.Fields("expr func pkg xpkg lib")
)

// readCorpus reads the batches in dir whose names match, and keeps the repositories that do.
func readCorpus(dir string, batches, repos *regexp.Regexp) (*corpus, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	c := new(corpus)
	for _, entry := range entries {
		if entry.IsDir() && batches.MatchString(entry.Name()) {
			if err := c.readBatch(dir, entry.Name()); err != nil {
				return nil, err
			}
		}
	}
	c.projects = slices.DeleteFunc(c.projects, func(p *project) bool { return len(p.modules) == 0 || !repos.MatchString(p.repo) })
	c.fixes = slices.DeleteFunc(c.fixes, func(f *fix) bool { return f.reach == "none" || !repos.MatchString(f.repo) })
	if len(c.projects)+len(c.fixes) == 0 {
		return nil, fmt.Errorf("no project or fix in %s matches", dir)
	}
	return c, nil
}

func (c *corpus) readBatch(dir, batch string) error {
	path := func(table string) string { return filepath.Join(dir, batch, table) }
	return errors.Join(
		readTable(path("projects.tsv"), projectColumns, func(r *row) { c.addModule(batch, r) }),
		readTable(path("labels.tsv"), labelColumns, c.addLabel),
		readTable(path("fixes.tsv"), fixColumns, func(r *row) { c.addFix(batch, r) }),
		readTable(path("catches.tsv"), catchColumns, c.addCatch),
	)
}

func (c *corpus) project(at revision) *project {
	if i := slices.IndexFunc(c.projects, func(p *project) bool { return p.revision == at }); i >= 0 {
		return c.projects[i]
	}
	return nil
}

func (c *corpus) fix(at revision) *fix {
	if i := slices.IndexFunc(c.fixes, func(f *fix) bool { return f.revision == at }); i >= 0 {
		return c.fixes[i]
	}
	return nil
}

func (c *corpus) addModule(batch string, r *row) {
	at := r.revision("commit")
	p := c.project(at)
	if p == nil {
		p = &project{revision: at, batch: batch, labels: map[spot]label{}}
		c.projects = append(c.projects, p)
	}
	if patterns := strings.Fields(r.optional("packages")); len(patterns) > 0 {
		p.modules = append(p.modules, module{r.text("module"), patterns})
	}
}

func (c *corpus) addLabel(r *row) {
	p, at := c.project(r.revision("commit")), r.spot()
	if p == nil {
		r.failf("projects.tsv lacks this project and commit")
		return
	}
	if _, twice := p.labels[at]; twice {
		r.failf("this finding has a label already")
	}
	p.labels[at] = label{
		verdict: verdict(r.oneOf("label", string(isTrue), string(isLatent), string(isFalse))),
		reason:  r.optional("reason"),
	}
}

func (c *corpus) addFix(batch string, r *row) {
	at := r.revision("fix")
	if c.fix(at) != nil {
		r.failf("this fix is listed already")
	}
	c.fixes = append(c.fixes, &fix{
		revision: at,
		batch:    batch,
		parent:   r.revision("parent"),
		places:   append([]place{r.place()}, r.places("also")...),
		check:    r.text("check"),
		reach:    r.oneOf("reach", append([]string{"none"}, scoredReaches...)...),
		summary:  r.optional("summary"),
		same:     map[spot]bool{},
	})
}

func (c *corpus) addCatch(r *row) {
	f, at := c.fix(r.revision("fix")), r.spot()
	if f == nil {
		r.failf("fixes.tsv lacks this fix")
		return
	}
	if _, twice := f.same[at]; twice {
		r.failf("this finding is judged already")
	}
	f.same[at] = r.oneOf("same", "yes", "no") == "yes"
}
