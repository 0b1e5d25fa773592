package inspect

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// keyPattern is the name of a query's parameter, as people write it.
const keyPattern = `[A-Za-z_$][\w.\[\]-]{0,63}`

var (
	escapedQuestion = lazyRegexp(`%3[Ff]` + keyPattern + `(=|%3[Dd])`)
	escapedPair     = lazyRegexp(`^` + keyPattern + `%3[Dd]`)
	htmlAmpersand   = lazyRegexp(`^(?:amp(?:;|%3[Bb]))+`)
	afterSemicolon  = lazyRegexp(`;` + keyPattern + `=`)
	startOfPair     = lazyRegexp(`^` + keyPattern + `=`)
)

// delimiters remarks on a part that holds what should have ended it, or lacks what it should have held.
// Other schemes have delimiters of their own.
func (d *diagnosis) delimiters(part urltext.Part) {
	if !d.web {
		return
	}
	switch part.Component {
	case urltext.Segment:
		d.queryInPath(part)
	case urltext.QueryKey:
		d.queryInKey(part)
		d.semicolons(d.afterEntity(part))
	case urltext.QueryValue:
		d.questionMark(part)
		d.semicolons(part)
	}
}

func inQuery(part urltext.Part) bool {
	return part.Component == urltext.QueryKey || part.Component == urltext.QueryValue
}

func (d *diagnosis) queryInPath(part urltext.Part) {
	raw := part.In(d.text)
	if !strings.Contains(raw, "%3") {
		return
	}
	match := escapedQuestion().FindStringSubmatchIndex(raw)
	// With an escaped slash too, the segment is a nested URL.
	if match == nil || strings.Contains(urltext.Unescape(raw[:match[0]]), "/") {
		return
	}
	const message = `%s has an escaped "?", so what looks like a query is part of the path`
	if raw[match[2]] != '=' { // a value that was escaped whole may be any text
		d.note(escapedQuery, message, d.quote(part))
		return
	}
	d.fault(escapedQuery, message, d.quote(part))
	if question := part.Start + match[0]; !strings.Contains(d.text, "?") {
		d.repair(question, question+urltext.EscapeLen, "?")
	}
}

func (d *diagnosis) queryInKey(key urltext.Part) {
	if !strings.HasPrefix(d.text[key.End:], "=") && escapedPair().MatchString(key.In(d.text)) {
		d.fault(escapedQuery, `%s has an escaped "=", so it is one key without a value`, d.quote(key))
	}
}

// afterEntity reports the rest of an "&amp;" at the start of a key, and returns the key without it.
func (d *diagnosis) afterEntity(key urltext.Part) urltext.Part {
	entity := htmlAmpersand().FindString(key.In(d.text))
	if entity == "" || d.text[key.Start-1] != '&' {
		return key
	}
	effect := "a Go server drops the parameter after it"
	if !strings.Contains(entity, ";") {
		effect = `the next key starts with "amp;"`
	}
	d.fault(htmlEscaped, `%q is "&" escaped for HTML, so %s`, "&"+entity, effect)
	d.repair(key.Start, key.Start+len(entity), "")
	key.Start += len(entity)
	return key
}

func (d *diagnosis) semicolons(part urltext.Part) {
	switch {
	case !strings.Contains(part.In(d.text), ";"):
	case afterSemicolon().MatchString(d.text[part.Start:min(part.End+len("="), len(d.text))]):
		d.fault(semicolon, `%s has ";" between pairs, and a Go server drops them all; pairs are separated by "&"`, d.quote(part))
	default:
		d.note(semicolon, `%s has an unescaped ";", for which a Go server drops the parameter`, d.quote(part))
	}
}

func (d *diagnosis) questionMark(value urltext.Part) {
	before, after, found := strings.Cut(value.In(d.text), "?")
	if !found || !startOfPair().MatchString(after) {
		return
	}
	isURL := strings.Contains(before, "/") || urltext.SchemeOf(before).IsOpaque()
	rest, hasMore := strings.CutPrefix(d.text[value.End:], "&")
	switch {
	case !isURL:
		d.fault(secondQuestion, `%s has a second "?", which starts no new parameter; pairs are separated by "&"`, d.quote(value))
	case hasMore && rest != "":
		d.fault(nestedRaw, `%s is a URL that was not escaped, so it ends at the "&", and %q goes to the outer URL`, d.quote(value), urltext.UpTo(rest, "&#"))
	default:
		d.note(nestedRaw, `%s is a URL that was not escaped, so a second parameter of its own would be lost`, d.quote(value))
	}
}
