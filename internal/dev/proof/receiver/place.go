package receiver

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// A Place is where the receiver looks for the text.
type Place string

// The places.
const (
	Segment    Place = "path segment" // the second segment of the path
	Segments   Place = "path"         // the same, from a program that chose to keep the text's slashes
	QueryValue Place = "query value"
	Fragment   Place = "fragment"
	User       Place = "user"
	Password   Place = "password"
	FormValue  Place = "form body"
	Result     Place = "result" // the string that the program returns
)

func (p Program) read(t *Trial) (string, error) {
	switch {
	case t.err != nil || p.Place == Result:
		return t.text, t.err
	case t.url == nil:
		return "", errors.New("nothing was sent")
	case t.url.Host != Host:
		return "", fmt.Errorf("sent to the host %q", t.url.Host)
	}
	switch p.Place {
	case Segment, Segments:
		return p.readPath(t.url)
	case QueryValue:
		return t.url.Query().Get(p.Key), nil
	case FormValue:
		return t.form.Get(p.Key), nil
	case Fragment:
		return t.url.Fragment, nil
	case User:
		return t.url.User.Username(), nil
	case Password:
		password, _ := t.url.User.Password()
		return password, nil
	default:
		return "", fmt.Errorf("unknown place %q", p.Place)
	}
}

func (p Program) readPath(u *url.URL) (string, error) {
	_, rest, _ := strings.Cut(strings.TrimPrefix(u.EscapedPath(), "/"), "/")
	text, complete := strings.CutSuffix(rest, p.Trailer)
	if !complete || p.Place == Segment && strings.Contains(text, "/") {
		return "", fmt.Errorf("sent to the path %q", u.EscapedPath())
	}
	return url.PathUnescape(text)
}
