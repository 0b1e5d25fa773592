package urltext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Masked stands for a secret. It is what url.URL.Redacted writes.
const Masked = "xxxxx"

// MaxLayers is how many layers of encoding the search for secrets goes through.
const MaxLayers = 32

// Mask returns a URL, a message or a line of Go with [Masked] for each of its [Secrets].
func Mask(text string) string { return MaskSpans(text, Secrets(text)) }

// MaskSpans returns text with [Masked] for each span. They are in order and do not overlap.
func MaskSpans(text string, secrets []Span) string {
	if len(secrets) == 0 {
		return text
	}
	var masked strings.Builder
	done := 0
	for _, secret := range secrets {
		masked.WriteString(text[done:secret.Start])
		masked.WriteString(Masked)
		done = secret.End
	}
	return masked.String() + text[done:]
}

// placeholder matches what only stands for a value: %s, {name}, ${NAME}, {{.Name}}, <name> or an ellipsis.
var placeholder = regexp.MustCompile(`^(%(\[\d+\])?[svdq]|\$?\{+[\w .|-]*\}+|<[\w-]*>|…|\.\.\.)+$`)

// Secrets returns the passwords, tokens and signatures in text that may hold URLs among
// other things, in order and without overlap. A quotation mark ends a URL, and so does
// a space outside of quotation marks. Placeholders are no secrets.
func Secrets(text string) []Span {
	secrets := jsonSecrets(text)
	for _, stretch := range stretches(text) {
		inURL, complete := URLSecrets(stretch.In(text))
		if !complete {
			inURL = []Span{{0, stretch.End - stretch.Start}}
		}
		for _, secret := range inURL {
			secrets = append(secrets, Span{stretch.Start + secret.Start, stretch.Start + secret.End})
		}
	}
	return slices.DeleteFunc(merged(secrets), func(s Span) bool { return placeholder.MatchString(s.In(text)) })
}

// stretches returns what is between quotation marks, and the words outside them.
func stretches(text string) []Span {
	var spans []Span
	var quote byte // the one that is open
	start := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote == '"':
			i++
			continue
		case c == '\n', c == quote && quote != 0:
			quote = 0
		case quote != 0:
			continue
		case c == '"', c == '`':
			quote = c
		case c > ' ':
			continue
		}
		spans, start = append(spans, Span{start, i}), i+1
	}
	return append(spans, Span{start, len(text)})
}

// URLSecrets is like [Secrets] for text that is all one URL, however broken. It looks
// under every layer of encoding, and in doubt takes too much. If there are more than
// [MaxLayers], it gives up and reports false.
func URLSecrets(text string) (secrets []Span, complete bool) {
	var above []string
	for len(above) <= MaxLayers {
		found := slices.Concat(userinfoSecrets(text), parameterSecrets(text), jsonSecrets(text), webTokens(text))
		secrets = append(secrets, asWritten(found, above)...)
		decoded := Unescape(text)
		if decoded == text {
			return merged(secrets), true
		}
		above, text = append(above, text), decoded
	}
	return nil, false
}

// asWritten maps spans of decoded text back through the layers above it, which are listed outermost first.
func asWritten(spans []Span, above []string) []Span {
	if len(spans) == 0 {
		return nil
	}
	for _, raw := range slices.Backward(above) {
		offsets := Offsets(raw)
		for i, s := range spans {
			spans[i] = Span{offsets[s.Start], offsets[s.End]}
		}
	}
	return spans
}

func merged(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var result []Span
	for _, s := range spans {
		if last := len(result) - 1; last >= 0 && s.Start <= result[last].End {
			result[last].End = max(result[last].End, s.End)
		} else if s.Start < s.End {
			result = append(result, s)
		}
	}
	return result
}
