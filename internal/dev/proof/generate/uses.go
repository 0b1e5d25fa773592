package generate

import (
	"fmt"
	"strings"

	"github.com/urlenclint/urlenclint/internal/dev/proof/receiver"
)

// A use is how a program ends.
type use struct {
	// unread says that no reader of the URL is in the program.
	unread     bool
	name       string
	function   string // the program's name, as a format for its number
	parameters []parameter
	results    string
	onError    string
	code       string // the last statements, as a format for the built text
	trial      string // hands the program's results to a receiver.Trial named t, as a format for the call
	bare       bool   // takes a query or a form, not a URL
	relative   bool   // accepts a URL with no host
	movable    bool   // can be done by a helper function
}

const (
	formType     = `"application/x-www-form-urlencoded"`
	formEndpoint = `"` + receiver.Origin + `/form"`
)

func returnsRequest(name, code string, bare bool) use {
	return use{
		name: name, function: "Prepare%d", results: "(*http.Request, error)", onError: "return nil, err",
		code: code, trial: "t.Request(%s)", bare: bare, movable: true,
	}
}

func sends(name, call string, bare bool) use {
	return use{
		name: name, function: "Send%d", parameters: []parameter{clientParameter}, results: "error", onError: "return err",
		code:  "resp, err := " + call + "\nif err != nil {\nreturn err\n}\nreturn resp.Body.Close()",
		trial: "t.Sent(%s)", bare: bare, movable: true,
	}
}

func returnsParsed(name, code string, bare bool) use {
	return use{
		name: name, function: "Locate%d", results: "(*neturl.URL, error)", onError: "return nil, err",
		code: code, trial: "t.Parsed(%s)", bare: bare, relative: true, movable: true,
	}
}

func returnsText() use {
	return use{name: "returned text", function: "Read%d", results: "(string, error)", onError: `return "", err`, code: "return %s, nil", trial: "t.Decoded(%s)", bare: true}
}

func uses(place receiver.Place) []use {
	if place == receiver.FormValue {
		return []use{
			sends("client.Post", "client.Post("+formEndpoint+", "+formType+", strings.NewReader(%s))", true),
			returnsRequest("http.NewRequest", "req, err := http.NewRequest(http.MethodPost, "+formEndpoint+", strings.NewReader(%s))\n"+
				"if err != nil {\nreturn nil, err\n}\nreq.Header.Set(\"Content-Type\", "+formType+")\nreturn req, nil", true),
		}
	}
	all := []use{
		returnsParsed("url.Parse", "return neturl.Parse(%s)", false),
		{name: "returned as URL", unread: true, function: "Item%dURL", results: "string", onError: `return ""`, code: "return %s", trial: "t.Link(%s, nil)"},
		{
			name: "http.Redirect", function: "Forward%d", parameters: []parameter{writerParameter, requestParameter},
			onError: "http.Error(w, \"bad request\", http.StatusBadRequest)\nreturn", code: "http.Redirect(w, r, %s, http.StatusFound)",
			trial: "t.Redirect(func(w http.ResponseWriter) { %s })", relative: true, movable: true,
		},
	}
	if place != receiver.Fragment { // a request leaves its fragment behind
		all = append(all,
			returnsRequest("http.NewRequest", "return http.NewRequest(http.MethodGet, %s, nil)", false),
			sends("client.Get", "client.Get(%s)", false))
	}
	if place == receiver.QueryValue {
		all = append(all, returnsParsed("RawQuery",
			`u := &neturl.URL{Scheme: "https", Host: "`+receiver.Host+"\", Path: \"/find\"}\nu.RawQuery = %s\nreturn u, nil", true))
	}
	return all
}

// write ends the program, in place or by calling a helper.
func (u use) write(b *block, text string) {
	if !u.movable || !b.oneIn(4) {
		b.line(u.code, text)
		return
	}
	home, qualifier, where := b, "", "helper"
	if b.oneIn(2) {
		home, qualifier = b.library()
		where = "helper in another package"
	}
	b.note(UsedIn, where)
	var declarations, arguments string
	for _, p := range u.parameters {
		name, _, _ := strings.Cut(p.declaration, " ")
		declarations += p.declaration + ", "
		arguments += name + ", "
	}
	name := b.global("Finish")
	home.declare("func %s(%starget string) %s {\n%s\n}", name, declarations, u.results, fmt.Sprintf(u.code, "target"))
	if u.results != "" {
		qualifier = "return " + qualifier
	}
	b.line("%s%s(%s%s)", qualifier, name, arguments, text)
}
