package target

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
)

// A Glob matches files and directories as a line of .gitignore does.
type Glob struct {
	segments []string
	absolute bool
}

// ParseGlob reads a pattern in which "**" stands for any number of directories.
func ParseGlob(pattern string) (Glob, error) {
	text := strings.TrimRight(filepath.ToSlash(pattern), "/")
	if text == "" {
		return Glob{}, errors.New("want a pattern such as 'internal/legacy' or '**/*_gen.go'")
	}
	if !strings.Contains(text, "/") && text != "." {
		text = "**/" + text
	}
	g := Glob{absolute: filepath.IsAbs(pattern)}
	for segment := range strings.SplitSeq(path.Clean(text), "/") {
		if _, err := path.Match(segment, ""); err != nil {
			return Glob{}, err
		}
		if segment == "..." { // as in a package pattern
			segment = "**"
		}
		if segment != "." {
			g.segments = append(g.segments, segment)
		}
	}
	return g, nil
}

// matches reports whether file, or a directory above it, matches as seen from dir.
func (g Glob) matches(dir, file string) bool {
	if !g.absolute {
		file = codefile.Relative(dir, file)
	}
	names := strings.Split(filepath.ToSlash(file), "/")
	// ends[i] is whether the segments so far can match the first i names.
	ends := make([]bool, len(names)+1)
	ends[0] = true
	for _, segment := range g.segments {
		next := make([]bool, len(ends))
		for i := range next {
			switch {
			case segment == "**":
				next[i] = ends[i] || i > 0 && next[i-1]
			case i > 0 && ends[i-1]:
				next[i], _ = path.Match(segment, names[i-1]) // ParseGlob has seen to errors
			}
		}
		ends = next
	}
	return slices.Contains(ends, true)
}
