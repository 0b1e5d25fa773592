package urldirective_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/dev/testpass"
)

// A line that should have a diagnostic ends in: // want WORDS, which its check's name or its message holds.
var wantComment = regexp.MustCompile(` // want (.*)`)

func expect(t *testing.T, opts analyzer.Options, archive string) {
	t.Helper()
	files, wanted := testpass.Archive(archive), map[string]string{}
	for name, text := range files {
		for i, line := range strings.Split(text, "\n") {
			if match := wantComment.FindStringSubmatch(line); match != nil {
				wanted[fmt.Sprintf("%s:%d", name, i+1)] = strings.TrimSpace(match[1])
			}
		}
	}
	program := testpass.Load(files)
	if program.Err != nil {
		t.Fatal(program.Err)
	}
	diagnostics, err := program.Analyze(analyzer.New(&opts))
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range diagnostics {
		at := program.Fset.Position(d.Pos)
		line, text := fmt.Sprintf("%s:%d", at.Filename, at.Line), d.Category+": "+d.Message
		if words, ok := wanted[line]; !ok || !strings.Contains(text, words) {
			t.Errorf("%s: unwanted %s", line, text)
		}
		delete(wanted, line)
	}
	for line, words := range wanted {
		t.Errorf("%s: no diagnostic with %q", line, words)
	}
}

const scopes = `
-- p/a.go --
package p

import (
	"net/http"
	"net/url"
)

func Line(query string) {
	http.Get("https://example.com/?q=" + query) //urlenclint:ignore urlconcat the caller escapes it
	http.Get("https://example.com/?q=" + query) // want urlconcat
}

func LineOfBlock(query string) {
	if query != "" { //urlenclint:ignore urlconcat only this line // want no finding of urlconcat
		http.Get("https://example.com/?q=" + query) // want urlconcat
	}
}

func Statement(query string) {
	//urlenclint:ignore urlconcat the caller escapes it
	// Prose may follow.
	if query != "" {
		http.Get("https://example.com/?q=" + query)
	}
	http.Get("https://example.com/?q=" + query) // want urlconcat
}

func Operand(query, search string) {
	http.Get("https://example.com/?q=" +
		//urlenclint:ignore urlconcat the caller escapes it
		query +
		"&search=" + search) // want urlconcat
}

func EndOfBlock(query string) {
	if query == "" {
		//urlenclint:ignore urlconcat nothing is under it // want no finding of urlconcat
	}
	http.Get("https://example.com/?q=" + query) // want urlconcat
	//urlenclint:ignore urlconcat nothing is under it // want no finding of urlconcat
}

func Next(query string) { http.Get("https://example.com/?q=" + query) } // want urlconcat

// Declaration has a doc comment.
//
//urlenclint:ignore urlconcat,wrongescape the server reads forms
func Declaration(query, name string) {
	http.Get("https://example.com/?q=" + query)
	http.Get("https://example.com/" + url.QueryEscape(name))
	http.Get("https://example.com/?a=" + url.QueryEscape(url.QueryEscape(name))) // want doubleescape
}

//urlenclint:ignore urlconcat,wrongescape one is idle // want no finding of wrongescape
func HalfIdle(query string) { http.Get("https://example.com/?q=" + query) }

func StrictOnly(id string) {
	http.Get("https://example.com/things/" + id) //urlenclint:ignore urlconcat the server made it
}
-- p/b.go --
//urlenclint:ignore urlconcat the callers escape them
package p

import "net/http"

func File(query string) { http.Get("https://example.com/?q=" + query) }
-- whole/doc.go --
// Package whole has a server that reads paths as forms.
//
//urlenclint:ignore wrongescape the server reads paths as forms
//urlenclint:ignore urljoin nothing joins // want no finding of urljoin
package whole
-- whole/a.go --
package whole

import (
	"net/http"
	"net/url"
)

func Get(name, query string) {
	http.Get("https://example.com/" + url.QueryEscape(name))
	http.Get("https://example.com/?q=" + query) // want urlconcat
}
`

func TestScopes(t *testing.T) {
	expect(t, analyzer.Options{}, scopes)
	expect(t, analyzer.Options{Strict: true}, scopes)
	expect(t, analyzer.Options{}, strings.ReplaceAll(scopes, "\n", "\r\n"))
}

func TestMalformed(t *testing.T) {
	expect(t, analyzer.Options{}, `
-- p/a.go --
package p

import "net/http"

func NoReason(query string) {
	//urlenclint:ignore urlconcat // want needs a reason
	http.Get("https://example.com/?q=" + query) // want urlconcat
	//urlenclint:ignore concat it is fine // want unknown check "concat"
	http.Get("https://example.com/?q=" + query) // want urlconcat
	// urlenclint:ignore urlconcat it is fine // want no space
	http.Get("https://example.com/?q=" + query) // want urlconcat
	//urlenclint:ignore // want a check and a reason
	//urlenclint:allow urlconcat // want unknown directive
	// urlenclint: prose may name the tool.
}

//urlenclint:text // want "safe" or "escaped"
type A string

//urlenclint:text safe b // want not on a function
type B string

//urlenclint:text safe c // want no parameter of C
func C(d string) {}

//urlenclint:text safe // want D has no result
func D(d string) {}

//urlenclint:text safe // want belongs on
var e = func(query string) {}

type F struct {
	A //urlenclint:text safe // want belongs on
}

//urlenclint:text safe // want belongs on
`)
}

func TestText(t *testing.T) {
	const archive = `
-- lib/lib.go --
package lib

import "net/http"

//urlenclint:text safe
type Slug string

type Item struct {
	Title string //urlenclint:text safe
	//urlenclint:text escaped
	Query  string
	Search string
}

//urlenclint:text safe
func Label() (string, error) { return "", nil }

//urlenclint:text escaped
func (i Item) Filter() string { return i.Search }

//urlenclint:text escaped query
func Find(query, search string) {
	http.Get("https://example.com/?q=" + query)
	http.Get("https://example.com/?q=" + search) // want urlconcat
}

func List(
	query string, //urlenclint:text safe
	search string,
) {
	http.Get("https://example.com/?q=" + query)
	http.Get("https://example.com/?q=" + search) // want urlconcat
}
-- USER/use.go --
package lib

import (
	"net/http"
	"net/url"
	IMPORT
)

func Use(title Slug, item Item) {
	label, _ := Label()
	http.Get("https://example.com/?q=" + string(title))
	http.Get("https://example.com/?q=" + item.Title)
	http.Get("https://example.com/?q=" + item.Query)
	http.Get("https://example.com/?q=" + item.Search) // want urlconcat
	http.Get("https://example.com/?q=" + label)
	http.Get("https://example.com/?q=" + item.Filter())
	http.Get("https://example.com/?q=" + url.QueryEscape(item.Query)) // want doubleescape
	http.Get("https://example.com/?q=" + url.QueryEscape(item.Filter())) // want doubleescape
}
`
	for name, where := range map[string]*strings.Replacer{
		"same package":  strings.NewReplacer("USER", "lib", "IMPORT", ""),
		"other package": strings.NewReplacer("USER", "app", "IMPORT", `. "lib"`),
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, analyzer.Options{}, where.Replace(archive))
			expect(t, analyzer.Options{Strict: true}, where.Replace(archive))
		})
	}
}

func TestGeneratedAndTestFiles(t *testing.T) {
	const archive = `
-- p/generated.go --
// Code generated by a tool. DO NOT EDIT.

package p

import "net/http"

func fetch(path string) { http.Get("https://example.com/" + path) }

func Generated(query string) { http.Get("https://example.com/?q=" + query) } GENERATED urlconcat

//urlenclint:ignore GENERATED a check and a reason
-- p/a.go --
package p

import "net/url"

func Get(name string) { fetch("users/" + url.QueryEscape(name)) } // want wrongescape
-- p/a_test.go --
package p

import "net/http"

func Search(query string) { http.Get("https://example.com/?q=" + query) } TEST urlconcat

//urlenclint:ignore urljoin it is idle TEST no finding
`
	for _, opts := range []analyzer.Options{{}, {IncludeTests: true}, {IncludeGenerated: true}, {IncludeTests: true, IncludeGenerated: true}} {
		mark := map[bool]string{true: "// want", false: "// not"}
		expect(t, opts, strings.NewReplacer("GENERATED", mark[opts.IncludeGenerated], "TEST", mark[opts.IncludeTests]).Replace(archive))
	}
}
