package flags

import (
	"flag"
	"net/http"
	"net/url"
)

// What a flag parser or a prompt sets through a pointer is not zero for good.

type switches struct{ web bool }

func open(on *switches, s string) {
	if on.web {
		http.Get("https://example.com/a/" + url.QueryEscape(s)) // want wrongescape
	}
}

func Switched(set *flag.FlagSet, s string) func() {
	on := &switches{}
	run := func() { open(on, s) }
	set.BoolVar(&on.web, "web", false, "")
	return run
}

var Ask func(answer any)

func prompt(answer any) { Ask(answer) }

func Prompted(s string) {
	var answer string
	if prompt(&answer); answer == "yes" {
		http.Get("https://example.com/a/" + url.QueryEscape(s)) // want wrongescape
	}
}
