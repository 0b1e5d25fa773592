package inspect

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxLine bounds the memory for one line of a log, which may hold much beside its URL.
const maxLine = 1 << 20

// A Reader takes the URLs from a list or a log, in constant memory.
type Reader struct {
	input   *bufio.Reader
	file    string
	line    int
	pending []Entry // of the line last read

	Skipped int // how many lines had text, but no URL
}

// NewReader returns a reader of r, which is the named file, or standard input if the name is "".
func NewReader(r io.Reader, file string) *Reader {
	return &Reader{input: bufio.NewReaderSize(r, maxLine), file: file}
}

// Next returns the next URL, or io.EOF. After an [*EntryError] it can go on.
func (r *Reader) Next() (Entry, error) {
	for len(r.pending) == 0 {
		line, err := r.readLine()
		if err != nil {
			return Entry{}, err
		}
		// Files that were joined have a byte order mark each.
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")); line == "" {
			continue
		}
		if r.pending = entriesOf(line); len(r.pending) == 0 {
			r.Skipped++
		}
	}
	entry := r.pending[0]
	r.pending = r.pending[1:]
	entry.File, entry.Line = r.file, r.line
	return entry, nil
}

func (r *Reader) readLine() (string, error) {
	data, err := r.input.ReadSlice('\n')
	r.line++
	overlong := errors.Is(err, bufio.ErrBufferFull)
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = r.input.ReadSlice('\n')
	}
	switch {
	case err != nil && (!errors.Is(err, io.EOF) || len(data) == 0):
		return "", err
	case overlong:
		at := Entry{File: r.file, Line: r.line}.position()
		return "", &EntryError{at, fmt.Sprintf("the line is longer than %d MiB", maxLine>>20)}
	}
	return string(data), nil
}
