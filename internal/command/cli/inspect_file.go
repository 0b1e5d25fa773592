package cli

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

var (
	logName  = regexp.MustCompile(`[._]log([.-]\d+)?(\.gz)?$|\.(jsonl|ndjson)$`)
	listName = regexp.MustCompile(`\.(txt|json|csv|tsv|out|gz)$`)
)

// namesFile reports whether an argument of inspect is meant as a file. That includes
// a mistyped name, which as a relative URL would pass for a clean log.
func namesFile(argument string) bool {
	isRooted := strings.HasPrefix(argument, "/")
	// From a log, /../../etc/passwd is a URL to look at, not a file to print.
	if strings.Contains(argument, "://") || isRooted && strings.Contains(argument, "/../") {
		return false
	}
	if info, err := os.Stat(argument); err == nil {
		return !info.IsDir() || !isRooted // "/" and "/home" are URLs
	}
	if strings.ContainsAny(argument, "?#%") || urltext.SchemeOf(argument).IsOpaque() {
		return false
	}
	dir := filepath.Dir(argument)
	_, err := os.Stat(dir)
	hasFolder := err == nil && dir != string(filepath.Separator) // /robots.txt is a URL
	return logName.MatchString(argument) || hasFolder && listName.MatchString(argument)
}

// readLog hands the file's content to read, unpacked if it is a rotated log.
func readLog(name string, read func(io.Reader) error) error {
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("%w; if that is a URL, pass -urls", err)
	}
	defer file.Close()
	if filepath.Ext(name) != ".gz" {
		return read(file)
	}
	unpacked, err := gzip.NewReader(file)
	if err == nil {
		err = read(unpacked)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
