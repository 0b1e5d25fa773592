package urltext

import (
	"regexp"
	"slices"
	"strings"
)

// A secrecy says what a key's name tells of its value.
type secrecy uint8

const (
	public         secrecy = iota
	secretIfRandom         // "key" and "code" name credentials, but also much else
	secret
)

// lastWords holds the words that decide when they end a key, as in accessToken or token_type.
var lastWords = map[string]secrecy{
	"assertion":     secret,
	"authorization": secret,
	"bearer":        secret,
	"cookie":        secret,
	"hmac":          secret,
	"jwt":           secret,
	"otp":           secret,
	"pass":          secret,
	"passcode":      secret,
	"pw":            secret,
	"sig":           secret,

	"auth":     secretIfRandom,
	"code":     secretIfRandom,
	"csrf":     secretIfRandom,
	"key":      secretIfRandom,
	"session":  secretIfRandom,
	"sid":      secretIfRandom,
	"sign":     secretIfRandom,
	"ticket":   secretIfRandom,
	"verifier": secretIfRandom,

	"file":      public,
	"length":    public,
	"name":      public,
	"namespace": public,
	"path":      public,
	"type":      public,
	"version":   public,
}

// These are matched in a key without its case and punctuation.
var (
	secretStems   = []string{"passw", "passphrase", "pwd", "secret", "credential"}
	secretEndings = []string{"token", "signature", "apikey", "accesskey", "accountkey", "authkey", "privatekey", "sessionid", "sessid"}
)

func secrecyOf(key string) secrecy {
	key = strings.TrimRightFunc(key, isNoLetter)
	byLastWord, known := lastWords[strings.ToLower(lastWord(key))]
	if known && byLastWord != secretIfRandom {
		return byLastWord
	}
	letters := strings.Join(strings.FieldsFunc(strings.ToLower(key), isNoLetter), "")
	if slices.ContainsFunc(secretStems, func(stem string) bool { return strings.Contains(letters, stem) }) ||
		slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(letters, ending) }) {
		return secret
	}
	return byLastWord
}

func isNoLetter(r rune) bool { return r > 'z' || !isLetter(byte(r)) }

// lastWord returns the end of a snake_case or camelCase name.
func lastWord(name string) string {
	start := len(name)
	for start > 0 && isLetter(name[start-1]) {
		start--
		if start > 0 && isUpper(name[start]) && !isUpper(name[start-1]) {
			break
		}
	}
	return name[start:]
}

func (s secrecy) hides(value string) bool {
	return s == secret || s == secretIfRandom && looksRandom(value)
}

// looksRandom reports whether text starts with a long run of hex or base64.
func looksRandom(text string) bool {
	const long, enough = 16, 64
	run := UpTo(text[:min(len(text), enough)], "&#?;:@ \"'")
	// Names have extensions and folders. Of base64, few stretches have no capital.
	if strings.ContainsAny(run, "./") && strings.ToLower(run) == run {
		return false
	}
	return len(run) >= long && strings.ContainsAny(run, "0123456789") && strings.Trim(run, "0123456789-") != ""
}

// parameterSecrets finds the values of keys such as password and access_token.
func parameterSecrets(text string) []Span {
	var spans []Span
	for keyStart, i := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '?', '&', ';', '#', '/', ' ':
			keyStart = i + 1
		case '=':
			if secrecyOf(text[keyStart:i]).hides(text[i+1:]) {
				// Any other delimiter may be an unescaped part of the secret.
				end := i + indexAny(text[i:], "&")
				spans, i = append(spans, Span{i + 1, end}), end
			}
			keyStart = i + 1
		}
	}
	return spans
}

// jsonMember matches a member up to its value. JSON inside a string has backslashes
// before its quotation marks, and in a form "+" for its spaces.
var jsonMember = regexp.MustCompile(`["']([\w.-]+)\\*["'][ +]*:[ +]*`)

// jsonSecrets finds the values of members such as "password".
func jsonSecrets(text string) []Span {
	var spans []Span
	for at := 0; strings.ContainsAny(text[at:], `"'`); {
		match := jsonMember.FindStringSubmatchIndex(text[at:])
		if match == nil {
			break
		}
		secrecy := secrecyOf(text[at+match[2] : at+match[3]])
		at += match[1]
		if !secrecy.hides(strings.TrimLeft(text[at:], `\"'`)) {
			continue
		}
		value := jsonValue(text[at:])
		spans = append(spans, Span{at + value.Start, at + value.End})
		at += value.End
	}
	return spans
}

// jsonValue returns the content of the string, number or collection that text starts with.
// Anything else, such as null or a Go variable, has none.
func jsonValue(text string) Span {
	unescaped := strings.TrimLeft(text, `\`)
	switch backslashes := len(text) - len(unescaped); {
	case unescaped == "":
	case unescaped[0] == '"', unescaped[0] == '\'':
		start := backslashes + 1
		return Span{start, start + stringLength(text[start:], unescaped[0], backslashes)}
	case isDigit(text[0]):
		return Span{0, indexAny(text, ",}]& ")}
	case text[0] == '[' && strings.HasPrefix(strings.TrimLeft(text[1:], `\ +`), `"`):
		return Span{1, indexAny(text, "]")}
	case text[0] == '{' && strings.HasPrefix(strings.TrimLeft(text[1:], `\ +`), `"`):
		return Span{1, indexAny(text, "}")}
	}
	return Span{}
}

// stringLength finds the end of a string whose opening quote had some backslashes before it.
func stringLength(text string, quote byte, opening int) int {
	// Each level of quoting doubles the backslashes that are content.
	perContentBackslash := 2 * (opening + 1)
	backslashes := 0
	for i := range len(text) {
		switch {
		case text[i] == '\\':
			backslashes++
		case text[i] == quote && backslashes%perContentBackslash == opening:
			return i - opening
		default:
			backslashes = 0
		}
	}
	return len(text)
}

// webToken matches a JSON Web Token, whose header starts with the base64 of `{"`.
var webToken = regexp.MustCompile(`eyJ[\w-]{8,}(\.[\w-]*){2,4}`)

func webTokens(text string) []Span {
	if !strings.Contains(text, "eyJ") {
		return nil
	}
	var spans []Span
	for _, match := range webToken.FindAllStringIndex(text, -1) {
		spans = append(spans, Span{match[0], match[1]})
	}
	return spans
}
