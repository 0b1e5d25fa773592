package inspect

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A field is one value of a log record, with the log's own escapes undone. It may have no key.
type field struct{ key, value string }

// jsonRecords returns the strings of the object that text starts with, or those of each object
// in an array. Of a record that is cut short, it returns what there is.
func jsonRecords(text string) [][]field {
	decoder := json.NewDecoder(strings.NewReader(text))
	if strings.HasPrefix(text, "[") {
		_, _ = decoder.Token() // the "["
	}
	var records [][]field
	for decoder.More() {
		fields, err := appendJSON(nil, decoder, "", 0)
		if len(fields) > 0 {
			records = append(records, fields)
		}
		if err != nil {
			break
		}
	}
	return records
}

// maxNesting is deeper than any log record, and bounds the stack.
const maxNesting = 100

var errTooDeep = errors.New("the record is nested too deeply")

// appendJSON reads one value. Its strings get the key of the nearest member.
func appendJSON(fields []field, decoder *json.Decoder, key string, depth int) ([]field, error) {
	token, err := decoder.Token()
	if text, ok := token.(string); ok {
		return append(fields, field{key, text}), nil
	}
	opener, ok := token.(json.Delim)
	if !ok {
		return fields, err
	}
	if depth == maxNesting {
		return fields, errTooDeep
	}
	for decoder.More() {
		if opener == '{' {
			name, err := decoder.Token()
			if err != nil {
				return fields, err
			}
			key, _ = name.(string)
		}
		if fields, err = appendJSON(fields, decoder, key, depth+1); err != nil {
			return fields, err
		}
	}
	_, err = decoder.Token() // the closer
	return fields, err
}

// textFields returns the key=value pairs of a line, as logfmt writes them, and the quoted strings among its other words.
func textFields(line string) []field {
	var fields []field
	for line != "" {
		word := urltext.UpTo(line, " \t\"")
		line = line[len(word):]
		key, value, isPair := strings.Cut(word, "=")
		isQuoted := strings.HasPrefix(line, `"`)
		if isQuoted {
			value, line = cutQuoted(line)
		}
		switch {
		case isPair && urltext.Word().Admits(key):
			fields = append(fields, field{key, value})
		case isQuoted:
			fields = append(fields, field{value: value})
		}
		line = strings.TrimLeft(line, " \t")
	}
	return fields
}

// cutQuoted reads the string that text starts with. Go's escapes cover those of nginx, Apache and logfmt.
func cutQuoted(text string) (value, rest string) {
	end := 1
	for end < len(text) && text[end] != '"' {
		if text[end] == '\\' {
			end++
		}
		end++
	}
	if end >= len(text) {
		return text[1:], ""
	}
	value, err := strconv.Unquote(text[:end+1])
	if err != nil || !strings.Contains(text[:end], `\`) { // Unquote would replace bytes that are not UTF-8
		value = strings.ReplaceAll(text[1:end], `\/`, "/")
	}
	return value, text[end+1:]
}
