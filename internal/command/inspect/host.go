package inspect

import (
	"net"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// The limits of DNS (RFC 1035, section 2.3.4).
const (
	maxName  = 253
	maxLabel = 63
)

// lookup is IDNA as the WHATWG URL Standard has it. Unlike [idna.Lookup], it
// takes real names such as _dmarc.example and r3---sn.example.
var lookup = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// host remarks on an international host name.
func (d *diagnosis) host(part urltext.Part) {
	name := part.In(d.text)
	d.hasDriverHost = !d.web && (strings.HasPrefix(urltext.Unescape(name), "/") || strings.Contains(name, ","))
	if name[0] == '[' || d.hasDriverHost {
		return
	}
	if withoutPort, _, err := net.SplitHostPort(name); err == nil {
		name = withoutPort
	}
	decoded := urltext.Unescape(name)
	isPunycode := strings.Contains("."+strings.ToLower(name), ".xn--")
	switch {
	case isASCII(decoded) && !isPunycode:
	case len(decoded) > utf8.UTFMax*maxName: // Punycode takes quadratic time
		d.explained[part.Start] = true
		d.fault(invalidHost, "the host is %d bytes long, and DNS takes %d", len(decoded), maxName)
	case isASCII(decoded):
		d.punycodeHost(decoded)
	default:
		d.explained[part.Start] = true
		d.unicodeHost(decoded, urltext.Span{Start: part.Start, End: part.Start + len(name)})
	}
}

func (d *diagnosis) punycodeHost(name string) {
	unicodeName, err := lookup.ToUnicode(name)
	if err != nil {
		d.fault(invalidHost, "host %q is not valid Punycode", name)
		return
	}
	// The code points tell look-alike letters apart.
	d.note(punycode, "host %q is Punycode for %q (%+q)", name, unicodeName, unicodeName)
}

func (d *diagnosis) unicodeHost(decoded string, at urltext.Span) {
	ascii, err := lookup.ToASCII(decoded)
	if err != nil || !utf8.ValidString(decoded) || !isDNSName(ascii) {
		d.fault(invalidHost, "host %q is not a valid international name", decoded)
		return
	}
	d.fault(needsIDNA, "host %q needs IDNA: DNS knows it as %q", at.In(d.text), ascii)
	d.repair(at.Start, at.End, ascii)
}

// isDNSName catches what IDNA lets through: it maps a soft hyphen to nothing, and "℀" to "a/c".
func isDNSName(name string) bool {
	name = strings.TrimSuffix(name, ".")
	isBadLabel := func(label string) bool { return label == "" || len(label) > maxLabel }
	return len(name) <= maxName && urltext.Word().Admits(name) && !slices.ContainsFunc(strings.Split(name, "."), isBadLabel)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
