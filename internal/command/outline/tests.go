package outline

import (
	"bytes"
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/engine/directive"
	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/gocode"
)

// OfTests is like [Of] for a local package whose tests are not reported on, but still bear on its fixes.
// Only test files are cut down, and not those that a fix's trace reads. A declaration that
// these do not need leaves just its name, which a fix must not give to anything else.
func OfTests(files []File, packageName func(importPath string) string) (Outline, error) {
	sources, err := readSources(files, func(file File, header *ast.File) bool {
		return !gocode.IsTestFile(file.Name) || trace.ReadsTest(header) || bytes.Contains(file.Content, []byte(directive.Prefix))
	})
	if err != nil {
		return Outline{}, err
	}
	var kept [][]byte
	var decls []*declaration
	for _, s := range sources {
		if s.Whole && gocode.IsTestFile(s.Name) {
			kept = append(kept, s.Content)
		}
		decls = append(decls, s.decls...)
	}
	waiting := waitingList{}
	for _, d := range decls {
		if d.receiver == nil {
			waiting.add(d, d.names...)
		}
	}
	// Any method may be what lets its type implement an interface.
	for _, d := range decls {
		switch {
		case d.receiver == nil:
		case waiting[string(d.receiver)] != nil:
			waiting.add(d, d.receiver)
		default:
			kept = append(kept, d.text)
		}
	}
	waiting.release(kept)
	for _, d := range decls {
		if d.awaits > 0 && d.receiver == nil {
			d.keepOnlyNames()
		}
	}
	return join(sources, packageName), nil
}

func (d *declaration) keepOnlyNames() {
	if names := slices.DeleteFunc(d.names, func(name []byte) bool { return !canBeMentioned(name) }); len(names) > 0 {
		*d = declaration{keyword: "var ", text: append(bytes.Join(names, []byte(", ")), " bool"...)}
	}
}
