package template

import (
	"slices"
	"strings"
	"testing"

	"github.com/urlenclint/urlenclint/internal/codec"
	"github.com/urlenclint/urlenclint/internal/term"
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
	type components = []codec.Component
	for _, test := range []struct {
		start Part
		text  string
		want  components
	}{
		{InURL, "https://h/^/^?^=^&k=^#^", components{codec.Segment, codec.Segment, codec.QueryKey, codec.QueryValue, codec.QueryValue, codec.Fragment}},
		{InURL, "postgres://^:^@^/^", components{codec.User, codec.Password, codec.Host, codec.Segment}},
		{InURL, "https://u:a@^@h/", components{codec.Password}},
		{InURL, "https://^:8080/a@^", components{codec.Host, codec.Segment}},
		{InURL, "^://^/^", components{codec.Unknown, codec.Host, codec.Segment}},
		{InURL, "//^/^", components{codec.Host, codec.Segment}},
		{InURL, "^^", components{codec.Unknown, codec.Unknown}},
		{InURL, "^/a/^", components{codec.Unknown, codec.Segment}},
		{InURL, "^?k=^", components{codec.Unknown, codec.QueryValue}},
		{InURL, "^&k=^", components{codec.Unknown, codec.QueryValue}},
		{InURL, "a/^", components{codec.Segment}},
		{InURL, "/a&b/^", components{codec.Segment}},
		{InURL, "/a;k=^", components{codec.Unknown}},
		{InURL, "/?next=/a/^?b=^", components{codec.QueryValue, codec.QueryValue}},
		{InURL, "https://h?k=^", components{codec.QueryValue}},
		{InURL, "file:///^", components{codec.Segment}},
		{InURL, "mailto:^?subject=^", components{codec.Payload, codec.StrictValue}},
		{InURL, "data:^,^", components{codec.Unknown, codec.Payload}},
		{InURL, "data:image/png;base64,^", components{codec.Unknown}},
		{InURL, "/#k=^&l=^", components{codec.FormValue, codec.FormValue}},
		{InURL, "/#/route/^", components{codec.Unknown}},
		{InURL, "/#^=1", components{codec.Unknown}},
		{InURL, "/*/^?k=^", components{codec.Unknown, codec.QueryValue}},
		{InPath, "^/^", components{codec.Segment, codec.Segment}},
		{InQuery, "^=^", components{codec.QueryKey, codec.QueryValue}},
		{InForm, "k=#^&^=^", components{codec.FormValue, codec.QueryKey, codec.FormValue}},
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
		"https://h^":      {Component: codec.Host, Glued: true},
		"https://api.^":   {Component: codec.Host},
		"https://^@h":     {Component: codec.User, Glued: true},
		"/users/^":        {Component: codec.Segment, Label: "users", Last: true},
		"/users/^/":       {Component: codec.Segment, Label: "users", Last: true},
		"/users/^/repos":  {Component: codec.Segment, Label: "users"},
		"/?a=1&q=label:^": {Component: codec.QueryValue, Label: "q", InQuery: true, Value: "label:"},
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
