package markup

import (
	"slices"
	"strings"
)

// An attributeKind says what an attribute's value is.
type attributeKind uint8

const (
	otherAttribute attributeKind = iota
	// escapedLink is a URL that html/template knows as one.
	escapedLink
	// unescapedLink is a URL that html/template takes for plain text.
	unescapedLink
)

var (
	urlAttributes = []string{
		"action", "archive", "background", "cite", "classid", "codebase", "data", "formaction",
		"href", "icon", "longdesc", "manifest", "poster", "profile", "usemap", "xmlns",
	}
	// notURLs have "src" in their names all the same.
	notURLs        = []string{"srcdoc", "srclang", "srcset"}
	htmxAttributes = []string{"hx-get", "hx-post", "hx-put", "hx-patch", "hx-delete"}
)

// kindOf follows html/template, which goes by a list and then by parts of the name.
func kindOf(attribute string) attributeKind {
	name := strings.ToLower(attribute)
	if short, ok := strings.CutPrefix(name, "data-"); ok {
		name = short
	} else if prefix, short, ok := strings.Cut(name, ":"); ok {
		if name = short; prefix == "xmlns" {
			return escapedLink
		}
	}
	switch {
	case slices.Contains(urlAttributes, name):
		return escapedLink
	case slices.Contains(htmxAttributes, name):
		return unescapedLink
	case slices.Contains(notURLs, name), strings.HasPrefix(name, "on"):
		return otherAttribute
	case strings.Contains(name, "src"), strings.Contains(name, "uri"), strings.Contains(name, "url"):
		return escapedLink
	}
	return otherAttribute
}

// isScripted reports whether an attribute such as :href holds an expression for Vue or Alpine, and not a URL.
func isScripted(attribute string) bool {
	prefix, _, ok := strings.Cut(attribute, ":")
	return ok && (prefix == "" || strings.HasSuffix(prefix, "-bind"))
}

// EndsInLink reports whether markup ends where the quoted value of a URL attribute starts.
func EndsInLink(markup string) bool {
	before, ok := strings.CutSuffix(markup, `="`)
	attribute := before[strings.LastIndexAny(before, space)+1:]
	return ok && kindOf(attribute) != otherAttribute && !isScripted(attribute)
}
