package urltext

import "strings"

// A Scheme is the name before a URL's first ":", in lower case. That of a relative URL is "".
type Scheme string

type schemeTraits uint8

const (
	web        schemeTraits = 1 << iota // it is sent in an HTTP request line
	parsed                              // its readers are sure to parse and decode it
	plusIsPlus                          // its query is not a form
	opaque                              // no "//" follows the ":"
	address                             // it names somebody, as user@host
)

var schemes = map[Scheme]schemeTraits{
	"":      web,
	"http":  web | parsed,
	"https": web | parsed,
	"ws":    web | parsed,
	"wss":   web | parsed,

	"amqp":        parsed,
	"amqps":       parsed,
	"clickhouse":  parsed,
	"file":        parsed,
	"ftp":         parsed,
	"ftps":        parsed,
	"mongodb":     parsed,
	"mongodb+srv": parsed,
	"nats":        parsed,
	"otpauth":     parsed | plusIsPlus,
	"postgres":    parsed,
	"postgresql":  parsed,
	"redis":       parsed,
	"rediss":      parsed,
	"rtsp":        parsed,
	"smtp":        parsed,
	"smtps":       parsed,
	"socks5":      parsed,
	"sqlserver":   parsed,

	"data":   opaque | parsed,
	"mailto": opaque | parsed | plusIsPlus | address,
	"sms":    opaque | parsed | plusIsPlus,
	"acct":   opaque | address,
	"im":     opaque | address,
	"pres":   opaque | address,
	"sip":    opaque | address,
	"sips":   opaque | address,
	"xmpp":   opaque | address,
	"tel":    opaque,
	"urn":    opaque,
}

// SchemeOf returns the scheme that text starts with, by the grammar of RFC 3986, section 3.1.
func SchemeOf(text string) Scheme {
	for i := range len(text) {
		switch c := text[i]; {
		case isLetter(c):
		case i > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
		case c == ':':
			return Scheme(strings.ToLower(text[:i]))
		default:
			return ""
		}
	}
	return ""
}

// IsWeb reports whether a URL with this scheme is sent in an HTTP request line. A relative URL counts.
func (s Scheme) IsWeb() bool { return schemes[s]&web != 0 }

// IsParsed reports whether text with this scheme is sure to be parsed as a URL.
// Names such as s3://bucket/key are not: they are split by hand.
func (s Scheme) IsParsed() bool { return schemes[s]&parsed != 0 }

// KeepsPlus reports whether readers of this scheme take "+" in the query as a plus.
func (s Scheme) KeepsPlus() bool { return schemes[s]&plusIsPlus != 0 }

// IsOpaque reports whether the scheme is known to be written without "//", as in mailto:a@b.
func (s Scheme) IsOpaque() bool { return schemes[s]&opaque != 0 }

// IsAddress reports whether user@host follows the scheme, so that its ":" starts no password.
func (s Scheme) IsAddress() bool { return schemes[s]&address != 0 }
