package literal

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A scanner gathers the problems of one text.
type scanner struct {
	text     string
	syntax   Syntax
	depth    int // how many URLs this one is nested in
	problems []Problem

	web           bool // the query goes into an HTTP request line
	namesCharset  func() bool
	pathEmbedsURL bool // the path so far holds a scheme, as in /fetch/https://...
}

// A field is a part with its text before and after decoding.
type field struct {
	urltext.Part
	raw, decoded string
	key          string // of a query value
}

func (f field) inQuery() bool {
	return f.Component == urltext.QueryKey || f.Component == urltext.QueryValue
}

func (s *scanner) scan() {
	if s.syntax == URL && s.encodedAsAWhole() {
		return
	}
	s.web = s.syntax == Query || s.syntax == URL && urltext.SchemeOf(s.text).IsWeb()
	s.namesCharset = sync.OnceValue(func() bool { return namesLegacyCharset(s.text) })
	key := ""
	for _, part := range s.parts() {
		raw := part.In(s.text)
		f := field{Part: part, raw: raw}
		switch part.Component {
		case urltext.QueryKey:
			key = raw
		case urltext.QueryValue:
			f.key = key
		case urltext.Segment:
			s.pathEmbedsURL = s.pathEmbedsURL || raw == "http:" || raw == "https:"
		default:
		}
		if s.syntax == MySQLDSN && !s.dsnParameter(f) || isPlain(raw) {
			continue
		}
		f.decoded = urltext.Unescape(raw)
		s.field(f)
	}
}

// parts returns of a DSN only the parameters.
func (s *scanner) parts() []urltext.Part {
	switch s.syntax {
	case URL:
		return urltext.SplitURL(s.text)
	case MySQLDSN:
		start := dsnParameters(s.text)
		parts := urltext.SplitQuery(s.text[start:])
		for i := range parts {
			parts[i].Start += start
			parts[i].End += start
		}
		return parts
	default:
		return urltext.SplitQuery(s.text)
	}
}

func (s *scanner) field(f field) {
	if f.Component == urltext.Host {
		s.host(f)
		return
	}
	s.doubleEncoding(f)
	s.badEscapes(f)
	s.unicode(f)
	if s.web && f.inQuery() {
		s.rawSpaces(f)
	}
}

// report records p, whose offsets are relative to f.
func (s *scanner) report(f field, p Problem) {
	p.Start += f.Start
	p.End += f.Start
	switch f.Component {
	case urltext.Password:
		p.Detail = p.Kind.inPassword()
		// Any bytes make a password, so only a bad escape is sure to be wrong.
		if p.Kind != BadEscape {
			p.excusable, p.Certain = true, false
		}
	case urltext.Payload: // each such scheme has its own rules
		p.excusable = true
	default:
	}
	s.problems = append(s.problems, p)
}

// inPassword describes a fault of this kind without quoting the password that has it.
func (k Kind) inPassword() string {
	switch k {
	case BadEscape:
		return `the password has a "%" that starts no escape; a percent sign is written "%25"`
	case DoubleEncoded:
		return "the password looks encoded twice"
	case NotUTF8:
		return "the password is not UTF-8"
	case NotNFC:
		return "the password is not in Unicode's composed form (NFC)"
	default:
		return "the password has a character that must be escaped"
	}
}

// encodedAsAWhole reports text such as https%3A%2F%2Fexample.com.
func (s *scanner) encodedAsAWhole() bool {
	scheme, rest, _ := strings.Cut(s.text, "%")
	if scheme == "" || !urltext.Scheme(strings.ToLower(scheme)).IsWeb() || !strings.HasPrefix(urltext.Unescape("%"+rest), "://") {
		return false
	}
	s.problems = append(s.problems, Problem{
		Kind: DoubleEncoded, End: len(s.text), Repair: urltext.Unescape(s.text),
		Certain:   !strings.ContainsAny(s.text, "+/?#&"),
		Detail:    `the whole URL is encoded, "://" too, so it is read as a relative path`,
		excusable: true, // a constant may be waiting to become a query value
	})
	return true
}

func (s *scanner) badEscapes(f field) {
	effect := "url.Parse refuses the URL"
	switch {
	case s.syntax == MySQLDSN:
		effect = "the driver refuses the DSN"
	case f.inQuery():
		effect = "a Go server drops the parameter"
	case f.Component == urltext.Payload:
		effect = "decoding fails"
	}
	// In "%face%", what reads as an escape is probably none either.
	restIsSound := isText(f.decoded)
	for i := range len(f.raw) {
		if _, width := urltext.ByteAt(f.raw, i); f.raw[i] != '%' || width == urltext.EscapeLen {
			continue
		}
		if r, ok := legacyEscape(f.raw[i:]); ok {
			escape, repair := f.raw[i:i+legacyEscapeLen], escapeAll(string(r))
			s.report(f, Problem{
				Kind: BadEscape, Start: i, End: i + len(escape), Repair: repair,
				Detail: fmt.Sprintf("%q is not a valid escape, so %s; %q is written %q", escape, effect, string(r), repair),
			})
			continue
		}
		next := byteOr0(f.raw, i+1)
		cutShort := isDigit(next) || isHex(next) && !isLetter(byteOr0(f.raw, i+2))
		s.report(f, Problem{
			Kind: BadEscape, Start: i, End: i + 1, Repair: "%25", Certain: restIsSound && !cutShort,
			Detail: fmt.Sprintf(`%q is not a valid escape, so %s; a percent sign is written "%%25"`, f.raw[i:min(i+urltext.EscapeLen, len(f.raw))], effect),
		})
	}
}

const legacyEscapeLen = len("%u00e9")

// legacyEscape reads the %uXXXX that JavaScript's escape function writes.
func legacyEscape(s string) (rune, bool) {
	if len(s) < legacyEscapeLen || s[1] != 'u' {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:legacyEscapeLen], 16, 16)
	return rune(n), err == nil && utf8.ValidRune(rune(n))
}

func (s *scanner) rawSpaces(f field) {
	for i := 0; i < len(f.raw); i++ {
		if f.raw[i] != ' ' {
			continue
		}
		end := len(f.raw) - len(strings.TrimLeft(f.raw[i:], " "))
		stray := f.Start+end == len(s.text) || f.Component == urltext.QueryKey && (i == 0 || end == len(f.raw))
		s.report(f, Problem{
			Kind: RawSpace, Start: i, End: end, Repair: strings.Repeat("%20", end-i), Certain: !stray,
			Detail: `a space in the query is sent unescaped, and an HTTP/1.1 server answers 400; it is written "%20"`,
		})
		i = end
	}
}

func (s *scanner) host(f field) {
	percent := strings.IndexByte(f.raw, '%')
	switch {
	case percent < 0:
	case f.raw[0] == '[':
		s.zone(f, percent)
	case !s.web || strings.HasPrefix(f.decoded, "/"): // the path of a Unix socket
	case strings.Contains(f.decoded, "%") || !isText(f.decoded):
		s.report(f, Problem{Kind: EncodedHost, End: len(f.raw), Detail: fmt.Sprintf(`host %q has a "%%", which no host name does`, f.raw)})
	case isASCII(f.decoded):
		s.report(f, Problem{
			Kind: EncodedHost, End: len(f.raw), Repair: f.decoded,
			Certain: !strings.ContainsFunc(f.decoded, func(r rune) bool { return !isAlphanumeric(byte(r)) && !strings.ContainsRune(".-:", r) }),
			Detail:  fmt.Sprintf("host %q is percent-encoded, so url.Parse refuses the URL", f.raw),
		})
	default:
		s.report(f, Problem{
			Kind: EncodedHost, End: len(f.raw), Repair: f.decoded,
			Detail: fmt.Sprintf("host %q is percent-encoded, but DNS needs %q in its IDNA form (xn--)", f.raw, f.decoded),
		})
	}
}

// zone checks the "%" of an IPv6 address, which RFC 6874 writes as "%25".
func (s *scanner) zone(f field, percent int) {
	zone, _, closed := strings.Cut(f.raw[percent:], "]")
	if !closed || strings.HasPrefix(zone, "%25") {
		return
	}
	_, err := netip.ParseAddr(f.raw[1:percent])
	s.report(f, Problem{
		Kind: BadEscape, Start: percent, End: percent + 1, Repair: "%25",
		Certain: err == nil && len(zone) > 1 && strings.Count(zone, "%") == 1,
		Detail:  fmt.Sprintf("IPv6 zone %q is read as an escape, so url.Parse refuses the URL; it is written %q", zone, "%25"+zone[1:]),
	})
}
