package template

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// parse makes a template with a hole for each ^, and for unseen constant text at each *.
func parse(text string) Template {
	var t Template
	for text != "" {
		switch end := strings.IndexAny(text+"^", "^*"); {
		case end > 0:
			t, text = append(t, Piece{Text: text[:end]}), text[end:]
		case text[0] == '*':
			t, text = append(t, Piece{Hole: &Hole{Leaf: term.Structure, Source: *term.Structure.Source}}), text[1:]
		default:
			t, text = append(t, Piece{Hole: &Hole{Leaf: term.Unknown, Source: *term.Unknown.Source}}), text[1:]
		}
	}
	return t
}

// placesOf returns the places of the holes that are written ^.
func placesOf(text string, start Part) []Place {
	t := parse(text)
	var places []Place
	for i, place := range Locate(t, start, false).Places {
		if t[i].Hole != nil && t[i].Hole.Leaf == term.Unknown {
			places = append(places, place)
		}
	}
	return places
}

func TestLocateComponents(t *testing.T) {
	type components = []urltext.Component
	for _, test := range []struct {
		start Part
		text  string
		want  components
	}{
		{InURL, "https://h/^/^?^=^&k=^#^", components{urltext.Segment, urltext.Segment, urltext.QueryKey, urltext.QueryValue, urltext.QueryValue, urltext.Fragment}},
		{InURL, "postgres://^:^@^/^", components{urltext.User, urltext.Password, urltext.Host, urltext.Segment}},
		{InURL, "https://u:a@^@h/", components{urltext.Password}},
		{InURL, "https://^:8080/a@^", components{urltext.Host, urltext.Segment}},
		{InURL, "^://^/^", components{urltext.Unknown, urltext.Host, urltext.Segment}},
		{InURL, "//^/^", components{urltext.Host, urltext.Segment}},
		{InURL, "^^", components{urltext.Unknown, urltext.Unknown}},
		{InURL, "^/a/^", components{urltext.Unknown, urltext.Segment}},
		{InURL, "^?k=^", components{urltext.Unknown, urltext.QueryValue}},
		{InURL, "^&k=^", components{urltext.Unknown, urltext.QueryValue}},
		{InURL, "a/^", components{urltext.Segment}},
		{InURL, "/a&b/^", components{urltext.Segment}},
		{InURL, "/a;k=^", components{urltext.Unknown}},
		{InURL, "/?next=/a/^?b=^", components{urltext.QueryValue, urltext.QueryValue}},
		{InURL, "https://h?k=^", components{urltext.QueryValue}},
		{InURL, "file:///^", components{urltext.Segment}},
		{InURL, "mailto:^?subject=^", components{urltext.Payload, urltext.StrictValue}},
		{InURL, "data:^,^", components{urltext.Unknown, urltext.Payload}},
		{InURL, "data:image/png;base64,^", components{urltext.Unknown}},
		{InURL, "/#k=^&l=^", components{urltext.FormValue, urltext.FormValue}},
		{InURL, "/#/route/^", components{urltext.Unknown}},
		{InURL, "/#^=1", components{urltext.Unknown}},
		{InURL, "/*/^?k=^", components{urltext.Unknown, urltext.QueryValue}},
		{InPath, "^/^", components{urltext.Segment, urltext.Segment}},
		{InQuery, "^=^", components{urltext.QueryKey, urltext.QueryValue}},
		{InForm, "k=#^&^=^", components{urltext.FormValue, urltext.QueryKey, urltext.FormValue}},
	} {
		var got components
		for _, place := range placesOf(test.text, test.start) {
			got = append(got, place.Component)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestLocateSurroundings(t *testing.T) {
	for text, want := range map[string]Place{ // of the last hole
		"^":               {Leading: true},
		"^^":              {Glued: true},
		"https://h^":      {Component: urltext.Host, Glued: true},
		"https://api.^":   {Component: urltext.Host},
		"https://^@h":     {Component: urltext.User, Glued: true},
		"/users/^":        {Component: urltext.Segment, Label: "users", Last: true},
		"/users/^/":       {Component: urltext.Segment, Label: "users", Last: true},
		"/users/^/repos":  {Component: urltext.Segment, Label: "users"},
		"/?a=1&q=label:^": {Component: urltext.QueryValue, Label: "q", InQuery: true, Value: "label:"},
	} {
		if places := placesOf(text, InURL); places[len(places)-1] != want {
			t.Errorf("%s: got %+v, want %+v", text, places[len(places)-1], want)
		}
	}
}

func FuzzLocate(f *testing.F) {
	for _, seed := range []string{"https://^:^@^/^?^=^#^", "^://*@", "mailto:^", "data:,^", "//@", "file:^"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, start := range []Part{InURL, InPath, InQuery, InForm} {
			if pieces := parse(text); len(Locate(pieces, start, false).Places) != len(pieces) {
				t.Error("not every piece has a place")
			}
		}
	})
}
