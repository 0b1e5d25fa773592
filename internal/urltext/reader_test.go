package urltext

import (
	"net/url"
	"strings"
	"testing"
)

// servers returns every set of quirks that a server can have.
func servers() []Quirks {
	var all []Quirks
	for quirks := range AllQuirks + 1 {
		if quirks.Validate() == nil {
			all = append(all, quirks)
		}
	}
	return all
}

func TestQuirksReadBackTheirNames(t *testing.T) {
	for _, quirks := range servers()[1:] {
		if got, err := ParseQuirks(quirks.String()); got != quirks || err != nil {
			t.Errorf("%q is read as %q, %v", quirks, got, err)
		}
	}
	for _, list := range []string{"", "keeps-plus,", "Keeps-Plus", "plain-slashes,escaped-slashes"} {
		if _, err := ParseQuirks(list); err == nil {
			t.Errorf("%q is accepted", list)
		}
	}
}

func TestFitArrivesWholeAtEveryServer(t *testing.T) {
	for _, quirks := range servers() {
		for component := range Component(len(components)) {
			reader := Reader{Component: component, Quirks: quirks}
			if reader.Fit() == nil {
				continue
			}
			if witness, broken := Replay(append(texts(), FreeText()...), reader.Fit(), reader); broken {
				t.Errorf("%s, %q: %s", component, quirks, witness)
			}
		}
	}
}

func TestReaderRead(t *testing.T) {
	const lost = "\x00"
	for _, test := range []struct {
		reader     Reader
		wire, want string
	}{
		{Reader{Component: Segment, Quirks: DecodesTwice}, "a%2520b+", "a b+"},
		{Reader{Component: Segment, Quirks: DecodesTwice}, "a%252Fb", "a/b"},
		{Reader{Component: Segment, Quirks: DecodesTwice}, "100%25", lost},
		{Reader{Component: Segment, Quirks: FormPaths}, "a+b%2B", "a b+"},
		{Reader{Component: Segment, Quirks: FormPaths | DecodesTwice}, "a%2Bb%252B", "a b+"},
		{Reader{Component: Segment, Quirks: KeepsPlus}, "a+b", "a+b"},
		{Reader{Component: Segment, Quirks: PlainSlashes}, "a/b", "a/b"},
		{Reader{Component: Segment, Quirks: PlainSlashes}, "a%2Fb", "a%2Fb"},
		{Reader{Component: Path, Quirks: EscapedSlashes}, "a/b", "a"},
		{Reader{Component: JoinedPath, Quirks: EscapedSlashes}, "a%2Fb", "a/b"},
		{Reader{Component: QueryValue, Quirks: KeepsPlus}, "a+b%20c", "a+b c"},
		{Reader{Component: QueryKey, Quirks: KeepsPlus}, "a+b", "a+b"},
		{Reader{Component: QueryValue, Quirks: FormPaths}, "a+b", "a b"},
		{Reader{Component: QueryValue, Quirks: DecodesTwice}, "a%2Bb%26c", "a b&c"},
		{Reader{Component: FormValue, Quirks: KeepsPlus}, "a+b", "a b"},
		{Reader{Component: Fragment, Quirks: DecodesTwice}, "a%2520b", "a%20b"},
	} {
		got, ok := test.reader.Read(test.wire)
		if !ok {
			got = lost
		}
		if got != test.want {
			t.Errorf("%q in %s, %q: got %q, want %q", test.wire, test.reader.Component, test.reader.Quirks, got, test.want)
		}
	}
}

func TestQuirksAgreeWithHandlers(t *testing.T) {
	segment := func(u *url.URL) string { return strings.TrimPrefix(u.EscapedPath(), "/x/") }
	handlers := map[Reader]struct {
		target string
		read   func(*url.URL) (string, error)
	}{
		{Component: Segment, Quirks: FormPaths}:       {"http://h/x/", func(u *url.URL) (string, error) { return url.QueryUnescape(segment(u)) }},
		{Component: Segment, Quirks: DecodesTwice}:    {"http://h/x/", func(u *url.URL) (string, error) { return url.PathUnescape(strings.TrimPrefix(u.Path, "/x/")) }},
		{Component: QueryValue, Quirks: KeepsPlus}:    {"http://h/?k=", func(u *url.URL) (string, error) { return url.PathUnescape(strings.TrimPrefix(u.RawQuery, "k=")) }},
		{Component: QueryValue, Quirks: DecodesTwice}: {"http://h/?k=", func(u *url.URL) (string, error) { return url.QueryUnescape(u.Query().Get("k")) }},
	}
	for reader, handler := range handlers {
		for _, text := range texts() {
			for _, steps := range [][]Step{{{Kind: QueryEscape}}, {{Kind: StrictEscape}}, {{Kind: QueryEscape}, {Kind: QueryEscape}}} {
				wire, _ := Run(steps, text)
				want, err := handler.read(receive(handler.target+wire, "").URL)
				if got, ok := reader.Read(wire); got != want || ok != (err == nil) {
					t.Errorf("%q in %s, %q: got %q, %t, but the handler %q, %v", wire, reader.Component, reader.Quirks, got, ok, want, err)
				}
			}
		}
	}
}

func TestDelimiters(t *testing.T) {
	reader := Reader{Component: Password, Delimiters: ","}
	if _, broken := Replay([]string{"a,b"}, []Step{{Kind: UserEscape}}, reader); !broken {
		t.Error("a comma arrives unescaped")
	}
	if witness, broken := Replay(texts(), reader.Fit(), reader); broken {
		t.Error(witness)
	}
}
