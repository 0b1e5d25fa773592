// Package flags takes text from flags. No name says what it holds.
package flags

import (
	"flag"
	"net/http"
	"net/url"

	"carriers/input/options"
)

const root = "https://example.com/?a="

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
	http.Get("https://example.com/?b=" + o.Other)
}

func ImportedRight(o *options.Options) {
	o.Street = url.QueryEscape(o.Street)
	http.Get(root + o.Street)
}
