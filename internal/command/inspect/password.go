package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext/literal"
)

// mask is what url.URL.Redacted writes.
const mask = "xxxxx"

type span struct{ start, end int }

// findPasswords returns the spans of text that hold a password at any layer of
// decoding, in order and without overlap. In doubt, it takes too much.
func findPasswords(text string) ([]span, error) {
	var spans []span
	var layers []string // those above text
	for {
		if found := append(userinfoPasswords(text), parameterPasswords(text)...); len(found) > 0 {
			for _, raw := range slices.Backward(layers) {
				offsets := literal.Offsets(raw)
				for i, s := range found {
					found[i] = span{offsets[s.start], offsets[s.end]}
				}
			}
			spans = append(spans, found...)
		}
		decoded := literal.Unescape(text)
		if decoded == text {
			return merged(spans), nil
		}
		if len(layers) == MaxLayers {
			return nil, fmt.Errorf("the URL has more than %d layers of encoding", MaxLayers)
		}
		layers, text = append(layers, text), decoded
	}
}

func merged(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var result []span
	for _, s := range spans {
		if last := len(result) - 1; last >= 0 && s.start <= result[last].end {
			result[last].end = max(result[last].end, s.end)
		} else if s.start < s.end {
			result = append(result, s)
		}
	}
	return result
}

func masked(text string, passwords []span) string {
	repairs := make([]literal.Problem, len(passwords))
	for i, s := range passwords {
		repairs[i] = literal.Problem{Start: s.start, End: s.end, Repair: mask, Certain: true}
	}
	return literal.Repaired(text, repairs)
}

// userinfoPasswords looks after every scheme, and for user:password@ without
// one at the start of text and of each value.
func userinfoPasswords(text string) []span {
	var spans []span
	lastAt := strings.LastIndexByte(text, '@')
	for i := 0; i < len(text); i++ {
		afterScheme := strings.HasPrefix(text[i:], ":/")
		if !afterScheme && (i > lastAt || i > 0 && text[i-1] != '=') {
			continue
		}
		start := i
		if afterScheme {
			start++
		}
		start = len(text) - len(strings.TrimLeft(text[start:], "/"))
		if password, ok := passwordIn(text[start:], lastAt-start, afterScheme); ok {
			spans = append(spans, span{start + password.start, start + password.end})
			i = start + password.end
		}
	}
	return spans
}

// passwordIn finds the password of text that may start with an authority, and has its last "@" at lastAt.
func passwordIn(text string, lastAt int, afterScheme bool) (span, bool) {
	userEnds := ":/?#"
	if !afterScheme {
		userEnds += "=&"
	}
	colon := indexAny(text, userEnds)
	if !strings.HasPrefix(text[colon:], ":") {
		return span{}, false
	}
	if !afterScheme {
		if strings.HasPrefix(text[colon:], "://") || strings.EqualFold(text[:colon], "mailto") {
			return span{}, false
		}
		if value := text[:indexAny(text, "&")]; !strings.Contains(value, "@") && strings.Contains(text[:max(lastAt, 0)], "=") {
			return span{}, false // the "@" belongs to a later parameter
		}
	}
	end := indexAny(text, "/?#")
	switch at := strings.LastIndexByte(text[:end], '@'); {
	case looksLikeHost(text[at+1 : end]):
		return span{colon + 1, at}, colon < at
	case lastAt > colon: // an unescaped "/", "?" or "#" in the password may have cut the authority short
		return span{colon + 1, lastAt}, true
	}
	// What is no port may be the password of a URL that lost its end.
	port := text[colon+1 : end]
	return span{colon + 1, end}, afterScheme && port != "" && (port[0] < '0' || port[0] > '9')
}

// looksLikeHost reports whether s is unlikely to be a user name or the end of a password.
func looksLikeHost(s string) bool {
	if strings.HasPrefix(s, "[") && strings.Contains(s, "]") {
		return true
	}
	name, port, hasPort := strings.Cut(s, ":")
	return (strings.Contains(name, ".") || name == "localhost") && (!hasPort || port != "" && strings.Trim(port, "0123456789") == "")
}

// parameterPasswords finds the values of keys such as password and client_secret.
func parameterPasswords(text string) []span {
	var spans []span
	for keyStart, i := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '?', '&', ';', '#', '/':
			keyStart = i + 1
		case '=':
			if namesPassword(text[keyStart:i]) {
				end := i + indexAny(text[i:], "&")
				spans, i = append(spans, span{i + 1, end}), end
			}
			keyStart = i + 1
		}
	}
	return spans
}

func namesPassword(key string) bool {
	key = strings.ToLower(key)
	return key == "pass" || key == "pw" || slices.ContainsFunc([]string{"passw", "passphrase", "_pass", "pwd", "secret"},
		func(word string) bool { return strings.Contains(key, word) })
}
