// Package outline cuts a package's source down to what its importers and the
// engine can tell apart from the original. The outline of a package that
// compiles type-checks too, with the same exported types, in far less time.
//
// Files whose bodies the engine reads stay as they are. The others lose their
// comments, function bodies and the elements of composite literals; then the
// unexported declarations that nothing mentions any more; then unused imports.
package outline

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// A File is a Go source file.
type File struct {
	Name    string
	Content []byte
	Whole   bool // Content is the file's own, not an outline of it
}

// ReadFiles returns the files at paths.
func ReadFiles(paths []string, read func(path string) ([]byte, error)) ([]File, error) {
	files := make([]File, len(paths))
	for i, path := range paths {
		content, err := read(path)
		if err != nil {
			return nil, err
		}
		files[i] = File{Name: path, Content: content, Whole: true}
	}
	return files, nil
}

// An Outline is the remains of a package.
type Outline struct {
	Files   []File   // in their original order; never none
	Imports []string // those that Files still have, sorted
	Used    []string // the imports of the files that the engine reads
	Read    bool     // whether the engine reads any of the files
}

// Of outlines a package. packageName returns the name that the package with
// an import path declares. An error means a bad package clause or import.
func Of(files []File, kind scope.Kind, packageName func(importPath string) string) (Outline, error) {
	sources, err := readSources(files, func(file File, header *ast.File) bool {
		return kind.Reads(header) || kind.MayReadForDirective(file.Content)
	})
	if err != nil {
		return Outline{}, err
	}
	if slices.ContainsFunc(sources, func(s source) bool { return !s.Whole }) {
		prune(sources)
	}
	return join(sources, packageName), nil
}

// readSources splits the files that are not read into their declarations.
func readSources(files []File, isRead func(file File, header *ast.File) bool) ([]source, error) {
	sources := make([]source, len(files))
	for i, file := range files {
		fset := token.NewFileSet()
		header, err := parser.ParseFile(fset, file.Name, file.Content, parser.ImportsOnly|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		s := source{File: file, header: header, read: isRead(file, header)}
		// Whether a dot import is used takes types to tell.
		if s.Whole = s.read || slices.ContainsFunc(header.Imports, isDotImport); !s.Whole {
			s.decls = split(file.Content[fset.File(header.Pos()).Offset(header.End()):])
		}
		sources[i] = s
	}
	return sources, nil
}

func join(sources []source, packageName func(string) string) Outline {
	var result Outline
	for i, s := range sources {
		content, imports := s.write(packageName)
		if content == nil && i == len(sources)-1 && result.Files == nil {
			content = []byte("package " + s.header.Name.Name)
		}
		if content != nil {
			result.Files = append(result.Files, File{s.Name, content, s.Whole})
			result.Imports = append(result.Imports, imports...)
		}
		if s.read {
			result.Read, result.Used = true, append(result.Used, imports...)
		}
	}
	slices.Sort(result.Imports)
	result.Imports = slices.Compact(result.Imports)
	return result
}

type source struct {
	File
	header *ast.File
	read   bool // by the engine
	decls  []*declaration
}

func isDotImport(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return path
}

// write returns what is left of the file, or nil if nothing is.
func (s source) write(packageName func(string) string) (content []byte, imports []string) {
	if s.Whole {
		for _, spec := range s.header.Imports {
			imports = append(imports, importPath(spec))
		}
		return s.Content, imports
	}
	var body []byte
	for _, d := range s.decls {
		if d.awaits <= 0 {
			body = append(append(append(body, d.keyword...), bytes.TrimSpace(d.text)...), '\n')
		}
	}
	if body == nil {
		return nil, nil
	}
	if s.header.GoVersion != "" {
		content = fmt.Appendf(content, "//go:build %s\n\n", s.header.GoVersion)
	}
	content = fmt.Appendf(content, "package %s\n", s.header.Name.Name)
	if used := qualifiers(body); len(used) > 0 {
		for _, spec := range s.header.Imports {
			var name string
			if spec.Name != nil {
				name = spec.Name.Name
			} else {
				name = packageName(importPath(spec))
			}
			if used[name] {
				content = fmt.Appendf(content, "import %s %s\n", name, spec.Path.Value)
				imports = append(imports, importPath(spec))
			}
		}
	}
	return append(content, body...), imports
}

// qualifiers returns each x that starts a selector x.y in text.
func qualifiers(text []byte) map[string]bool {
	found := map[string]bool{}
	var first []byte
	l := lexer{src: text}
	for l.next(); l.kind != eof; l.next() {
		if l.kind == '.' && first != nil && !found[string(first)] {
			found[string(first)] = true
		}
		first = nil
		if l.kind == word && l.previous != '.' {
			first = l.token()
		}
	}
	return found
}
