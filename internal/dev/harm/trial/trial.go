// Package trial runs generated programs and records all that can be seen of them from outside.
// It is copied into the generated module, so it imports only the standard library.
package trial

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
)

// Plain is the probe that needs no escaping anywhere.
const Plain = "plain"

var probes = []string{
	Plain, "", "a b", " Two Words ", "a+b", "a&b=c", "a/b", "a/b c", "a?b", "a#b", "100%", "a%20b", "a%2Fb",
	"a@b:c", "a,b;c$", "é", "<b>'\"", "..", "../up", "a/./b/", "@@@@@@", "a\nb",
}

// A Program is a function under test, and what it is meant to deliver.
type Program struct {
	Name    string
	Call    func(*Trial) any    // returns text, a *url.URL, a *http.Request, or nil after a redirect
	Means   func(string) string // the text that should arrive, given the probe
	Want    string              // a URL with a [Placeholder]; "" if the result is the text itself
	Subtree bool                // whether the text's slashes are meant as separators
}

// A Trial is one input to a program.
type Trial struct {
	Text  string
	Reply *httptest.ResponseRecorder

	escape func(string) string
}

// An Outcome is what a program did with one input.
type Outcome struct {
	Input     string
	Delivered string   // "" if the program gave up
	Intact    []string // the senses in which the text arrived intact
	Seen      []string // what the second uses saw, in order
	Panic     string
}

// Page is where programs write markup and headers.
var Page http.ResponseWriter

var (
	seen     []string
	followed []*http.Request
)

// See records what a second use made of a value.
func See(values ...any) { seen = append(seen, fmt.Sprintf("%+q", fmt.Sprint(values...))) }

// Follow records a second URL that carries the text as its parameter "ref".
func Follow(r *http.Request, _ error) { followed = append(followed, r) }

// Escaped returns the text as a caller would pass it who escapes for any part of a URL.
func (t *Trial) Escaped() string { return percentEncode(t.Text) }

// Request returns a request that carries the text below /files/, as the parameter q, and as the path value "name".
func (t *Trial) Request(text string) *http.Request {
	segments := strings.Split(text, "/")
	for i, segment := range segments {
		segments[i] = t.escape(segment)
	}
	r := httptest.NewRequest("GET", "/files/"+strings.Join(segments, "/")+"?q="+t.escape(text), nil)
	r.SetPathValue("name", text)
	return r
}

// Serve gives a link to the function that reads it.
func Serve(link string, read func(*http.Request) string) string {
	r, err := http.NewRequest("GET", link, nil)
	if err != nil {
		return ""
	}
	return read(r)
}

func percentEncode(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func escapeEveryByte(text string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		fmt.Fprintf(&escaped, "%%%02x", b)
	}
	return escaped.String()
}

// Report tries each program with each input, and writes a JSON object of their outcomes by name.
func Report(w io.Writer, programs []Program) error {
	outcomes := make(map[string][]Outcome)
	for _, p := range programs {
		for _, probe := range probes {
			outcomes[p.Name] = append(outcomes[p.Name],
				p.try(&Trial{Text: probe, escape: percentEncode}),
				p.try(&Trial{Text: probe, escape: escapeEveryByte}))
		}
	}
	return json.NewEncoder(w).Encode(outcomes)
}

func (p Program) try(t *Trial) (outcome Outcome) {
	page := httptest.NewRecorder()
	Page, seen, followed, t.Reply = page, nil, nil, httptest.NewRecorder()
	log.SetOutput(page)
	log.SetFlags(0)
	outcome.Input = t.Text
	defer func() {
		if failure := recover(); failure != nil {
			outcome.Panic = fmt.Sprint(failure)
		}
		for _, name := range slices.Sorted(maps.Keys(page.Header())) {
			if name != "Content-Type" { // sniffed from the body
				See(name, page.Header()[name])
			}
		}
		for line := range strings.Lines(page.Body.String()) {
			See(line)
		}
		outcome.Seen = seen
	}()
	outcome.Delivered, outcome.Intact = p.receive(t, p.Call(t))
	for _, r := range followed {
		if r != nil && r.URL.Query().Get("ref") == p.Means(t.Text) {
			outcome.Intact = append(outcome.Intact, "in the URL of "+r.Host)
		}
	}
	return outcome
}
