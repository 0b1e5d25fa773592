package apply

import (
	"go/format"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// conflicts reports whether the order of edit and one of taken would matter.
func conflicts(edit finding.Edit, taken []finding.Edit) bool {
	return slices.ContainsFunc(taken, func(other finding.Edit) bool {
		return edit != other && (edit.Start < other.End && other.Start < edit.End || edit.Start == other.Start)
	})
}

// edit returns the files that batch changes. An edit that several fixes share is made once.
func edit(files *codefile.Files, batch []finding.Finding) (map[string][]byte, error) {
	var edits []finding.Edit
	seen := map[finding.Edit]bool{}
	for _, f := range batch {
		for _, e := range f.Fix.Edits {
			if !seen[e] {
				seen[e], edits = true, append(edits, e)
			}
		}
	}
	edited := map[string][]byte{}
	for path, edits := range codefile.ByFile(edits) {
		old, err := files.Read(path)
		if err != nil {
			return nil, err
		}
		content, err := codefile.Edited(old, edits)
		if err != nil {
			return nil, err
		}
		// A file that gofmt would change anyway keeps its author's layout.
		if formatted(old) == old {
			content = formatted(content)
		}
		edited[path] = []byte(content)
	}
	return edited, nil
}

// formatted is gofmt, except that it keeps a BOM and CRLF line endings.
func formatted(content string) string {
	text, hasBOM := strings.CutPrefix(content, codefile.BOM)
	clean, err := format.Source([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	if err != nil {
		return content // the type check that follows reports it
	}
	text = codefile.WithLineEndingsOf(content, string(clean))
	if hasBOM {
		return codefile.BOM + text
	}
	return text
}
