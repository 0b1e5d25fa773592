package apply

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/urlenclint/urlenclint/internal/command/codefile"
	"github.com/urlenclint/urlenclint/internal/engine/printable"
)

// Patch returns the changes as a unified diff for patch -p1 in dir. That
// refuses symbolic links, so the diff names their targets.
func Patch(changes []Change, dir string) string {
	var patch strings.Builder
	seen := map[string]bool{}
	for _, change := range changes {
		name := filepath.ToSlash(codefile.Relative(resolved(dir), resolved(change.Path)))
		if !seen[name] {
			seen[name] = true
			patch.WriteString(udiff.Unified(label("a/"+name), label("b/"+name), change.Old, change.New))
		}
	}
	return patch.String()
}

// Masked returns the changes without their secrets. A patch of those is for reading, and does not apply.
func Masked(changes []Change) []Change {
	mask := func(content string) string { return codefile.SecretsOf(content).Masked(0, len(content)) }
	masked := make([]Change, len(changes))
	for i, change := range changes {
		masked[i] = Change{change.Path, mask(change.Old), mask(change.New)}
	}
	return masked
}

// label quotes a name as git does, where a reader would otherwise cut it short.
func label(name string) string {
	if strings.ContainsAny(name, ` "\`) || printable.Line(name) != name {
		return strconv.Quote(name)
	}
	return name
}
