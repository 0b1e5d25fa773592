package trial

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// Placeholder stands for the text in [Program.Want].
const Placeholder = "VALUE"

// InSegments is the sense in which text arrives if its slashes also stay what they were meant as.
const InSegments = "in its segments"

// A reading is what a server learns from a URL. It cannot tell "/" from "%2F".
type reading struct {
	scheme, password, host, path, fragment string
	query                                  url.Values
}

func read(u *url.URL, substitute *strings.Replacer) reading {
	password, _ := u.User.Password()
	r := reading{
		scheme:   u.Scheme,
		password: substitute.Replace(password),
		host:     u.Host,
		path:     substitute.Replace(u.Path),
		fragment: substitute.Replace(u.Fragment),
		query:    make(url.Values),
	}
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		values, err := url.ParseQuery(pair)
		if err != nil { // Go drops the pair, but other servers read it
			r.query.Add(pair, "")
		}
		for key := range values {
			r.query.Add(key, substitute.Replace(values.Get(key)))
		}
	}
	return r
}

// receive returns what the program delivered, and the senses in which that is what it meant.
func (p Program) receive(t *Trial, result any) (delivered string, intact []string) {
	meant := p.Means(t.Text)
	switch result := result.(type) {
	case string:
		delivered = result
	case *url.URL:
		delivered = result.String()
	case *http.Request:
		delivered = result.URL.String()
		if result.Body != nil {
			form, _ := io.ReadAll(result.Body)
			delivered += "?" + strings.ReplaceAll(string(form), "#", "%23")
		}
		if result.Header.Get("Signature") == fmt.Sprintf("%x", sha256.Sum256([]byte(result.URL.RequestURI()))) {
			intact = append(intact, "under its signature")
		}
	default:
		delivered = t.Reply.Header().Get("Location")
	}
	if p.Want != "" {
		return delivered, append(intact, p.compare(delivered, meant)...)
	}
	if delivered == meant {
		intact = append(intact, "as text")
	}
	return delivered, intact
}

func (p Program) compare(delivered, meant string) (intact []string) {
	got, err := url.Parse(delivered)
	if err != nil {
		return nil
	}
	want, err := url.Parse(p.Want)
	if err != nil {
		panic(err)
	}
	substitute := strings.NewReplacer(Placeholder, meant)
	if !reflect.DeepEqual(read(got, strings.NewReplacer()), read(want, substitute)) {
		return nil
	}
	wantSegments := strings.Split(substitute.Replace(want.Path), "/")
	if !p.Subtree {
		wantSegments = mapSegments(want.Path, substitute.Replace)
	}
	if slices.Equal(wantSegments, mapSegments(got.EscapedPath(), unescape)) {
		return []string{"as text", InSegments}
	}
	return []string{"as text"}
}

func mapSegments(path string, f func(string) string) []string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = f(segment)
	}
	return segments
}

func unescape(segment string) string {
	plain, _ := url.PathUnescape(segment) // an EscapedPath is well formed
	return plain
}
