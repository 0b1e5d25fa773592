package inspect

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// entriesOf picks the URL out of a line of a list or a log. Only JSON may have several records on a line.
func entriesOf(line string) []Entry {
	// A line that starts with a URL keeps its spaces, since they may be the fault.
	if startsWithURL(line) || startsWithRelativeURL(line) {
		url := urltext.UpTo(line, "\t")
		target := beforeStatus(url)
		return []Entry{{URL: target, InRequestLine: strings.HasPrefix(url[len(target):], " HTTP/")}}
	}
	var entries []Entry
	start := startOfJSON(line)
	if start >= 0 {
		for _, record := range jsonRecords(line[start:]) {
			if entry, ok := entryOfRecord(record); ok {
				entries = append(entries, entry)
			}
		}
	}
	if len(entries) > 0 || start == 0 {
		return entries
	}
	if entry, ok := entryOfText(line); ok {
		return []Entry{entry}
	}
	return nil
}

// jsonStart matches the start of a record. Some loggers put a time and a level before it.
var jsonStart = lazyRegexp(`^\[\s*[{"]|(?:^|\s)\{\s*"`)

func startOfJSON(line string) int {
	if !strings.Contains(line, "{") && line[0] != '[' {
		return -1
	}
	match := jsonStart().FindStringIndex(line)
	// After a request, JSON is its body.
	if match == nil || afterMethod(line[:match[0]]) >= 0 {
		return -1
	}
	return match[0]
}

// entryOfRecord reads a JSON record, which may wrap a line of another log.
func entryOfRecord(fields []field) (Entry, bool) {
	if entry, ok := entryByName(fields); ok {
		return entry, true
	}
	fields = withoutDistractions(fields)
	if entry, ok := firstEntry(fields, requestLine); ok {
		return entry, true
	}
	return firstEntry(fields, entryOfValue)
}

func entryOfValue(value string) (Entry, bool) {
	value = strings.TrimSpace(value)
	if startsWithURL(value) {
		return Entry{URL: value}, true
	}
	if strings.HasPrefix(value, `{"`) { // each level doubles the backslashes, so there are few
		if entries := entriesOf(value); len(entries) > 0 {
			return entries[0], true
		}
		return Entry{}, false
	}
	return entryOfText(value)
}

// entryOfText reads logfmt, an access log or prose.
func entryOfText(line string) (Entry, bool) {
	fields := textFields(line)
	if entry, ok := firstEntry(fields, requestLine); ok {
		return entry, true
	}
	if entry, ok := entryByName(fields); ok {
		return entry, true
	}
	if entry, ok := requestLine(line); ok {
		return entry, true
	}
	isLogfmt := len(fields) > 1 && fields[0].key != "" && strings.HasPrefix(line, fields[0].key+"=")
	if isLogfmt {
		return firstEntry(withoutDistractions(fields), firstURL)
	}
	return firstURL(line)
}

func firstEntry(fields []field, read func(string) (Entry, bool)) (Entry, bool) {
	for _, f := range fields {
		if entry, ok := read(f.value); ok {
			return entry, true
		}
	}
	return Entry{}, false
}

var methods = strings.Fields(`GET HEAD POST PUT PATCH DELETE OPTIONS TRACE PURGE QUERY
	PROPFIND PROPPATCH MKCOL COPY MOVE LOCK UNLOCK REPORT`)

// afterMethod returns the offset of the first URL that follows an HTTP method, or -1.
func afterMethod(text string) int {
	for rest := text; ; {
		word, after, found := strings.Cut(rest, " ")
		if !found {
			return -1
		}
		rest = strings.TrimLeft(after, " ")
		target := strings.TrimPrefix(rest, `"`)
		if startsWithURL(target) && slices.ContainsFunc(methods, func(m string) bool { return strings.HasSuffix(word, m) }) {
			return len(text) - len(target)
		}
	}
}

// requestLine finds the target of "GET /a b HTTP/1.1".
func requestLine(text string) (Entry, bool) {
	before, _, found := strings.Cut(text, " HTTP/")
	if !found {
		return Entry{}, false
	}
	if start := afterMethod(before); start >= 0 {
		return Entry{URL: before[start:], InRequestLine: true}, true
	}
	return Entry{}, false
}

// firstURL finds the word after an HTTP method, or else the first that is a URL.
func firstURL(text string) (Entry, bool) {
	start := afterMethod(text)
	if start < 0 {
		start = startOfURL(text)
	}
	if start < 0 {
		return Entry{}, false
	}
	url := urltext.UpTo(text[start:], " \t\r\n>")
	if start == 0 {
		return Entry{URL: url}, true
	}
	switch text[start-1] {
	case '"':
		url, _ = cutQuoted(text[start-1:])
	case '\'':
		url = urltext.UpTo(text[start:], "'")
	case '<':
		url = urltext.UpTo(text[start:], ">")
	case '(':
		url = urltext.UpTo(text[start:], ")")
	}
	return Entry{URL: url}, true
}

// startOfURL returns the offset of the first word that is a URL, or -1.
func startOfURL(text string) int {
	for start := 0; start < len(text); start += len(urltext.UpTo(text[start:], " \t\"'<(=,;|")) + 1 {
		// A slash alone, as in "3 / 4", is punctuation.
		if startsWithURL(text[start:]) && !strings.HasPrefix(text[start:], "/ ") {
			return start
		}
	}
	return -1
}

func startsWithURL(text string) bool {
	if strings.HasPrefix(text, "/") {
		return !strings.HasPrefix(text, "// ") // a comment
	}
	scheme := urltext.SchemeOf(text)
	if scheme == "" {
		return false
	}
	rest := text[len(scheme)+len(":"):]
	return strings.HasPrefix(rest, "//") || scheme.IsOpaque() && rest != "" && rest[0] != ' '
}

var wordWithQuery = lazyRegexp(`^[^\s"=]*\?` + keyPattern + `=`)

// startsWithRelativeURL reports whether a line of a list is a reference or a DSN, whatever is nested in it.
func startsWithRelativeURL(line string) bool {
	if strings.ContainsAny(line, " \t\"<") {
		return wordWithQuery().MatchString(line)
	}
	if key, value, _ := strings.Cut(line, "="); urltext.Word().Admits(key) && startsWithURL(value) {
		return false // path=/a
	}
	// In "404,https://h/a", the URL starts later.
	beforeScheme, _, hasScheme := strings.Cut(line, "://")
	return strings.Trim(line, "[]{},") != "" && (!hasScheme || strings.ContainsAny(beforeScheme, "/?"))
}

// beforeStatus drops an HTTP status, and what follows it, from "URL 404 Not Found".
func beforeStatus(line string) string {
	offset := 0
	for word := range strings.SplitSeq(line, " ") {
		isStatus := len(word) == 3 && '2' <= word[0] && word[0] <= '5' && strings.Trim(word, "0123456789") == ""
		if offset > 0 && (isStatus || strings.HasPrefix(word, "HTTP/")) {
			return strings.TrimRight(line[:offset], " ")
		}
		offset += len(word) + 1
	}
	return line
}
