// Package names reads identifiers for what they say about the text they hold.
package names

import (
	"slices"
	"strings"
	"unicode"
)

// Words splits an identifier or key at case changes, digits and punctuation, in lower case.
func Words(name string) []string {
	var words []string
	runes, start := []rune(strings.ReplaceAll(name, "HRef", "Href")), -1
	for i := 0; i <= len(runes); i++ {
		letter := i < len(runes) && unicode.IsLetter(runes[i])
		if start >= 0 && (!letter || startsWord(runes, i)) {
			words = append(words, strings.ToLower(string(runes[start:i])))
			start = -1
		}
		if letter && start < 0 {
			start = i
		}
	}
	return words
}

func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	if unicode.IsLower(runes[i-1]) {
		return true
	}
	// The P of URLPath, but not the L of URLs.
	return i+1 < len(runes) && unicode.IsLower(runes[i+1]) && (runes[i+1] != 's' || i+2 < len(runes) && unicode.IsLower(runes[i+2]))
}

// head returns the word that says what the name holds, and the word before it.
func head(name string) (modifier, noun string) {
	words := Words(name)
	for len(words) > 1 && among(words[len(words)-1], "str string val value param arg text bytes") {
		words = words[:len(words)-1]
	}
	switch len(words) {
	case 0:
		return "", ""
	case 1:
		return "", words[0]
	}
	return words[len(words)-2], words[len(words)-1]
}

func among(word, list string) bool {
	for candidate := range strings.FieldsSeq(list) {
		if word == candidate {
			return true
		}
	}
	return false
}

func nounAmong(name, list string) bool {
	_, noun := head(name)
	return among(noun, list)
}

func anyWordAmong(name, list string) bool {
	return slices.ContainsFunc(Words(name), func(word string) bool { return among(word, list) })
}

// IsURL reports whether the name is that of a URL or a link.
func IsURL(name string) bool { return nounAmong(name, "url urls uri link href permalink baseurl dsn") }

// IsLink reports whether the name is that of an address which a reader will follow.
func IsLink(name string) bool { return nounAmong(name, "link href permalink") }

// IsEncoded reports whether the name says that its text is escaped, or needs no escaping.
func IsEncoded(name string) bool {
	return anyWordAmong(name, "escaped encoded esc enc quoted safe sanitized")
}

// IsToken reports whether the name is that of an identifier which a machine made.
func IsToken(name string) bool {
	return nounAmong(name, "id ids uuid guid uid gid sid oid sha hash digest checksum slug number num version port ip region token commit")
}

// IsHandle reports whether the name is that of something which services keep free of spaces.
func IsHandle(name string) bool {
	const handles = "org organization organisation owner repo repository namespace ns bucket host hostname domain zone cluster " +
		"account project workspace provider registry module package pkg image ref refs branch tag rev revision email url uri href arn did cid address addr " +
		"kind type format method action scope status lang locale currency symbol code base head"
	modifier, noun := head(name)
	return IsToken(name) || among(noun, handles) || noun == "name" && among(modifier, handles)
}

// IsPath reports whether the name is that of text whose slashes separate its parts.
func IsPath(name string) bool {
	return nounAmong(name, "path paths filepath pathname dir directory folder subpath")
}

// MayKeepSlashes reports whether the name is that of text whose slashes some servers want as they are.
func MayKeepSlashes(name string) bool {
	const holders = "ref branch tag object key file filename remote prefix"
	modifier, noun := head(name)
	return among(noun, holders) || noun == "name" && among(modifier, "ref branch tag object")
}

const searchWords = "q query search term terms keyword keywords filter"

// IsFreeInQuery reports whether a query or form value of this name is likely to be free text.
func IsFreeInQuery(name string) bool {
	return nounAmong(name, searchWords+" name title label email phone login username password passwd group path filepath file filename ref branch tag "+
		"subject message description comment address")
}

// IsFreeInPath reports whether a path segment of this name is likely to be free text.
func IsFreeInPath(name string) bool {
	modifier, noun := head(name)
	return among(noun, searchWords+" ref branch label title email filename") || noun == "name" && among(modifier, "branch tag ref file object label package")
}

// IsBareName reports whether the name is just "name".
func IsBareName(name string) bool { return strings.EqualFold(name, "name") }

// IsQuery reports whether the name may be that of a whole query or form.
func IsQuery(name string) bool {
	return nounAmong(name, "query rawquery querystring qs params form body")
}

// IsPhone reports whether the name is that of a phone number.
func IsPhone(name string) bool { return anyWordAmong(name, "phone msisdn") }

// IsReturnAddress reports whether a query key of this name usually holds a URL.
func IsReturnAddress(name string) bool {
	return IsURL(name) || anyWordAmong(name, "redirect callback next continue return returnto")
}

// IsLogging reports whether a function of this name writes a log line or makes an error.
func IsLogging(name string) bool {
	for _, prefix := range [...]string{"Print", "Log", "Debug", "Info", "Warn", "Error", "Fatal", "Panic", "Trace", "Wrap", "Msg"} {
		if len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) && among(name[len(prefix):]+".", ". f. ln. w. ing. ingf. Context.") {
			return true
		}
	}
	return false
}

// IsValidator reports whether a function of this name probably checks or cleans its argument.
func IsValidator(name string) bool {
	return anyWordAmong(name, "valid validate sanitize sanitise slugify allowed parse")
}

// IsFiller reports whether a function of this name probably writes through its pointer arguments.
func IsFiller(name string) bool {
	return anyWordAmong(name, "unmarshal decode scan bind read load parse execute fill")
}

// IsRoute reports whether the name is that of a path which the program itself makes up.
func IsRoute(name string) bool {
	return anyWordAmong(name, "url uri api base endpoint route request resource mount prefix root")
}

// IsAddress reports whether the name is that of a server's URL, given that its text starts a request's URL.
func IsAddress(name string) bool {
	return IsURL(name) || nounAmong(name, "base endpoint server host address addr root")
}

// IsPageToken reports whether a query key of this name holds a cursor, which is often standard base64.
func IsPageToken(name string) bool {
	modifier, noun := head(name)
	return noun == "token" && among(modifier, "next continuation")
}

// IsHost reports whether the name is that of a host.
func IsHost(name string) bool { return anyWordAmong(name, "host hostname domain server site") }

// IsSearch reports whether a function of this name looks for one string in another.
func IsSearch(name string) bool { return anyWordAmong(name, "contains index has fold count") }

// IsSigning reports whether a function of this name makes a signature, or the text for one.
func IsSigning(name string) bool { return anyWordAmong(name, "sign signature signing canonical") }

// IsTestSupport reports whether a package of this name holds fakes or helpers for tests.
func IsTestSupport(name string) bool {
	return among(name, "fake fakes mock mocks testutil testutils testhelper simulator integration e2e")
}

// IsSlug reports whether the name is that of a code host's account or repository, which has no byte to escape.
func IsSlug(name string) bool { return nounAmong(name, "org owner repo") }

// HoldsCommits reports whether a path segment of this name is followed by a commit.
func HoldsCommits(segment string) bool { return among(segment, "statuses commit commits diffstat") }

// IsPlaceholder reports whether name says nothing of its value.
func IsPlaceholder(name string) bool { return among(name, "s v x str val arg args") }
