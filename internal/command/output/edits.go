package output

import (
	"maps"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// edits returns a fix's edits as they may be printed: with their files' line
// endings, and cut so that they quote no secret. If that cannot be, it returns none.
func (r Report) edits(fix *finding.Fix) []finding.Edit {
	var edits []finding.Edit
	byFile := codefile.ByFile(fix.Edits)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		old, err := r.Files.Read(file)
		if err != nil {
			return nil
		}
		fixed, err := codefile.Edited(old, byFile[file])
		if err != nil {
			return nil
		}
		var secrets *codefile.Secrets
		growth := 0
		for _, edit := range byFile[file] {
			edit.NewText = codefile.WithLineEndingsOf(old, edit.NewText)
			start := edit.Start + growth
			growth += len(edit.NewText) - (edit.End - edit.Start)
			// Most edits only add a call, and are not worth parsing the file for.
			if !strings.ContainsAny(edit.NewText, "\"`") && len(r.Files.Secrets(file).Between(edit.Start, edit.End)) == 0 {
				edits = append(edits, edit)
				continue
			}
			if secrets == nil {
				secrets = codefile.SecretsOf(fixed)
			}
			end := start + len(edit.NewText)
			for _, secret := range secrets.Between(start, end) {
				at := strings.Index(old[edit.Start:edit.End], secret.In(fixed))
				if at < 0 {
					return nil
				}
				edits = appendChange(edits, old, finding.Edit{File: file, Start: edit.Start, End: edit.Start + at, NewText: fixed[start:secret.Start]})
				edit.Start, start = edit.Start+at+len(secret.In(fixed)), secret.End
			}
			edit.NewText = fixed[start:end]
			edits = appendChange(edits, old, edit)
		}
	}
	return edits
}

func appendChange(edits []finding.Edit, old string, edit finding.Edit) []finding.Edit {
	if old[edit.Start:edit.End] == edit.NewText {
		return edits
	}
	return append(edits, edit)
}
