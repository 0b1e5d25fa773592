package urltext

import (
	"net/url"
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for _, test := range []struct {
		split      func(string) []Part
		text, want string
	}{
		{SplitURL, "HTTP://u:p@q@h:1/a//?k=v=w&l#f?", "scheme HTTP|user u|password p@q|host h:1|path segment a|path segment |path segment |query key k|query value v=w|query key l|fragment f?"},
		{SplitURL, "//h#?", "host h|fragment ?"},
		{SplitURL, "mailto:a/b?", "scheme mailto|opaque part a/b|query key "},
		{SplitPath, "a://b", "path segment a:|path segment |path segment b"},
		{SplitQuery, "a=#&=", "query key a|query value #|query key |query value "},
	} {
		var got []string
		for _, part := range test.split(test.text) {
			got = append(got, part.Component.Noun()+" "+part.In(test.text))
		}
		if !slices.Equal(got, strings.Split(test.want, "|")) {
			t.Errorf("%q: got %q", test.text, got)
		}
	}
}

func FuzzSplitURL(f *testing.F) {
	for _, text := range urlsWithSecrets {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if want, err := url.PathUnescape(text); err == nil && Unescape(text) != want {
			t.Fatalf("Unescape = %q, net/url has %q", Unescape(text), want)
		}
		got := map[Component]string{}
		for _, part := range SplitURL(text) {
			got[part.Component] = Unescape(part.In(text))
		}
		u, err := url.Parse(text)
		if err != nil {
			return
		}
		password, _ := u.User.Password()
		for component, want := range map[Component]string{Host: u.Host, Password: password, Fragment: u.Fragment, Payload: Unescape(u.Opaque)} {
			if got[component] != want {
				t.Fatalf("%v = %q, net/url has %q", component, got[component], want)
			}
		}
		if SchemeOf(text) != Scheme(u.Scheme) {
			t.Fatalf("scheme %q, net/url has %q", SchemeOf(text), u.Scheme)
		}
	})
}

func TestLayers(t *testing.T) {
	steps := []Step{{Kind: PathEscape}, {Kind: Trim}, {Kind: QueryEscape}, {Kind: QueryEscape}, {Kind: QueryUnescape}}
	wire, _ := Run(steps, "é")
	if Layers(steps) != 2 || len(Peel(wire)) != 2 {
		t.Errorf("the steps add %d layers, and %q peels to %q", Layers(steps), wire, Peel(wire))
	}
}
