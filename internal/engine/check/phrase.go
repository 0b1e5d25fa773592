package check

import (
	"go/types"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// maxQuoted bounds the source text that a message repeats, in runes.
const maxQuoted = 48

// Value names the text that a fault is about.
func Value(f fault.Fault) string {
	if f.Value == nil {
		return Origin(f.Origin)
	}
	text := []rune(types.ExprString(f.Value))
	if len(text) > maxQuoted {
		return string(text[:maxQuoted-1]) + "…"
	}
	return string(text)
}

// Origin describes text by where it came from.
func Origin(origin term.Origin) string {
	return [...]string{
		term.FromAnywhere:    "a value",
		term.FromNumber:      "a number",
		term.FromRequest:     "a query or form value",
		term.FromRoute:       "a route parameter",
		term.FromRequestPath: "the request's path",
		term.FromRequestURL:  "the request's URL",
		term.FromHeader:      "a header",
		term.FromURLPath:     "a URL's path",
		term.FromRawPath:     "a URL's raw path",
		term.FromURL:         "a URL",
		term.FromQuery:       "a query",
		term.FromURLPart:     "part of a URL",
		term.FromUserinfo:    "a URL's userinfo",
		term.FromObjectKey:   "an event's object key",
		term.FromArgument:    "a command-line argument",
		term.FromFileName:    "a file's name",
		term.FromFilePath:    "a file's path",
		term.FromBase64:      "standard base64",
		term.FromTime:        "a timestamp",
		term.FromJSON:        "JSON",
		term.FromError:       "an error's text",
		term.FromStructure:   "a value",
		term.FromDeclaration: "declared free text",
		term.FromBody:        "part of the request body",
		term.FromFlag:        "a command-line flag",
	}[origin]
}

// LastStep names the last coding step that a fault's text went through.
func LastStep(f fault.Fault) string {
	if len(f.Steps) == 0 {
		return urltext.None.String()
	}
	return f.Steps[len(f.Steps)-1].String()
}

// Encoder says how to write a step in Go.
func Encoder(kind urltext.Kind) string {
	switch kind {
	case urltext.EscapedPath:
		return "(&url.URL{Path: p}).EscapedPath()"
	case urltext.UserEscape:
		return "url.User(s).String()"
	}
	return kind.String()
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
