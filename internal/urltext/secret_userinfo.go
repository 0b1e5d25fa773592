package urltext

import (
	"slices"
	"strconv"
	"strings"
)

// userinfoSecrets finds the credentials before a host. It cannot use [SplitURL], since
// a password that was not escaped moves the delimiters, and URLs may be nested anywhere.
func userinfoSecrets(text string) []Span {
	var spans []Span
	lastAt := strings.LastIndexByte(text, '@')
	valueEnd := 0
	for i := 0; i < len(text); i++ {
		var start int
		var found Span
		switch {
		case strings.HasPrefix(text[i:], ":/"), i == 0 && strings.HasPrefix(text, "//"):
			start = len(text) - len(strings.TrimLeft(text[i+1:], "/"))
			found = authoritySecret(text[start:], lastAt-start)
		case i < lastAt && (i == 0 || text[i-1] == '='):
			if valueEnd <= i {
				valueEnd = i + indexAny(text[i:], "&")
			}
			start = i
			found = bareSecret(text[start:], valueEnd-start, lastAt-start, isSearch(text[:i]))
		}
		if found.Start < found.End {
			spans = append(spans, Span{start + found.Start, start + found.End})
			i = start + found.End
		}
	}
	return spans
}

// maxUserinfo bounds how far the search looks from one place, which keeps it linear.
const maxUserinfo = 2048

func near(text string) string { return text[:min(len(text), maxUserinfo)] }

// authoritySecret finds the secret of text that follows a "//", and has its last "@" at lastAt.
func authoritySecret(text string, lastAt int) Span {
	authority := UpTo(text, "/?#")
	colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	switch {
	case at > 0 && looksRandom(authority) && (colon < 0 || colon >= at-1 || authority[colon:at] == ":x-oauth-basic"):
		return Span{0, at} // a token in place of the user
	case colon < 0:
		return Span{}
	case looksLikeHost(authority[at+1:]):
		return Span{colon + 1, at}
	case at < 0 && isPort(authority[colon+1:], near(text[len(authority):])):
		return Span{}
	case lastAt > colon: // an unescaped "/", "?" or "#" in the password may have cut the authority short
		return Span{colon + 1, lastAt}
	case colon+1 < len(authority) && !isDigit(authority[colon+1]): // the URL may have lost its end
		return Span{colon + 1, len(authority)}
	}
	return Span{}
}

// isPort tells //api:8080/users/joe@example.com from //joe:12/ab@example.com, whose password has a slash.
func isPort(digits, rest string) bool {
	port, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return false
	}
	isUsual := port == 80 || port == 443 || port >= 1024
	beforeAt := UpTo(rest, "@")
	return isUsual || strings.Count(beforeAt, "/") > 1 || strings.Contains(beforeAt, "=") || beforeAt == "/"
}

// bareSecret finds the password of text that may start with user:password@, as a DSN does.
// If text is a query value, that ends at valueEnd.
func bareSecret(text string, valueEnd, lastAt int, inSearch bool) Span {
	start := len(text) - len(strings.TrimLeft(text, "/"))
	scheme := SchemeOf(near(text))
	if scheme.IsAddress() {
		start = len(scheme) + len(":")
	}
	colon := start + indexAny(text[start:], ":/?#=&")
	if colon > lastAt || text[colon] != ':' || strings.HasPrefix(text[colon:], "://") {
		return Span{}
	}
	value := near(text[:valueEnd])
	_, host, hasAt := strings.Cut(value, "@")
	switch {
	case !hasAt && strings.Contains(near(text[:lastAt]), "="): // the "@" belongs to a later parameter
		return Span{}
	case isMailDomain(UpTo(host, " +,#")) && (inSearch || slices.Contains(addressLabels, scheme)):
		return Span{}
	}
	authority := UpTo(text[start:], "/?#")
	if at := strings.LastIndexByte(authority, '@'); looksLikeHost(authority[at+1:]) {
		return Span{colon + 1, start + at}
	}
	return Span{colon + 1, lastAt}
}

// addressLabels are words that stand before an e-mail address, as in from:joe@example.com.
// "user" does too, but is also the commonest user name.
var addressLabels = []Scheme{"from", "to", "cc", "bcc", "author", "owner", "assignee", "email", "group", "serviceaccount"}

// isSearch reports whether text ends in the key of a search, whose terms are written field:value.
func isSearch(text string) bool {
	key := strings.ToLower(lastWord(strings.TrimSuffix(text, "=")))
	return slices.Contains([]string{"q", "query", "search", "filter"}, key)
}

func isMailDomain(s string) bool { return strings.Contains(s, ".") && Word().Admits(s) }

// looksLikeHost reports whether s is unlikely to be a user name or the end of a password.
func looksLikeHost(s string) bool {
	if strings.HasPrefix(s, "[") && strings.Contains(s, "]") {
		return true
	}
	// A database may have several.
	name, port, hasPort := strings.Cut(s[strings.LastIndexByte(s, ',')+1:], ":")
	isName := strings.Contains(name, ".") || name == "localhost"
	return isName && (!hasPort || port != "" && strings.Trim(port, "0123456789") == "")
}
