package inspect

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A Reader takes a URL from each line of a list or a log, in constant memory.
type Reader struct {
	input *bufio.Reader
	Line  int // the number of the line last read
}

// NewReader returns a reader of r.
func NewReader(r io.Reader) *Reader {
	return &Reader{input: bufio.NewReaderSize(r, 2*MaxLength)}
}

// Next returns the URL of the next line that is not blank, or io.EOF.
// Of an overlong line it returns the start, which [URL] refuses.
func (r *Reader) Next() (string, error) {
	for {
		data, err := r.input.ReadSlice('\n')
		line := string(data)
		r.Line++
		if errors.Is(err, bufio.ErrBufferFull) {
			for errors.Is(err, bufio.ErrBufferFull) {
				_, err = r.input.ReadSlice('\n')
			}
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return line, err
		}
		if line = strings.TrimSpace(line); line != "" && (err == nil || errors.Is(err, io.EOF)) {
			return urlOf(line), nil
		}
		if err != nil {
			return "", err
		}
	}
}

// urlOf picks the URL out of a line of a log. A line that starts with one keeps
// its spaces, since they may be the fault.
func urlOf(line string) string {
	if startsWithURL(line) {
		return beforeStatus(line[:indexAny(line, "\t")])
	}
	if request, _, ok := strings.Cut(line, " HTTP/"); ok {
		request = request[strings.LastIndexByte(request, '"')+1:]
		if start := startOfURL(request); start >= 0 {
			return request[start:]
		}
	}
	start := startOfURL(line)
	if start <= 0 {
		return line
	}
	closers := " \t>"
	if opener := strings.IndexByte(`"'<(`, line[start-1]); opener >= 0 {
		closers = `"'>)`[opener : opener+1]
	}
	return line[start : start+indexAny(line[start:], closers)]
}

func startsWithURL(text string) bool {
	scheme := urltext.SchemeOf(text)
	return text[0] == '/' || scheme != "" && strings.HasPrefix(text[len(scheme):], "://")
}

// startOfURL returns the offset of the first word that is a URL, or -1.
func startOfURL(line string) int {
	// One word is a relative URL or a DSN, whatever is nested in it, unless it is "404,https://...".
	if beforeScheme, _, ok := strings.Cut(line, "://"); !strings.ContainsAny(line, " \t\"<") && (!ok || strings.ContainsAny(beforeScheme, "/?")) {
		return -1
	}
	for start := 0; start < len(line); start += indexAny(line[start:], " \t\"'<(=,;|") + 1 {
		if startsWithURL(line[start:]) {
			return start
		}
	}
	return -1
}

// beforeStatus drops an HTTP status, and what follows it, from "URL 404 Not Found".
func beforeStatus(line string) string {
	offset := 0
	for word := range strings.SplitSeq(line, " ") {
		isStatus := len(word) == 3 && '2' <= word[0] && word[0] <= '5' && strings.Trim(word, "0123456789") == ""
		if isStatus || strings.HasPrefix(word, "HTTP/") {
			return strings.TrimRight(line[:offset], " ")
		}
		offset += len(word) + 1
	}
	return line
}
