package inspect

import (
	"cmp"
	"slices"
	"strings"
)

// A role is what a field's name says that it holds.
type role uint8

const (
	unknownField role = iota
	wholeURL
	onlyPath // loggers often decode it, so a whole URL is the better witness
	onlyQuery
	notTheRequest
)

// roles is keyed by how a name ends, without its case and punctuation: see [roleOf].
var roles = []struct {
	ending string
	role   role
}{
	{"referer", notTheRequest},
	{"referrer", notTheRequest},
	{"agent", notTheRequest},
	{"caller", notTheRequest},
	{"source", notTheRequest},
	{"file", notTheRequest},
	{"filepath", notTheRequest},
	{"dir", notTheRequest},
	{"stack", notTheRequest},
	{"stacktrace", notTheRequest},
	{"url", wholeURL},
	{"urlfull", wholeURL},
	{"urloriginal", wholeURL},
	{"uri", wholeURL},
	{"target", wholeURL},
	{"path", onlyPath},
	{"query", onlyQuery},
	{"querystring", onlyQuery},
	{"args", onlyQuery},
}

var punctuation = strings.NewReplacer("_", "", "-", "", ".", "")

func roleOf(key string) role {
	key = punctuation.Replace(strings.ToLower(key))
	for _, r := range roles {
		if strings.HasSuffix(key, r.ending) {
			return r.role
		}
	}
	return unknownField
}

func withoutDistractions(fields []field) []field {
	return slices.DeleteFunc(fields, func(f field) bool { return roleOf(f.key) == notTheRequest })
}

// entryByName takes the field that is named as a URL or else as a path, with the query if that is logged apart.
func entryByName(fields []field) (Entry, bool) {
	best := map[role]string{}
	for _, f := range fields {
		role := roleOf(f.key)
		fits := startsWithURL(f.value)
		if role == onlyQuery {
			fits = startOfPair().MatchString(strings.TrimPrefix(f.value, "?"))
		}
		// nginx has both: uri is decoded, and request_uri is as it was sent.
		if fits && (best[role] == "" || strings.HasPrefix(strings.ToLower(f.key), "request")) {
			best[role] = f.value
		}
	}
	url := cmp.Or(best[wholeURL], best[onlyPath])
	if url == "" {
		return Entry{}, false
	}
	if query := best[onlyQuery]; query != "" && !strings.Contains(url, "?") {
		url += "?" + strings.TrimPrefix(query, "?")
	}
	return Entry{URL: url}, true
}
