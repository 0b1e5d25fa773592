// Package flags takes text from flags. The key "name" counts only for input.
package flags

import (
	"flag"
	"net/http"
	"net/url"
	"os"

	"carriers/input/options"
	"carriers/input/service"
)

const root = "https://example.com/?name="

var (
	pointer = flag.String("pointer", "", "")
	bound   = "default"
	recoded string
	escaped = flag.String("escaped", "", "")
)

func init() {
	flag.StringVar(&bound, "bound", bound, "")
	flag.StringVar(&recoded, "recoded", "", "")
}

func Prepare() { recoded = url.QueryEscape(recoded) }

func Globals() {
	http.Get(root + *pointer) // want urlconcat
	http.Get(root + bound)    // want urlconcat
}

func GlobalsRight() {
	http.Get(root + url.QueryEscape(*escaped))
	http.Get(root + recoded)
}

type settings struct{ company, fixed string }

func show(s *settings) {
	http.Get(root + s.company) // want urlconcat
	http.Get(root + s.fixed)
}

// The closure is made before the flags are bound, and runs after they are parsed.
func Command(set *flag.FlagSet) func() {
	s := &settings{fixed: "1"}
	var local, other string
	run := func() {
		show(s)
		http.Get(root + local) // want urlconcat
		http.Get(root + url.QueryEscape(other))
	}
	set.StringVar(&s.company, "company", "", "")
	set.StringVar(&local, "local", "", "")
	set.StringVar(&other, "other", "", "")
	return run
}

func Imported(o *options.Options) {
	http.Get(root + o.Town) // want urlconcat
	http.Get("https://example.com/?group_name=" + o.Other)
}

func ImportedRight(o *options.Options) {
	o.Street = url.QueryEscape(o.Street)
	http.Get(root + o.Street)
}

func Passed(set *flag.FlagSet) func() {
	var f service.Filter
	run := func() {
		service.Find(f) // want urlconcat
		service.FindRight(f)
		f.Near() // want urlconcat
	}
	set.StringVar(&f.Company, "company", "", "")
	set.StringVar(&f.Town, "town", "", "")
	return run
}

type list []string

func (l *list) String() string        { return "" }
func (l *list) Set(text string) error { *l = append(*l, text); return nil }

type choice string

func (c *choice) String() string   { return "" }
func (c *choice) Set(string) error { *c = "yes"; return nil }

func Custom() {
	var towns list
	var answer choice
	flag.Var(&towns, "town", "")
	flag.Var(&answer, "answer", "")
	flag.Parse()
	for _, town := range towns {
		http.Get(root + town) // want urlconcat
	}
	http.Get(root + string(answer))
}

// A test of one argument says nothing of the next.
func Subcommand() {
	if os.Args[1] == "find" {
		http.Get(root + os.Args[1])
		http.Get(root + os.Args[2]) // want urlconcat
	}
}
