package check

import (
	"cmp"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// Value names the text that a fault is about: by its code, or else by what it is.
func Value(f fault.Fault) string {
	if isEncodedPairs(f) && (f.Value == "" || strings.HasSuffix(f.Value, ".Encode()")) {
		return "the query"
	}
	return cmp.Or(f.Value, f.Origin.String())
}

func isEncodedPairs(f fault.Fault) bool {
	return len(f.Codings) > 0 && f.Codings[0].Kind == urltext.FormEncode
}

// Reason returns a fault's reason after a conjunction, or "" if it has none that adds to [Value].
func Reason(conjunction string, f fault.Fault) string {
	if f.Reason == "" || f.Reason == "it is "+Value(f) {
		return ""
	}
	return ", " + conjunction + " " + f.Reason
}

// Encoders returns the encoders that a fault's text went through after it was last decoded.
func Encoders(f fault.Fault) []fault.Coding {
	var encoders []fault.Coding
	for _, coding := range f.Codings {
		if coding.Kind.Decodes() {
			encoders = nil
		} else if coding.Kind.Encodes() {
			encoders = append(encoders, coding)
		}
	}
	return encoders
}

// LastEncoder names the last encoder of a fault's text or, if it has none, whatever else respelled it.
func LastEncoder(f fault.Fault) string {
	if encoders := Encoders(f); len(encoders) > 0 {
		return encoders[len(encoders)-1].String()
	}
	if len(f.Codings) > 0 {
		return f.Codings[len(f.Codings)-1].String()
	}
	return Consumer(f)
}

// LastDecoder names the last decoder of a fault's text.
func LastDecoder(f fault.Fault) string {
	name := "a decoder"
	for _, coding := range f.Codings {
		if coding.Kind.Decodes() {
			name = coding.String()
		}
	}
	return name
}

// Consumer names what consumes a fault's text, and the function in which that happens if it is another package's.
func Consumer(f fault.Fault) string {
	if f.Callee != "" {
		return f.Consumer + " in " + f.Callee
	}
	return f.Consumer
}

// Place says where a fault's text lands, and in what kind of URL.
func Place(f fault.Fault) string {
	c := f.Reader.Settled()
	switch {
	case c == urltext.User:
		return "the user name of " + URL(f)
	case c == urltext.Password:
		return "the password of " + URL(f)
	case c == urltext.Path:
		return "the path of " + URL(f)
	case c == urltext.Unknown:
		return URL(f)
	case c == urltext.StrictValue:
		return "the query of " + URL(f) + `, whose reader keeps "+"`
	case c == urltext.Segment, c == urltext.QueryKey, c == urltext.QueryValue, c == urltext.Fragment, c == urltext.Host:
		return c.String() + " of " + URL(f)
	case f.Callee != "":
		return c.String() + " inside " + f.Callee
	}
	return c.String()
}

// URL says what kind of URL a fault is in.
func URL(f fault.Fault) string {
	kind := "a URL"
	switch scheme := string(f.Scheme); {
	case scheme != "" && !strings.Contains(scheme, template.HoleByte) && !f.Scheme.IsWeb():
		kind = withArticle(scheme + ": URL")
	case f.Sink == term.ToRequest:
		kind = "a request URL"
	case f.Sink == term.ToDSN:
		kind = "a data source name"
	case f.Sink == term.ToRedirect && strings.HasSuffix(f.Consumer, " header"):
		kind = f.Consumer
	case f.Sink == term.ToRedirect && strings.Contains(f.Consumer, "Redirect"):
		kind = "a redirect's URL"
	case f.Sink == term.ToRedirect:
		kind = "a link"
	}
	if f.Callee != "" {
		return kind + " inside " + f.Callee
	}
	return kind
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeio") {
		return "an " + noun
	}
	return "a " + noun
}

// Remedy says how to write the encoder that fits, for the fault's value.
func Remedy(f fault.Fault) string {
	text := Encoder(f.Remedy, f)
	if f.Reader.Layers() > 1 {
		text += ", twice, as its receiver is declared"
	}
	return text
}

// Encoder says how to write a step in Go, for the fault's value.
func Encoder(kind urltext.Kind, f fault.Fault) string {
	if isInTemplate(f) {
		return templateEncoder(kind)
	}
	value := cmp.Or(f.Value, "…")
	switch kind {
	case urltext.EscapedPath:
		return "(&url.URL{Path: " + value + "}).EscapedPath()"
	case urltext.UserEscape:
		if f.Reader.Component == urltext.Password {
			return "url.UserPassword"
		}
		return "url.User(" + value + ").String()"
	}
	return kind.String()
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
