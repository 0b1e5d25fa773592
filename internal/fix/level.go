package fix

import "strings"

// A suggested fix has only a title with which to tell a driver of its level.
const unsafeMark = " (unsafe: assumes that "

// Title returns the title of a fix. A safe fix has no assumption; an unsafe one's is a clause.
func Title(remedy, assumption string) string {
	if assumption == "" {
		return remedy
	}
	return remedy + unsafeMark + assumption + ")"
}

// SplitTitle is the inverse of [Title].
func SplitTitle(title string) (remedy, assumption string) {
	at := strings.LastIndex(title, unsafeMark)
	if at < 0 {
		return title, ""
	}
	return title[:at], strings.TrimSuffix(title[at+len(unsafeMark):], ")")
}
