package inspect

import (
	"fmt"
	"net"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/urlenclint/urlenclint/internal/urltext"
	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// host remarks on an international host name, and returns its repair if it needs one.
func (d *diagnosis) host(part urltext.Part) (repair literal.Problem, ok bool) {
	raw := d.text[part.Start:part.End]
	name, port, err := net.SplitHostPort(raw)
	if err != nil {
		name, port = raw, ""
	} else {
		port = ":" + port
	}
	decoded := urltext.Unescape(name)
	switch {
	case raw[0] == '[':
	case strings.HasPrefix(decoded, "/"):
		d.hasSocket = !urltext.SchemeOf(d.text).IsWeb()
	case strings.ContainsFunc(decoded, func(r rune) bool { return r >= utf8.RuneSelf }):
		ascii, err := idna.Lookup.ToASCII(decoded)
		if err != nil || !utf8.ValidString(decoded) {
			d.fault("invalid-host", fmt.Sprintf("host %q is not a valid international name", decoded))
			break
		}
		d.remark(&d.Faults, "needs-idna", fmt.Sprintf("host %q needs IDNA: DNS knows it as %q", name, ascii))
		return literal.Problem{Start: part.Start, End: part.End, Repair: ascii + port, Certain: true}, true
	case strings.Contains("."+strings.ToLower(name), ".xn--"):
		if unicodeName, err := idna.Lookup.ToUnicode(name); err == nil {
			// The code points tell look-alike letters apart.
			d.note("punycode", fmt.Sprintf("host %q is Punycode for %q (%+q)", name, unicodeName, unicodeName))
		} else {
			d.fault("invalid-host", fmt.Sprintf("host %q is not valid Punycode", name))
		}
	}
	return literal.Problem{}, false
}

// hiddenDots finds a ".." segment that appears only after decoding.
func (d *diagnosis) hiddenDots(component urltext.Component, raw string) {
	for text, layers := raw, 1; ; layers++ {
		decoded := urltext.Unescape(text)
		if decoded == text {
			return
		}
		if dotDots(decoded) > dotDots(text) {
			message := fmt.Sprintf(`%s %q hides ".." under %s`, component.Noun(), raw, layerCount(layers))
			// One layer is how a query carries any path.
			if layers > 1 || component == urltext.Segment {
				d.fault("hidden-dot-dot", message)
				return
			}
			d.note("hidden-dot-dot", message)
		}
		text = decoded
	}
}

func dotDots(path string) int {
	n := 0
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '\\' }) {
		if segment == ".." {
			n++
		}
	}
	return n
}

func layerCount(n int) string {
	if n == 1 {
		return "1 layer"
	}
	return fmt.Sprintf("%d layers", n)
}

func (d *diagnosis) plus(component urltext.Component, raw string) {
	if component == urltext.SchemeName || !strings.Contains(raw, "+") {
		return
	}
	asPlus, asSpace := urltext.Unescape(raw), urltext.Unescape(strings.ReplaceAll(raw, "+", " "))
	if (component == urltext.QueryKey || component == urltext.QueryValue) && urltext.SchemeOf(d.text).IsWeb() {
		d.note("plus", fmt.Sprintf("%s %q is %q to a form decoder, but %q to a reader that keeps the plus", component.Noun(), raw, asSpace, asPlus))
	} else {
		d.note("plus", fmt.Sprintf("%s %q is %q by the standard, but %q to a form decoder", component.Noun(), raw, asPlus, asSpace))
	}
}

func (d *diagnosis) controls(component urltext.Component, raw string) {
	switch {
	case strings.ContainsFunc(raw, unicode.IsControl):
		d.fault("control-character", fmt.Sprintf("%s %q has an unescaped control character", component.Noun(), raw))
	case strings.ContainsFunc(urltext.Unescape(raw), unicode.IsControl):
		d.note("control-character", fmt.Sprintf("%s %q decodes to a control character", component.Noun(), raw))
	}
}
