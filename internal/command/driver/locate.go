package driver

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/finding"
)

// A locator turns the diagnostics of a package into findings.
type locator struct {
	*run
	*typed
	hashes map[string]finding.Hash
}

func newLocator(r *run, t *typed) locator { return locator{r, t, map[string]finding.Hash{}} }

func (l locator) finding(check string, d analysis.Diagnostic) (finding.Finding, error) {
	span, ok := l.span(d.Pos, d.End)
	if !ok {
		return finding.Finding{}, fmt.Errorf("a finding lies outside the package: %s", d.Message)
	}
	found := finding.Finding{Check: cmp.Or(d.Category, check), Message: d.Message, Package: l.Path(), Span: span}
	for _, related := range d.Related {
		if span, ok := l.span(related.Pos, related.End); ok {
			found.Related = append(found.Related, finding.Step{Span: span, Message: related.Message})
		}
	}
	// The first safe fix, or else the first unsafe one.
	for _, suggested := range d.SuggestedFixes {
		fix := l.fix(suggested)
		if fix != nil && fix.Level() == finding.Safe {
			found.Fix = fix
			break
		}
		found.Fix = cmp.Or(found.Fix, fix)
	}
	return found, nil
}

// source returns the index of the package's file that holds pos, or -1. Other
// packages' positions are lost in the cache, so no run may rely on them.
func (l locator) source(pos token.Pos) int {
	for i, file := range l.syntax {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return i
		}
	}
	return -1
}

// fromCgo reports whether cgo wrote the package's file with this index. Those come last.
func (l locator) fromCgo(source int) bool { return len(l.CgoFiles) > 0 && source >= len(l.GoFiles) }

func (l locator) span(start, end token.Pos) (span finding.Span, ok bool) {
	if span, ok := l.templateSpan(start, end); ok {
		return span, true
	}
	source := l.source(start)
	if source < 0 {
		return span, false
	}
	if end < start || l.source(end) != source {
		end = start
	}
	span.File, span.Start = l.position(start, l.fromCgo(source))
	_, span.End = l.position(end, l.fromCgo(source))
	return span, true
}

// position heeds //line comments only in cgo's output, where they lead to the user's file.
func (l locator) position(pos token.Pos, fromCgo bool) (file string, position finding.Position) {
	p := l.fset.PositionFor(pos, fromCgo)
	if fromCgo {
		p.Column = max(p.Column, 1)
		if content, err := l.goCommand.ReadFile(p.Filename); err == nil {
			lines := token.NewFileSet().AddFile(p.Filename, -1, len(content))
			lines.SetLinesForContent(content)
			if p.Line <= lines.LineCount() {
				p.Offset = min(lines.Offset(lines.LineStart(p.Line))+p.Column-1, len(content))
			}
		}
	}
	return p.Filename, finding.Position{Line: p.Line, Column: p.Column, Offset: p.Offset}
}

// fix returns nil if an edit has no place in the user's files.
func (l locator) fix(suggested analysis.SuggestedFix) *finding.Fix {
	fix := &finding.Fix{Message: suggested.Message, Sources: map[string]finding.Hash{}}
	for _, edit := range suggested.TextEdits {
		end := cmp.Or(edit.End, edit.Pos)
		source := l.source(edit.Pos)
		if source < 0 || l.fromCgo(source) || end < edit.Pos || l.source(end) != source {
			return nil
		}
		file, base := l.sources[source], l.syntax[source].FileStart
		if _, ok := l.hashes[file.Name]; !ok {
			l.hashes[file.Name] = finding.HashOf(file.Content)
		}
		fix.Sources[file.Name] = l.hashes[file.Name]
		fix.Edits = append(fix.Edits, finding.Edit{File: file.Name, Start: int(edit.Pos - base), End: int(end - base), NewText: string(edit.NewText)})
	}
	slices.SortStableFunc(fix.Edits, func(a, b finding.Edit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	return fix
}
