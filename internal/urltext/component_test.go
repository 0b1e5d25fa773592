package urltext

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// receive writes a request as a client does, and returns it as a server reads it, or nil if either refuses.
func receive(target, form string) *http.Request {
	sent, err := http.NewRequest(http.MethodPost, target, strings.NewReader(form))
	if err != nil {
		return nil
	}
	sent.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if password, ok := sent.URL.User.Password(); ok {
		sent.SetBasicAuth(sent.URL.User.Username(), password)
	}
	var wire strings.Builder
	if err := sent.Write(&wire); err != nil {
		return nil
	}
	received, _ := http.ReadRequest(bufio.NewReader(strings.NewReader(wire.String())))
	return received
}

func routed(r *http.Request, pattern string) (got string) {
	mux := http.NewServeMux()
	mux.HandleFunc(pattern, func(_ http.ResponseWriter, r *http.Request) { got = r.PathValue("v") })
	mux.ServeHTTP(httptest.NewRecorder(), r)
	return got
}

// TestReadAgreesWithServers checks that text arrives whole in net/http exactly when Read says so.
func TestReadAgreesWithServers(t *testing.T) {
	servers := map[Component]struct {
		target, form string
		read         func(r *http.Request, text string) string
	}{
		Segment:    {"http://h/x/^", "", func(r *http.Request, _ string) string { return routed(r, "/x/{v}") }},
		QueryValue: {"http://h/?k=^", "", func(r *http.Request, _ string) string { return r.FormValue("k") }},
		QueryKey:   {"http://h/?^=1", "", func(r *http.Request, text string) string { return strings.Repeat(text, len(r.FormValue(text))) }},
		FormValue:  {"http://h/", "k=^", func(r *http.Request, _ string) string { return r.PostFormValue("k") }},
		Password:   {"http://u:^@h/", "", func(r *http.Request, _ string) string { _, password, _ := r.BasicAuth(); return password }},
	}
	for component, server := range servers {
		arrived, changed := 0, 0
		for _, text := range texts() {
			for _, kind := range []Kind{None, QueryEscape, PathEscape, StrictEscape, EscapedPath, UserEscape} {
				wire, _ := Step{Kind: kind}.Apply(text)
				r := receive(strings.Replace(server.target, "^", wire, 1), strings.Replace(server.form, "^", wire, 1))
				want := r != nil && server.read(r, text) == text
				if got, ok := component.Read(wire); (ok && got == text) != want {
					t.Errorf("%q sent as %q in %s: Read gives %q, %t, but for net/http it is %t that it arrives", text, wire, component, got, ok, want)
				}
				if want {
					arrived++
				} else {
					changed++
				}
			}
		}
		if arrived == 0 || changed == 0 {
			t.Errorf("%s: %d texts arrive and %d do not", component, arrived, changed)
		}
	}
}

// texts returns a word around each ASCII character, and some that look encoded.
func texts() []string {
	all := []string{"é", "a%20b", "a%2Fb", "100%", "a\xffb", "a b/c"}
	for c := range 128 {
		all = append(all, fmt.Sprintf("a%cz", c))
	}
	return all
}

func TestFitArrivesWhole(t *testing.T) {
	for component := range Component(len(components)) {
		for _, text := range texts() {
			if component.Fit() == None {
				continue
			}
			wire, _ := Step{Kind: component.Fit()}.Apply(text)
			if got, ok := component.Read(wire); !ok || got != text {
				t.Errorf("%q sent as %q in %s arrives as %q, %t", text, wire, component, got, ok)
			}
		}
	}
}

func TestRead(t *testing.T) {
	const lost = "\x00"
	for _, test := range []struct {
		component  Component
		wire, want string
	}{
		{Path, "a/b%20c", "a/b c"},
		{Path, "a%2Fb", "a%2Fb"},
		{Path, "a?b", "a"},
		{JoinedSegment, "a?b", "a?b"},
		{JoinedSegment, "a%2Fb", "a/b"},
		{JoinedPath, "a//b/../c", "a/c"},
		{User, "a:b", "a"},
		{User, "a/b", lost},
		{Fragment, "a+b%20c", "a+b c"},
		{Fragment, "100%", lost},
		{Host, "a%2Fb", lost},
		{StrictValue, "a+b&c", "a+b"},
		{Payload, "a&b#c", "a&b"},
		{ExtValue, "a+b%20c", "a+b c"},
		{ExtValue, "a b", lost},
		{Signed, "a+b", "a+b"},
		{Signed, "a%2fb", "a%2fb"},
		{CopySource, "a+b?versionId=1", "a b"},
		{Verbatim, "a%20b", "a%20b"},
		{Format, "a%20b", "a%!b(MISSING)"},
	} {
		got, ok := test.component.Read(test.wire)
		if !ok {
			got = lost
		}
		if got != test.want {
			t.Errorf("%q in %s: got %q, want %q", test.wire, test.component, got, test.want)
		}
	}
}
