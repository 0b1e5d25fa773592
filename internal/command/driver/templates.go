package driver

import (
	"encoding/json"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/engine/scope"
	"github.com/urlenclint/urlenclint/internal/flow/markup"
)

// templateFiles are the [markup.Files] of one unit. They remember each answer, so that a later run can tell whether it still holds.
type templateFiles struct {
	*run
	unit     *unit
	found    map[query][]string
	contents map[string][]byte
	opened   map[string]*token.File
	tracers  map[string]*markup.Tracer
}

// A query is a search for a pattern in a folder.
type query struct{ Folder, Pattern string }

func (r *run) newTemplateFiles(u *unit) *templateFiles {
	return &templateFiles{
		run: r, unit: u,
		found: map[query][]string{}, contents: map[string][]byte{}, opened: map[string]*token.File{}, tracers: map[string]*markup.Tracer{},
	}
}

// Folders implements [markup.Files].
func (f *templateFiles) Folders(importPath string) []string {
	u := f.unit
	if importPath != u.Path() {
		u = f.units.resolve(u, importPath)
	}
	if u == nil || u.kind != scope.Local {
		return nil
	}
	folders := []string{u.Dir}
	if inModule, ok := strings.CutPrefix(u.subject(), u.module().Path); ok && u.Module != nil {
		for range strings.Count(inModule, "/") {
			folders = append(folders, filepath.Dir(folders[len(folders)-1]))
		}
	}
	return folders
}

// Find implements [markup.Files].
func (f *templateFiles) Find(folder, pattern string) []string {
	q := query{folder, pattern}
	if _, ok := f.found[q]; !ok {
		f.found[q] = q.run()
	}
	return f.found[q]
}

// run leaves out what it cannot list: the program could not read that either.
func (q query) run() (files []string) {
	folder, pattern := q.Folder, path.Clean(q.Pattern)
	for strings.HasPrefix(pattern, "../") {
		folder, pattern = filepath.Dir(folder), pattern[len("../"):]
	}
	disk := os.DirFS(folder)
	matches, _ := fs.Glob(disk, pattern)
	for _, match := range matches {
		_ = fs.WalkDir(disk, match, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				files = append(files, filepath.Join(folder, filepath.FromSlash(name)))
			}
			return nil
		})
	}
	return files
}

// Read implements [markup.Files].
func (f *templateFiles) Read(name string) []byte {
	if _, ok := f.contents[name]; !ok {
		f.contents[name], _ = f.goCommand.ReadFile(name)
	}
	return f.contents[name]
}

// Open implements [markup.Files].
func (f *templateFiles) Open(name string) (*token.File, []byte) {
	content := f.Read(name)
	if f.opened[name] == nil && content != nil {
		f.opened[name] = f.fset.AddFile(name, -1, len(content))
		f.opened[name].SetLinesForContent(content)
	}
	return f.opened[name], content
}

// Shows implements [markup.Files].
func (f *templateFiles) Shows(file *token.File) bool {
	source, isGenerated := markup.TemplSource(file.Name())
	return f.opened[file.Name()] == file || isGenerated && f.Read(source) != nil
}

// close drops the line tables, and returns the record of the answers.
func (f *templateFiles) close() templateRecord {
	for _, file := range f.opened {
		f.fset.RemoveFile(file)
	}
	record := templateRecord{Read: slices.Sorted(maps.Keys(f.contents)), Opened: slices.Sorted(maps.Keys(f.opened))}
	record.Queries = slices.SortedFunc(maps.Keys(f.found), func(a, b query) int { return strings.Compare(a.Folder+a.Pattern, b.Folder+b.Pattern) })
	if len(record.Queries)+len(record.Read) > 0 {
		record.Answers = f.answers(record)
	}
	return record
}

// A templateRecord is what a unit's outcome depends on besides its Go files and its imports.
type templateRecord struct {
	Queries      []query
	Read, Opened []string
	Answers      cache.Key
}

func (f *templateFiles) answers(record templateRecord) cache.Key {
	var parts [][]byte
	for _, q := range record.Queries {
		parts = append(parts, []byte(strings.Join(f.Find(q.Folder, q.Pattern), "\x00")))
	}
	for _, name := range record.Read {
		parts = append(parts, f.Read(name))
	}
	return cache.KeyOf(parts...)
}

func (record templateRecord) encode() []byte {
	if len(record.Queries)+len(record.Read) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(record) // it holds only strings and bytes
	return encoded
}

// recallTemplates decodes a record, and reports whether the files would still give its answers.
func (r *run) recallTemplates(u *unit, encoded []byte) (record templateRecord, holds bool) {
	if len(encoded) == 0 {
		return record, true
	}
	holds = json.Unmarshal(encoded, &record) == nil && r.newTemplateFiles(u).answers(record) == record.Answers
	return record, holds
}

// templateSpan returns the span of code in a template file, or of what templ copied from one.
func (l locator) templateSpan(start, end token.Pos) (finding.Span, bool) {
	file := l.fset.File(start)
	if file == nil || l.templates == nil || !l.templates.Shows(file) {
		return finding.Span{}, false
	}
	if i := l.source(start); i >= 0 {
		name, _ := markup.TemplSource(file.Name())
		source, content := l.templates.Open(name)
		if l.templates.tracers[name] == nil {
			l.templates.tracers[name] = markup.NewTracer(l.syntax[i], l.sources[i].Content, content)
		}
		from, to, ok := l.templates.tracers[name].Trace(start, end)
		if !ok {
			return finding.Span{}, false
		}
		start, end = source.Pos(from), source.Pos(to)
	}
	var span finding.Span
	span.File, span.Start = l.position(start, false)
	_, span.End = l.position(max(start, end), false)
	return span, true
}
